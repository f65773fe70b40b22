apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector:
    matchLabels:
      app: web
  strategy:
    rollingUpdate:
      maxUnavailable: 0
  template:
    metadata:
      labels:
        app: web
    spec:
      containers:
      - image: registry.example:5000/web
        name: untagged
      - image: web:1
        imagePullPolicy: Always
        name: tagged
      - image: web:latest
        imagePullPolicy: IfNotPresent
        name: latest
---
apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  ports:
  - name: same
    port: 80
  - name: other
    port: 53
    protocol: UDP
    targetPort: 5353
---
apiVersion: batch/v1
kind: Job
metadata:
  name: once
---
apiVersion: batch/v1
kind: Job
metadata:
  name: work-queue
spec:
  parallelism: 1
