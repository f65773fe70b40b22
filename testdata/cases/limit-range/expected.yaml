apiVersion: v1
kind: LimitRange
metadata:
  name: team
spec:
  limits:
  - default:
      memory: 512Mi
    defaultRequest:
      cpu: "1"
    max:
      cpu: "2"
      memory: 1Gi
    type: Container
