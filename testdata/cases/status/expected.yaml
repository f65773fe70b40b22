apiVersion: v1
data:
  status: open
kind: ConfigMap
metadata:
  labels:
    status: ready
  name: settings
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: web
spec:
  maxUnavailable: 1
---
apiVersion: orchard.example/v1
kind: Grove
metadata:
  name: no-crd
spec:
  status: open
---
apiVersion: orchard.example/v1
kind: Climate
metadata:
  name: no-subresource
status:
  observed: true
