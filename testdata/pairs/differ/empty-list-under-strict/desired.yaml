apiVersion: mill.example/v1
kind: Wheel
metadata:
  name: v
  namespace: mill
spec:
  speed: 1
  tags: []
