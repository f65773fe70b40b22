apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
  - image: web:1
    name: main
  tolerations:
  - effect: NoExecute
    key: node.kubernetes.io/not-ready
    operator: Exists
    tolerationSeconds: 30
