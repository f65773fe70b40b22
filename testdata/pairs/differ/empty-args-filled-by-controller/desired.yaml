apiVersion: apps/v1
kind: Deployment
metadata:
  name: f
  namespace: mill
spec:
  selector:
    matchLabels:
      app: f
  template:
    metadata:
      labels:
        app: f
    spec:
      containers:
      - name: main
        image: registry.example/mill:2
        args: []
