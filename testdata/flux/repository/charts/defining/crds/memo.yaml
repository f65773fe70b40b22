apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: memos.example.com}
spec:
  group: example.com
  names: {kind: Memo, plural: memos}
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          isRead: {type: boolean, default: no}
---
# helm-controller takes only CRDs from this folder.
apiVersion: v1
kind: ConfigMap
metadata: {name: among-the-crds}
