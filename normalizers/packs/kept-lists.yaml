# The lists in which an operator reads [] as one thing, and no list as another
# Each was read where the operator's source tests the list for nil, as named beside it. Telling more
# objects apart is a correction, so this holds in every hash version.
hashVersion: 1
rules:

# An empty list of peers selects none, and no list selects all (mergeEndpointSelectors).
- group: cilium.io
  kind: 'Cilium{,Clusterwide}NetworkPolicy'
  keepEmpty:
  - .spec["{in,e}gress{,Deny}"][]["{from,to}{Endpoints,Nodes,Entities,CIDR,CIDRSet,Groups,FQDNs}"]
  - .specs[]["{in,e}gress{,Deny}"][]["{from,to}{Endpoints,Nodes,Entities,CIDR,CIDRSet,Groups,FQDNs}"]

# It pauses a managed resource, whose provider may have any group (ManagementPoliciesResolver).
- group: '*.*'
  kind: '*'
  keepEmpty: [.spec.managementPolicies]

# It leaves a control plane's node untainted. The cluster-api pack keeps a KubeadmControlPlane's.
- group: '{bootstrap,controlplane}.cluster.x-k8s.io'
  kind: 'Kubeadm{Config,ConfigTemplate,ControlPlaneTemplate}'
  keepEmpty: ['.spec..nodeRegistration.taints']
# It overrides the list of the ClusterClass (exp/topology/desiredstate).
- group: cluster.x-k8s.io
  kind: Cluster
  keepEmpty:
  - .spec.topology.controlPlane["{readinessGates,taints}"]
  - .spec.topology.workers[][]["{failureDomains,readinessGates,taints}"]

# An empty `any` is false (evaluateAnyAllConditions), and empty targets make a rule mutate existing
# objects in place of requests (HasMutateExisting).
- group: kyverno.io
  kind: '{,Cluster}{,Cleanup}Policy'
  keepEmpty:
  - .spec..["{pre,}conditions"].any
  - .spec..conditions[].any
  - .spec.rules[].mutate.targets
- group: kyverno.io
  kind: PolicyException
  keepEmpty: [.spec.conditions.any]

# A budget with no reasons holds for all, and one with [] for none (GetAllowedDisruptionsByReason).
- group: karpenter.sh
  kind: NodePool
  keepEmpty: ['.spec.disruption.budgets[].reasons']

# No resource is controlled, in place of CPU and memory (GetControlledResources).
- group: autoscaling.k8s.io
  kind: VerticalPodAutoscaler
  keepEmpty: ['.spec.resourcePolicy.containerPolicies[].controlledResources']

# It turns ALPN off (internal/gatewayapi).
- group: gateway.envoyproxy.io
  kind: '{Backend,ClientTrafficPolicy,EnvoyProxy}'
  keepEmpty: ['.spec["{tls,backendTLS}"].alpnProtocols']

# It replaces Traefik's own list (pkg/provider/kubernetes/crd).
- group: &traefik 'traefik.{io,containo.us}'
  kind: TLSOption
  keepEmpty: ['.spec["{alpnProtocols,cipherSuites}"]']
- group: *traefik
  kind: Middleware
  keepEmpty: [.spec.compress.encodings]

# It overrides the other configuration of a Gateway (lb_config_merger.go).
- group: gateway.k8s.aws
  kind: LoadBalancerConfiguration
  keepEmpty: ['.spec["{loadBalancerSubnets,securityGroups,securityGroupPrefixes,sourceRanges}"]']

# An empty `any` is a condition, and none is not (profile_translator.go).
- group: linkerd.io
  kind: ServiceProfile
  keepEmpty: ['.spec.routes..any']

# It allows the user no operation (object/user), or overrides the placement of `all` (Placement.Merge).
- group: ceph.rook.io
  kind: CephObjectStoreUser
  keepEmpty: [.spec.opMask]
- group: ceph.rook.io
  kind: CephCluster
  keepEmpty: ['.spec.placement[].topologySpreadConstraints']

# It replaces the list of the profile, the chart or the patched object (values.Map.MergeFrom,
# render/postprocess.go). Istio's other kinds are protocol buffers, which read [] as no list.
- group: install.istio.io
  kind: IstioOperator
  keepEmpty: ['.spec["{components,meshConfig}"]..["*"]']

# It stops Fleet from copying its own pull secrets (agentmanagement/secret).
- group: fleet.cattle.io
  kind: Cluster
  keepEmpty: [.spec.agentPullSecrets]

# It turns off the default labels of GKE's managed Prometheus (pod_config.go).
- group: monitoring.googleapis.com
  kind: '{,Cluster}PodMonitoring'
  keepEmpty: [.spec.targetLabels.metadata]
