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
  name: u
  namespace: mill
  resourceVersion: "248"
  uid: adc287a8-e613-471b-a772-abe07d6a1c16
spec:
  speed: 1
