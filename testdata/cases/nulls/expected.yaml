apiVersion: v1
data:
  extra: ""
kind: ConfigMap
metadata:
  name: settings
---
apiVersion: v1
kind: ResourceQuota
metadata:
  name: team
spec:
  hard:
    pods: "0"
