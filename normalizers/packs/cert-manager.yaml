# The CA bundles that cert-manager injects, and its durations
rules:
- group: '{admissionregistration,apiextensions,apiregistration}.k8s.io'
  kind: &injectable '{*WebhookConfiguration,CustomResourceDefinition,APIService}'
  when:
    .metadata.annotations["cert-manager.io/inject-ca-from{,-secret}"]: '?*'
  ignore: &bundles
  - .webhooks[].clientConfig.caBundle
  - .spec.conversion.webhook.clientConfig.caBundle
  - .spec.conversion.webhookClientConfig.caBundle # a v1beta1 CRD that was not converted
  - .spec.caBundle
- group: '{admissionregistration,apiextensions,apiregistration}.k8s.io'
  kind: *injectable
  when:
    .metadata.annotations["cert-manager.io/inject-apiserver-ca"]: 'true'
  ignore: *bundles

- group: '{,acme.}cert-manager.io'
  kind: '{Certificate,CertificateRequest,Order}'
  types:
    .spec.duration: duration
    .spec.renewBefore: duration
