apiVersion: v1
kind: Pod
metadata:
  labels:
    release: blue
  name: web
spec:
  containers:
  - image: web:1
    name: main
  topologySpreadConstraints:
  - labelSelector:
      matchExpressions:
      - key: app
        operator: In
        values:
        - web
    matchLabelKeys:
    - release
    maxSkew: 1
    topologyKey: zone
    whenUnsatisfiable: DoNotSchedule
