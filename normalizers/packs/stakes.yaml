# What a change puts at stake: what a deletion loses, what gives access, and what a bump moves
hashVersion: 1
rules:
- {group: '', kind: Namespace, loss: deletes all that is in it}
- {group: apiextensions.k8s.io, kind: CustomResourceDefinition, loss: deletes every object of its kind}
- {group: '', kind: '{PersistentVolume,PersistentVolumeClaim}', loss: may delete the data on the volume}
- group: apps
  kind: StatefulSet
  when: {.spec.persistentVolumeClaimRetentionPolicy.whenDeleted: Delete}
  loss: stops its pods and deletes their claims
- {group: apps, kind: StatefulSet, loss: stops its pods}
- {group: postgresql.cnpg.io, kind: Cluster, loss: deletes the database's claims}
- {group: postgres-operator.crunchydata.com, kind: PostgresCluster, loss: deletes the database's claims}
- {group: acid.zalan.do, kind: postgresql, loss: may delete the database's claims}
- {group: elasticsearch.k8s.elastic.co, kind: Elasticsearch, loss: may delete its nodes' claims}

- group: rbac.authorization.k8s.io
  kind: '{Role,ClusterRole}'
  permissions: ['.rules[]']
  grants: ['.aggregationRule.clusterRoleSelectors[]', '.metadata.labels["*aggregate-to-*"]']
- group: rbac.authorization.k8s.io
  kind: '{RoleBinding,ClusterRoleBinding}'
  subjects: ['.subjects[]']
- group: ''
  kind: ServiceAccount
  grants:
  - .metadata.annotations["{eks.amazonaws.com/role-arn,iam.gke.io/gcp-service-account,azure.workload.identity/client-id}"]
- group: ''
  kind: Namespace
  grantsLater: {'.metadata.labels["pod-security.kubernetes.io/enforce"]': privileged}
  restricts: {'.metadata.labels["pod-security.kubernetes.io/enforce"]': restricted}
- group: networking.k8s.io
  kind: NetworkPolicy
  guard: true
  grantsLater: {'.spec["{ingress,egress}"][]': {}}
- {group: '{cilium.io,*projectcalico.org,policy.networking.k8s.io}', kind: '*NetworkPolicy', guard: true}

# Custom resources and Helm values embed pod specs, so these go by their names alone.
- group: '*'
  kind: '*'
  unless: {.kind: '{CustomResourceDefinition,ConfigMap,Secret,*Policy}'}
  grants:
    .spec..["{hostNetwork,hostPID,hostIPC,shareProcessNamespace}"]: true
    .spec..securityContext["{privileged,allowPrivilegeEscalation}"]: true
    .spec..securityContext.runAsUser: 0
    .spec..securityContext.procMount: Unmasked
    .spec..securityContext["{seccompProfile,appArmorProfile}"].type: Unconfined
    .spec..securityContext.windowsOptions.hostProcess: true
    .spec..securityContext.capabilities.add[]: '*'
    .spec..volumes[].hostPath.path: '*'
    .spec..ports[].hostPort: '*'
  grantsLater: [.spec..serviceAccountName]
  restricts:
    .spec..securityContext["{runAsNonRoot,readOnlyRootFilesystem}"]: true
    .spec..securityContext.allowPrivilegeEscalation: false
    .spec..securityContext.capabilities.drop[]: '{ALL,all}'
    .spec..securityContext.seccompProfile.type: RuntimeDefault
    .spec..["{automountServiceAccountToken,hostUsers}"]: false
  images:
  - .spec..["{containers,initContainers,ephemeralContainers}"][].image
  - .spec..volumes[].image.reference
  - .spec["{image,imageName}"]

- group: '*'
  kind: '*'
  versionLabels:
  - ..metadata["{labels,annotations}"]["{helm.sh/chart,chart,version,*/version}"]
  - ..podMetadata.labels["{helm.sh/chart,chart,version,*/version}"]
  checksums:
  - .spec..metadata.annotations["{checksum*,*/checksum*,*-checksum,*-hash}"]

- group: monitoring.coreos.com
  kind: '{Prometheus,PrometheusAgent,Alertmanager,ThanosRuler}'
  images: [.spec.thanos.image]
  tags: [.spec.version, .spec.thanos.version]
- group: helm.toolkit.fluxcd.io
  kind: HelmRelease
  chartVersions: [.spec.chart.spec.version]
  images: [.spec.values..image]
  tags: ['.spec.values..image["{tag,digest}"]']
- group: kustomize.toolkit.fluxcd.io
  kind: Kustomization
  tags: ['.spec.images[]["{newTag,digest}"]']
- {group: source.toolkit.fluxcd.io, kind: HelmChart, chartVersions: [.spec.version]}
- group: source.toolkit.fluxcd.io
  kind: '{GitRepository,OCIRepository}'
  sourceVersions: ['.spec.ref["{tag,semver,digest}"]']
- group: argoproj.io
  kind: '{Application,ApplicationSet}'
  when: {.spec..chart: '*'}
  chartVersions: [.spec..targetRevision]
- group: argoproj.io
  kind: '{Application,ApplicationSet}'
  sourceVersions: [.spec..targetRevision]
  images: ['.spec..kustomize.images[]', .spec..helm.valuesObject..image]
  tags:
  - .spec..helm.valuesObject..image["{tag,digest}"]
  - .spec..helm.parameters[name=image.tag].value
