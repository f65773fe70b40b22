# The CA bundles that cert-manager injects, its durations, and the Secrets that it issues
# Read from pkg/controller/cainjector/sources.go, and the annotations and types of its API.
hashVersion: 1
rules:
- group: '{admissionregistration,apiextensions,apiregistration}.k8s.io'
  kind: &injectable '{*WebhookConfiguration,CustomResourceDefinition,APIService}'
  when:
    .metadata.annotations["cert-manager.io/inject-ca-from{,-secret}"]: '?*'
  placeholders: &bundles
    .webhooks[].clientConfig.caBundle: &blanks ['', "\n", Cg==, XG4=]
    .spec.conversion.webhook.clientConfig.caBundle: *blanks
    .spec.conversion.webhookClientConfig.caBundle: *blanks # a v1beta1 CRD that was not converted
    .spec.caBundle: *blanks
  unlessEdited: true
- group: '{admissionregistration,apiextensions,apiregistration}.k8s.io'
  kind: *injectable
  when:
    .metadata.annotations["cert-manager.io/inject-apiserver-ca"]: 'true'
  placeholders: *bundles
  unlessEdited: true

- group: '{,acme.}cert-manager.io'
  kind: '{Certificate,CertificateRequest,Order}'
  types:
    .spec.duration: duration
    .spec.renewBefore: duration
---
# Read from cert-manager v1.21.0: the API types, pkg/api/util and the ACME issuer.
hashVersion: 2
rules:
# The CRDs of v1.19.0 fill these in, and the controller assumes them in every release.
- group: cert-manager.io
  kind: '{Certificate,CertificateRequest}'
  overwritten:
    .spec.issuerRef.kind: {git: null, live: Issuer}
    .spec.issuerRef.group: {git: null, live: cert-manager.io}
  omitted: [.spec.isCA]
- group: cert-manager.io
  kind: '{,Cluster}Issuer'
  omitted:
  - .spec.acme["{skipTLSVerify,disableAccountKeyGeneration,enableDurationFeature,preferredChain}"]

# By default a certificate's Secret has no owner, so that it outlives the Certificate.
- group: ''
  kind: Secret
  when: {'.metadata.annotations["cert-manager.io/certificate-name"]': '?*'}
  generated: true
  alsoBy: [cert-manager*]
# An ACME account's key, and the CA of cert-manager's own webhook.
- group: ''
  kind: Secret
  when: {'.metadata.labels["app.kubernetes.io/managed-by"]': 'cert-manager{,-webhook}'}
  generated: true
  unlessDeployed: true

# While a challenge is open, a solver that edits an Ingress in place has a path in it.
- group: networking.k8s.io
  kind: Ingress
  appended:
    .spec.rules[].http.paths:
    - {path: /.well-known/acme-challenge/*, backend: {service: {name: cm-acme-http-solver-*}}}
  writtenBy: [cert-manager-challenges]
