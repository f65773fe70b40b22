api-versions:
  git: [networking.istio.io/v1alpha3, VirtualService, web, {spec: {hosts: [web]}}]
  live: {apiVersion: networking.istio.io/v1}
  hashes: true
  real:
  - live: {spec: {hosts: [shop]}}
security-versions:
  git: [security.istio.io/v1beta1, AuthorizationPolicy, all, {spec: {rules: [{}]}}]
  live: {apiVersion: security.istio.io/v1}
  hashes: true
  real:
  - live: {spec: {rules: null}}
validator-ready:
  git: [admissionregistration.k8s.io/v1, ValidatingWebhookConfiguration, istiod-default-validator, {webhooks: [
    {name: validation.istio.io, failurePolicy: Ignore, clientConfig: {url: 'https://a.example'}},
    {name: other.example.com, failurePolicy: Ignore}]}]
  live: {webhooks: {0: {failurePolicy: Fail, clientConfig: {caBundle: Y2E=}}}}
  by: pilot-discovery
  real:
  - {git: {webhooks: {0: {failurePolicy: Fail}}}, live: {webhooks: {0: {failurePolicy: Ignore}}}}
  - git: {webhooks: {0: {clientConfig: {caBundle: b3du}}}}
  - live: {webhooks: {1: {failurePolicy: Fail}}}
root-certificate:
  made: [v1, ConfigMap, istio-ca-root-cert, {data: {root-cert.pem: ca}}]
  real:
  - live: {metadata: {name: istio}}
gateway-deployment:
  made: [v1, Service, edge-istio, {metadata: {labels: {gateway.istio.io/managed: istio.io-gateway-controller},
    ownerReferences: [{apiVersion: gateway.networking.k8s.io/v1, kind: Gateway, name: edge, uid: u}]}}]
  real:
  - live: {metadata: {ownerReferences: null}}
election:
  made: [coordination.k8s.io/v1, Lease, istio-gateway-deployment-default]
  live: {spec: {holderIdentity: istiod-0}}
  by: pilot-discovery
  real:
  - live: {metadata: {managedFields: null}}
ca-edited:
  git: [admissionregistration.k8s.io/v1, MutatingWebhookConfiguration, injector, {webhooks: [{name: sidecar-injector.istio.io}]}]
  live: {webhooks: {0: {clientConfig: {caBundle: Y2E=}}}}
  by: pilot-discovery
  real:
  - {live: {webhooks: {0: {clientConfig: {caBundle: b3RoZXI=}}}}, by: kubectl-edit}
operator-finalizer:
  git: [install.istio.io/v1alpha1, IstioOperator, mesh, {spec: {profile: minimal}}]
  live: {metadata: {finalizers: [istio-finalizer.install.istio.io]}}
  real:
  - {live: {metadata: {finalizers: [example.com/hold]}}}
