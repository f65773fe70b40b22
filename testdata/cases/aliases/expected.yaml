apiVersion: v1
kind: Pod
metadata:
  name: old-name
spec:
  containers:
  - image: web:1
    name: main
  serviceAccountName: web
---
apiVersion: v1
kind: Pod
metadata:
  name: both-names
spec:
  containers:
  - image: web:1
    name: main
  serviceAccountName: web
