apiVersion: mill.example/v1
kind: Wheel
metadata:
  creationTimestamp: "2026-12-26T01:40:15Z"
  generation: 2
  managedFields:
  - apiVersion: mill.example/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        f:tags: {}
    manager: mill-operator
    operation: Update
    time: "2026-12-26T01:40:15Z"
  name: t
  namespace: mill
  resourceVersion: "246"
  uid: add9d66a-0300-4533-be7d-15dc732ebf04
spec:
  tags:
  - a
  - b
