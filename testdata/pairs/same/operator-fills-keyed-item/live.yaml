apiVersion: mill.example/v1
kind: Wheel
metadata:
  creationTimestamp: "2026-12-26T01:40:14Z"
  generation: 2
  managedFields:
  - apiVersion: mill.example/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        f:paddles:
          k:{"slot":1}:
            .: {}
            f:slot: {}
            f:wood: {}
    manager: argocd-controller
    operation: Apply
    time: "2026-12-26T01:40:14Z"
  - apiVersion: mill.example/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        f:paddles:
          k:{"slot":1}:
            f:serial: {}
          k:{"slot":2}:
            .: {}
            f:slot: {}
            f:wood: {}
    manager: mill-operator
    operation: Update
    time: "2026-12-26T01:40:15Z"
  name: s
  namespace: mill
  resourceVersion: "244"
  uid: 3d0efd22-3853-4e3b-a253-72968acee9fb
spec:
  paddles:
  - serial: x7
    slot: 1
    wood: oak
  - slot: 2
    wood: ash
