apiVersion: apps/v1
kind: Deployment
metadata:
  name: p
  namespace: mill
spec:
  selector:
    matchLabels:
      app: p
  template:
    metadata:
      labels:
        app: p
    spec:
      containers:
      - name: main
        image: registry.example/mill:2
        args:
        - --a
        - --b
        - --c
        - --d
