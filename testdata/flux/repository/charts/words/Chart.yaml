apiVersion: v2
name: words
version: 1.2.3
