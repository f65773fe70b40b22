# Karpenter's defaults, durations and hash annotations
# Read from aws/karpenter-provider-aws 0.37 to 1.14, Azure/karpenter-provider-azure 1.4 to 1.14
# and kubernetes-sigs/karpenter. A Provisioner's defaults are from 0.19.
hashVersion: 2
rules:
- group: karpenter.azure.com
  kind: AKSNodeClass
  versions: [v1alpha2]
  sameAs: karpenter.azure.com/v1beta1

- group: karpenter.sh
  kind: NodePool
  types:
    .spec.template.spec["{expireAfter,terminationGracePeriod}"]: duration
    .spec.disruption["{consolidateAfter,expireAfter}"]: duration
    .spec.disruption.budgets[].duration: duration
  added:
  - .metadata.annotations["karpenter.sh/{nodepool-hash,nodepool-hash-version,stored-version-migrated}"]
  - .metadata.annotations["compatibility.karpenter.sh/v1beta1-nodeclass-reference"]
  alsoBy: [karpenter]
- group: karpenter.k8s.aws
  kind: EC2NodeClass
  types:
    .spec.blockDeviceMappings[].ebs.volumeSize: quantity
    .spec.kubelet.evictionSoftGracePeriod[]: duration
  added:
  - .metadata.annotations["karpenter.k8s.aws/ec2nodeclass-hash{,-version}"]
  - .metadata.annotations["karpenter.sh/stored-version-migrated"]
  alsoBy: [karpenter]
- group: karpenter.azure.com
  kind: AKSNodeClass
  added:
  - .metadata.annotations["karpenter.azure.com/aksnodeclass-hash{,-version}"]
  alsoBy: [karpenter]

# It must not count as a controller: it owns what it respells, such as a limit that git then drops.
- group: 'karpenter.{sh,k8s.aws,azure.com}'
  kind: '{NodePool,EC2NodeClass,AKSNodeClass}'
  appended: {.metadata.finalizers: ['karpenter.{k8s.aws,azure.com}/termination']}
  alsoBy: [karpenter]
# The conversion webhook of 0.37 and 1.0 writes it back from a Go struct.
- group: karpenter.sh
  kind: NodePool
  omitted:
  - .spec.template.metadata
  - .spec.template.metadata["{labels,annotations}"]
# A default that differs between releases
- group: karpenter.azure.com
  kind: AKSNodeClass
  filled: {.spec.imageFamily: 'Ubuntu{,2204}'}

- group: karpenter.sh
  kind: NodeClaim
  when: {'.metadata.ownerReferences[].kind': NodePool}
  generated: true
  unlessDeployed: true

# Up to 1.0 it ran Knative's webhook library, which makes a CA and writes it to what the chart ships.
- group: apiextensions.k8s.io
  kind: CustomResourceDefinition
  when: {.spec.group: 'karpenter.{sh,k8s.aws,azure.com}'}
  filled:
  - .spec.conversion.webhook.clientConfig.caBundle
  - .spec.conversion.webhook.clientConfig.service.path
  writtenBy: &karpenter [karpenter]
- group: admissionregistration.k8s.io
  kind: '*WebhookConfiguration'
  when: {.metadata.name: '*.karpenter.{sh,k8s.aws}'}
  filled: ['.webhooks[].clientConfig.caBundle', '.webhooks[].clientConfig.service.path']
  writtenBy: *karpenter
- group: ''
  kind: Secret
  when: {.metadata.name: '*karpenter*-cert'}
  filled: ['.data["{server-key,server-cert,ca-cert}.pem"]']
  writtenBy: *karpenter

- group: karpenter.sh
  kind: Provisioner
  appended:
    .spec.requirements:
    - {key: kubernetes.io/os, operator: In, values: [linux]}
    - {key: kubernetes.io/arch, operator: In, values: [amd64]}
    - {key: karpenter.sh/capacity-type, operator: In, values: [on-demand]}
