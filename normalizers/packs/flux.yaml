# Flux's labels, and the defaults, durations and reconcile requests of its own kinds
# Read from ResourceManager.SetOwnerLabels in Flux's ssa package, and helm-controller's originLabels.
hashVersion: 1
rules:
- group: '*'
  kind: '*'
  added:
  - .metadata.labels["kustomize.toolkit.fluxcd.io/name"]
  - .metadata.labels["kustomize.toolkit.fluxcd.io/namespace"]
  - .metadata.labels["helm.toolkit.fluxcd.io/name"]
  - .metadata.labels["helm.toolkit.fluxcd.io/namespace"]
---
# Read from fluxcd/pkg's apis/meta, the flux command, and the controllers that crds/flux.yaml names.
hashVersion: 2
rules:
- group: '*.fluxcd.io'
  kind: '*'
  added: {'.metadata.finalizers[]': finalizers.fluxcd.io}
- group: '*.fluxcd.io'
  kind: '*'
  addedLater: ['.metadata.annotations["reconcile.fluxcd.io/{requested,force,reset}At"]']
  alsoBy: ['*'] # a request, which deploys nothing
# A client that writes one back from its Go struct drops these zeros, which mean the same as none.
- group: '*.toolkit.fluxcd.io'
  kind: '*'
  authored: [.spec]
  omitted: ['.spec["{suspend,wait,insecure,passCredentials,recurseSubmodules}"]']
- group: helm.toolkit.fluxcd.io
  kind: HelmRelease
  omitted:
  - .spec["{install,upgrade,rollback,uninstall}"]["{disable*,force,cleanupOnFail}"]
  - .spec["{install,upgrade}"].remediation.retries
  - .spec.install["{createNamespace,replace,skipCRDs}"]
  - .spec.upgrade.preserveValues
  - .spec.rollback.recreate
  - .spec.uninstall.keepHistory
  - .spec.test["{enable,ignoreFailures}"]

# Older CRDs fill this in, and newer controllers assume it.
- group: source.toolkit.fluxcd.io
  kind: HelmRepository
  overwritten: {.spec.timeout: {git: null, live: '{60s,1m0s}'}}

# No webhook converts these, so the server gives the same fields in each version.
- group: helm.toolkit.fluxcd.io
  kind: HelmRelease
  versions: [v2beta1, v2beta2]
  sameAs: helm.toolkit.fluxcd.io/v2
- group: kustomize.toolkit.fluxcd.io
  kind: Kustomization
  versions: [v1beta2]
  sameAs: kustomize.toolkit.fluxcd.io/v1
- group: source.toolkit.fluxcd.io
  kind: '{Bucket,GitRepository,HelmChart,HelmRepository,OCIRepository}'
  versions: [v1beta2]
  sameAs: source.toolkit.fluxcd.io/v1
- group: image.toolkit.fluxcd.io
  kind: 'Image{Policy,Repository,UpdateAutomation}'
  versions: [v1beta2]
  sameAs: image.toolkit.fluxcd.io/v1
- group: notification.toolkit.fluxcd.io
  kind: Receiver
  versions: [v1beta2]
  sameAs: notification.toolkit.fluxcd.io/v1
- group: notification.toolkit.fluxcd.io
  kind: '{Alert,Provider}'
  versions: [v1beta2]
  sameAs: notification.toolkit.fluxcd.io/v1beta3
---
# Read from the Flux Operator's controllers and its templates for a FluxInstance.
hashVersion: 3
rules:
- group: '*'
  kind: '*'
  added: ['.metadata.labels["{resourceset.,}fluxcd.controlplane.io/{name,namespace}"]']
- group: '*.toolkit.fluxcd.io'
  kind: '*'
  when: {'.metadata.labels["app.kubernetes.io/managed-by"]': flux-operator}
  added: ['.metadata.labels["app.kubernetes.io/version"]']
