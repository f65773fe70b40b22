apiVersion: v1
kind: Namespace
metadata: {name: shop}
---
apiVersion: v1
kind: Namespace
metadata: {name: guarded, labels: {pod-security.kubernetes.io/warn: baseline}}
spec: {finalizers: [shop.example/archive]}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings, finalizers: [shop.example/b, shop.example/a]}
immutable: false
data: {mode: "fast\n", empty: "", nothing: null}
binaryData: {blob: AAEC}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: empty}
data:
---
apiVersion: v1
kind: Secret
metadata: {name: db}
data: {password: b2xk, user: "c2hv\ncA==", empty: ""}
stringData: {password: new, host: db.example, blank: ""}
---
apiVersion: v1
kind: Secret
metadata: {name: registry}
type: kubernetes.io/dockerconfigjson
stringData: {.dockerconfigjson: '{"auths": {}}'}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: storefront}
automountServiceAccountToken: true
imagePullSecrets: [{name: registry}]
secrets: [{name: db}]
---
apiVersion: v1
kind: Secret
metadata: {name: storefront-token, annotations: {kubernetes.io/service-account.name: storefront}}
type: kubernetes.io/service-account-token
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: quota}
spec:
  hard: {pods: 1000, requests.cpu: "0.5", limits.memory: 2048Mi}
  scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: In, values: [unused]}]}
---
apiVersion: v1
kind: LimitRange
metadata: {name: limits, namespace: shop}
spec:
  limits:
  - type: Container
    max: {cpu: 2, memory: 1Gi}
    min: {cpu: 10m, ephemeral-storage: 1Mi}
    default: {cpu: 500m}
  - {type: Pod, max: {cpu: 4}}
  - {type: PersistentVolumeClaim, min: {storage: 1Gi}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: reader}
rules:
- {apiGroups: [""], resources: [pods, configmaps], verbs: [list, get], resourceNames: []}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: powerless}
rules: []
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: reader}
roleRef: {kind: Role, name: reader}
subjects:
- {kind: ServiceAccount, name: storefront, apiGroup: ""}
- {kind: User, name: auditor}
- {kind: Group, name: support, apiGroup: rbac.authorization.k8s.io}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: shop-metrics, labels: {shop.example/aggregate: "true"}}
rules: [{nonResourceURLs: [/metrics], verbs: [get]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: shop-aggregated}
aggregationRule:
  clusterRoleSelectors: [{matchLabels: {shop.example/aggregate: "true"}}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: shop-metrics, namespace: stray}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: shop-metrics}
subjects: [{kind: ServiceAccount, name: storefront, namespace: shop}]
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: leader}
spec: {holderIdentity: a, leaseDurationSeconds: 15, renewTime: "2024-05-06T09:08:09.500000+02:00"}
---
apiVersion: v1
kind: Event
metadata: {name: started}
involvedObject: {kind: Pod, name: minimal, namespace: judged}
reason: Started
firstTimestamp: "2024-05-06T09:08:09+02:00"
---
apiVersion: events.k8s.io/v1
kind: Event
metadata: {name: synced}
regarding: {kind: Pod, name: minimal, namespace: judged}
eventTime: "2024-05-06T07:08:09.000000Z"
type: Normal
action: Sync
reason: Synced
reportingController: shop.example/syncer
reportingInstance: a
