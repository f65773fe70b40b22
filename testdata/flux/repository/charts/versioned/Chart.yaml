apiVersion: v2
name: versioned
version: v1.2.3+build
