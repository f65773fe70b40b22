# What OpenShift's API server, controllers and operator lifecycle manager fill in and create
# Read from OpenShift 4.20 (CRDs from 4.16 to 4.22, pull secrets also from 4.14) and from
# operator-framework/operator-lifecycle-manager 0.28 to 0.46.
# Limits: an image trigger is excused only where git leaves the image out or blank, or names it
# after its container with no tag but `latest`. A MachineSet's updated boot image is drift, since a
# new image in git looks just the same.
hashVersion: 2
rules:

# Routes

- group: route.openshift.io
  kind: Route
  unless: {.spec.tls.destinationCACertificate: '?*'}
  defaults: {.spec.tls.termination: edge}
- group: route.openshift.io
  kind: Route
  when: {'.metadata.annotations["openshift.io/host.generated"]': 'true'}
  filled:
    .metadata.annotations["openshift.io/host.generated"]: 'true'
    .spec.host: &generated '*-${.metadata.namespace}.*'
  overwritten: {.spec.host: {git: '', live: *generated}}
- group: route.openshift.io
  kind: Route
  omitted: ['.spec["{path,subdomain}"]', .spec.tls.insecureEdgeTerminationPolicy]
  overwritten:
    .spec.tls.termination:
    - {git: Edge, live: edge}
    - {git: Passthrough, live: passthrough}
    - {git: Reencrypt, live: reencrypt}

# DeploymentConfigs

- group: apps.openshift.io
  kind: DeploymentConfig
  types: {.spec.template: core/v1/PodTemplateSpec}
  defaults:
    .spec["{minReadySeconds,replicas}"]: 0
    .spec["{paused,test}"]: false
    .spec.revisionHistoryLimit: 10
    .spec.strategy: {}
    .spec.strategy.type: Rolling
    .spec.strategy.activeDeadlineSeconds: 21600
    .spec.strategy["{recreateParams,resources,rollingParams}"]: {}
    .spec.strategy["{recreate,rolling}Params"].timeoutSeconds: 600
    .spec.strategy.rollingParams["{interval,updatePeriod}Seconds"]: 1
    .spec.triggers: [{type: ConfigChange}]
    .spec.triggers[].imageChangeParams.automatic: false
    .spec.triggers[].imageChangeParams.from.kind: ImageStreamTag
  derivedDefaults:
    .spec.triggers[].imageChangeParams.from.namespace: ${.metadata.namespace}
  addedLater: ['.spec.triggers[].imageChangeParams.lastTriggeredImage']
# With only one of the two, the other is 0.
- group: apps.openshift.io
  kind: DeploymentConfig
  when:
    .spec.strategy.rollingParams.maxSurge: 25%
    .spec.strategy.rollingParams.maxUnavailable: 25%
  defaults:
    .spec.strategy.rollingParams["max{Surge,Unavailable}"]: 25%
# An empty list asks for no trigger.
- group: apps.openshift.io
  kind: DeploymentConfig
  when: {.spec.triggers: []}
  keep: [.spec.triggers]

# An image trigger fills in the image that a manifest leaves blank.
- group: apps.openshift.io
  kind: DeploymentConfig
  when: {'.spec.triggers[].type': ImageChange}
  filled: &pinned
    .spec.template.spec["{containers,initContainers}"][].image: '*@sha256:*'
  overwritten: &blank
    .spec.template.spec["{containers,initContainers}"][].image: {git: '{, }', live: '*@sha256:*'}
- group: apps
  kind: '{Deployment,StatefulSet,DaemonSet}'
  when: {'.metadata.annotations["image.openshift.io/triggers"]': '?*'}
  filled: *pinned
  overwritten: *blank
# It replaces any other image too, but only one that is named after its container, with no version,
# is surely a placeholder.
- group: apps.openshift.io
  kind: DeploymentConfig
  when: {'.spec.triggers[].imageChangeParams.automatic': true}
  overwritten: &placeholder
    .spec.template.spec["{containers,initContainers}"][].image:
      git: '{,*/}${name}{,:latest}'
      live: '*@sha256:*'
  writtenBy: [openshift-controller-manager]
- group: apps
  kind: '{Deployment,StatefulSet,DaemonSet}'
  when: {'.metadata.annotations["image.openshift.io/triggers"]': '?*'}
  overwritten: *placeholder
  writtenBy: [openshift-controller-manager]
- group: batch
  kind: CronJob
  when: {'.metadata.annotations["image.openshift.io/triggers"]': '?*'}
  overwritten:
    .spec.jobTemplate.spec.template.spec["{containers,initContainers}"][].image:
      git: '{, ,{,*/}${name}{,:latest}}'
      live: '*@sha256:*'
  writtenBy: [openshift-controller-manager]

# Builds and images

- group: build.openshift.io
  kind: BuildConfig
  defaults:
    .spec.runPolicy: Serial
    .spec["{failed,successful}BuildsHistoryLimit"]: 5
    .spec["{output,postCommit,resources}"]: {}
    .spec.strategy["{custom,docker,source}Strategy"].from.kind: ImageStreamTag
    .spec.triggers[type=ImageChange].imageChange: {}
  addedLater: ['.spec.triggers[].imageChange.lastTriggeredImageID']
# The server derives each type from the field that is set.
- group: build.openshift.io
  kind: BuildConfig
  when: {.spec.source.git: '*'}
  defaults: {.spec.source.type: Git}
- group: build.openshift.io
  kind: BuildConfig
  when: {.spec.strategy.sourceStrategy: '*'}
  defaults: {.spec.strategy.type: Source}
- group: build.openshift.io
  kind: BuildConfig
  when: {.spec.strategy.type: Docker}
  defaults: {.spec.strategy.dockerStrategy: {}}
- group: build.openshift.io
  kind: BuildConfig
  when: {.spec.source.type: Binary}
  defaults: {.spec.source.binary: {}}

- group: image.openshift.io
  kind: ImageStream
  addedLater: ['.spec.tags[].generation', '.metadata.annotations["openshift.io/image.dockerRepositoryCheck"]']
  defaults:
    .spec: {}
    .spec.lookupPolicy: {}
    .spec.lookupPolicy.local: false
    .spec.tags[].reference: false
    .spec.tags[]["{annotations,importPolicy,referencePolicy}"]: {}
    .spec.tags[].importPolicy["{insecure,scheduled}"]: false
    .spec.tags[].referencePolicy.type: Source
# The default is a setting of the cluster.
- group: image.openshift.io
  kind: ImageStream
  filled:
    .spec.tags[].importPolicy.importMode: '{Legacy,PreserveOriginal}'

- group: security.openshift.io
  kind: SecurityContextConstraints
  types: {.volumes: set}
  defaults:
    .allowPrivilegeEscalation: true
    .["{fsGroup,supplementalGroups}"]: {type: RunAsAny}

# Namespaces and service accounts

- group: '{,project.openshift.io}'
  kind: '{Namespace,Project}'
  addedLater:
  - .metadata.annotations["openshift.io/sa.scc.{mcs,supplemental-groups,uid-range}"]
  - .metadata.annotations["security.openshift.io/MinimallySufficientPodSecurityStandard"]
  - .metadata.labels["olm.operatorgroup.uid/*"]
  unlessEdited: true
  controllers: [olm]
- group: ''
  kind: ServiceAccount
  added: ['.metadata.annotations["openshift.io/internal-registry-pull-secret-ref"]']
  alsoBy: [openshift.io/image-registry-pull-secrets_*]
- group: ''
  kind: ServiceAccount
  controllers: [openshift.io/image-registry-pull-secrets_*]
  appended:
    .imagePullSecrets: &pull-secret [{name: '${.metadata.name}-dockercfg-?????'}]
    .secrets: *pull-secret
  alsoBy: [openshift.io/image-registry-pull-secrets_*]
# Beside the pull secret, older releases list a token.
- group: ''
  kind: ServiceAccount
  when: {'.secrets[].name': '*-dockercfg-?????'}
  appended:
    .secrets: [{name: '${.metadata.name}-token-?????'}]
  alsoBy: [openshift.io/image-registry-pull-secrets_*]

- group: ''
  kind: Secret
  when:
    .metadata.annotations["openshift.io/{internal-registry-auth-token.service-account,token-secret.name}"]: '*'
  generated: true
  unlessDeployed: true
- group: ''
  kind: Secret
  when: {'.metadata.annotations["kubernetes.io/created-by"]': openshift.io/create-dockercfg-secrets}
  generated: true
  unlessDeployed: true
# Once someone gives one a pull secret or a label of their own, it is theirs.
- group: ''
  kind: ServiceAccount
  when:
    .metadata.name: '{builder,default,deployer}'
    .imagePullSecrets[0].name: '*-dockercfg-?????'
  unless:
    .imagePullSecrets[1]: '*'
    .metadata.labels[]: '*'
    .metadata.managedFields[].manager: '{kubectl,argocd,helm,kustomize,oc,Mozilla}*'
  generated: true
  unlessDeployed: true
- group: rbac.authorization.k8s.io
  kind: RoleBinding
  when: {.metadata.name: 'system:{deployers,image-builders,image-pullers}'}
  unless: {'.subjects[1]': '*'}
  generated: true
  unlessDeployed: true

# The service CA and the cluster's trusted CAs

- group: '{admissionregistration,apiextensions,apiregistration}.k8s.io'
  kind: '{*WebhookConfiguration,CustomResourceDefinition,APIService}'
  when: &inject {'.metadata.annotations["service.{alpha,beta}.openshift.io/inject-cabundle"]': 'true'}
  filled:
  - .webhooks[].clientConfig.caBundle
  - .spec.conversion.webhook.clientConfig.caBundle
  - .spec.caBundle
  overwritten:
    .webhooks[].clientConfig.caBundle: &newline {git: Cg==, live: '?*'}
    .spec.conversion.webhook.clientConfig.caBundle: *newline
    .spec.caBundle: *newline
- group: ''
  kind: ConfigMap
  when: *inject
  filled: ['.data["service-ca.crt"]']
  overwritten: {'.data["service-ca.crt"]': {git: '', live: '?*'}}
- group: ''
  kind: ConfigMap
  when: {'.metadata.labels["config.openshift.io/inject-trusted-cabundle"]': 'true'}
  filled: ['.data["ca-bundle.crt"]']
  overwritten: {'.data["ca-bundle.crt"]': {git: '', live: '?*'}}
  alsoBy: [cluster-network-operator/configmap_ca]
- group: ''
  kind: ConfigMap
  name: openshift-service-ca.crt
  when: *inject
  generated: true
  unlessDeployed: true
- group: ''
  kind: Service
  added: ['.metadata.annotations["service.{alpha,beta}.openshift.io/serving-cert-signed-by"]']
  alsoBy: [service-ca-operator]
- group: ''
  kind: Secret
  when: {'.metadata.annotations["service.{alpha,beta}.openshift.io/originating-service-name"]': '*'}
  generated: true
  alsoBy: [service-ca-operator]

# The cluster's operators

# It writes the registry's configuration back from a Go struct.
- group: imageregistry.operator.openshift.io
  kind: Config
  omitted:
  - .spec["{defaultRoute,disableRedirect,readOnly,httpSecret,logging,proxy,requests,rolloutStrategy,storage}"]
  - .spec.proxy["{http,https,noProxy}"]
  - .spec.requests["{read,write}"]
  - .spec.requests[]["{maxRunning,maxInQueue}"]
  - .spec.storage.s3["{encrypt,keyID,regionEndpoint}"]
- group: machine.openshift.io
  kind: MachineSet
  controllers: [cluster-autoscaler]

# The operator lifecycle manager

- group: operators.coreos.com
  kind: Subscription
  added: ['.metadata.labels["operators.coreos.com/*"]']
  alsoBy: [olm]
- group: operators.coreos.com
  kind: OperatorGroup
  added: ['.metadata.annotations["olm.providedAPIs"]']
  alsoBy: [olm]
- group: operators.coreos.com
  kind: '{CatalogSource,OperatorGroup,Subscription}'
  controllers: [olm, catalog]
- group: operators.coreos.com
  kind: CatalogSource
  types: {.spec.updateStrategy.registryPoll.interval: duration}
- group: operators.coreos.com
  kind: CatalogSource
  filled: {.spec.grpcPodConfig.securityContextConfig: legacy}
- group: operators.coreos.com
  kind: '{ClusterServiceVersion,InstallPlan,OperatorCondition}'
  when: {'.metadata.managedFields[].manager': '{olm,catalog}'}
  generated: true
  unlessDeployed: true
