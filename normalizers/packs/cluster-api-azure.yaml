# What the Azure provider's webhooks fill in and refuse on a managed control plane
# Read from kubernetes-sigs/cluster-api-provider-azure:
# api/v1beta1/azuremanagedcontrolplane{,template}_{default,webhook}.go, and their types.
# Limits: for `sshPublicKey: ""` the webhook makes up a key, which shows as drift.
hashVersion: 1
rules:

# The control plane

- group: infrastructure.cluster.x-k8s.io
  kind: AzureManagedControlPlane
  versions: [v1beta1]
  types: {.spec.version: version}
  defaults:
    .spec.networkPlugin: azure
    .spec.loadBalancerSKU: Standard
    .spec.enablePreviewFeatures: false
    .spec.sku: {tier: Free}
    .spec.identity: {type: SystemAssigned}
    .spec.oidcIssuerProfile: {}
    .spec.oidcIssuerProfile.enabled: false
    .spec.controlPlaneEndpoint: {}
    .spec.controlPlaneEndpoint.host: ''
    .spec.controlPlaneEndpoint.port: 0
    .spec.virtualNetwork: {}
    .spec.virtualNetwork.subnet: {}
    .spec.extensions[].autoUpgradeMinorVersion: true
  derivedDefaults:
    .spec.resourceGroupName: ${.metadata.labels["cluster.x-k8s.io/cluster-name"]}
    .spec.nodeResourceGroupName: MC_${.spec.resourceGroupName}_${.metadata.name}_${.spec.location}
    .spec.dnsPrefix: ${.metadata.name}
    .spec.virtualNetwork.name: ${.metadata.name}
    .spec.virtualNetwork.resourceGroup: ${.spec.resourceGroupName}
    .spec.virtualNetwork.subnet.name: ${.metadata.name}
    .spec.fleetsMember.name: ${.metadata.labels["cluster.x-k8s.io/cluster-name"]}
    .spec.extensions[].plan.name: ${.metadata.name}-${product}
  immutable:
  - .spec["{subscriptionID,location,azureEnvironment,resourceGroupName,nodeResourceGroupName}"]
  - .spec["{dnsServiceIP,networkPlugin,networkPolicy,networkDataplane,loadBalancerSKU,outboundType}"]
  - .spec["{dnsPrefix,httpProxyConfig,sshPublicKey}"]
  - .spec.virtualNetwork["{name,cidrBlock,resourceGroup}"]
  - .spec.virtualNetwork.subnet["{name,cidrBlock}"]
  - .spec.apiServerAccessProfile["{enablePrivateCluster,enablePrivateClusterPublicFQDN,privateDNSZone}"]
  refuse:
    .spec.version: [downgrade]
    .spec.aadProfile: [remove]
    .spec.aadProfile.adminGroupObjectIDs: [remove]
    .spec.disableLocalAccounts: [change, remove]
- group: infrastructure.cluster.x-k8s.io
  kind: AzureManagedControlPlane
  versions: [v1beta1]
  unless: {.spec.networkPluginMode: overlay}
  defaults:
    .spec.virtualNetwork.cidrBlock: 10.0.0.0/8
    .spec.virtualNetwork.subnet.cidrBlock: 10.240.0.0/16
- group: infrastructure.cluster.x-k8s.io
  kind: AzureManagedControlPlane
  versions: [v1beta1]
  when: {.spec.networkPluginMode: overlay}
  defaults:
    .spec.virtualNetwork.cidrBlock: 10.224.0.0/12
    .spec.virtualNetwork.subnet.cidrBlock: 10.224.0.0/16
- group: infrastructure.cluster.x-k8s.io
  kind: AzureManagedControlPlane
  versions: [v1beta1]
  when: {.spec.sku.tier: Paid}
  write: {.spec.sku.tier: Standard}
- group: infrastructure.cluster.x-k8s.io
  kind: AzureManagedControlPlane
  versions: [v1beta1]
  when: {.spec.aadProfile.managed: true}
  refuse: {.spec.aadProfile.managed: [change, remove]}
# The webhook takes a blank for none. Templates read the first default, which is the one above.
- group: infrastructure.cluster.x-k8s.io
  kind: AzureManagedControlPlane
  versions: [v1beta1]
  defaults:
    .spec["{resourceGroupName,nodeResourceGroupName}"]: ''
    .spec.virtualNetwork["{name,cidrBlock,resourceGroup}"]: ''
    .spec.virtualNetwork.subnet["{name,cidrBlock}"]: ''
# These are filled in only if there is a profile, so an empty one differs from none.
- group: infrastructure.cluster.x-k8s.io
  kind: AzureManagedControlPlane
  versions: [v1beta1]
  defaults:
    .spec.autoscalerProfile.balanceSimilarNodeGroups: 'false'
    .spec.autoscalerProfile.expander: random
    .spec.autoscalerProfile.maxEmptyBulkDelete: '10'
    .spec.autoscalerProfile.maxGracefulTerminationSec: '600'
    .spec.autoscalerProfile.maxNodeProvisionTime: 15m
    .spec.autoscalerProfile.maxTotalUnreadyPercentage: '45'
    .spec.autoscalerProfile.newPodScaleUpDelay: 0s
    .spec.autoscalerProfile.okTotalUnreadyCount: '3'
    .spec.autoscalerProfile.scanInterval: 10s
    .spec.autoscalerProfile.scaleDownDelayAfterAdd: 10m
    .spec.autoscalerProfile.scaleDownDelayAfterFailure: 3m
    .spec.autoscalerProfile.scaleDownUnneededTime: 10m
    .spec.autoscalerProfile.scaleDownUnreadyTime: 20m
    .spec.autoscalerProfile.scaleDownUtilizationThreshold: '0.5'
    .spec.autoscalerProfile.skipNodesWithLocalStorage: 'false'
    .spec.autoscalerProfile.skipNodesWithSystemPods: 'true'
  derivedDefaults:
    .spec.autoscalerProfile.scaleDownDelayAfterDelete: ${scanInterval}

# Its template, whose webhook fills in less and takes no notice of an overlay network

- group: infrastructure.cluster.x-k8s.io
  kind: AzureManagedControlPlaneTemplate
  versions: [v1beta1]
  types: {.spec.template.spec.version: version}
  defaults:
    .spec.template.spec.networkPlugin: azure
    .spec.template.spec.loadBalancerSKU: Standard
    .spec.template.spec.enablePreviewFeatures: false
    .spec.template.spec.sku: {tier: Free}
    .spec.template.spec.resourceGroupName: ''
    .spec.template.spec.virtualNetwork["{name,cidrBlock}"]: ''
    .spec.template.spec.virtualNetwork.subnet["{name,cidrBlock}"]: ''
    .spec.template.spec.virtualNetwork: {}
    .spec.template.spec.virtualNetwork.cidrBlock: 10.0.0.0/8
    .spec.template.spec.virtualNetwork.subnet: {}
    .spec.template.spec.virtualNetwork.subnet.cidrBlock: 10.240.0.0/16
    .spec.template.spec.extensions[].autoUpgradeMinorVersion: true
  derivedDefaults:
    .spec.template.spec.virtualNetwork.name: ${.metadata.name}
    .spec.template.spec.virtualNetwork.subnet.name: ${.metadata.name}
  immutable:
  - .spec.template.spec["{subscriptionID,location,dnsServiceIP,loadBalancerSKU,outboundType}"]
  - .spec.template.spec["{networkPlugin,networkPolicy,networkDataplane}"]
  - .spec.template.spec.virtualNetwork["{name,cidrBlock}"]
  - .spec.template.spec.virtualNetwork.subnet["{name,cidrBlock}"]
  - .spec.template.spec.apiServerAccessProfile["{enablePrivateCluster,enablePrivateClusterPublicFQDN,privateDNSZone}"]
  refuse:
    .spec.template.spec.version: [downgrade]
    .spec.template.spec.aadProfile: [remove]
    .spec.template.spec.aadProfile.adminGroupObjectIDs: [remove]
- group: infrastructure.cluster.x-k8s.io
  kind: AzureManagedControlPlaneTemplate
  versions: [v1beta1]
  when: {.spec.template.spec.sku.tier: Paid}
  write: {.spec.template.spec.sku.tier: Standard}
- group: infrastructure.cluster.x-k8s.io
  kind: AzureManagedControlPlaneTemplate
  versions: [v1beta1]
  when: {.spec.template.spec.aadProfile.managed: true}
  refuse: {.spec.template.spec.aadProfile.managed: [change, remove]}
- group: infrastructure.cluster.x-k8s.io
  kind: AzureManagedControlPlaneTemplate
  versions: [v1beta1]
  defaults:
    .spec.template.spec.autoscalerProfile.balanceSimilarNodeGroups: 'false'
    .spec.template.spec.autoscalerProfile.expander: random
    .spec.template.spec.autoscalerProfile.maxEmptyBulkDelete: '10'
    .spec.template.spec.autoscalerProfile.maxGracefulTerminationSec: '600'
    .spec.template.spec.autoscalerProfile.maxNodeProvisionTime: 15m
    .spec.template.spec.autoscalerProfile.maxTotalUnreadyPercentage: '45'
    .spec.template.spec.autoscalerProfile.newPodScaleUpDelay: 0s
    .spec.template.spec.autoscalerProfile.okTotalUnreadyCount: '3'
    .spec.template.spec.autoscalerProfile.scanInterval: 10s
    .spec.template.spec.autoscalerProfile.scaleDownDelayAfterAdd: 10m
    .spec.template.spec.autoscalerProfile.scaleDownDelayAfterFailure: 3m
    .spec.template.spec.autoscalerProfile.scaleDownUnneededTime: 10m
    .spec.template.spec.autoscalerProfile.scaleDownUnreadyTime: 20m
    .spec.template.spec.autoscalerProfile.scaleDownUtilizationThreshold: '0.5'
    .spec.template.spec.autoscalerProfile.skipNodesWithLocalStorage: 'false'
    .spec.template.spec.autoscalerProfile.skipNodesWithSystemPods: 'true'
  derivedDefaults:
    .spec.template.spec.autoscalerProfile.scaleDownDelayAfterDelete: ${scanInterval}
