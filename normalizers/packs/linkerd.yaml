# Linkerd's defaults and API versions, and the Services that it mirrors
# Read from linkerd/linkerd2 stable-2.14 and edge-24.11 to edge-26.8.
# Limits: a certificate or a heartbeat schedule that the chart makes up on each render looks like an
# edit in git. Set them in the chart's values.
hashVersion: 2
rules:
# No webhook converts these, and a later version only adds fields.
- group: policy.linkerd.io
  kind: '{Server,HTTPRoute}'
  versions: [v1alpha1, v1beta1, v1beta2]
  sameAs: policy.linkerd.io/v1beta3
- group: policy.linkerd.io
  kind: ServerAuthorization
  versions: [v1alpha1]
  sameAs: policy.linkerd.io/v1beta1
- group: linkerd.io
  kind: ServiceProfile
  versions: [v1alpha1]
  sameAs: linkerd.io/v1alpha2

- group: '{,discovery.k8s.io}'
  kind: '{Service,Endpoints,EndpointSlice}'
  when: {'.metadata.labels["mirror.linkerd.io/mirrored-service"]': 'true'}
  generated: true
  unlessDeployed: true
