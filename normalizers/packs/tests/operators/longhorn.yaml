recurring-job:
  git: [longhorn.io/v1beta2, RecurringJob, nightly, {spec: {task: backup, cron: 0 1 * * *}}]
  live: {spec: {name: nightly, groups: [], labels: {}, parameters: {}, concurrency: 10, retain: 1}}
  hashes: true
  real:
  - live: {spec: {concurrency: 1}}
  - git: {spec: {retain: 7}}
  - {live: {spec: {groups: [default]}}, by: longhorn-manager}
trim:
  git: [longhorn.io/v1beta2, RecurringJob, trim, {spec: {task: filesystem-trim, retain: 3}}]
  live: {spec: {retain: 0}}
  real:
  - {git: {spec: {task: snapshot-delete}}, live: {spec: {task: snapshot-delete}}}
backup-target:
  git: [longhorn.io/v1beta2, BackupTarget, default, {spec: {pollInterval: 300s}}]
  live: {metadata: {finalizers: [longhorn.io]}, spec: {pollInterval: 5m0s, credentialSecret: '', syncRequestedAt: '2026-01-01T00:00:00Z'}}
  real:
  - git: {spec: {pollInterval: 30s}}
volume:
  git: [longhorn.io/v1beta2, Volume, data, {spec: {size: '1073741824'}}]
  live: {metadata: {labels: {longhornvolume: data}}, spec: {numberOfReplicas: 3, replicaAutoBalance: ignored, encrypted: false}}
  admitted: true
  real:
  - git: {spec: {numberOfReplicas: 2}}
  - live: {spec: {replicaAutoBalance: best-effort}}
replica:
  made: [longhorn.io/v1beta2, Replica, data-r-1]
  real:
  - live: {kind: RecurringJob}
attached:
  git: [longhorn.io/v1beta2, Volume, data, {spec: {nodeID: ''}}]
  live: {spec: {nodeID: north}}
  by: longhorn-manager
  real:
  - git: {spec: {nodeID: south}}
  - {live: {spec: {nodeID: south}}, by: kubectl-edit}
setting:
  git: [longhorn.io/v1beta2, Setting, default-replica-count, {value: '2'}]
  live: {metadata: {annotations: {longhorn.io/configmap-resource-version: '81'}}}
  hashes: true
  real:
  - git: {metadata: {annotations: {longhorn.io/configmap-resource-version: '80'}}}
  - live: {value: '3'}
scheduling-note:
  git: [v1, PersistentVolume, data, {spec: {accessModes: [ReadWriteOnce]}}]
  live: {metadata: {annotations: {longhorn.io/volume-scheduling-error: ''}}}
  by: longhorn-manager
  real:
  - {live: {metadata: {annotations: {longhorn.io/volume-scheduling-error: full}}}, by: kubectl-annotate}
  - {live: {metadata: {annotations: {team: north}}}, by: longhorn-manager}
