apiVersion: lab.example/v1
kind: Bare
metadata:
  creationTimestamp: '2026-12-26T05:10:26Z'
  generation: 2
  managedFields:
  - apiVersion: lab.example/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        f:a: {}
    manager: argocd-controller
    operation: Apply
    time: '2026-12-26T05:10:26Z'
  - apiVersion: lab.example/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        f:o:
          f:l: {}
    manager: mill-operator
    operation: Apply
    time: '2026-12-26T05:10:26Z'
  name: d
  namespace: default
  resourceVersion: '2778'
  uid: 264b024e-2da4-4335-b1f8-d97a89596ab5
spec:
  a: x
  o:
    l: []
