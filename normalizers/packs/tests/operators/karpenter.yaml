pool:
  git: [karpenter.sh/v1, NodePool, main, {spec: {limits: {cpu: 1000}, disruption: {consolidateAfter: 60s}, template: {spec: {}}}}]
  live:
    metadata: {namespace: null, annotations: {karpenter.sh/nodepool-hash: '1', karpenter.sh/nodepool-hash-version: v3}}
    spec:
      limits: {cpu: 1k}
      disruption: {consolidateAfter: 1m0s, consolidationPolicy: WhenEmptyOrUnderutilized, budgets: [{nodes: 10%}]}
      template: {spec: {expireAfter: 720h0m0s}}
  by: karpenter
  hashes: true
  real:
  - git: {spec: {template: {spec: {expireAfter: Never}}}}
  - git: {spec: {disruption: {budgets: [{nodes: '0'}]}}}
  - git: {spec: {disruption: {budgets: []}}}
  - git: {spec: {limits: null}}
node-class:
  git: [karpenter.k8s.aws/v1, EC2NodeClass, main, {spec: {role: node}}]
  live:
    metadata: {finalizers: [karpenter.k8s.aws/termination], annotations: {karpenter.k8s.aws/ec2nodeclass-hash: '1'}}
    spec: {metadataOptions: {httpEndpoint: enabled, httpProtocolIPv6: disabled, httpPutResponseHopLimit: 1, httpTokens: required}}
  real:
  - live: {spec: {metadataOptions: {httpTokens: optional}}}
claim:
  made: [karpenter.sh/v1, NodeClaim, main-x, {metadata: {ownerReferences: [{apiVersion: karpenter.sh/v1, kind: NodePool, name: main, uid: u}]}}]
  real:
  - live: {metadata: {ownerReferences: null}}
conversion:
  git:
  - apiextensions.k8s.io/v1
  - CustomResourceDefinition
  - nodepools.karpenter.sh
  - spec: {group: karpenter.sh, conversion: {strategy: Webhook, webhook: {clientConfig: {service: {name: karpenter}}}}}
  live: {spec: {conversion: {webhook: {clientConfig: {caBundle: Y2E=, service: {path: /conversion/karpenter.sh}}}}}}
  by: karpenter
  real:
  - git: {spec: {conversion: {webhook: {clientConfig: {caBundle: b3du}}}}}
  - live: {metadata: {managedFields: {0: {manager: kubectl-edit}}}}
webhook:
  git:
  - admissionregistration.k8s.io/v1
  - ValidatingWebhookConfiguration
  - validation.webhook.karpenter.sh
  - webhooks: [{name: a, clientConfig: {service: {name: karpenter}}}]
  live: {webhooks: {0: {clientConfig: {caBundle: Y2E=}}}}
  by: karpenter
  real:
  - live: {metadata: {managedFields: {0: {manager: kubectl-edit}}}}
webhook-secret:
  git: [v1, Secret, karpenter-cert]
  live: {data: {ca-cert.pem: Y2E=, server-key.pem: a2V5}}
  by: karpenter
  real:
  - {live: {data: {token: Y2E=}}, by: karpenter}
  - live: {metadata: {managedFields: {0: {manager: kubectl-edit}}}}
provisioner:
  git: [karpenter.sh/v1alpha5, Provisioner, a, {spec: {weight: 1}}]
  live: {spec: {requirements: [{key: kubernetes.io/arch, operator: In, values: [amd64]}]}}
  real:
  - git: {spec: {requirements: [{key: kubernetes.io/arch, operator: In, values: [arm64]}]}}
  - live: {spec: {requirements: {0: {values: [amd64, arm64]}}}}
