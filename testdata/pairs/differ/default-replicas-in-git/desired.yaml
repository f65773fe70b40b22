apiVersion: apps/v1
kind: Deployment
metadata:
  name: b
  namespace: mill
spec:
  replicas: 1
  selector:
    matchLabels:
      app: b
  template:
    metadata:
      labels:
        app: b
    spec:
      containers:
      - name: main
        image: registry.example/mill:2
