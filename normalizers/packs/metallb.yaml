# MetalLB's defaults, its certificates, and its note on a Service
# Read from metallb/metallb 0.13 to 0.16.
hashVersion: 2
rules:
# The conversion webhook writes a peer back from a Go struct.
- group: metallb.io
  kind: BGPPeer
  types:
    .spec["{hold,keepalive,connect}Time"]: duration
  omitted:
  - .spec["{passwordSecret,password,routerID,sourceAddress,bfdProfile,vrf,ebgpMultiHop,enableGracefulRestart}"]
# In 0.13 it also wrote the times that were not set.
- group: metallb.io
  kind: BGPPeer
  filled:
    .spec["{hold,keepalive}Time"]: 0s

- group: ''
  kind: Service
  added:
  - .metadata.annotations["metallb.{io,universe.tf}/ip-allocated-from-pool"]
  alsoBy: [controller]

# The controller makes its own CA. Its manifests hold an empty Secret for it, and in the CRDs a
# certificate that is the same in every release, of which this is the start.
- group: apiextensions.k8s.io
  kind: CustomResourceDefinition
  when: {.metadata.name: '{bgppeers,addresspools}.metallb.io'}
  controllers: &controller [controller, MetalLB]
  filled: [.spec.conversion.webhook.clientConfig.caBundle]
  overwritten:
    .spec.conversion.webhook.clientConfig.caBundle:
      git: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tDQpNSUlGWlRDQ0EwMmdBd0lCQWdJVU5GRW1XcTM3MVpKdGkrMmlSQzk1WmpBV1Mx*
      live: '?*'
- group: admissionregistration.k8s.io
  kind: ValidatingWebhookConfiguration
  name: metallb-webhook-configuration
  controllers: *controller
  filled: ['.webhooks[].clientConfig.caBundle']
- group: ''
  kind: Secret
  name: metallb-webhook-cert
  controllers: *controller
  filled: ['.data["{ca,tls}.{crt,key}"]']
# The name that it had in 0.13, which other projects use too.
- group: ''
  kind: Secret
  name: webhook-server-cert
  controllers: *controller

- group: ''
  kind: Secret
  when:
    .metadata.name: '{,*-}memberlist'
    .metadata.ownerReferences[].kind: Deployment
    .data.secretkey: '*'
  generated: true
  unlessDeployed: true
