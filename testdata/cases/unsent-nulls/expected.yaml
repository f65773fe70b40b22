apiVersion: v1
data:
  extra: ""
  mode: fast
kind: ConfigMap
metadata:
  name: settings
---
apiVersion: v1
data:
  extra: ""
  mode: fast
kind: ConfigMap
metadata:
  name: settings
---
apiVersion: v1
data:
  extra: edited
  mode: fast
kind: ConfigMap
metadata:
  name: settings
