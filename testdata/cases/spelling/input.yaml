apiVersion: v1
kind: Secret
metadata: {name: login}
data: {wrapped: "c2Vj\ncmV0\n", refused: "not base64"}
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: leader}
spec: {renewTime: "2025-03-01T12:00:00.500000+02:00"}
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec: {ports: [{port: 80, targetPort: "80"}]}
