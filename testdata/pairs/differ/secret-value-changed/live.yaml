apiVersion: v1
data:
  user: bWlsbGVy
  word: bWFkZS11cC10d28=
kind: Secret
metadata:
  creationTimestamp: "2026-12-26T01:40:14Z"
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:stringData:
        f:user: {}
        f:word: {}
    manager: argocd-controller
    operation: Apply
    time: "2026-12-26T01:40:14Z"
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:data:
        f:word: {}
    manager: kubectl-edit
    operation: Update
    time: "2026-12-26T01:40:14Z"
  name: r
  namespace: mill
  resourceVersion: "242"
  uid: bb1e8857-d334-476c-b50a-936f99b63d4b
type: Opaque
