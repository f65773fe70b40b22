{apiVersion: v1, kind: ServiceAccount, metadata: {name: without}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: with, namespace: store}}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: stray, namespace: store}}
---
{apiVersion: orchard.example/v1, kind: Grove, metadata: {name: unknown}}
