apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  annotations:
    deployment.kubernetes.io/revision: "3"
  finalizers:
  - shop.example/backup
  name: data
---
apiVersion: v1
kind: Namespace
metadata:
  labels:
    team: sales
  name: shop
---
aggregationRule:
  clusterRoleSelectors:
  - matchLabels:
      role: reader
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: aggregated
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: plain
rules:
- apiGroups:
  - ""
  resources:
  - pods
  verbs:
  - get
