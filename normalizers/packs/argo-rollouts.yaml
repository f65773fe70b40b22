# What Argo Rollouts writes to Rollouts, and to the Services and routes that they steer
# Read from argo-rollouts v1.9.0: rollout/service.go, rollout/trafficrouting, utils/annotations,
# utils/defaults and the API types. Also from its plugins for the Gateway API (v0.15.0) and OpenShift.
# Limits: a canary's weights are excused where git has none, or has 100 or 0 and the live one is in
# between. Header and mirror routes that a Rollout adds are drift. Its plugins must be installed
# under their usual names, `gatewayAPI` and `openshift`.
hashVersion: 2
rules:
# The controller writes a Rollout back from its Go struct, and gives it one replica if it names none.
- group: argoproj.io
  kind: Rollout
  added: ['.metadata.annotations["rollout.argoproj.io/{revision,workload-generation}"]']
  alsoBy: [rollouts-controller]
  defaults:
    .spec.replicas: 1
    .spec.minReadySeconds: 0
    .spec["{paused,progressDeadlineAbort}"]: false
    .spec.template: {}
    .spec.template["{metadata,spec}"]: {}
    .spec.template.metadata["{labels,annotations}"]: {}
- group: argoproj.io
  kind: Rollout
  addedLater: [.spec.restartAt]
  alsoBy: ['*'] # a request, which deploys nothing
- group: argoproj.io
  kind: Rollout
  authored: [.spec.strategy, .spec.template]
  omitted:
  - .spec.strategy.blueGreen["{autoPromotionSeconds,previewService}"]
  - .spec.strategy.canary["{dynamicStableScale,canaryService,stableService}"]
  - .spec.strategy.canary.steps[].setCanaryScale.matchTrafficWeight
  - .spec.strategy.canary.steps[].experiment.analysisRunMetadata
  - .spec.strategy.canary.steps[].experiment.analyses[].requiredForCompletion
  - .spec.strategy.canary.steps[].experiment.templates[].metadata
  - .spec.strategy..analysisRunMetadata
  - .spec.strategy..["{analysis,prePromotionAnalysis,postPromotionAnalysis}"].args[].value
  - .spec.strategy.canary.trafficRouting["{alb,nginx,smi}"]["{annotationPrefix,rootService}"]
  - .spec.rollbackWindow.revisions
  - .spec.workloadRef.scaleDown
# Their CRDs have no status subresource.
- group: argoproj.io
  kind: '{AnalysisRun,Experiment}'
  ignore: [.status]

- group: ''
  kind: Service
  when: &steered {'.metadata.annotations["argo-rollouts.argoproj.io/managed-by-rollouts"]': '?*'}
  added:
  - .metadata.annotations["argo-rollouts.argoproj.io/managed-by-rollouts"]
  - .spec.selector.rollouts-pod-template-hash
  unlessEdited: true
  alsoBy: [rollouts-controller]
- group: networking.istio.io
  kind: DestinationRule
  when: *steered
  added:
  - .metadata.annotations["argo-rollouts.argoproj.io/managed-by-rollouts"]
  - .spec.subsets[].labels.rollouts-pod-template-hash
  unlessEdited: true
  alsoBy: [rollouts-controller]

# Git has the weights of a route at rest, and the controller shifts them during a canary. It
# owns the routes that it does not steer too, so 100 against 0 may be a switch in git, and is drift.
- group: networking.istio.io
  kind: VirtualService
  overwritten:
    .spec["{http,tls,tcp}"][].route[].weight: &shifted
    - {git: 100, live: &share '{[1-9],[1-9][0-9]}'}
    - {git: 0, live: *share}
    - {git: null, live: '*'}
  writtenBy: [rollouts-controller]
- group: traefik.{io,containo.us}
  kind: TraefikService
  overwritten: {'.spec.weighted.services[].weight': *shifted}
  writtenBy: [rollouts-controller]
# A plugin writes under the name that it is installed as. These are the names in their manuals.
- group: gateway.networking.k8s.io
  kind: '{HTTP,GRPC,TCP,TLS}Route'
  filled: {'.metadata.labels["rollouts.argoproj.io/gatewayapi-canary"]': in-progress}
  overwritten: {'.spec.rules[].backendRefs[].weight': *shifted}
  writtenBy: [gatewayAPI]
- group: route.openshift.io
  kind: Route
  filled: [.spec.alternateBackends]
  overwritten: {.spec.to.weight: *shifted}
  writtenBy: [openshift]

- group: networking.k8s.io
  kind: Ingress
  when: {'.metadata.annotations["rollouts.argoproj.io/managed-alb-{actions,annotations}"]': '?*'}
  filled:
  - .metadata.annotations["rollouts.argoproj.io/managed-alb-{actions,annotations}"]
  - .metadata.annotations["alb.ingress.kubernetes.io/{actions,conditions}.*"]
