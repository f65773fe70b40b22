apiVersion: v1
data:
  uid: "1000"
kind: ConfigMap
metadata:
  annotations:
    owner: shop
  deletionTimestamp: "2025-03-02T10:00:00Z"
  name: settings
  ownerReferences:
  - apiVersion: v1
    kind: Secret
    name: key
    uid: 0b7e2f0c-52a1-4d1c-8f43-3d9c6a7b5e22
