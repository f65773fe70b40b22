roles:
  git: [postgresql.cnpg.io/v1, Cluster, db, {spec: {managed: {roles: [{name: app}]}, plugins: [{name: p}]}}]
  live: {spec: {managed: {roles: {0: {connectionLimit: -1, ensure: present, inherit: true}}}, plugins: {0: {enabled: true}}}}
  hashes: true
  real:
  - git: {spec: {managed: {roles: {0: {inherit: false}}}}}
webhook:
  git: [postgresql.cnpg.io/v1, Cluster, db, {spec: {instances: 3, storage: {size: 1Gi}, enablePDB: false,
    managed: {roles: [{name: app, superuser: false}]}, postgresql: {parameters: {work_mem: 8MB}},
    monitoring: {customQueriesConfigMap: [{name: own, key: q}]}}}]
  live:
    spec:
      imageName: ghcr.io/cloudnative-pg/postgresql:17.5
      affinity: {podAntiAffinityType: preferred}
      bootstrap: {initdb: {database: app, owner: app, encoding: UTF8, localeCType: C, localeCollate: C}}
      managed: {roles: {0: {superuser: null}}}
      monitoring: {disableDefaultQueries: false, enablePodMonitor: false,
        customQueriesConfigMap: [{name: cnpg-default-monitoring, key: queries}, {name: own, key: q}]}
      postgresql:
        parameters: {archive_mode: 'on', wal_level: logical, max_worker_processes: '32', shared_preload_libraries: ''}
        syncReplicaElectionConstraint: {enabled: false}
      probes: {liveness: {isolationCheck: {enabled: true, connectionTimeout: 1000, requestTimeout: 1000}}}
      replicationSlots: {highAvailability: {enabled: true, slotPrefix: _cnpg_}, synchronizeReplicas: {enabled: true}, updateInterval: 30}
      resources: {}
      storage: {resizeInUseVolumes: true}
  real:
  - live: {spec: {postgresql: {parameters: {wal_level: minimal}}}}
  - live: {spec: {postgresql: {parameters: {fsync: 'off'}}}}
  - live: {spec: {enablePDB: null}}
  - live: {spec: {managed: {roles: {0: {superuser: true}}}}}
  - live: {spec: {probes: {liveness: {isolationCheck: {requestTimeout: 5}}}}}
  - git: {spec: {imageName: 'ghcr.io/cloudnative-pg/postgresql:17.6'}}
  - git: {spec: {postgresql: {parameters: {max_worker_processes: '64'}}}}
  - git: {spec: {monitoring: {customQueriesConfigMap: null}}}
bare-cluster:
  git: [postgresql.cnpg.io/v1, Cluster, db, {spec: {instances: 1, bootstrap: {initdb: {database: shop}}}}]
  live: {spec: {bootstrap: {initdb: {owner: shop}}, postgresql: {parameters: {wal_level: logical}},
    monitoring: {customQueriesConfigMap: [{name: cnpg-default-monitoring, key: queries}]}}}
  real:
  - live: {spec: {bootstrap: {initdb: {owner: admin}}}}
recovery:
  git: [postgresql.cnpg.io/v1, Cluster, db, {spec: {imageName: '', bootstrap: {recovery: {source: old}}}}]
  live: {spec: {imageName: 'ghcr.io/cloudnative-pg/postgresql:17.5', bootstrap: {recovery: {database: app, owner: app}}}}
  real:
  - live: {spec: {imageName: 'registry.example/postgresql:17.5'}}
  - {git: {spec: {bootstrap: null}}, live: {spec: {bootstrap: {recovery: {source: null}}}}}
scheduled-backup:
  made: [postgresql.cnpg.io/v1, Backup, nightly-1, {metadata: {labels: {cnpg.io/scheduled-backup: nightly}}}]
  real:
  - live: {metadata: {labels: null}}
restarted:
  git: [postgresql.cnpg.io/v1, Cluster, db, {spec: {instances: 1}}]
  live: {metadata: {annotations: {kubectl.kubernetes.io/restartedAt: '2026-01-01T00:00:00Z', cnpg.io/reloadedAt: '2026-01-01T00:00:00Z'}}}
  by: kubectl-cnpg
  real:
  - git: {metadata: {annotations: {kubectl.kubernetes.io/restartedAt: '2026-02-02T00:00:00Z'}}}
  - {live: {metadata: {annotations: {cnpg.io/hibernation: 'on'}}}, by: kubectl-cnpg}
blank-extension-version:
  git: [postgresql.cnpg.io/v1, Database, a, {spec: {extensions: [{name: vector, version: ''}]}}]
  live: {spec: {extensions: {0: {version: null}}}}
  real:
  - git: {spec: {extensions: {0: {version: '0.8'}}}}
