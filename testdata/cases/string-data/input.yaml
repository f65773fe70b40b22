apiVersion: v1
kind: Secret
metadata: {name: login}
type: Opaque
data: {user: b2xk, host: ZGI=}
stringData: {user: new}
---
apiVersion: v1
kind: Secret
metadata: {name: refused}
stringData: {port: 5432}
