apiVersion: v1
kind: ResourceQuota
metadata: {name: team, annotations: {budget: 1000m}}
spec:
  hard:
    limits.cpu: 1000m
    limits.ephemeral-storage: 3G
    limits.memory: 3072Mi
    pods: 10
    requests.cpu: 0.25
    requests.memory: 1.5Gi
    requests.storage: 1e9
---
{apiVersion: orchard.example/v1, kind: Grove, metadata: {name: west}, spec: {limits: {cpu: 1000m}}}
