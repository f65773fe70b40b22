pool:
  git: [cilium.io/v2alpha1, CiliumLoadBalancerIPPool, lan, {spec: {blocks: [{cidr: 192.0.2.0/24}]}}]
  live: {apiVersion: cilium.io/v2, metadata: {namespace: null}, spec: {disabled: false}}
  hashes: true
  real:
  - live: {spec: {disabled: true}}
icmp-family:
  git: [cilium.io/v2, CiliumNetworkPolicy, ping, {spec: {endpointSelector: {}, ingress: [{icmps: [{fields: [{type: 8}]}]}]}}]
  live: {spec: {ingress: {0: {icmps: {0: {fields: {0: {family: IPv4}}}}}}}}
  hashes: true
  real:
  - git: {spec: {ingress: {0: {icmps: {0: {fields: {0: {family: IPv6}}}}}}}}
  - live: {spec: {ingress: {0: {fromEndpoints: [{}]}}}}
identity:
  made: [cilium.io/v2, CiliumIdentity, '4711']
  real:
  - live: {kind: CiliumNetworkPolicy}
certificate:
  made: [v1, Secret, hubble-server-certs]
  live: {data: {tls.crt: Y3J0}}
  by: cilium-certgen
  real:
  - {live: {data: {tls.key: a2V5}}, by: helm}
authority:
  git: [v1, ConfigMap, hubble-ca-cert]
  live: {data: {ca.crt: pem}}
  by: cilium-certgen
  real:
  - git: {data: {ca.crt: mine}}
  - {live: {data: {ca.crt: mine}}, by: kubectl-edit}
