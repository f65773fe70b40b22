apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 1
  revisionHistoryLimit: 10
  strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 25%, maxUnavailable: 0}}
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      dnsPolicy: ClusterFirst
      containers:
      - {name: untagged, image: "registry.example:5000/web", imagePullPolicy: Always}
      - {name: tagged, image: "web:1", imagePullPolicy: Always}
      - {name: latest, image: "web:latest", imagePullPolicy: IfNotPresent}
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  ports:
  - {name: same, port: 80, targetPort: 80, protocol: TCP}
  - {name: other, port: 53, targetPort: 5353, protocol: UDP}
---
{apiVersion: batch/v1, kind: Job, metadata: {name: once}, spec: {parallelism: 1, completions: 1}}
---
{apiVersion: batch/v1, kind: Job, metadata: {name: work-queue}, spec: {parallelism: 1}}
