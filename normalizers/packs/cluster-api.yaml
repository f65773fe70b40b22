# What Cluster API's webhooks fill in, respell and convert
# Read from kubernetes-sigs/cluster-api: the webhooks of each kind, the v1alpha3 conversion.go files,
# the MachineSet controller, and the v1alpha3 and v1alpha4 CRDs.
# Limits: objects convert only from v1alpha3 to v1alpha4, and a default that depends on another
# object is not known.
hashVersion: 1
rules:

# v1alpha3 becomes v1alpha4, so the rules further down need not know it.

- group: '{,exp.}cluster.x-k8s.io'
  kind: '{Cluster,Machine,MachineDeployment,MachineSet,MachinePool,MachineHealthCheck}'
  versions: [v1alpha3]
  convertTo: cluster.x-k8s.io/v1alpha4
- group: controlplane.cluster.x-k8s.io
  kind: KubeadmControlPlane
  versions: [v1alpha3]
  convertTo: controlplane.cluster.x-k8s.io/v1alpha4
  move:
    .spec.infrastructureTemplate: .spec.machineTemplate.infrastructureRef
    .spec.nodeDrainTimeout: .spec.machineTemplate.nodeDrainTimeout
    .spec.upgradeAfter: .spec.rolloutAfter

# A webhook writes the object back from a Go struct. That respells durations, adds empty structs and
# leaves out `false`. v1beta2 counts in seconds, has no namespace in a reference, and moves much.

- group: cluster.x-k8s.io
  kind: Cluster
  versions: &all [v1alpha4, v1beta1, v1beta2]
  types: {.spec.topology.version: version}
- group: cluster.x-k8s.io
  kind: Cluster
  versions: &before-v1beta2 [v1alpha4, v1beta1]
  types:
    .spec.topology.controlPlane["node{Drain,VolumeDetach,Deletion}Timeout"]: duration
    .spec.topology.controlPlane.machineHealthCheck.nodeStartupTimeout: duration
    .spec.topology.controlPlane.machineHealthCheck.unhealthyConditions[].timeout: duration
    .spec.topology.workers[][]["node{Drain,VolumeDetach,Deletion}Timeout"]: duration
    .spec.topology.workers[][].machineHealthCheck.nodeStartupTimeout: duration
    .spec.topology.workers[][].machineHealthCheck.unhealthyConditions[].timeout: duration
  defaults:
    .spec: {}
    .spec.paused: false
    .spec.controlPlaneEndpoint: {}
    .spec.controlPlaneEndpoint.host: ''
    .spec.controlPlaneEndpoint.port: 0
    .spec.topology.controlPlane: {}
    .spec.topology.controlPlane.metadata: {}
    .spec.topology.workers[][].metadata: {}
  derivedDefaults:
    .spec.infrastructureRef.namespace: ${.metadata.namespace}
    .spec.controlPlaneRef.namespace: ${.metadata.namespace}

- group: cluster.x-k8s.io
  kind: 'Machine{,Deployment,Set,Pool,HealthCheck}'
  versions: *all
  derivedDefaults:
    .metadata.labels["cluster.x-k8s.io/cluster-name"]: ${.spec.clusterName}
  immutable: [.spec.clusterName]

# Machines and their templates

- group: cluster.x-k8s.io
  kind: 'Machine{Deployment,Set,Pool}'
  versions: *all
  types: {.spec.template.spec.version: version}
  defaults:
    .spec.template.metadata: {}
    .spec.template.metadata["{labels,annotations}"]: {}
- group: cluster.x-k8s.io
  kind: 'Machine{Deployment,Set,Pool}'
  versions: *before-v1beta2
  types:
    .spec.template.spec["node{Drain,VolumeDetach,Deletion}Timeout"]: duration
  defaults:
    .spec.minReadySeconds: 0
  derivedDefaults:
    .spec.template.spec.infrastructureRef.namespace: ${.metadata.namespace}
    .spec.template.spec.bootstrap.configRef.namespace: ${.metadata.namespace}

# Of the templates, only a pool's gets a Machine's time limit for deleting the node.
- group: cluster.x-k8s.io
  kind: MachinePool
  versions: [v1beta1]
  defaults: {.spec.template.spec.nodeDeletionTimeout: 10s}
- group: cluster.x-k8s.io
  kind: MachinePool
  versions: [v1beta2]
  defaults:
    .spec.template.spec.deletion: {}
    .spec.template.spec.deletion.nodeDeletionTimeoutSeconds: 10
- group: cluster.x-k8s.io
  kind: Machine
  versions: *before-v1beta2
  types:
    .spec.version: version
    .spec["node{Drain,VolumeDetach,Deletion}Timeout"]: duration
  derivedDefaults:
    .spec.infrastructureRef.namespace: ${.metadata.namespace}
    .spec.bootstrap.configRef.namespace: ${.metadata.namespace}
- group: cluster.x-k8s.io
  kind: Machine
  versions: [v1beta1]
  defaults: {.spec.nodeDeletionTimeout: 10s}

# With both of the autoscaler's bounds, the number of replicas starts at the lower one.
- group: cluster.x-k8s.io
  kind: 'Machine{Deployment,Set,Pool}'
  versions: [v1beta1, v1beta2]
  when:
    .metadata.annotations["cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size"]: '*'
    .metadata.annotations["cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size"]: '*'
  types: {.spec.replicas: integer}
  derivedDefaults:
    .spec.replicas: ${.metadata.annotations["cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size"]}
- group: cluster.x-k8s.io
  kind: 'Machine{Deployment,Set,Pool}'
  versions: [v1beta1, v1beta2]
  unless:
    .metadata.annotations["cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size"]: '*'
  defaults: {.spec.replicas: 1}
- group: cluster.x-k8s.io
  kind: 'Machine{Deployment,Set,Pool}'
  versions: [v1beta1, v1beta2]
  unless:
    .metadata.annotations["cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size"]: '*'
  defaults: {.spec.replicas: 1}
- group: cluster.x-k8s.io
  kind: 'Machine{Deployment,Set,Pool}'
  versions: [v1alpha4]
  defaults: {.spec.replicas: 1}

# Only an empty selector gets the object's name, so one that holds just the cluster's name differs
# from none. Dropping these labels would confuse the two, and writing them does not.
- group: cluster.x-k8s.io
  kind: MachineDeployment
  versions: *all
  unless: &has-selector
    .spec.selector["match{Labels,Expressions}"][]: '*'
  write:
    .spec.selector.matchLabels["cluster.x-k8s.io/deployment-name"]: ${.metadata.name}
- group: cluster.x-k8s.io
  kind: MachineSet
  versions: *all
  unless: *has-selector
  write:
    .spec.selector.matchLabels["cluster.x-k8s.io/set-name"]: ${.metadata.name}
- group: cluster.x-k8s.io
  kind: 'Machine{Deployment,Set}'
  versions: *all
  unless:
    .spec.selector.matchLabels["cluster.x-k8s.io/cluster-name"]: '*'
  write:
    .spec.selector.matchLabels["cluster.x-k8s.io/cluster-name"]: ${.spec.clusterName}
# The template has whichever of these labels the selector asks for.
- group: cluster.x-k8s.io
  kind: 'Machine{Deployment,Set}'
  versions: *all
  derivedDefaults:
    .spec.template.metadata.labels["cluster.x-k8s.io/cluster-name"]: ${.spec.clusterName}
    .spec.template.metadata.labels["cluster.x-k8s.io/deployment-name"]: ${.spec.selector.matchLabels["cluster.x-k8s.io/deployment-name"]}
    .spec.template.metadata.labels["cluster.x-k8s.io/set-name"]: ${.spec.selector.matchLabels["cluster.x-k8s.io/set-name"]}

- group: cluster.x-k8s.io
  kind: MachineDeployment
  versions: *before-v1beta2
  defaults:
    .spec.paused: false
    .spec.progressDeadlineSeconds: 600
    .spec.revisionHistoryLimit: 1
- group: cluster.x-k8s.io
  kind: MachineDeployment
  versions: *before-v1beta2
  unless: {.spec.strategy.type: OnDelete}
  defaults:
    .spec.strategy: {}
    .spec.strategy.type: RollingUpdate
    .spec.strategy.rollingUpdate: {}
    .spec.strategy.rollingUpdate.maxSurge: 1
    .spec.strategy.rollingUpdate.maxUnavailable: 0
- group: cluster.x-k8s.io
  kind: MachineDeployment
  versions: [v1beta2]
  unless: {.spec.rollout.strategy.type: OnDelete}
  defaults:
    .spec.rollout: {}
    .spec.rollout.strategy: {}
    .spec.rollout.strategy.type: RollingUpdate
    .spec.rollout.strategy.rollingUpdate: {}
    .spec.rollout.strategy.rollingUpdate.maxSurge: 1
    .spec.rollout.strategy.rollingUpdate.maxUnavailable: 0

- group: cluster.x-k8s.io
  kind: MachineSet
  versions: *before-v1beta2
  defaults: {.spec.deletePolicy: Random}

- group: cluster.x-k8s.io
  kind: MachineHealthCheck
  versions: *before-v1beta2
  types:
    .spec.nodeStartupTimeout: duration
    .spec.unhealthyConditions[].timeout: duration
  defaults:
    .spec.maxUnhealthy: 100%
    .spec.nodeStartupTimeout: 10m
  derivedDefaults:
    .spec.remediationTemplate.namespace: ${.metadata.namespace}
- group: cluster.x-k8s.io
  kind: MachineHealthCheck
  versions: [v1beta2]
  defaults:
    .spec.checks: {}
    .spec.checks.nodeStartupTimeoutSeconds: 600

# The control plane

- group: controlplane.cluster.x-k8s.io
  kind: KubeadmControlPlane
  versions: *all
  types: {.spec.version: version}
  defaults: {.spec.replicas: 1}
- group: controlplane.cluster.x-k8s.io
  kind: KubeadmControlPlane
  versions: *before-v1beta2
  types:
    .spec.machineTemplate["node{Drain,VolumeDetach,Deletion}Timeout"]: duration
    .spec.remediationStrategy["{retry,minHealthy}Period"]: duration
    .spec.kubeadmConfigSpec.clusterConfiguration.apiServer.timeoutForControlPlane: duration
    .spec.kubeadmConfigSpec.initConfiguration.bootstrapTokens[].ttl: duration
    .spec.kubeadmConfigSpec.joinConfiguration.discovery.timeout: duration
  defaults:
    .spec.rolloutStrategy: {}
    .spec.rolloutStrategy.type: RollingUpdate
    .spec.rolloutStrategy.rollingUpdate: {}
    .spec.rolloutStrategy.rollingUpdate.maxSurge: 1
    .spec.machineTemplate.metadata: {}
    .spec.machineTemplate.metadata["{labels,annotations}"]: {}
    .spec.kubeadmConfigSpec: {}
    .spec.kubeadmConfigSpec.clusterConfiguration["{apiServer,controllerManager,scheduler}"]: {}
    .spec.kubeadmConfigSpec.clusterConfiguration["{dns,etcd,networking}"]: {}
    .spec.kubeadmConfigSpec.initConfiguration.localAPIEndpoint: {}
    .spec.kubeadmConfigSpec.initConfiguration.localAPIEndpoint.advertiseAddress: ''
    .spec.kubeadmConfigSpec.initConfiguration.localAPIEndpoint.bindPort: 0
    .spec.kubeadmConfigSpec.joinConfiguration.discovery: {}
    .spec.kubeadmConfigSpec["{init,join}Configuration"].nodeRegistration: {}
  derivedDefaults:
    .spec.machineTemplate.infrastructureRef.namespace: ${.metadata.namespace}
- group: controlplane.cluster.x-k8s.io
  kind: KubeadmControlPlane
  versions: [v1beta1]
  defaults:
    .spec.kubeadmConfigSpec.format: cloud-config
    .spec.kubeadmConfigSpec["{init,join}Configuration"].nodeRegistration.imagePullPolicy: IfNotPresent
- group: controlplane.cluster.x-k8s.io
  kind: KubeadmControlPlane
  versions: [v1beta2]
  defaults:
    .spec.rollout: {}
    .spec.rollout.strategy: {}
    .spec.rollout.strategy.type: RollingUpdate
    .spec.rollout.strategy.rollingUpdate: {}
    .spec.rollout.strategy.rollingUpdate.maxSurge: 1
# To kubeadm, `taints: []` asks for none, and leaving it out asks for the control plane's taint.
- group: controlplane.cluster.x-k8s.io
  kind: KubeadmControlPlane
  when:
    .spec.kubeadmConfigSpec.initConfiguration.nodeRegistration.taints: []
  keep: [.spec.kubeadmConfigSpec.initConfiguration.nodeRegistration.taints]
- group: controlplane.cluster.x-k8s.io
  kind: KubeadmControlPlane
  when:
    .spec.kubeadmConfigSpec.joinConfiguration.nodeRegistration.taints: []
  keep: [.spec.kubeadmConfigSpec.joinConfiguration.nodeRegistration.taints]
