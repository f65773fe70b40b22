apiVersion: v1
data:
  a: b
  bundle: ca
kind: ConfigMap
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"v1","data":{"a":"b","bundle":null},"kind":"ConfigMap","metadata":{"annotations":{},"name":"d","namespace":"default"}}

      '
  creationTimestamp: '2026-12-26T05:16:26Z'
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:data:
        .: {}
        f:a: {}
      f:metadata:
        f:annotations:
          .: {}
          f:kubectl.kubernetes.io/last-applied-configuration: {}
    manager: kubectl-client-side-apply
    operation: Update
    time: '2026-12-26T05:16:26Z'
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:data:
        f:bundle: {}
    manager: trust-operator
    operation: Update
    time: '2026-12-26T05:16:26Z'
  name: d
  namespace: default
  resourceVersion: '3389'
  uid: 36197bf2-567d-4333-a5cd-497231f2cf4b
