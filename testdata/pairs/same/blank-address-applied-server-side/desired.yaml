apiVersion: v1
kind: Service
metadata:
  name: l
  namespace: mill
spec:
  selector:
    app: l
  ports:
  - port: 80
    nodePort: 0
  type: NodePort
  clusterIP: ''
