# The labels, annotations and finalizers of Rancher and Fleet, and their own kinds
# Read from rancher v2.15.0 (its controllers and API types), the mutators of rancher/webhook, fleet
# v0.16.0 (the post-renderer, finalizers and API types) and wrangler's apply package.
hashVersion: 2
rules:
# Fleet, and all else that applies objects with wrangler, marks what it applied.
- group: '*'
  kind: '*'
  added:
  - .metadata.labels["objectset.rio.cattle.io/hash"]
  - .metadata.annotations["objectset.rio.cattle.io/{id,applied,owner-*}"]
# Fleet keeps Helm from deleting a CRD.
- group: apiextensions.k8s.io
  kind: CustomResourceDefinition
  filled: {'.metadata.annotations["helm.sh/resource-policy"]': keep}
  writtenBy: [fleetagent]

- group: '{,apps,networking.k8s.io}'
  kind: '{Service,Ingress,Deployment,StatefulSet,DaemonSet}'
  added: ['.metadata.annotations["field.cattle.io/publicEndpoints"]']
  alsoBy: [rancher, agent]
# The Redeploy button.
- group: apps
  kind: '{Deployment,StatefulSet,DaemonSet}'
  addedLater: ['.spec.template.metadata.annotations["cattle.io/timestamp"]']
  alsoBy: ['*'] # a request, which deploys nothing

# The annotation field.cattle.io/projectId is compared, since it grants a project's members access.
- group: ''
  kind: Namespace
  added:
    .metadata.annotations["{cattle.io/status,lifecycle.cattle.io/create.*}"]: '*'
    .metadata.finalizers[]: controller.cattle.io/namespace-auth
  alsoBy: [rancher, agent]
- group: ''
  kind: Namespace
  when: {'.metadata.annotations["field.cattle.io/projectId"]': '*:${.metadata.labels["field.cattle.io/projectId"]}'}
  added: ['.metadata.labels["field.cattle.io/projectId"]']
  alsoBy: [rancher, agent]
- group: ''
  kind: Namespace
  filled: ['.metadata.annotations["management.cattle.io/{no-default-sa-token,system-namespace}"]']
  writtenBy: [rancher, agent]
- group: '*.cattle.io'
  kind: '*'
  added:
    .metadata.annotations["lifecycle.cattle.io/create.*"]: '*'
    .metadata.labels["fleet.cattle.io/created-by-user-id"]: '*'
    .metadata.finalizers[]: ['{controller,wrangler}.cattle.io/*', fleet.cattle.io/*-finalizer]
  alsoBy: [rancher, agent, fleetcontroller]
# Read from v2.9.0, which holds on to roles, bindings and Secrets so as to clean up after them.
- group: rbac.authorization.k8s.io
  kind: '*'
  appended: {.metadata.finalizers: [wrangler.cattle.io/auth-prov-v2-*]}
  alsoBy: [rancher, agent]
- group: ''
  kind: Secret
  filled: {'.metadata.annotations["lifecycle.cattle.io/create.secretsController_*"]': 'true'}
  appended: {.metadata.finalizers: [clusterscoped.controller.cattle.io/secretsController_*]}
  writtenBy: [rancher]

- group: fleet.cattle.io
  kind: Cluster
  filled: ['.metadata.labels["management.cattle.io/cluster-{,display-}name"]']
  writtenBy: [rancher]
- group: fleet.cattle.io
  kind: '{GitRepo,HelmOp,ImageScan}'
  types: {'.spec["{pollingInterval,imageScanInterval,interval}"]': duration}
# The CRDs store null in most fields, and Go reads it as none. Helm values are not among these.
- group: fleet.cattle.io
  kind: GitRepo
  defaults: {'.spec..["*"]': null}
# The controllers add their finalizer by writing the object back from its Go struct.
- group: fleet.cattle.io
  kind: '{GitRepo,HelmOp}'
  omitted:
  - .spec["{paused,insecureSkipTLSVerify,keepResources,deleteNamespace,disablePolling}"]
  - .spec.forceSyncGeneration
  - .spec.correctDrift["{enabled,force,keepFailHistory}"]

# Rancher's own kinds. Its UI writes under the same manager, so that must not count as a controller.
- group: '{provisioning,management,rke-machine-config}.cattle.io'
  kind: '*'
  filled: {'.metadata.annotations["field.cattle.io/creatorId"]': '?*'}
- group: management.cattle.io
  kind: '*'
  added:
  - .metadata.annotations["authz.management.cattle.io/{cr-name,crb-name,creator-role-bindings}"]
  - .metadata.labels["auth.management.cattle.io/crb-rb-labels-updated"]
  alsoBy: [rancher, agent]
- group: management.cattle.io
  kind: Cluster
  filled: {'.metadata.annotations["rancher.io/imported-cluster-version-management"]': system-default}
# It looks up either name of a user from the other.
- group: management.cattle.io
  kind: '{Cluster,Project}RoleTemplateBinding'
  filled: ['.["{userName,userPrincipalName}"]']
  writtenBy: [rancher]
- group: ''
  kind: Secret
  when: {.type: provisioning.cattle.io/cloud-credential}
  filled: {'.metadata.annotations["field.cattle.io/creatorId"]': '?*'}
- group: ''
  kind: Secret
  when: {'.metadata.annotations["management.cattle.io/project-scoped-secret-copy"]': 'true'}
  generated: true
  unlessDeployed: true

# The webhook mounts the Pod Security template that a cluster names.
- group: provisioning.cattle.io
  kind: Cluster
  when: {.spec.defaultPodSecurityAdmissionConfigurationTemplateName: '?*'}
  appended:
    .spec.rkeConfig.machineGlobalConfig.kube-apiserver-arg:
    - admission-control-config-file=/etc/rancher/{rke2,k3s}/config/rancher-psact.yaml
    .spec.rkeConfig.machineSelectorFiles:
    - fileSources: [{secret: {name: '${.metadata.name}-admission-configuration-psact'}}]
# The webhook and the controllers write a cluster back from its Go struct.
- group: provisioning.cattle.io
  kind: Cluster
  types: {'.spec.rkeConfig.machinePools[]["*Timeout"]': duration}
  addedLater: ['.spec.rkeConfig.machinePools[].dynamicSchemaSpec']
  omitted:
  - .spec["{cloudCredentialSecretName,default*,localClusterAuthEndpoint}"]
  - .spec.localClusterAuthEndpoint["{enabled,fqdn,caCerts}"]
  - .spec.rkeConfig["{additionalManifest,chartValues,dataDirectories,machineGlobalConfig,machinePoolDefaults,upgradeStrategy}"]
  - .spec.rkeConfig.dataDirectories[]
  - .spec.rkeConfig.etcd["{disableSnapshots,snapshotScheduleCron,snapshotRetention}"]
  - .spec.rkeConfig.etcd.s3["{endpointCA,skipSSLVerify,region,folder}"]
  - .spec.rkeConfig.machinePools[]["{paused,*Role,drainBeforeDelete,displayName,machineOS,hostnameLengthLimit}"]
  - .spec.rkeConfig.machineSelectorConfig[].config
  - .spec.rkeConfig.machineSelectorFiles[].fileSources[]["{secret,configMap}"].name
  - .spec.rkeConfig.machineSelectorFiles[].fileSources[]["{secret,configMap}"]
  - .spec.rkeConfig.upgradeStrategy["*{Concurrency,DrainOptions}"]
  - .spec.rkeConfig.upgradeStrategy[]["{enabled,force,ignoreErrors,deleteEmptyDirData,disableEviction}"]
  - .spec.rkeConfig.upgradeStrategy[]["{gracePeriod,timeout,skipWaitForDeleteTimeoutSeconds}"]
