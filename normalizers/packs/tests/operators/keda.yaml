label:
  git: [keda.sh/v1alpha1, ScaledObject, web, {spec: {scaleTargetRef: {name: web}}}]
  live: {metadata: {labels: {scaledobject.keda.sh/name: web}}}
  hashes: true
  real:
  - live: {metadata: {labels: {scaledobject.keda.sh/name: shop}}}
written-back:
  git: [keda.sh/v1alpha1, ScaledObject, web, {spec: {minReplicaCount: 0, advanced: {restoreToOriginalReplicaCount: false},
    triggers: [{type: cron, useCachedMetrics: false}]}}]
  live:
    metadata: {finalizers: [finalizer.keda.sh]}
    spec: {advanced: {restoreToOriginalReplicaCount: null, scalingModifiers: {}}, triggers: {0: {useCachedMetrics: null}}}
  real:
  - git: {spec: {advanced: {restoreToOriginalReplicaCount: true}}}
  - git: {spec: {idleReplicaCount: 0}}
replicas:
  git: [apps/v1, Deployment, web, {spec: {minReadySeconds: 5}}]
  live: {spec: {replicas: 2}}
  by: keda
  real:
  - git: {spec: {replicas: 3}}
metrics-bundle:
  git: [apiregistration.k8s.io/v1, APIService, v1beta1.external.metrics.k8s.io, {spec: {service: {name: keda-operator-metrics-apiserver}}}]
  live: {spec: {caBundle: Y2E=}}
  admitted: true
  real:
  - {git: {spec: {service: {name: adapter}}}, live: {spec: {service: {name: adapter}}}}
blank-container:
  git: [keda.sh/v1alpha1, TriggerAuthentication, a, {spec: {env: [{name: A, parameter: a, containerName: ''}]}}]
  live: {spec: {env: {0: {containerName: null}}}}
  real:
  - git: {spec: {env: {0: {containerName: web}}}}
