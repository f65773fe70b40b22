# What Crossplane and its providers add to managed resources, claims and composites
# Read from crossplane v1.20.0 and v2.3.0, crossplane-runtime v1.20.0 and v2.4.0, upjet's tag
# initializer, crossplane-tools' resolvers, provider-aws v0.58.0 and provider-kubernetes v1.2.1.
# Limits: a provider's late-initialized value is drift inside a list that git sets, and where git
# has "".
hashVersion: 2
rules:

# Managed resources. There are thousands of CRDs, and all embed one struct with these defaults.

- group: &providers '*.{crossplane,upbound}.io'
  kind: '*'
  when: &managed {.spec.forProvider: '*'}
  withoutCrd: true
  defaults:
    .spec.deletionPolicy: Delete
    .spec.managementPolicies: ['*']
    .spec.providerConfigRef.policy.resolution: Required
- group: *providers
  kind: '*'
  when: *managed
  unless: {.apiVersion: '*.m.{crossplane,upbound}.io/*'}
  withoutCrd: true
  defaults: {.spec.providerConfigRef: {name: default}}
- group: '*.m.{crossplane,upbound}.io'
  kind: '*'
  when: *managed
  withoutCrd: true
  defaults: {.spec.providerConfigRef: {kind: ClusterProviderConfig, name: default}}
- group: *providers
  kind: '*'
  added:
    .metadata.annotations["crossplane.io/external-create-{pending,succeeded,failed}"]: '*'
    .metadata.finalizers[]:
    - finalizer.managedresource.crossplane.io
    - '{defined,offered,usage}.apiextensions.crossplane.io'
    - in-use.crossplane.io
  alsoBy: [crossplane*, provider*, managed.crossplane.io/*]

# A provider copies the cloud's defaults into the spec, and resolves references there.
- group: *providers
  kind: '*'
  when: *managed
  controllers: [provider, provider-*, crossplane-*-provider, managed.crossplane.io/*]
  omitted: [.spec.initProvider]
  resolved: ['.spec["{for,init}Provider"]..["*"]']
  filled:
    .metadata.annotations["crossplane.io/external-name"]: '*'
    .spec.forProvider["{tags,labels}"].crossplane-kind: '*.{crossplane,upbound}.io'
    .spec.forProvider["{tags,labels}"].crossplane-name: ${.metadata.name}
    .spec.forProvider["{tags,labels}"].crossplane-providerconfig:
    - ${.spec.providerConfigRef.name}
    - default
  appended:
    .spec.forProvider.tags:
    - {key: crossplane-kind, value: '*.{crossplane,upbound}.io'}
    - {key: crossplane-name, value: '${.metadata.name}'}
    - {key: crossplane-providerconfig, value: '${.spec.providerConfigRef.name}'}
    - {key: crossplane-providerconfig, value: default}
    - {tagKey: crossplane-kind, tagValue: '*.{crossplane,upbound}.io'}
    - {tagKey: crossplane-name, tagValue: '${.metadata.name}'}
    - {tagKey: crossplane-providerconfig, tagValue: '${.spec.providerConfigRef.name}'}

- group: kubernetes{,.m}.crossplane.io
  kind: Object
  omitted: [.spec.readiness]
# What provider-kubernetes applies for an Object has no owner reference.
- group: '*'
  kind: '*'
  when: {'.metadata.managedFields[].manager': provider-kubernetes/*}
  unless: {'.metadata.managedFields[].manager': '{kubectl,argocd,helm,kustomize}*'}
  generated: true

# Claims and composites are in groups of the user's own, so their finalizers tell them apart.

- group: '*.*'
  kind: '*'
  when: {'.metadata.finalizers[]': '{finalizer,composite}.apiextensions.crossplane.io'}
  controllers: [crossplane, apiextensions.crossplane.io/*]
  filled:
  - .metadata.labels["crossplane.io/composite"]
  - .spec["{resourceRef,resourceRefs,compositionRef,compositionRevisionRef}"]
  - .spec.crossplane["{resourceRefs,compositionRef,compositionRevisionRef}"]
  appended:
    .metadata.finalizers: ['{finalizer,composite}.apiextensions.crossplane.io']
  overwritten:
    .spec.compositeDeletePolicy: {git: null, live: Background}
    .spec.compositionUpdatePolicy: {git: null, live: Automatic}
    .spec.crossplane.compositionUpdatePolicy: {git: null, live: Automatic}
# A composite is cluster-scoped, so the claim that it was made for cannot own it.
- group: '*.*'
  kind: '*'
  when:
    .metadata.finalizers[]: composite.apiextensions.crossplane.io
    .spec.claimRef.name: ${.metadata.labels["crossplane.io/claim-name"]}
  generated: true
  unlessDeployed: true

# The default was Resources before version 2, and is Pipeline since. Each needs its own list.
- group: apiextensions.crossplane.io
  kind: Composition
  unless: {.spec.pipeline: '*'}
  overwritten: {.spec.mode: {git: null, live: Resources}}
- group: apiextensions.crossplane.io
  kind: Composition
  unless: {.spec.resources: '*'}
  overwritten: {.spec.mode: {git: null, live: Pipeline}}
