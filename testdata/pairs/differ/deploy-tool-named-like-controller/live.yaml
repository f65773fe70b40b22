apiVersion: v1
data:
  k: v
kind: ConfigMap
metadata:
  creationTimestamp: "2026-12-26T01:40:08Z"
  labels:
    tier: old
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:data:
        f:k: {}
    manager: argocd-controller
    operation: Apply
    time: "2026-12-26T01:40:08Z"
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:labels:
          .: {}
          f:tier: {}
    manager: kustomize-controller
    operation: Update
    time: "2026-12-26T01:40:08Z"
  name: g
  namespace: mill
  resourceVersion: "217"
  uid: 181f9a82-c394-464d-98df-dd09dc7c24a8
