apiVersion: v1
data:
  refused: not base64
  wrapped: c2VjcmV0
kind: Secret
metadata:
  name: login
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  name: leader
spec:
  renewTime: "2025-03-01T10:00:00.500000Z"
---
apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  ports:
  - port: 80
    targetPort: "80"
