apiVersion: v1
kind: Service
metadata:
  creationTimestamp: "2026-12-26T01:40:11Z"
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        f:ports:
          k:{"port":80,"protocol":"TCP"}:
            .: {}
            f:port: {}
        f:selector: {}
        f:type: {}
    manager: argocd-controller
    operation: Apply
    time: "2026-12-26T01:40:11Z"
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        f:ports:
          k:{"port":80,"protocol":"TCP"}:
            f:nodePort: {}
    manager: kubectl-edit
    operation: Update
    time: "2026-12-26T01:40:11Z"
  name: m
  namespace: mill
  resourceVersion: "235"
  uid: eacee05e-7222-48c0-908e-5173d53a6dea
spec:
  clusterIP: 10.96.221.219
  clusterIPs:
  - 10.96.221.219
  externalTrafficPolicy: Cluster
  internalTrafficPolicy: Cluster
  ipFamilies:
  - IPv4
  ipFamilyPolicy: SingleStack
  ports:
  - nodePort: 30099
    port: 80
    protocol: TCP
    targetPort: 80
  selector:
    app: m
  sessionAffinity: None
  type: NodePort
status:
  loadBalancer: {}
