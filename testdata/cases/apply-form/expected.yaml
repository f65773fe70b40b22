apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
  - args: []
    image: web:1
    name: main
    resources:
      limits:
        cpu: 1000m
  dnsPolicy: ClusterFirst
  hostNetwork: false
  nodeSelector: null
