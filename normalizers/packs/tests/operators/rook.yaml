cluster:
  git: [ceph.rook.io/v1, CephCluster, ceph, {spec: {skipUpgradeChecks: false, cleanupPolicy: {confirmation: ''},
    mon: {count: 3, allowMultiplePerNode: false}, storage: {useAllDevices: false},
    healthCheck: {daemonHealth: {osd: {disabled: false, interval: 60s}}, livenessProbe: {mon: {disabled: false}}}}}]
  live: {spec: {skipUpgradeChecks: null, cleanupPolicy: {confirmation: null, sanitizeDisks: {}},
    mon: {allowMultiplePerNode: null}, external: {}, security: {kms: {}},
    healthCheck: {daemonHealth: {mon: {}, osd: {disabled: null, interval: 1m0s}}, livenessProbe: {mon: {disabled: null}}}}}
  hashes: true
  real:
  - git: {spec: {skipUpgradeChecks: true}}
  - live: {spec: {cleanupPolicy: {confirmation: yes-really-destroy-data}}}
  - live: {spec: {storage: {useAllDevices: null}}}
pool:
  git: [ceph.rook.io/v1, CephFilesystem, fs, {spec: {dataPools: [{replicated: {size: 3, requireSafeReplicaSize: false}}]}}]
  live: {spec: {statusCheck: {mirror: {}}, dataPools: {0: {application: '', replicated: {requireSafeReplicaSize: null},
    erasureCoded: {codingChunks: 0, dataChunks: 0}, mirroring: {}, quotas: {}, statusCheck: {mirror: {}}}}}}
  hashes: true
  real:
  - live: {spec: {dataPools: {0: {replicated: {size: 1}}}}}
  - git: {spec: {dataPools: {0: {enableCrushUpdates: false}}}}
null-fields:
  git: [ceph.rook.io/v1, CephFilesystem, fs, {spec: {dataPools: [{name: a, deviceClass: null}]}}]
  live: {spec: {dataPools: [{name: a, parameters: null, erasureCoded: {}}]}}
  hashes: true
  real:
  - live: {spec: {dataPools: {0: {parameters: {min_size: '1'}}}}}
bucket-claim:
  git: [objectbucket.io/v1alpha1, ObjectBucketClaim, logs, {spec: {generateBucketName: logs}}]
  live: {metadata: {finalizers: [objectbucket.io/finalizer]}, spec: {bucketName: logs-1f, objectBucketName: obc-yard-logs}}
  by: rook
  real:
  - git: {spec: {bucketName: logs}}
bucket-renamed:
  git: [objectbucket.io/v1alpha1, ObjectBucketClaim, logs, {spec: {bucketName: logs, objectBucketName: logs}}]
  live: {spec: {objectBucketName: obc-yard-logs}}
  by: rook
  real:
  - live: {spec: {objectBucketName: obc-yard-other}}
  - git: {spec: {bucketName: other}}
