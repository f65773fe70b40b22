apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
  - image: web:1
    name: main
    ports:
    - containerPort: 80
    resources:
      limits:
        cpu: "1"
        memory: 1Gi
      requests:
        memory: 512Mi
  hostNetwork: true
---
apiVersion: v1
kind: PodTemplate
metadata:
  name: web
template:
  spec:
    containers:
    - image: web:1
      name: main
      ports:
      - containerPort: 80
        hostPort: 80
      resources:
        limits:
          cpu: "1"
        requests:
          cpu: "1"
    hostNetwork: true
