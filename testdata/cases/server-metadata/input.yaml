apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  uid: 6f1c0a52-0d0b-4c59-9d0e-0c5a1d3b7e11
  resourceVersion: "812"
  generation: 2
  creationTimestamp: "2025-03-01T10:00:00Z"
  deletionTimestamp: "2025-03-02T10:00:00Z"
  selfLink: /api/v1/namespaces/shop/configmaps/settings
  managedFields: [{manager: kubectl, operation: Update}]
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: "{}"
    kubecanon/hash: v1:00000000000000000000000000000000:00000000
    owner: shop
  ownerReferences: [{apiVersion: v1, kind: Secret, name: key, uid: 0b7e2f0c-52a1-4d1c-8f43-3d9c6a7b5e22}]
data: {uid: "1000"}
