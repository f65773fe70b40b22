# What CloudNativePG's webhooks fill in, and the backups that schedules create
# Read from cloudnative-pg/cloudnative-pg 1.22 to 1.30 and plugin-barman-cloud 0.4 to 0.14.
# Limits: most of what the webhook writes depends on the release, so `diff` excuses it and the hash
# keeps it.
hashVersion: 2
rules:

# What the webhook gives a Cluster depends on the release and on the operator's settings, so no
# Cluster can hash like its manifest, and these rules leave the hash alone.

# Each owner goes before the field that it is copied from.
- group: postgresql.cnpg.io
  kind: Cluster
  filled:
    .spec.tablespaces[].owner.name: ${.spec.bootstrap.initdb.owner}
- group: postgresql.cnpg.io
  kind: Cluster
  filled:
    .spec.bootstrap.initdb.owner: ${database}
- group: postgresql.cnpg.io
  kind: Cluster
  when: &restores {'.spec.bootstrap[]["{source,backup,volumeSnapshots}"]': '*'}
  filled:
    .spec.bootstrap["{recovery,pg_basebackup}"].owner: ${database}
- group: postgresql.cnpg.io
  kind: Cluster
  when: *restores
  filled:
    .spec.bootstrap["{recovery,pg_basebackup}"].database: app
- group: postgresql.cnpg.io
  kind: Cluster
  filled:
    .spec.imageName: ghcr.io/cloudnative-pg/postgresql:*
    .spec.affinity.podAntiAffinityType: preferred
    .spec.bootstrap.initdb.database: app
    .spec.bootstrap.initdb.encoding: UTF8
    .spec.bootstrap.initdb["{localeCollate,localeCType}"]: C
    .spec.postgresql.synchronous.dataDurability: required
    .spec.probes.liveness.isolationCheck: {enabled: true, connectionTimeout: 1000, requestTimeout: 1000}
    .spec.replicationSlots.synchronizeReplicas.enabled: true
    .spec.postgresql.parameters.archive_timeout: 5min
    .spec.postgresql.parameters.dynamic_shared_memory_type: posix
    .spec.postgresql.parameters["{full_page_writes,logging_collector,wal_log_hints}"]: 'on'
    .spec.postgresql.parameters.log_destination: csvlog
    .spec.postgresql.parameters.log_directory: /controller/log
    .spec.postgresql.parameters.log_filename: postgres
    .spec.postgresql.parameters["log_rotation_{age,size}"]: '0'
    .spec.postgresql.parameters.log_truncate_on_rotation: 'false'
    .spec.postgresql.parameters["max_{parallel_workers,replication_slots,worker_processes}"]: '32'
    .spec.postgresql.parameters.shared_memory_type: mmap
    .spec.postgresql.parameters.shared_preload_libraries: ''
    .spec.postgresql.parameters["ssl_{max,min}_protocol_version"]: TLSv1.3
    .spec.postgresql.parameters.wal_keep_segments: '32'
    .spec.postgresql.parameters.wal_keep_size: 512MB
    .spec.postgresql.parameters.wal_level: logical
    .spec.postgresql.parameters["wal_{receiver,sender}_timeout"]: 5s
    # The operator derives it from other fields, and lets no one set it.
    .spec.postgresql.parameters.archive_mode: '{on,off,always}'
  overwritten:
    .spec.imageName: {git: '', live: 'ghcr.io/cloudnative-pg/postgresql:*'}
    .spec.bootstrap[]["{database,owner}"]: {git: '', live: app}
    .spec.bootstrap.initdb["{localeCollate,localeCType}"]: {git: '', live: C}
  appended:
    .spec.monitoring["customQueries{ConfigMap,Secret}"]:
    - {name: cnpg-default-monitoring, key: queries}

# The timestamps of `kubectl cnpg restart` and `reload`.
- group: postgresql.cnpg.io
  kind: Cluster
  filled: ['.metadata.annotations["{kubectl.kubernetes.io/restartedAt,cnpg.io/reloadedAt}"]']
  writtenBy: [kubectl-cnpg]

# It writes the object back from a Go struct.
- group: postgresql.cnpg.io
  kind: Cluster
  types:
    .spec.monitoring.metricsQueriesTTL: duration
    .spec.replica.minApplyDelay: duration
- group: postgresql.cnpg.io
  kind: Cluster
  authored: ['.spec["{managed,externalClusters,resources,env,envFrom}"]']
  omitted:
  - .spec["{affinity,bootstrap,description,imageName,monitoring,postgresql,priorityClassName}"]
  - .spec["{imagePullPolicy,probes,resources,schedulerName,serviceAccountName}"]
  - .spec.affinity["{nodeSelector,podAntiAffinityType,topologyKey}"]
  - .spec.backup.retentionPolicy
  - .spec.backup.volumeSnapshot["{annotations,className,labels,walClassName}"]
  - .spec..barmanObjectStore["{endpointURL,historyTags,serverName,tags}"]
  - .spec..barmanObjectStore["{data,wal}"]["{compression,encryption,immediateCheckpoint,maxParallel}"]
  - .spec..barmanObjectStore["*Credentials"]["{gkeEnvironment,inheritFromAzureAD,inheritFromIAMRole}"]
  - .spec.bootstrap.initdb
  - .spec.bootstrap.initdb["{database,encoding,locale,localeCType,localeCollate,owner,walSegmentSize}"]
  - .spec.bootstrap.initdb.import.schemaOnly
  - .spec.bootstrap.recovery.recoveryTarget["{backupID,targetLSN,targetName,targetTLI,targetTime,targetXID}"]
  - .spec.certificates["{clientCA,replicationTLS,serverCA,serverTLS}Secret"]
  - .spec.inheritedMetadata["{annotations,labels}"]
  - .spec.managed.roles[]["{bypassrls,comment,createdb,createrole,disablePassword,login,replication,superuser}"]
  - .spec.managed.services.additional[].serviceTemplate.metadata
  - .spec.plugins[].parameters
  - .spec.postgresql.ldap["{port,tls}"]
  - .spec.probes[]["{initialDelaySeconds,timeoutSeconds,periodSeconds,*Threshold}"]
  - .spec.postgresql["{enableAlterSystem,parameters,promotionTimeout,syncReplicaElectionConstraint}"]
  - .spec.postgresql.syncReplicaElectionConstraint.enabled
  - .spec.postgresql.synchronous.failoverQuorum
  - .spec.replicationSlots.highAvailability.synchronizeLogicalDecoding
  - .spec.resources["{limits,requests}"]
  - .spec.serviceAccountTemplate.metadata["{annotations,labels}"]
  - .spec.tablespaces[].owner

- group: postgresql.cnpg.io
  kind: '{Database,DatabaseRole,Publication,Subscription}'
  appended: {.metadata.finalizers: ['cnpg.io/delete{Database,Role,Publication,Subscription}']}
- group: postgresql.cnpg.io
  kind: Database
  omitted:
  - .spec["{template,encoding,tablespace,locale*,icu*,builtinLocale,collationVersion}"]
  - .spec["{schemas,extensions}"][]["{owner,version,schema}"]

# By default a schedule's backups have no owner.
- group: postgresql.cnpg.io
  kind: Backup
  when: {'.metadata.labels["cnpg.io/scheduled-backup"]': '?*'}
  generated: true
  unlessDeployed: true

- group: admissionregistration.k8s.io
  kind: '{Mutating,Validating}WebhookConfiguration'
  when: {'.webhooks[].name': '*.cnpg.io'}
  filled: ['.webhooks[].clientConfig.caBundle']
- group: ''
  kind: Secret
  when: {.metadata.name: 'cnpg-{ca-secret,webhook-cert}'}
  generated: true
  unlessDeployed: true
