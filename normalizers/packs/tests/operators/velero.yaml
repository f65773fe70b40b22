durations:
  git: [velero.io/v1, Schedule, nightly, {spec: {schedule: 0 1 * * *, template: {ttl: 240h}}}]
  live: {spec: {template: {ttl: 240h0m0s}}, status: {phase: Enabled}}
  hashes: true
  real:
  - git: {spec: {template: {ttl: 24h}}}
skipped:
  git: [velero.io/v1, Schedule, nightly, {spec: {schedule: 0 1 * * *, skipImmediately: true, template: {}}}]
  live: {spec: {skipImmediately: false, template: {csiSnapshotTimeout: 0s, hooks: {}}}}
  by: velero-server
  real:
  - {live: {spec: {paused: true}}, by: velero}
  - git: {spec: {template: {csiSnapshotTimeout: 5m}}}
backup:
  made: [velero.io/v1, Backup, nightly-1, {metadata: {labels: {velero.io/schedule-name: nightly}}}]
  real:
  - live: {metadata: {labels: null}}
restored:
  git: [v1, ConfigMap, settings, {data: {level: quiet}}]
  live: {metadata: {labels: {velero.io/backup-name: nightly, velero.io/restore-name: nightly-1}}}
  by: velero-server
  real:
  - {live: {data: {debug: 'on'}}, by: velero-server}
  - git: {metadata: {labels: {velero.io/backup-name: weekly}}}
restored-with-managers:
  git: [v1, ConfigMap, settings, {data: {level: quiet}}]
  live: {metadata: {labels: {velero.io/backup-name: nightly, velero.io/restore-name: nightly-1}}}
  admitted: true
  real:
  - {live: {metadata: {labels: {velero.io/restore-name: mine}}}, by: kubectl-label}
