apiVersion: v2
name: defining
version: 1.2.3
