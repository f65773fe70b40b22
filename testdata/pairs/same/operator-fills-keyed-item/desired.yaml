apiVersion: mill.example/v1
kind: Wheel
metadata:
  name: s
  namespace: mill
spec:
  paddles:
  - slot: 1
    wood: oak
