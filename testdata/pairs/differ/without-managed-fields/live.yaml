apiVersion: mill.example/v1
kind: Wheel
metadata:
  creationTimestamp: "2026-12-26T01:40:16Z"
  generation: 2
  name: w
  namespace: mill
  resourceVersion: "252"
  uid: 845204c5-322d-4476-99a9-7da872ca35a5
spec:
  address: 192.0.2.1
  speed: 1
