task:
  git: [tekton.dev/v1, Task, build, {spec: {params: [{name: tries, default: 3}], results: [{name: digest}],
    workspaces: [{name: source, optional: false}], steps: [{image: i, timeout: 90s}]}}]
  live:
    spec:
      params: {0: {type: string, default: '3'}}
      results: {0: {type: string}}
      workspaces: {0: {optional: null}}
      steps: {0: {name: '', computeResources: {}, timeout: 1m30s}}
  hashes: true
  real:
  - git: {spec: {params: {0: {default: 4}}}}
  - git: {spec: {params: {0: {default: null}}}}
  - live: {spec: {results: {0: {type: array}}}}
  - live: {spec: {workspaces: {0: {optional: true}}}}
list-parameter:
  git: [tekton.dev/v1, Task, build, {spec: {params: [{name: flags, default: []}]}}]
  live: {spec: {params: {0: {type: array}}}}
  real:
  - git: {spec: {params: {0: {type: string}}}}
  - live: {spec: {params: {0: {default: null}}}}
pipeline:
  git: [tekton.dev/v1, Pipeline, ship, {spec: {tasks: [{name: a, taskRef: {name: build}},
    {name: b, taskSpec: {params: [{name: p}], steps: [{name: s, args: []}]}}]}}]
  live:
    spec:
      tasks:
      - {name: a, taskRef: {name: build, kind: Task}}
      - {name: b, taskSpec: {spec: null, metadata: {}, params: [{name: p, type: string}], steps: [{name: s, computeResources: {}}]}}
  real:
  - git: {spec: {tasks: {0: {taskRef: {kind: ClusterTask}}}}}
  - git: {spec: {tasks: {1: {taskSpec: {steps: {0: {args: [-v]}}}}}}}
listener:
  git: [triggers.tekton.dev/v1beta1, EventListener, pushes, {spec: {triggers: [{bindings: [{ref: push}], interceptors: [{ref: {name: cel}}]}]}}]
  live:
    spec:
      serviceAccountName: default
      namespaceSelector: {}
      resources: {}
      triggers: {0: {bindings: {0: {kind: TriggerBinding}}, interceptors: {0: {ref: {kind: ClusterInterceptor}}}}}
  hashes: true
  real:
  - git: {spec: {triggers: {0: {bindings: {0: {kind: ClusterTriggerBinding}}}}}}
  - live: {spec: {namespaceSelector: {matchNames: ['*']}}}
interceptor-certificate:
  git: [triggers.tekton.dev/v1alpha1, ClusterInterceptor, cel, {metadata: {labels: {server/type: https}}, spec: {clientConfig: {url: u}}}]
  live: {spec: {clientConfig: {caBundle: Y2E=}}}
  by: interceptors
  real:
  - git: {spec: {clientConfig: {caBundle: b3du}}}
run:
  git: [tekton.dev/v1, PipelineRun, ship, {spec: {pipelineRef: {name: ship}, params: [{name: tries, value: 3}]}}]
  live: {spec: {params: {0: {value: '3'}}, timeouts: {pipeline: 1h0m0s}, taskRunTemplate: {serviceAccountName: default}}}
  hashes: true
  real:
  - git: {spec: {timeouts: {pipeline: 2h}}}
  - live: {spec: {taskRunTemplate: {serviceAccountName: admin}}}
blank-strings:
  git: [tekton.dev/v1, Pipeline, a, {spec: {description: '', tasks: [{name: t, workspaces: [{name: w, subPath: ''}]}]}}]
  live: {spec: {description: null, tasks: {0: {workspaces: {0: {subPath: null}}}}}}
  hashes: true
  real:
  - git: {spec: {tasks: {0: {workspaces: {0: {subPath: src}}}}}}
run-label:
  git: [tekton.dev/v1, PipelineRun, nightly, {spec: {pipelineRef: {name: build}}}]
  live: {metadata: {labels: {tekton.dev/pipeline: build}}}
  by: controller
  real:
  - git: {metadata: {labels: {tekton.dev/pipeline: ship}}}
listener-finalizer:
  git: [triggers.tekton.dev/v1beta1, EventListener, hooks, {spec: {serviceAccountName: hooks}}]
  live: {metadata: {finalizers: [eventlisteners.triggers.tekton.dev]}}
  real:
  - {live: {metadata: {finalizers: [example.com/hold]}}}
template-description:
  git: [triggers.tekton.dev/v1beta1, TriggerTemplate, build, {spec: {params: [{name: a, description: ''}]}}]
  live: {spec: {params: {0: {description: null}}}}
  hashes: true
  real:
  - git: {spec: {params: {0: {description: the commit}}}}
  - git: {spec: {params: {0: {default: ''}}}}
