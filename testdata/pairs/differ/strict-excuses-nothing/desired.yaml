apiVersion: v1
kind: ConfigMap
metadata:
  name: i
  namespace: mill
data:
  k: v
