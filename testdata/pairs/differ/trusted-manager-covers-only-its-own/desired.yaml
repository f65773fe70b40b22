apiVersion: apps/v1
kind: Deployment
metadata:
  name: k
  namespace: mill
spec:
  replicas: 2
  selector:
    matchLabels:
      app: k
  template:
    metadata:
      labels:
        app: k
    spec:
      containers:
      - name: main
        image: registry.example/mill:3
