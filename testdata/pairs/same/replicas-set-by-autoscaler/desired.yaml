apiVersion: apps/v1
kind: Deployment
metadata:
  name: a
  namespace: mill
spec:
  selector:
    matchLabels:
      app: a
  template:
    metadata:
      labels:
        app: a
    spec:
      containers:
      - name: main
        image: registry.example/mill:2
