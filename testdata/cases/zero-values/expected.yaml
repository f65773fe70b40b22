apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 0
  selector:
    matchLabels:
      app: web
  template:
    metadata:
      labels:
        app: web
        tier: ""
    spec:
      automountServiceAccountToken: false
      containers:
      - env:
        - name: FLAGS
        image: web:1
        name: main
      securityContext:
        runAsUser: 0
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: web
spec:
  ingress:
  - from:
    - namespaceSelector: {}
  - {}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: all-pods
spec:
  maxUnavailable: 0
  selector: {}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: no-class
spec:
  storageClassName: ""
