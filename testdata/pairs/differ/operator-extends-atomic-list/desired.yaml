apiVersion: mill.example/v1
kind: Wheel
metadata:
  name: t
  namespace: mill
spec:
  tags:
  - a
