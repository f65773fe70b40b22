apiVersion: mill.example/v1
kind: Wheel
metadata:
  creationTimestamp: "2026-12-26T01:40:16Z"
  generation: 2
  managedFields:
  - apiVersion: mill.example/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        f:speed: {}
    manager: argocd-controller
    operation: Apply
    time: "2026-12-26T01:40:16Z"
  name: v
  namespace: mill
  resourceVersion: "250"
  uid: 8456a29f-4d16-4117-b657-40ec60e0ebef
spec:
  speed: 1
