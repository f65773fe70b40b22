apiVersion: mill.example/v1
kind: Wheel
metadata:
  name: u
  namespace: mill
spec:
  speed: 1
  tags: []
