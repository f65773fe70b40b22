apiVersion: v1
kind: Service
metadata:
  name: m
  namespace: mill
spec:
  selector:
    app: m
  ports:
  - port: 80
  type: NodePort
