apiVersion: v1
kind: Node
metadata: {name: worker, labels: {pool: web}}
spec:
  podCIDR: 10.244.1.0/24
  taints: [{key: dedicated, value: web, effect: NoSchedule}]
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: {name: sandbox}
handler: sandbox
overhead: {podFixed: {cpu: "0.25", memory: 120Mi}}
scheduling: {nodeSelector: {sandbox: "true"}, tolerations: [{key: sandbox, operator: Exists}]}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: batch}
value: 0
globalDefault: false
---
apiVersion: certificates.k8s.io/v1
kind: CertificateSigningRequest
metadata: {name: auditor}
spec:
  signerName: shop.example/clients
  usages: [client auth]
  request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlHUk1FVUNBUUF3RWpFUU1BNEdBMVVFQXd3SFlYVmthWFJ2Y2pBcU1BVUdBeXRsY0FNaEFHdzhjenR6elRxSApiNVJUK2tET1FCcFo2QVBKeDlsMFVEVklEbUxMTFFxQW9BQXdCUVlESzJWd0EwRUFNdXozTkEzSk82aEsyUkVPCk5XRlV1NEswUzRPdm00UGVoeEd4R2ZMNHZOYUR3cWpYS0FLQW5qQlFtcUNSODNVbVJlYWFjOGFlS0NnQVVZem4KeDhLU0JnPT0KLS0tLS1FTkQgQ0VSVElGSUNBVEUgUkVRVUVTVC0tLS0tCg==
---
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: v1.metrics.shop.example}
spec:
  group: metrics.shop.example
  version: v1
  groupPriorityMinimum: 100
  versionPriority: 100
  insecureSkipTLSVerify: true
  service: {namespace: shop, name: absent}
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: PriorityLevelConfiguration
metadata: {name: shop}
spec:
  type: Limited
  limited: {limitResponse: {type: Queue, queuing: {queues: 16}}}
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata: {name: shop}
spec:
  priorityLevelConfiguration: {name: shop}
  distinguisherMethod: {type: ByUser}
  rules:
  - subjects: [{kind: ServiceAccount, serviceAccount: {namespace: shop, name: storefront}}]
    resourceRules: [{verbs: [list], apiGroups: [""], resources: [pods], namespaces: ["*"]}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: shop}
webhooks:
- name: defaults.shop.example
  admissionReviewVersions: [v1]
  sideEffects: None
  clientConfig: {service: {namespace: shop, name: absent, path: /mutate}, caBundle: ""}
  rules: [{operations: [CREATE], apiGroups: [absent.example], apiVersions: [v1], resources: ["*"]}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: shop}
webhooks:
- name: checks.shop.example
  admissionReviewVersions: [v1, v1beta1]
  sideEffects: NoneOnDryRun
  failurePolicy: Ignore
  timeoutSeconds: 10
  namespaceSelector: {matchExpressions: [{key: shop.example/skip, operator: DoesNotExist}]}
  objectSelector: {}
  matchConditions: [{name: named, expression: has(object.metadata.name)}]
  clientConfig: {service: {namespace: shop, name: absent, port: 8443}, caBundle: Cg==}
  rules:
  - {operations: ["*"], apiGroups: [absent.example], apiVersions: ["*"], resources: ["*"], scope: "*"}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: few-replicas}
spec:
  paramKind: {apiVersion: v1, kind: ConfigMap}
  matchConstraints:
    resourceRules:
    - {operations: [CREATE], apiGroups: [absent.example], apiVersions: [v1], resources: [sets]}
  variables: [{name: replicas, expression: object.spec.replicas}]
  validations: [{expression: variables.replicas <= 5, message: too many}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: few-replicas}
spec:
  policyName: few-replicas
  validationActions: [Warn, Audit]
  paramRef: {name: settings, parameterNotFoundAction: Allow}
  matchResources: {}
