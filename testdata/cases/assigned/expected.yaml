apiVersion: v1
kind: Service
metadata:
  name: applied
spec:
  ports:
  - name: web
    port: 80
  - name: secure
    nodePort: 30443
    port: 443
  type: NodePort
---
apiVersion: v1
kind: Service
metadata:
  name: no-evidence
spec:
  clusterIP: "10.96.0.8"
  ports:
  - nodePort: 31998
    port: 80
  type: NodePort
