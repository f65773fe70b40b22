apiVersion: v1
data:
  k: v
  seen: "yes"
kind: ConfigMap
metadata:
  creationTimestamp: "2026-12-26T01:40:09Z"
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:data:
        f:k: {}
    manager: argocd-controller
    operation: Apply
    time: "2026-12-26T01:40:09Z"
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:data:
        f:seen: {}
    manager: mill-operator
    operation: Update
    time: "2026-12-26T01:40:09Z"
  name: i
  namespace: mill
  resourceVersion: "221"
  uid: 4dae90b7-1032-41bb-b1d3-fdff2e3b4284
