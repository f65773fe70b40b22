apiVersion: apps/v1
kind: Deployment
metadata:
  name: j
  namespace: mill
spec:
  replicas: 2
  selector:
    matchLabels:
      app: j
  template:
    metadata:
      labels:
        app: j
    spec:
      containers:
      - name: main
        image: registry.example/mill:2
