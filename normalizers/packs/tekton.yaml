# What Tekton's webhooks fill in and respell in tasks, pipelines and triggers
# Read from tektoncd/pipeline v1.15.0 and tektoncd/triggers v0.37.0: the *_defaults.go files and the
# API types. Its webhook configurations are Knative's kind, so they are in that pack.
# Limits: an old interceptor, such as `gitlab:` in a v1alpha1 listener, is drift once the webhook
# has rewritten it. Write it with `ref` and `params`.
hashVersion: 2
rules:
# The webhook writes an object back from its Go struct. A spec may be embedded in another, so most
# paths hold at any depth.
- group: tekton.dev
  kind: '{Task,ClusterTask,Pipeline,StepAction,TaskRun,PipelineRun}'
  types:
    .spec..params[]["{value,default}"]: string
    .spec..["{steps,tasks,finally}"][].timeout: duration
    .spec..["{steps,sidecars}"][]["{computeResources,resources}"]: core/v1/ResourceRequirements
    .spec..stepTemplate["{computeResources,resources}"]: core/v1/ResourceRequirements
  defaults:
    .spec..["{params,results}"][].type: string
    .spec..["{params,results}"][].properties[].type: string
    .spec..["{params,results,workspaces}"][].description: ''
    .spec..workspaces[]["{optional,readOnly}"]: false
    .spec["{description,displayName}"]: ''
    .spec..["{tasks,finally}"][]["{description,displayName,onError}"]: ''
    .spec..workspaces[]["{mountPath,subPath}"]: ''
    .spec..["{steps,sidecars}"][]["{name,image,script,workingDir,onError}"]: ''
    .spec..sidecars[]["{stdin,stdinOnce,tty}"]: false
    .spec..["{steps,sidecars}"][]["{computeResources,resources}"]: {}
    .spec..stepTemplate["{computeResources,resources}"]: {}
    .spec..stepTemplate["{name,image,workingDir}"]: ''
    .spec..["{tasks,finally}"][].retries: 0
    .spec..taskRef.kind: Task
    .spec..["{tasks,finally}"][].taskSpec.metadata: {}
    .spec..["{tasks,finally}"][].taskSpec.spec: null
# The CRD stores an embedded spec as it is given, but Go leaves out its empty lists.
- group: tekton.dev
  kind: Pipeline
  omitted:
  - .spec["{tasks,finally}"][].taskSpec["{params,results,workspaces,sidecars,volumes}"]
  - .spec["{tasks,finally}"][].taskSpec.steps[]["{args,command,env,envFrom,volumeMounts}"]
# A parameter with no type gets that of its default.
- group: tekton.dev
  kind: &specs '{Task,ClusterTask,Pipeline,StepAction,TaskRun,PipelineRun}'
  when: {'.spec..params[].default[]': '*'}
  filled: {'.spec..params[].type': [array, object]}
- group: tekton.dev
  kind: *specs
  when: {'.spec..params[].default': []}
  filled: {'.spec..params[].type': array}
- group: tekton.dev
  kind: *specs
  when: {'.spec..["{params,results}"][].properties': '*'}
  filled: {'.spec..["{params,results}"][].type': object}
# A run's timeout, account and label are those of an unchanged config-defaults.
- group: tekton.dev
  kind: '{Task,Pipeline}Run'
  types: {.spec.timeout: duration, '.spec.timeouts[]': duration}
  defaults:
    .spec["{timeouts,taskRunTemplate}"]: {}
    .spec.timeout: 1h
    .spec.timeouts.pipeline: 1h
    .spec.serviceAccountName: default
    .spec.taskRunTemplate.serviceAccountName: default
- group: tekton.dev
  kind: TaskRun
  addedLater: {'.metadata.labels["app.kubernetes.io/managed-by"]': tekton-pipelines}
# The controller labels a run with what it runs.
- group: tekton.dev
  kind: '{Task,Pipeline}Run'
  filled: ['.metadata.labels["tekton.dev/{task,pipeline}"]']
  writtenBy: [controller]
# A reconciler's finalizer is named after its resource.
- group: '{,triggers.}tekton.dev'
  kind: '*'
  appended: {.metadata.finalizers: ['*.tekton.dev']}

- group: triggers.tekton.dev
  kind: TriggerTemplate
  defaults: {'.spec.params[].description': ''}
- group: triggers.tekton.dev
  kind: '{EventListener,Trigger}'
  defaults:
    .spec..bindings[].kind: TriggerBinding
    .spec..interceptors[].ref.kind: ClusterInterceptor
- group: triggers.tekton.dev
  kind: EventListener
  defaults:
    .spec.serviceAccountName: default
    .spec["{namespaceSelector,resources}"]: {}
    .spec.triggerGroups[].triggerSelector.namespaceSelector: {}
    .spec.resources.kubernetesResource.spec: {}
    .spec.resources.kubernetesResource.spec.template: {}
    .spec.resources.kubernetesResource.spec.template["{metadata,spec}"]: {}
    .spec.resources.kubernetesResource.spec.template.spec.containers[].name: ''
    .spec.resources.kubernetesResource.spec.template.spec.containers[].resources: {}
  types:
    .spec.resources.kubernetesResource.spec.template.spec.containers[].resources: core/v1/ResourceRequirements

# The interceptors' server puts its own certificate here.
- group: triggers.tekton.dev
  kind: ClusterInterceptor
  when: {'.metadata.labels["server/type"]': https}
  controllers: [interceptors]
  filled: [.spec.clientConfig.caBundle]
- group: triggers.tekton.dev
  kind: ClusterInterceptor
  filled: {'.metadata.labels["server/type"]': http}
