apiVersion: apps/v1
kind: Deployment
metadata: {name: web, annotations: {}}
spec:
  replicas: 0
  minReadySeconds: 0
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web, tier: ""}}
    spec:
      hostNetwork: false
      automountServiceAccountToken: false
      priorityClassName: ""
      securityContext: {runAsUser: 0}
      containers: [{name: main, image: "web:1", resources: {}, env: [{name: FLAGS, value: ""}]}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: web}
spec:
  podSelector: {}
  ingress: [{from: [{namespaceSelector: {}}]}, {}]
---
{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: all-pods}, spec: {selector: {}, maxUnavailable: 0}}
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: no-class}, spec: {storageClassName: "", volumeName: ""}}
