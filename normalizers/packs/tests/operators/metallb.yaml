pool:
  git: [metallb.io/v1beta1, IPAddressPool, lan, {spec: {addresses: [192.0.2.0/24]}}]
  live: {spec: {autoAssign: true, avoidBuggyIPs: false}}
  hashes: true
  real:
  - git: {spec: {autoAssign: false}}
peer:
  git: [metallb.io/v1beta2, BGPPeer, router, {spec: {myASN: 64512, holdTime: 90s, ebgpMultiHop: false}}]
  live: {spec: {holdTime: 1m30s, keepaliveTime: 0s, passwordSecret: {}, peerPort: 179, ebgpMultiHop: null}}
  real:
  - live: {spec: {keepaliveTime: 3s}}
  - git: {spec: {ebgpMultiHop: true}}
shipped-bundle:
  git: [apiextensions.k8s.io/v1, CustomResourceDefinition, bgppeers.metallb.io, {spec: {conversion: {strategy: Webhook,
    webhook: {clientConfig: {
      caBundle: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tDQpNSUlGWlRDQ0EwMmdBd0lCQWdJVU5GRW1XcTM3MVpKdGkrMmlSQzk1WmpBV1MxYWJj}}}}}]
  live: {spec: {conversion: {webhook: {clientConfig: {caBundle: Y2E=}}}}}
  by: controller
  real:
  - git: {spec: {conversion: {webhook: {clientConfig: {caBundle: b3du}}}}}
bundle-under-its-own-name:
  git: [apiextensions.k8s.io/v1, CustomResourceDefinition, bgppeers.metallb.io, {spec: {conversion: {strategy: Webhook,
    webhook: {clientConfig: {url: 'https://a.example'}}}}}]
  live: {spec: {conversion: {webhook: {clientConfig: {caBundle: Y2E=}}}}}
  by: MetalLB
  real:
  - git: {spec: {conversion: {webhook: {clientConfig: {caBundle: b3du}}}}}
empty-secret:
  git: [v1, Secret, metallb-webhook-cert]
  live: {data: {ca.crt: Y2E=, ca.key: Y2E=, tls.crt: Y2E=, tls.key: Y2E=}}
  by: controller
  real:
  - {live: {data: {extra: Y2E=}}, by: kubectl-edit}
  - git: {data: {tls.crt: b3du}}
service-note:
  git: [v1, Service, web, {spec: {type: LoadBalancer}}]
  live: {metadata: {annotations: {metallb.io/ip-allocated-from-pool: lan}}}
  by: controller
  hashes: true
  real:
  - live: {metadata: {annotations: {metallb.io/address-pool: lan}}}
memberlist:
  made: [v1, Secret, metallb-memberlist, {data: {secretkey: Y2E=},
    metadata: {ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: controller, uid: u}]}}]
  real:
  - live: {metadata: {ownerReferences: null}}
