apiVersion: apps/v1
kind: Deployment
metadata:
  name: c
  namespace: mill
spec:
  replicas: 3
  selector:
    matchLabels:
      app: c
  template:
    metadata:
      labels:
        app: c
    spec:
      containers:
      - name: main
        image: registry.example/mill:2
