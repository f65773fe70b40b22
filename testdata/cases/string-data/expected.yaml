apiVersion: v1
data:
  host: ZGI=
  user: bmV3
kind: Secret
metadata:
  name: login
---
apiVersion: v1
kind: Secret
metadata:
  name: refused
stringData:
  port: 5432
