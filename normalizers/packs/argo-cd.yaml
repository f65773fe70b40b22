# Argo CD's tracking annotations and label, and what it writes to its own kinds
# Read from knowntypes_normalizer.go, common/common.go and AppProject.IsGroupKindPermitted.
# Limits: a token issued for an AppProject's role is excused where git lists none, since a sync
# cannot revoke it. A cluster Secret's `config` is drift if Argo CD respelled its JSON when it
# labelled the cluster.
hashVersion: 1
rules:
# Not the label app.kubernetes.io/instance, which authors set too.
- group: '*'
  kind: '*'
  added:
  - .metadata.annotations["argocd.argoproj.io/tracking-id"]
  - .metadata.annotations["argocd.argoproj.io/installation-id"]

# The CRD has no status subresource. A sync in progress is written to `operation`.
- group: argoproj.io
  kind: Application
  ignore: [.status]
  added: [.operation]
  alsoBy: ['*'] # a request to sync, which deploys only what git has

# An empty namespaceResourceWhitelist permits no kind, and none at all permits every kind.
- group: argoproj.io
  kind: AppProject
  when: {.spec.namespaceResourceWhitelist: []}
  keep: [.spec.namespaceResourceWhitelist]
- group: argoproj.io
  kind: AppProject
  when: {.spec.clusterResourceWhitelist: []}
  keep: [.spec.clusterResourceWhitelist]

# The one known type that Argo CD has without being told.
- group: argoproj.io
  kind: Rollout
  types: {.spec.template.spec: core/v1/PodSpec}
---
# Read from argo-cd v2.10.0 and v3.5.0: NormalizeApplicationSpec, the API types, the application
# controller and util/settings.
hashVersion: 2
rules:
# With tracking by label, Argo CD writes it as part of each apply. Where git has another value, that
# is drift: nothing in the object tells it from a commit that is not synced yet.
- group: '*'
  kind: '*'
  unless:
    .metadata.annotations["argocd.argoproj.io/tracking-id"]: '*'
    .metadata.labels["argocd.argoproj.io/instance"]: '*'
  filled: ['.metadata.labels["app.kubernetes.io/instance"]']
  writtenBy: &argocd [argocd-controller, argocd-application-controller]
# With annotation+label, the label repeats the name that the annotation starts with.
- group: '*'
  kind: '*'
  when:
    .metadata.annotations["argocd.argoproj.io/tracking-id"]: '${.metadata.labels["app.kubernetes.io/instance"]}:*'
  filled: ['.metadata.labels["app.kubernetes.io/instance"]']
  writtenBy: *argocd
# A longer name is clipped to 63 characters, less the few marks that it would then end in.
- group: '*'
  kind: '*'
  when:
    .metadata.labels["app.kubernetes.io/instance"]: '????????????????????????????????????????????????????????????*'
    .metadata.annotations["argocd.argoproj.io/tracking-id"]: '${.metadata.labels["app.kubernetes.io/instance"]}*:*'
  filled: ['.metadata.labels["app.kubernetes.io/instance"]']
  writtenBy: *argocd
# The key that Argo CD's Helm chart and manual configure.
- group: '*'
  kind: '*'
  filled: ['.metadata.labels["argocd.argoproj.io/instance"]']
  writtenBy: *argocd

# The controller writes an Application back from its Go struct. `automated: {}` and `plugin: {}`
# stay, and so does an empty `helm`, `kustomize` or `directory` in `sources`.
- group: argoproj.io
  kind: Application
  added:
    .metadata.annotations["notified.notifications.argoproj.io"]: '*'
    .metadata.finalizers[]: '{pre,post}-delete-finalizer.argocd.argoproj.io{,/cleanup}'
  alsoBy: [argocd-application-controller, argocd-notifications-controller]
  defaults:
    .spec.destination["{server,namespace,name}"]: ''
    .spec.ignoreDifferences[]["{group,name,namespace}"]: ''
    .spec.syncPolicy: {}
    .spec.syncPolicy.automated["{prune,selfHeal,allowEmpty}"]: false
    .spec.syncPolicy.retry.limit: 0
    .spec.syncPolicy.retry.refresh: false
    .spec.syncPolicy.retry.backoff["{duration,maxDuration}"]: ''
    .spec.syncPolicy.managedNamespaceMetadata["{labels,annotations}"]: {}

    .spec.source["{helm,kustomize,directory}"]: {}
    .spec.source["{path,targetRevision,chart,ref,name}"]: ''
    .spec.source.helm["{passCredentials,ignoreMissingValueFiles,skip{Crds,Tests,SchemaValidation}}"]: false
    .spec.source.helm["{releaseName,values,version,namespace,kubeVersion}"]: ''
    .spec.source.helm.parameters[].forceString: false
    .spec.source.helm.parameters[].value: ''
    .spec.source.kustomize["{name{Prefix,Suffix,space},version,kubeVersion}"]: ''
    .spec.source.kustomize["common{Labels,Annotations}"]: {}
    .spec.source.kustomize["{forceCommon*,commonAnnotationsEnvsubst,ignoreMissingComponents}"]: false
    .spec.source.kustomize["label{WithoutSelector,IncludeTemplates}"]: false
    .spec.source.kustomize.patches[]["{path,patch}"]: ''
    .spec.source.kustomize.patches[].target["{group,version,kind,name,namespace,*Selector}"]: ''
    .spec.source.directory.recurse: false
    .spec.source.directory["{include,exclude}"]: ''
    .spec.source.directory.jsonnet: {}
    .spec.source.directory.jsonnet["{extVars,tlas}"][].code: false
    .spec.source.plugin.name: ''

    .spec.sources[]["{path,targetRevision,chart,ref,name}"]: ''
    .spec.sources[].helm["{passCredentials,ignoreMissingValueFiles,skip{Crds,Tests,SchemaValidation}}"]: false
    .spec.sources[].helm["{releaseName,values,version,namespace,kubeVersion}"]: ''
    .spec.sources[].helm.parameters[].forceString: false
    .spec.sources[].helm.parameters[].value: ''
    .spec.sources[].kustomize["{name{Prefix,Suffix,space},version,kubeVersion}"]: ''
    .spec.sources[].kustomize["common{Labels,Annotations}"]: {}
    .spec.sources[].kustomize["{forceCommon*,commonAnnotationsEnvsubst,ignoreMissingComponents}"]: false
    .spec.sources[].kustomize["label{WithoutSelector,IncludeTemplates}"]: false
    .spec.sources[].kustomize.patches[]["{path,patch}"]: ''
    .spec.sources[].kustomize.patches[].target["{group,version,kind,name,namespace,*Selector}"]: ''
    .spec.sources[].directory.recurse: false
    .spec.sources[].directory["{include,exclude}"]: ''
    .spec.sources[].directory.jsonnet: {}
    .spec.sources[].directory.jsonnet["{extVars,tlas}"][].code: false
    .spec.sources[].plugin.name: ''
- group: argoproj.io
  kind: Application
  addedLater: ['.metadata.annotations["argocd.argoproj.io/{refresh,hydrate}"]']
  alsoBy: ['*'] # a request, which deploys nothing
- group: argoproj.io
  kind: Application
  when: {.spec.project: ''}
  write: {.spec.project: default}

- group: argoproj.io
  kind: AppProject
  ignore: [.status]
- group: argoproj.io
  kind: AppProject
  omitted:
  - .spec["{description,permitOnlyProjectScopedClusters}"]
  - .spec.destinations[]["{server,namespace,name}"]
  - .spec.orphanedResources.ignore[]["{group,kind,name}"]
  - .spec["clusterResource{Black,White}list"][].name
  - .spec.destinationServiceAccounts[].namespace
  - .spec.roles[].description
  - .spec.syncWindows[]["{manualSync,andOperator,syncOverrun,timeZone,description}"]
# The server keeps a role's tokens in the status, and copies them back to the spec after a sync.
- group: argoproj.io
  kind: AppProject
  filled: ['.spec.roles[].jwtTokens']
  writtenBy: [argocd-server]

# Go writes a generator's template out even if there is none.
- group: argoproj.io
  kind: ApplicationSet
  omitted:
  - .spec.generators..template.spec["{destination,project}"]
  - .spec.generators..template["{metadata,spec}"]
  - .spec.generators..template
  - .spec.generators..clusters.selector
  - .spec..generators[].clusters.flatList
  - .spec..generators[].git.pathParamPrefix
  - .spec..generators[].git["{directories,files}"][].exclude
  - .spec..generators[].plugin.input
  - .spec..generators[].pullRequest.continueOnRepoNotFoundError
  - .spec..generators[]["{pullRequest,scmProvider}"][]["{api,appSecretName,insecure,allBranches,includeSubgroups,topic}"]
  - .spec.template.metadata
  - .spec.template.metadata["{name,namespace}"]
  - .spec.template.spec.destination["{server,namespace,name}"]
  - .spec.template.spec.ignoreDifferences[]["{group,name,namespace}"]
  - .spec.template.spec.syncPolicy.automated["{prune,selfHeal,allowEmpty}"]
  - .spec.template.spec.syncPolicy.retry["{limit,refresh}"]
  - .spec.template.spec.source["{path,targetRevision,chart,ref,name}"]
  - .spec.template.spec.source.directory["{recurse,jsonnet,include,exclude}"]
  - .spec.template.spec.source.helm["{passCredentials,ignoreMissingValueFiles,skip*,releaseName,values,version}"]
  - .spec.template.spec.source.helm.parameters[]["{forceString,value}"]
  - .spec.template.spec.source.kustomize["{name{Prefix,Suffix,space},version,forceCommon*,commonAnnotationsEnvsubst}"]
  - .spec.template.spec.source.kustomize.patches[].target["{group,version,kind,name,namespace,*Selector}"]
  - .spec.template.spec.sources[]["{path,targetRevision,chart,ref,name}"]
  - .spec.template.spec.sources[].directory["{recurse,jsonnet,include,exclude}"]
  - .spec.template.spec.sources[].helm["{passCredentials,ignoreMissingValueFiles,skip*,releaseName,values,version}"]
  - .spec.template.spec.sources[].helm.parameters[]["{forceString,value}"]
  - .spec.template.spec.sources[].kustomize["{name{Prefix,Suffix,space},version,forceCommon*,commonAnnotationsEnvsubst}"]
  - .spec.template.spec.sources[].kustomize.patches[].target["{group,version,kind,name,namespace,*Selector}"]
  - .spec.syncPolicy.preserveResourcesOnDeletion
  - .spec["{goTemplate,applyNestedSelectors}"]
  addedLater: ['.metadata.annotations["argocd.argoproj.io/application-set-refresh"]']
  alsoBy: ['*'] # a request, which deploys nothing
# To delete Applications in reverse order it must outlive them.
- group: argoproj.io
  kind: ApplicationSet
  when: {.spec.strategy.deletionOrder: '[Rr]everse'}
  appended: {.metadata.finalizers: [resources-finalizer.argocd.argoproj.io]}
  writtenBy: [argocd-applicationset-controller]

- group: ''
  kind: Secret
  when: {'.metadata.labels["argocd.argoproj.io/auto-label-cluster-info"]': 'true'}
  filled:
    .metadata.labels["argocd.argoproj.io/kubernetes-version"]: '*'
    .metadata.annotations.managed-by: argocd.argoproj.io
  writtenBy: [argocd-application-controller]
- group: ''
  kind: ConfigMap
  name: argocd-app-controller-shard-cm
  when: {'.metadata.managedFields[].manager': argocd-application-controller}
  generated: true
  alsoBy: [argocd-application-controller]

# The server fills in the empty Secret that Argo CD's manifests hold.
- group: ''
  kind: Secret
  name: argocd-secret
  filled: ['.data["{admin.password,admin.passwordMtime,server.secretkey,tls.crt,tls.key}"]']
  writtenBy: [argocd-server]
- group: ''
  kind: Secret
  when:
    .metadata.name: argocd-{initial-admin-secret,redis}
    .metadata.managedFields[].manager: argocd{,-server}
  generated: true
  unlessDeployed: true
- group: argoproj.io
  kind: AppProject
  name: default
  when: {'.metadata.managedFields[].manager': argocd-server}
  generated: true
  unlessDeployed: true
