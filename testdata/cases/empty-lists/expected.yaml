apiVersion: v1
kind: ServiceAccount
metadata:
  name: web
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: web
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: web
---
apiVersion: orchard.example/v1
kind: Grove
metadata:
  name: west
spec:
  rows:
  - []
  - - 1
