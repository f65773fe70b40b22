apiVersion: lab.example/v1
kind: Bare
metadata:
  name: d
  namespace: default
spec:
  a: x
