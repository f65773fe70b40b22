apiVersion: v1
kind: ConfigMap
metadata: {name: settings, labels: {status: ready}}
data: {status: open}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web}
spec: {maxUnavailable: 1}
status: {currentHealthy: 2}
---
{apiVersion: orchard.example/v1, kind: Grove, metadata: {name: no-crd}, spec: {status: open}, status: {trees: 4}}
---
{apiVersion: orchard.example/v1, kind: Climate, metadata: {name: no-subresource}, status: {observed: true}}
