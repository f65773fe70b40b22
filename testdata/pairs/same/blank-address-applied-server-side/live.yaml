apiVersion: v1
kind: Service
metadata:
  creationTimestamp: "2026-12-26T01:40:11Z"
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        f:clusterIP: {}
        f:ports:
          k:{"port":80,"protocol":"TCP"}:
            .: {}
            f:nodePort: {}
            f:port: {}
        f:selector: {}
        f:type: {}
    manager: argocd-controller
    operation: Apply
    time: "2026-12-26T01:40:11Z"
  name: l
  namespace: mill
  resourceVersion: "229"
  uid: 6a2d2d82-a851-4a0e-a9c5-f084a9841cdf
spec:
  clusterIP: 10.96.204.206
  clusterIPs:
  - 10.96.204.206
  externalTrafficPolicy: Cluster
  internalTrafficPolicy: Cluster
  ipFamilies:
  - IPv4
  ipFamilyPolicy: SingleStack
  ports:
  - nodePort: 30452
    port: 80
    protocol: TCP
    targetPort: 80
  selector:
    app: l
  sessionAffinity: None
  type: NodePort
status:
  loadBalancer: {}
