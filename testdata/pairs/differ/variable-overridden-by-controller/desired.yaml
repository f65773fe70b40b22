apiVersion: apps/v1
kind: Deployment
metadata:
  name: d
  namespace: default
spec:
  selector:
    matchLabels:
      a: b
  template:
    metadata:
      labels:
        a: b
    spec:
      containers:
      - env:
        - name: A
          value: a
        image: r.example/m:1
        name: m
