apiVersion: apps/v1
kind: Deployment
metadata:
  name: 'n'
  namespace: mill
spec:
  selector:
    matchLabels:
      app: 'n'
      tier: web
  template:
    metadata:
      labels:
        app: 'n'
        tier: web
    spec:
      containers:
      - name: main
        image: registry.example/mill:2
