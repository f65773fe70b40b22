apiVersion: apps/v1
kind: Deployment
metadata:
  name: d
  namespace: mill
spec:
  selector:
    matchLabels:
      app: d
  template:
    metadata:
      labels:
        app: d
    spec:
      containers:
      - name: main
        image: registry.example/mill:2
