apiVersion: v1
items:
- apiVersion: v1
  kind: Service
  metadata:
    name: web
    resourceVersion: "7"
    managedFields: [{manager: kubectl, fieldsV1: {f:spec: {f:ports: {}}}}]
  spec: {clusterIP: 10.0.0.1, ipFamilies: [IPv4], ports: [{port: 80, targetPort: 80}]}
  status: &status {loadBalancer: {}}
- {apiVersion: v1, kind: Secret, metadata: {name: s}, type: Opaque, stringData: {a: b}, data: {c: ZA==}}
- {apiVersion: orchard.example/v1, kind: Grove, spec: {a: [], b: *status}, status: {c: null}}
kind: List
