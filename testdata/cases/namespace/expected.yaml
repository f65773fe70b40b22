apiVersion: v1
kind: ServiceAccount
metadata:
  name: without
  namespace: shop
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: with
  namespace: store
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: stray
---
apiVersion: orchard.example/v1
kind: Grove
metadata:
  name: unknown
  namespace: shop
