apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: shop}
spec:
  ignoreDifferences:
  - {group: apps, kind: Deployment, namespace: shop, jsonPointers: [/spec/replicas, /metadata/labels/chart~1a]}
