apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      hostNetwork: false
      containers:
      - name: web
        image: shop/web:1.4
        args: []
        env:
        - {name: COUNTRY, value: "NO"}
        - {name: MODE, value: "0755"}
        resources:
          requests: {cpu: 0.5, memory: 1024Mi}
---
apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  type: NodePort
  selector: {app: web}
  ports:
  - {name: http, port: 80}
---
apiVersion: v1
kind: Secret
metadata:
  name: web
stringData:
  greeting: hello
