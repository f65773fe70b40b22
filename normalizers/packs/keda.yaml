# KEDA's defaults, label and certificates, and the replicas that it sets
# Read from kedacore/keda 2.13 to 2.20.
# Limits: `replicas` that git sets is compared, whatever KEDA makes of it.
hashVersion: 2
rules:
- group: keda.sh
  kind: ScaledObject
  derivedDefaults:
    .metadata.labels["scaledobject.keda.sh/name"]: ${.metadata.name}

# To add its finalizer it writes the object back from a Go struct.
- group: '{,eventing.}keda.sh'
  kind: '*'
  appended: {.metadata.finalizers: [finalizer.keda.sh]}
  alsoBy: [keda]
- group: keda.sh
  kind: 'Scaled{Object,Job}'
  omitted:
  - .spec.triggers[]["{name,metricType,useCachedMetrics}"]
  - .spec.triggers[].authenticationRef.kind
- group: keda.sh
  kind: ScaledObject
  omitted:
  - .spec.scaleTargetRef["{apiVersion,kind,envSourceContainerName}"]
  - .spec.advanced["{restoreToOriginalReplicaCount,scalingModifiers}"]
  - .spec.advanced.scalingModifiers["{formula,target,activationTarget}"]
  - .spec.advanced.horizontalPodAutoscalerConfig.name
- group: keda.sh
  kind: ScaledJob
  omitted:
  - .spec["{rollout,rolloutStrategy,scalingStrategy,envSourceContainerName}"]
  - .spec.rollout["{strategy,propagationPolicy}"]
  - .spec.scalingStrategy["{strategy,customScalingRunningJobPercentage,multipleScalersCalculation}"]
  - .spec.jobTargetRef.template.metadata
  - .spec.jobTargetRef.template.spec["{containers,initContainers}"][].resources
- group: keda.sh
  kind: '{,Cluster}TriggerAuthentication'
  omitted:
  - .spec.env[].containerName
  - .spec.hashiCorpVault["{namespace,role,mount}"]
  - .spec["{hashiCorpVault,azureKeyVault,*SecretManager}"].secrets[]["{pkiData,type,version,versionId,versionStage}"]
  - .spec.oauth2.clientSecret

# It scales a workload to and from zero itself.
- group: '{apps,argoproj.io}'
  kind: '{Deployment,StatefulSet,Rollout}'
  controllers: &keda [keda]

- group: admissionregistration.k8s.io
  kind: ValidatingWebhookConfiguration
  name: keda-admission
  controllers: *keda
  filled: ['.webhooks[].clientConfig.caBundle']
- group: apiregistration.k8s.io
  kind: APIService
  name: v1beta1.external.metrics.k8s.io
  when: {.spec.service.name: '*keda*'}
  controllers: *keda
  filled: [.spec.caBundle]
- group: ''
  kind: Secret
  name: kedaorg-certs
  controllers: *keda
  generated: true
  unlessDeployed: true
