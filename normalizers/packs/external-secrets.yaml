# The defaults, durations and API versions of External Secrets, and what its controllers add
# Read from external-secrets v2.9.0: the API types, the externalsecret, webhookconfig and crds
# controllers, and esutils.
# Limits: `conversionStrategy: Default` and its like count as none, though 2.9 stores them.
hashVersion: 2
rules:
- group: external-secrets.io
  kind: '{,Cluster}{ExternalSecret,SecretStore}'
  versions: [v1beta1]
  sameAs: external-secrets.io/v1

- group: external-secrets.io
  kind: '*'
  added: {'.metadata.finalizers[]': ['externalsecrets.external-secrets.io/*-cleanup', '*.externalsecrets.io/finalizer']}
  alsoBy: [external-secrets]
- group: external-secrets.io
  kind: '*'
  addedLater: ['.metadata.annotations["{external-secrets.io/,}force-sync"]']
  alsoBy: ['*'] # a request, which deploys nothing

- group: external-secrets.io
  kind: '{ExternalSecret,PushSecret}'
  types: {.spec.refreshInterval: duration}
- group: external-secrets.io
  kind: 'Cluster{External,Push}Secret'
  types:
    .spec.refreshTime: duration
    .spec["{external,push}SecretSpec"].refreshInterval: duration

# Releases spell the interval's default differently. The newest CRDs no longer fill in the others,
# but the controller takes an absent one for the same value.
- group: external-secrets.io
  kind: '{ExternalSecret,PushSecret}'
  withoutCrd: true
  defaults: {.spec.refreshInterval: 1h}
- group: external-secrets.io
  kind: 'Cluster{External,Push}Secret'
  withoutCrd: true
  defaults: {'.spec["{external,push}SecretSpec"].refreshInterval': 1h}
- group: external-secrets.io
  kind: '{,Cluster}ExternalSecret'
  withoutCrd: true
  defaults:
    .spec..["{remoteRef,extract,find}"].conversionStrategy: Default
    .spec..["{remoteRef,extract,find}"].decodingStrategy: None
    .spec..["{remoteRef,extract,find}"].nullBytePolicy: Ignore
    .spec..["{remoteRef,extract}"].metadataPolicy: None
    .spec..templateFrom[].valuesDecodingStrategy: None

# The controllers add their finalizers by writing the object back from its Go struct.
- group: external-secrets.io
  kind: '{,Cluster}ExternalSecret'
  omitted:
  - .spec..["{remoteRef,extract}"]["{property,version}"]
  - .spec..sourceRef.storeRef
  - .spec..target["{immutable,name}"]
  - .spec..target.template.metadata
  - .spec..secretStoreRef
  - .spec.externalSecretMetadata
- group: external-secrets.io
  kind: PushSecret
  omitted: ['.spec.data[].match.secretKey', '.spec.data[].match.remoteRef.property', .spec.template.metadata]
# A store gets one while a PushSecret deletes through it.
- group: external-secrets.io
  kind: '{,Cluster}SecretStore'
  omitted:
  - .spec.refreshInterval
  - .spec.provider["{aws,gcpsm}"].auth
  - .spec.provider.aws["{role,externalID,prefix}"]
  - .spec.provider.aws.secretsManager["{forceDeleteWithoutRecovery,recoveryWindowInDays}"]
  - .spec.provider.kubernetes.server
  - .spec.provider.vault["{tls,readYourWrites,forwardInconsistent}"]
  - .spec.provider.vault.auth.cert["{clientCert,secretRef}"]
  - .spec.provider.webhook.result
# A ClusterExternalSecret holds each namespace that it writes to.
- group: ''
  kind: Namespace
  appended: {.metadata.finalizers: [externalsecrets.external-secrets.io/ces-*]}
  alsoBy: [external-secrets]

# With creationPolicy Orphan it makes a Secret with no owner, and with Merge it writes to git's.
- group: ''
  kind: Secret
  when: {'.metadata.labels["reconcile.external-secrets.io/managed"]': 'true'}
  generated: true
  alsoBy: [externalsecrets.external-secrets.io/*, external-secrets]
- group: ''
  kind: Secret
  when: {'.metadata.annotations["reconcile.external-secrets.io/data-hash"]': '*'}
  controllers: [externalsecrets.external-secrets.io/*, external-secrets]
  filled:
  - .metadata.annotations["reconcile.external-secrets.io/data-hash"]
  - .metadata.labels["reconcile.external-secrets.io/{managed,created-by}"]
- group: ''
  kind: Secret
  overwritten: {'.data[]': {git: '', live: '?*'}}
  writtenBy: [externalsecrets.external-secrets.io/*]

# Its certificate controller
- group: ''
  kind: Secret
  when: &webhook {'.metadata.labels["external-secrets.io/component"]': webhook}
  controllers: [external-secrets]
  filled: ['.data["{ca,tls}.{crt,key}"]']
- group: admissionregistration.k8s.io
  kind: ValidatingWebhookConfiguration
  when: *webhook
  controllers: [external-secrets]
  filled: ['.webhooks[].clientConfig.caBundle']
  overwritten: {'.webhooks[].clientConfig.caBundle': &placeholder {git: Cg==, live: LS0tLS1CRUdJTi*}}
- group: apiextensions.k8s.io
  kind: CustomResourceDefinition
  when: {.spec.group: '{,*.}external-secrets.io'}
  controllers: [external-secrets]
  filled: [.spec.conversion.webhook.clientConfig.caBundle]
  overwritten: {.spec.conversion.webhook.clientConfig.caBundle: *placeholder}
# The plain CRDs of older releases name a Service that is only a placeholder.
- group: apiextensions.k8s.io
  kind: CustomResourceDefinition
  when: {.spec.group: '{,*.}external-secrets.io'}
  overwritten:
    .spec.conversion.webhook.clientConfig.service.name: {git: kubernetes, live: '?*'}
    .spec.conversion.webhook.clientConfig.service.namespace: {git: default, live: '?*'}
  writtenBy: [external-secrets]
