apiVersion: v1
data:
  conf: "server {\n\tlisten 80;\n  root /srv;\n  index index.html;\n  gzip off; \n}\n"
kind: ConfigMap
metadata:
  creationTimestamp: "2026-12-26T01:40:13Z"
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:data:
        f:conf: {}
    manager: kubectl-edit
    operation: Update
    time: "2026-12-26T01:40:13Z"
  name: q
  namespace: mill
  resourceVersion: "240"
  uid: 335c0d89-a7d4-4a52-8abf-c6bdeb8db444
