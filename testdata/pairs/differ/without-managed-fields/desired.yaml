apiVersion: mill.example/v1
kind: Wheel
metadata:
  name: w
  namespace: mill
spec:
  speed: 1
