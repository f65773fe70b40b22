apiVersion: apps/v1
kind: Deployment
metadata:
  name: e
  namespace: mill
spec:
  selector:
    matchLabels:
      app: e
  template:
    metadata:
      labels:
        app: e
    spec:
      containers:
      - name: main
        image: registry.example/mill:2
