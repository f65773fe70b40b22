# Cilium's defaults and API versions, and the objects that it keeps for pods and nodes
# Read from the schemas of Cilium 1.16 to 1.18 in datreeio/CRDs-catalog, from Cilium's manual,
# and from cilium/certgen 0.4.
# Limits: a certificate that the chart makes up on each render looks like an edit in git. Set it in
# the chart's values.
hashVersion: 2
rules:
- group: cilium.io
  kind: 'Cilium{BGPAdvertisement,BGPClusterConfig,BGPNodeConfigOverride,BGPPeerConfig,CIDRGroup,LoadBalancerIPPool}'
  versions: [v2alpha1]
  sameAs: cilium.io/v2
# v2 lost these two fields, and v2alpha1 fills them in.
- group: cilium.io
  kind: CiliumBGPClusterConfig
  defaults:
    .spec.bgpInstances[].peers[].peerConfigRef.group: cilium.io
    .spec.bgpInstances[].peers[].peerConfigRef.kind: CiliumBGPPeerConfig

- group: cilium.io
  kind: 'Cilium{Identity,Endpoint,EndpointSlice,Node}'
  generated: true
  unlessDeployed: true

# The chart's certificate job
- group: ''
  kind: '{Secret,ConfigMap}'
  when: {'.metadata.managedFields[].manager': cilium-certgen}
  generated: true
  unlessDeployed: true
- group: ''
  kind: '{Secret,ConfigMap}'
  controllers: [cilium-certgen]
