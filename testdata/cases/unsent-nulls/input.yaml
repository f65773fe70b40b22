apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data: {extra: null, mode: fast}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  resourceVersion: "1"
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: '{"data":{"extra":null,"mode":"fast"}}'
data: {mode: fast}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  resourceVersion: "2"
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: '{"data":{"extra":null,"mode":"fast"}}'
data: {extra: edited, mode: fast}
