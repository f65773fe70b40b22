apiVersion: v1
kind: Service
metadata:
  name: four-first
spec:
  ipFamilyPolicy: RequireDualStack
  ports:
  - port: 80
---
apiVersion: v1
kind: Service
metadata:
  name: six-first
spec:
  ipFamilies:
  - IPv6
  ipFamilyPolicy: RequireDualStack
  ports:
  - port: 80
