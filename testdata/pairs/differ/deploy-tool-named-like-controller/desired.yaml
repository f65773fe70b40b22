apiVersion: v1
kind: ConfigMap
metadata:
  name: g
  namespace: mill
data:
  k: v
