apiVersion: apps/v1
kind: Deployment
metadata:
  name: x
  namespace: mill
spec:
  selector:
    matchLabels:
      app: x
  template:
    metadata:
      labels:
        app: x
    spec:
      containers:
      - name: main
        image: registry.example/mill:2
        runAsNonRoot: true
