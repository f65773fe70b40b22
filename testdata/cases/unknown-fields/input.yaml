apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers: [{name: main, image: "web:1", hostNetwork: false, limits: {cpu: 1000m}}]
