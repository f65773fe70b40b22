apiVersion: v1
data:
  a: b
  bundle: null
kind: ConfigMap
metadata:
  name: d
  namespace: default
