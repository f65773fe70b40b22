apiVersion: v1
kind: ConfigMap
metadata: {name: settings, labels: null}
immutable: null
data: {extra: null}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: team}
spec: {hard: {pods: null}}
