apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: shop
spec:
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
      - name: web
        image: registry.example/web:1.4
        args: []
        ports:
        - containerPort: 8080
        resources:
          limits: {cpu: 1000m, memory: 1024Mi}
---
apiVersion: v1
kind: Service
metadata:
  name: web
  namespace: shop
spec:
  selector: {app: web}
  ports:
  - port: 8080
---
apiVersion: v1
kind: Secret
metadata:
  name: web
  namespace: shop
stringData:
  token: not-a-real-token
