# What Longhorn's webhooks fill in, and the objects that it keeps for volumes and nodes
# Read from longhorn/longhorn-manager 1.6 to 1.12.
# Limits: the UI writes under the same manager as the controllers, so on a Volume or BackingImage
# its edit of a field that git leaves out is excused.
hashVersion: 2
rules:
- group: longhorn.io
  kind: RecurringJob
  versions: &current [v1beta2]
  defaults:
    .spec.concurrency: 10
    .spec["{labels,parameters}"]: {}
  derivedDefaults:
    .spec.name: ${.metadata.name}
- group: longhorn.io
  kind: RecurringJob
  versions: *current
  when: &keeps-nothing {.spec.task: '{snapshot-cleanup,snapshot-delete,filesystem-trim}'}
  defaults: {.spec.retain: 0}
- group: longhorn.io
  kind: RecurringJob
  versions: *current
  unless: *keeps-nothing
  defaults: {.spec.retain: 1}
- group: longhorn.io
  kind: RecurringJob
  versions: *current
  unless: *keeps-nothing
  overwritten: {.spec.retain: {git: 0, live: 1}}
# These two tasks retain nothing, whatever is asked.
- group: longhorn.io
  kind: RecurringJob
  versions: *current
  when: {.spec.task: '{snapshot-cleanup,filesystem-trim}'}
  overwritten: {.spec.retain: {git: '*', live: 0}}

- group: longhorn.io
  kind: BackupTarget
  versions: *current
  types: {.spec.pollInterval: duration}
  added: [.spec.syncRequestedAt]
  alsoBy: [longhorn-manager]

- group: longhorn.io
  kind: Setting
  added: ['.metadata.annotations["longhorn.io/configmap-resource-version"]']
  alsoBy: [longhorn-manager]

- group: longhorn.io
  kind: '*'
  appended: {.metadata.finalizers: [longhorn.io]}
  alsoBy: [longhorn-manager]
# Edits in Longhorn's UI have this manager too, so it counts only where it must write to a spec.
- group: longhorn.io
  kind: '{Volume,BackingImage}'
  controllers: &manager [longhorn-manager]
- group: longhorn.io
  kind: BackupTarget
  versions: *current
  omitted: ['.spec["{backupTargetURL,credentialSecret}"]']
- group: longhorn.io
  kind: Node
  versions: *current
  filled:
    .spec.disks[].diskType: filesystem
    .spec.disks[].diskDriver: auto
  omitted:
  - .spec["{allowScheduling,disks,evictionRequested,instanceManagerCPURequest}"]
  - .spec.disks[]["{allowScheduling,diskDriver,evictionRequested,storageReserved}"]
- group: longhorn.io
  kind: BackingImage
  versions: *current
  filled:
    .metadata.labels["longhorn.io/component"]: backing-image
    .metadata.labels["longhorn.io/managed-by"]: longhorn-manager
    .spec.dataEngine: v1
    .spec.minNumberOfCopies: '*'
  omitted: ['.spec["{checksum,diskFileSpecMap,disks,secret,secretNamespace,sourceParameters}"]']
# Those with any value come from the cluster's settings.
- group: longhorn.io
  kind: Volume
  versions: *current
  filled:
    .metadata.labels.longhornvolume: ${.metadata.name}
    .metadata.labels.backup-target: '*'
    .metadata.labels["setting.longhorn.io/*"]: ignored
    .metadata.labels["recurring-job-group.longhorn.io/default"]: enabled
    .spec.accessMode: rwo
    .spec.backupTargetName: default
    .spec.dataEngine: v1
    .spec["{backupBlockSize,backupCompressionMethod,dataLocality,image,numberOfReplicas,snapshotMaxCount}"]: '*'
    .spec["{freezeFilesystemForSnapshot,offlineRebuilding,replicaAutoBalance,restoreVolumeRecurringJob}"]: ignored
    .spec["{replica{,Disk,Zone}SoftAntiAffinity,snapshotDataIntegrity,unmapMarkSnapChainRemoved}"]: ignored
  omitted:
  - .spec["{Standby,backingImage,dataSource,disableFrontend,encrypted,engineImage,fromBackup,lastAttachedBy}"]
  - .spec["{migratable,migrationNodeID,nodeID,revisionCounterDisabled,staleReplicaTimeout}"]

# It names the node that a volume is attached to.
- group: longhorn.io
  kind: Volume
  versions: *current
  overwritten: {'.spec["{nodeID,migrationNodeID}"]': {git: '', live: '?*'}}
  writtenBy: *manager
- group: ''
  kind: PersistentVolume
  filled: ['.metadata.annotations["longhorn.io/volume-scheduling-error"]']
  writtenBy: *manager

# The manager writes its CA into the CRDs that it converts.
- group: apiextensions.k8s.io
  kind: CustomResourceDefinition
  when: {.spec.group: longhorn.io}
  controllers: *manager
  filled: [.spec.conversion.webhook.clientConfig.caBundle]

- group: longhorn.io
  kind: '{Engine,EngineImage,InstanceManager,Replica,ShareManager,Snapshot,VolumeAttachment,Orphan}'
  generated: true
  unlessDeployed: true
- group: longhorn.io
  kind: '{Backup,BackupVolume,BackingImageManager,BackingImageDataSource}'
  generated: true
  unlessDeployed: true
- group: admissionregistration.k8s.io
  kind: '{Mutating,Validating}WebhookConfiguration'
  when: {.metadata.name: 'longhorn-webhook-{mutator,validator}'}
  generated: true
  unlessDeployed: true
- group: storage.k8s.io
  kind: StorageClass
  when: {'.metadata.annotations["longhorn.io/last-applied-configmap"]': '*'}
  generated: true
  unlessDeployed: true
