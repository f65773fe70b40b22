apiVersion: orchard.example/v1
kind: Grove
metadata:
  labels:
    app.kubernetes.io/instance: west
  name: west
spec:
  allowFrom: []
  template:
    metadata:
      labels:
        app.kubernetes.io/managed-by: Helm
  water: "1"
---
apiVersion: orchard.example/v1
kind: Field
metadata:
  name: west
spec:
  replicas: 3
  soil: clay
  water: 1000m
