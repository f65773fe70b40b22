# The zero values that Rook leaves out of its objects or adds to them, and its bucket claims
# Read from rook/rook 1.13 to 1.20 and kube-object-storage/lib-bucket-provisioner.
hashVersion: 2
rules:

# To add its finalizer Rook writes each object back from a Go struct. The defaults here are the zero
# values of the fields that are no pointer and have no default in the CRD, in every release.

- group: ceph.rook.io
  kind: '*'
  appended: {.metadata.finalizers: ['*.ceph.rook.io']}
  alsoBy: [rook]

# Its CRDs let most fields hold null, which Go reads as not set.
- group: ceph.rook.io
  kind: '*'
  defaults:
    .spec..["*"]: null

- group: ceph.rook.io
  kind: CephCluster
  types:
    .spec.healthCheck.daemonHealth["{mon,osd,status}"].interval: duration
    .spec.monitoring.interval: duration
  defaults:
    .spec.dataDirHostPath: ''
    .spec["{continueUpgradeAfterChecksEvenIfNotHealthy,removeOSDsIfOutAndSafeToRemove}"]: false
    .spec["{skipUpgradeChecks,upgradeOSDRequiresHealthyPGs}"]: false
    .spec["{annotations,cephConfig,cephConfigFromSecret,cephVersion,cleanupPolicy,crashCollector,csi}"]: {}
    .spec["{dashboard,disruptionManagement,external,healthCheck,labels,logCollector,mgr,mon,monitoring}"]: {}
    .spec["{network,placement,priorityClassNames,resources,security,storage}"]: {}
    .spec.cephVersion.image: ''
    .spec.cephVersion.allowUnsupported: false
    .spec.cleanupPolicy.confirmation: ''
    .spec.cleanupPolicy.allowUninstallWithVolumes: false
    .spec.cleanupPolicy.sanitizeDisks: {}
    .spec.cleanupPolicy.sanitizeDisks["{dataSource,method}"]: ''
    .spec.cleanupPolicy.sanitizeDisks.iteration: 0
    .spec.crashCollector.daysToRetain: 0
    .spec.crashCollector.disable: false
    .spec.csi.skipUserCreation: false
    .spec.csi["{cephfs,readAffinity}"]: {}
    .spec.csi.cephfs["{fuseMountOptions,kernelMountOptions}"]: ''
    .spec.dashboard["{prometheusEndpoint,urlPrefix}"]: ''
    .spec.dashboard.port: 0
    .spec.dashboard["{enabled,prometheusEndpointSSLVerify,ssl}"]: false
    .spec.disruptionManagement["{machineDisruptionBudgetNamespace,pgHealthyRegex}"]: ''
    .spec.disruptionManagement["{manageMachineDisruptionBudgets,managePodBudgets}"]: false
    .spec.external.enable: false
    .spec.healthCheck["{daemonHealth,livenessProbe,muteHealthWarning,startupProbe}"]: {}
    .spec.healthCheck.daemonHealth["{mon,osd,status}"]: {}
    .spec.healthCheck.daemonHealth["{mon,osd,status}"].timeout: ''
    .spec.healthCheck.daemonHealth["{mon,osd,status}"].disabled: false
    .spec.healthCheck["{livenessProbe,startupProbe}"][].disabled: false
    .spec.healthCheck.muteHealthWarning[].policy: ''
    .spec.logCollector.periodicity: ''
    .spec.logCollector.enabled: false
    .spec["{mgr,mon}"].count: 0
    .spec["{mgr,mon}"].allowMultiplePerNode: false
    .spec.mgr.modules[].name: ''
    .spec.mgr.modules[].enabled: false
    .spec.mgr.modules[].settings: {}
    .spec.mgr.modules[].settings.balancerMode: ''
    .spec.mon.failureDomainLabel: ''
    .spec.mon.floatingMon: {}
    .spec.mon.floatingMon["{configmapName,name}"]: ''
    .spec.mon.stretchCluster["{failureDomainLabel,subFailureDomain}"]: ''
    .spec.mon.stretchCluster.zones[].name: ''
    .spec.mon.stretchCluster.zones[].arbiter: false
    .spec.mon.zones[].name: ''
    .spec.mon.zones[].arbiter: false
    .spec.monitoring["{externalMgrPrometheusPort,port}"]: 0
    .spec.monitoring["{enabled,metricsDisabled}"]: false
    .spec.monitoring.exporter.port: 0
    .spec.network["{ipFamily,provider}"]: ''
    .spec.network["{dualStack,hostNetwork}"]: false
    .spec.network["{multiClusterService,selectors}"]: {}
    .spec.network.connections.requireMsgr2: false
    .spec.network.connections["{compression,encryption}"].enabled: false
    .spec.network.multiClusterService.clusterID: ''
    .spec.network.multiClusterService.enabled: false
    .spec.resources[]["{limits,requests}"]: {}
    .spec.security["{cephx,keyRotation,kms}"]: {}
    .spec.security.cephx["{csi,daemon,rbdMirrorPeer}"]: {}
    .spec.security.cephx["{csi,daemon,rbdMirrorPeer}"]["{keyRotationPolicy,keyType}"]: ''
    .spec.security.cephx.csi["{keepPriorKeyCountMax,keyGeneration}"]: 0
    .spec.security.cephx["{daemon,rbdMirrorPeer}"].keyGeneration: 0
    .spec.security.keyRotation.schedule: ''
    .spec.security.kms.tokenSecretName: ''
    .spec.security.kms.connectionDetails: {}
    .spec.storage["{deviceFilter,devicePathFilter}"]: ''
    .spec.storage.osdMaxUpdatesInParallel: 0
    .spec.storage["{allowDeviceClassUpdate,allowOsdCrushWeightUpdate,onlyApplyOSDPlacement}"]: false
    .spec.storage["{scheduleAlways,useAllNodes}"]: false
    .spec.storage["{config,migration,store}"]: {}
    .spec.storage.devices[]["{fullpath,name}"]: ''
    .spec.storage.devices[].config: {}
    .spec.storage.migration.confirmation: ''
    .spec.storage.nodes[]["{deviceFilter,devicePathFilter,name}"]: ''
    .spec.storage.nodes[]["{config,resources}"]: {}
    .spec.storage.nodes[].devices[]["{fullpath,name}"]: ''
    .spec.storage.nodes[].devices[].config: {}
    .spec.storage["{nodes,storageClassDeviceSets}"][].resources["{limits,requests}"]: {}
    .spec.storage.storageClassDeviceSets[].schedulerName: ''
    .spec.storage.storageClassDeviceSets[]["{encrypted,portable,tuneDeviceClass,tuneFastDeviceClass}"]: false
    .spec.storage.storageClassDeviceSets[]["{config,placement,resources}"]: {}
    .spec.storage.store["{type,updateStore}"]: ''
    .spec.waitTimeoutForHealthyOSDInMinutes: 0
    .spec.cephVersion.imagePullPolicy: ''
    .spec.cleanupPolicy.wipeDevicesFromOtherClusters: false
    .spec.csi.readAffinity.enabled: false
    .spec.disruptionManagement["{osdMaintenanceTimeout,pgHealthCheckTimeout}"]: 0
    .spec.storage.flappingRestartIntervalHours: 0
    .spec.storage.storageClassDeviceSets[].volumeClaimTemplates[]["{metadata,status}"]: {}
    .spec.mon.volumeClaimTemplate["{metadata,status}"]: {}

# A pool has the same fields wherever it stands.
- group: ceph.rook.io
  kind: 'Ceph{BlockPool,Filesystem,ObjectStore,ObjectZone}'
  types:
    .spec..statusCheck.mirror.interval: duration
  defaults:
    .spec..erasureCoded: {}
    .spec..erasureCoded.algorithm: ''
    .spec..erasureCoded["{codingChunks,dataChunks,crushNumFailureDomains,crushOSDsPerFailureDomain}"]: 0
    .spec..mirroring.enabled: false
    .spec..mirroring.mode: ''
    .spec..replicated: {}
    .spec..replicated["{size,replicasPerFailureDomain,targetSizeRatio}"]: 0
    .spec..replicated.requireSafeReplicaSize: false
    .spec..replicated.subFailureDomain: ''
    .spec..statusCheck: {}
    .spec..statusCheck.mirror: {}
    .spec..statusCheck.mirror.disabled: false
    .spec..statusCheck.mirror.timeout: ''
- group: ceph.rook.io
  kind: CephBlockPool
  defaults:
    .spec["{application,compressionMode,crushRoot,deviceClass,failureDomain,name}"]: ''
    .spec.enableRBDStats: false
    .spec["{mirroring,parameters,quotas}"]: {}
- group: ceph.rook.io
  kind: 'Ceph{Filesystem,ObjectStore,ObjectZone}'
  defaults:
    .spec["{dataPool,metadataPool}"]["{application,compressionMode,crushRoot,deviceClass,failureDomain}"]: ''
    .spec["{dataPool,metadataPool}"].enableRBDStats: false
    .spec["{dataPool,metadataPool}"]["{mirroring,parameters,quotas}"]: {}
    .spec.dataPools[]["{application,compressionMode,crushRoot,deviceClass,failureDomain,name}"]: ''
    .spec.dataPools[].enableRBDStats: false
    .spec.dataPools[]["{mirroring,parameters,quotas}"]: {}

- group: ceph.rook.io
  kind: CephFilesystem
  defaults:
    .spec["{preserveFilesystemOnDelete,preservePoolNames,preservePoolsOnDelete}"]: false
    .spec["{metadataPool,metadataServer}"]: {}
    .spec.metadataServer.priorityClassName: ''
    .spec.metadataServer.activeStandby: false
    .spec.metadataServer["{annotations,labels,placement,resources}"]: {}
    .spec.metadataServer["{livenessProbe,startupProbe}"].disabled: false
    .spec.metadataServer.resources["{limits,requests}"]: {}
- group: ceph.rook.io
  kind: CephObjectStore
  defaults:
    .spec["{defaultRealm,preservePoolsOnDelete}"]: false
    .spec["{auth,gateway,healthCheck,protocols,zone}"]: {}
    .spec.auth.keystone.implicitTenants: ''
    .spec.gateway["{caBundleRef,priorityClassName,sslCertificateRef}"]: ''
    .spec.gateway["{instances,port,securePort}"]: 0
    .spec.gateway.disableMultisiteSyncTraffic: false
    .spec.gateway["{annotations,labels,placement,resources,rgwCommandFlags,rgwConfig}"]: {}
    .spec.gateway.rgwConfigFromSecret: {}
    .spec.gateway.externalRgwEndpoints[].hostname: ''
    .spec.gateway.opsLogSidecar.resources: {}
    .spec.gateway.opsLogSidecar.resources["{limits,requests}"]: {}
    .spec.gateway.resources["{limits,requests}"]: {}
    .spec.gateway.service["{annotations,labels}"]: {}
    .spec.healthCheck["{readinessProbe,startupProbe}"].disabled: false
    .spec.security["{keyRotation,kms,s3}"]: {}
    .spec.security.keyRotation.schedule: ''
    .spec.security["{kms,s3}"].tokenSecretName: ''
    .spec.security["{kms,s3}"].connectionDetails: {}
    .spec.zone.name: ''
- group: ceph.rook.io
  kind: 'CephObject{Store,Zone}'
  defaults:
    .spec["{dataPool,metadataPool,sharedPools}"]: {}
    .spec.sharedPools["{dataPoolName,metadataPoolName}"]: ''
    .spec.sharedPools.preserveRadosNamespaceDataOnDelete: false
    .spec.sharedPools.poolPlacements[].dataNonECPoolName: ''
    .spec.sharedPools.poolPlacements[].default: false
- group: ceph.rook.io
  kind: CephObjectRealm
  defaults:
    .spec: {}
    .spec.defaultRealm: false
    .spec.pull: {}
- group: ceph.rook.io
  kind: CephObjectStoreUser
  defaults:
    .spec["{clusterNamespace,displayName,store}"]: ''
    .spec.accountRef: {}
    .spec.accountRef.name: ''
    .spec.capabilities["{amz-cache,bilog,bucket,buckets,datalog,info,mdlog,metadata,oidc-provider,roles}"]: ''
    .spec.capabilities["{ratelimit,usage,user,user-policy,users,zone}"]: ''
- group: ceph.rook.io
  kind: CephFilesystemSubVolumeGroup
  defaults:
    .spec["{clusterID,csiMetadataRadosNamespace,dataPoolName,name}"]: ''
    .spec.pinning: {}
- group: ceph.rook.io
  kind: CephNFS
  defaults:
    .spec["{rados,server}"]: {}
    .spec.rados["{namespace,pool}"]: ''
    .spec.security.kerberos["{configFiles,keytabFile}"]: {}
    .spec.security.sssd.sidecar.debugLevel: 0
    .spec.security.sssd.sidecar["{resources,sssdConfigFile}"]: {}
    .spec.security.sssd.sidecar.resources["{limits,requests}"]: {}
    .spec.server["{image,logLevel,priorityClassName}"]: ''
    .spec.server.port: 0
    .spec.server["{annotations,labels,placement,resources}"]: {}
    .spec.server.livenessProbe.disabled: false
    .spec.server.resources["{limits,requests}"]: {}
- group: ceph.rook.io
  kind: CephClient
  defaults:
    .spec["{name,secretName}"]: ''
    .spec.removeSecret: false
    .spec.security: {}
    .spec.security.cephx: {}
- group: ceph.rook.io
  kind: 'Ceph{RBD,Filesystem}Mirror'
  defaults:
    .spec.priorityClassName: ''
    .spec["{annotations,labels,peers,placement,resources}"]: {}
- group: ceph.rook.io
  kind: CephBucketTopic
  defaults:
    .spec.opaqueData: ''
    .spec.persistent: false
    .spec.endpoint[]["{disableVerifySSL,sendCloudEvents,useSSL}"]: false

# The provisioner writes the names that it chose into a claim.
- group: objectbucket.io
  kind: ObjectBucketClaim
  controllers: [rook]
  filled: [.spec.objectBucketName, .metadata.labels.bucket-provisioner]
  appended: {.metadata.finalizers: [objectbucket.io/finalizer]}
  # The provisioner names the ObjectBucket itself, whatever the claim says.
  overwritten: {.spec.objectBucketName: {git: '*', live: 'obc-${.metadata.namespace}-${.metadata.name}'}}
- group: objectbucket.io
  kind: ObjectBucketClaim
  when: {.spec.generateBucketName: '?*'}
  filled: [.spec.bucketName]
- group: objectbucket.io
  kind: ObjectBucket
  generated: true
  unlessDeployed: true
