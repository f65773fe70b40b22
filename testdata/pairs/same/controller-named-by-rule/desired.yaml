apiVersion: v1
kind: ConfigMap
metadata:
  name: h
  namespace: mill
data:
  k: v
