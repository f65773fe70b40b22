apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
  - hostNetwork: false
    image: web:1
    limits:
      cpu: 1000m
    name: main
