# Fields of built-in kinds that the API server will not let an update change
# Limits: the list is not complete, so an update with no warning may still be refused.
hashVersion: 1
rules:
- group: ''
  kind: '{ConfigMap,Secret}'
  when: {.immutable: true}
  immutable: [.data, .binaryData, .immutable]
- group: ''
  kind: Secret
  immutable: [.type]
# A Service keeps its address if an update leaves the field out.
- group: ''
  kind: Service
  refuse:
    .spec.clusterIP: [change]
    .spec.clusterIPs[0]: [change]
    .spec.healthCheckNodePort: [change]
    .spec.loadBalancerClass: [change]
- group: ''
  kind: PersistentVolumeClaim
  immutable:
  - .spec["{accessModes,selector,volumeMode,dataSource,dataSourceRef}"]
  refuse:
    .spec["{storageClassName,volumeName}"]: [change]
- group: ''
  kind: PersistentVolume
  immutable:
  - .spec["{volumeMode,hostPath,local,nfs,iscsi,fc}"]
  - .spec.csi["{driver,volumeHandle,fsType,readOnly,volumeAttributes}"]
  refuse:
    .spec.nodeAffinity: [change, remove]
# Admission adds volumes, mounts and more to a Pod, so those are not listed.
- group: ''
  kind: Pod
  immutable:
  - .spec["{restartPolicy,dnsPolicy,dnsConfig,hostname,subdomain,hostAliases,securityContext}"]
  - .spec["{hostNetwork,hostPID,hostIPC,schedulerName,runtimeClassName}"]
  - .spec["{containers,initContainers}"][]["{name,command,args,workingDir,env,envFrom,ports}"]
  - .spec["{containers,initContainers}"][]["{*Probe,lifecycle,securityContext}"]
  refuse:
    .spec["{serviceAccountName,nodeName,priorityClassName}"]: [change]
- group: ''
  kind: ResourceQuota
  immutable: [.spec.scopes]

- group: apps
  kind: '{Deployment,ReplicaSet,DaemonSet,StatefulSet}'
  versions: [v1]
  immutable: [.spec.selector]
- group: apps
  kind: StatefulSet
  immutable: [.spec.serviceName, .spec.podManagementPolicy, .spec.volumeClaimTemplates]
- group: apps
  kind: ControllerRevision
  immutable: [.data]

- group: batch
  kind: Job
  immutable:
  - .spec["{selector,completionMode,podFailurePolicy,backoffLimitPerIndex,successPolicy,managedBy}"]
  - .spec.template.spec["{containers,initContainers,volumes,restartPolicy,serviceAccountName}"]
# A suspended Job's scheduling may change, and an indexed one's completions with its parallelism.
- group: batch
  kind: Job
  unless: {.spec.suspend: true}
  immutable: [.spec.template]
- group: batch
  kind: Job
  unless: {.spec.completionMode: Indexed}
  immutable: [.spec.completions]

- group: rbac.authorization.k8s.io
  kind: '{RoleBinding,ClusterRoleBinding}'
  immutable: [.roleRef]
- group: apiextensions.k8s.io
  kind: CustomResourceDefinition
  immutable: [.spec.group, .spec.scope, .spec.names.kind, .spec.names.plural]
- group: storage.k8s.io
  kind: StorageClass
  immutable: [.provisioner, .parameters, .reclaimPolicy, .volumeBindingMode]
- group: storage.k8s.io
  kind: VolumeAttributesClass
  immutable: [.driverName, .parameters]
- group: storage.k8s.io
  kind: CSIDriver
  immutable: [.spec.attachRequired, .spec.volumeLifecycleModes]
- group: scheduling.k8s.io
  kind: PriorityClass
  immutable: [.value, .preemptionPolicy]
- group: node.k8s.io
  kind: RuntimeClass
  immutable: [.handler]
- group: networking.k8s.io
  kind: IngressClass
  immutable: [.spec.controller]
- group: discovery.k8s.io
  kind: EndpointSlice
  immutable: [.addressType]
