# Istio's API versions, and what istiod writes to webhooks and creates
# Read from istio/istio 1.22 to 1.30.
hashVersion: 2
rules:
- group: networking.istio.io
  kind: '{DestinationRule,Gateway,ServiceEntry,Sidecar,VirtualService,WorkloadEntry,WorkloadGroup}'
  versions: [v1alpha3, v1beta1]
  sameAs: networking.istio.io/v1
- group: security.istio.io
  kind: '{AuthorizationPolicy,PeerAuthentication,RequestAuthentication}'
  versions: [v1beta1]
  sameAs: security.istio.io/v1
- group: telemetry.istio.io
  kind: Telemetry
  versions: [v1alpha1]
  sameAs: telemetry.istio.io/v1

# istiod keeps its CA in its webhooks.
- group: admissionregistration.k8s.io
  kind: '{Mutating,Validating}WebhookConfiguration'
  when: {'.webhooks[].name': '*.istio.io'}
  added: ['.webhooks[].clientConfig.caBundle']
  unlessEdited: true
  alsoBy: [pilot-discovery]
# The chart ships the validator as Ignore, and istiod closes it once it is serving.
- group: admissionregistration.k8s.io
  kind: ValidatingWebhookConfiguration
  overwritten:
    .webhooks[name=validation.istio.io].failurePolicy: &closed {git: Ignore, live: Fail}
    .webhooks[name=rev.validation.istio.io].failurePolicy: *closed
  alsoBy: [pilot-discovery]

- group: gateway.networking.k8s.io
  kind: Gateway
  added: ['.metadata.annotations["gateway.istio.io/controller-version"]']
  alsoBy: [pilot-discovery]
- group: install.istio.io
  kind: IstioOperator
  appended: {.metadata.finalizers: [istio-finalizer.install.istio.io]}

- group: ''
  kind: ConfigMap
  when:
    .metadata.name: istio-ca-{root-cert,crl}
  generated: true
  unlessDeployed: true
- group: ''
  kind: Secret
  name: istio-ca-secret
  when: {'.metadata.managedFields[].manager': pilot-discovery}
  generated: true
  unlessDeployed: true
# Leader election
- group: '{,coordination.k8s.io}'
  kind: '{ConfigMap,Lease}'
  when:
    .metadata.name: istio-{leader,*-leader,*-election,gateway-*,ip-autoallocate,node-untaint}
    .metadata.managedFields[].manager: pilot-discovery
  generated: true
  unlessDeployed: true
# What it deploys for a Gateway names the Gateway as an owner, but not as a controller.
- group: '{,apps,autoscaling,policy}'
  kind: '{Service,ServiceAccount,Deployment,HorizontalPodAutoscaler,PodDisruptionBudget}'
  when:
    .metadata.labels["gateway.istio.io/managed"]: '?*'
    .metadata.ownerReferences[].kind: Gateway
  generated: true
  unlessDeployed: true
