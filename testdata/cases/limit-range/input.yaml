apiVersion: v1
kind: LimitRange
metadata: {name: team}
spec:
  limits:
  - type: Container
    max: {cpu: 2, memory: 1Gi}
    default: {cpu: 2000m, memory: 512Mi}
    defaultRequest: {cpu: 1, memory: 512Mi}
