apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  hostNetwork: true
  containers:
  - name: main
    image: "web:1"
    ports: [{containerPort: 80, hostPort: 80}]
    resources: {limits: {cpu: 1, memory: 1Gi}, requests: {cpu: 1000m, memory: 512Mi}}
---
apiVersion: v1
kind: PodTemplate
metadata: {name: web}
template:
  spec:
    hostNetwork: true
    containers:
    - name: main
      image: "web:1"
      ports: [{containerPort: 80, hostPort: 80}]
      resources: {limits: {cpu: 1}, requests: {cpu: 1}}
