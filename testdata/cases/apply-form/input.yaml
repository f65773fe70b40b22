apiVersion: v1
kind: Pod
metadata: {name: web, creationTimestamp: null, resourceVersion: "7"}
spec:
  hostNetwork: false
  dnsPolicy: ClusterFirst
  nodeSelector: null
  containers: [{name: main, image: "web:1", args: [], resources: {limits: {cpu: 1000m}}}]
status: {phase: Running}
