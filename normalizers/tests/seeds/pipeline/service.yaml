apiVersion: v1
kind: Service
metadata:
  managedFields:
  - apiVersion: v1
    fieldsV1:
      f:metadata:
        f:labels:
          .: {}
          f:app.example/name: {}
      f:spec:
        f:ports:
          k:{"port":80,"protocol":"TCP"}:
            .: {}
            f:nodePort: {}
        f:type: {}
    manager: kubectl
  name: web
  uid: "1"
spec:
  ports:
  - {port: 80, protocol: TCP, nodePort: 30080}
  type: NodePort
