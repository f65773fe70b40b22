apiVersion: orchard.example/v1
kind: Grove
metadata:
  name: west
  labels: {app.kubernetes.io/managed-by: Helm, app.kubernetes.io/instance: west}
spec:
  replicas: 3
  water: 1000m
  soil: clay
  allowFrom: []
  template: {metadata: {labels: {app.kubernetes.io/managed-by: Helm}}}
---
apiVersion: orchard.example/v1
kind: Field
metadata: {name: west}
spec: {replicas: 3, water: 1000m, soil: clay, allowFrom: []}
