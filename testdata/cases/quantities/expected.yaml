apiVersion: v1
kind: ResourceQuota
metadata:
  annotations:
    budget: 1000m
  name: team
spec:
  hard:
    limits.cpu: "1"
    limits.ephemeral-storage: 3G
    limits.memory: 3Gi
    pods: "10"
    requests.cpu: 250m
    requests.memory: 1536Mi
    requests.storage: 1G
---
apiVersion: orchard.example/v1
kind: Grove
metadata:
  name: west
spec:
  limits:
    cpu: 1000m
