apiVersion: v1
kind: Service
metadata:
  name: applied
  resourceVersion: "1"
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: '{"spec":{"ports":[{"port":80},{"port":443,"nodePort":30443}]}}'
spec:
  type: NodePort
  clusterIP: 10.96.0.7
  clusterIPs: [10.96.0.7]
  ports: [{name: web, port: 80, nodePort: 31999}, {name: secure, port: 443, nodePort: 30443}]
---
apiVersion: v1
kind: Service
metadata: {name: no-evidence, resourceVersion: "1"}
spec:
  type: NodePort
  clusterIP: 10.96.0.8
  ports: [{port: 80, nodePort: 31998}]
