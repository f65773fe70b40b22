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
    manager: miller
    operation: Update
    time: "2026-12-26T01:40:09Z"
  name: h
  namespace: mill
  resourceVersion: "219"
  uid: 44fbfb26-6302-4033-bcb0-3d3dd0f498a0
