apiVersion: apps/v1
kind: Deployment
metadata:
  name: o
  namespace: mill
spec:
  selector:
    matchLabels:
      app: o
  template:
    metadata:
      labels:
        app: o
    spec:
      containers:
      - name: main
        image: registry.example/mill:2
        env:
        - name: C
          value: new
        - name: A
          value: a
        - name: B
          value: b
