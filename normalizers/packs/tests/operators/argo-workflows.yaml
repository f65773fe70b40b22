written-back:
  git: [argoproj.io/v1alpha1, CronWorkflow, nightly, {spec: {suspend: false, workflowSpec: {templates: [
    {name: run, container: {image: i}}, {name: wait, suspend: {}}]}}}]
  live:
    metadata: {annotations: {cronworkflows.argoproj.io/last-used-schedule: 0 1 * * *}}
    spec:
      suspend: null
      workflowSpec:
        arguments: {}
        templates: {0: {inputs: {}, outputs: {}, metadata: {}, container: {name: '', resources: {}}}}
  real:
  - live: {spec: {suspend: true}}
  - live: {spec: {workflowSpec: {templates: {1: {suspend: null}}}}}
  - live: {spec: {workflowSpec: {templates: {0: {inputs: {parameters: [{name: a}]}}}}}}
creator:
  git: [argoproj.io/v1alpha1, WorkflowTemplate, build, {spec: {templates: [{name: a, container: {resources: {limits: {cpu: 1000m}}}}]}}]
  live:
    metadata: {labels: {workflows.argoproj.io/creator: ci}}
    spec: {templates: {0: {container: {resources: {limits: {cpu: '1'}}}}}}
  hashes: true
  real:
  - live: {metadata: {labels: {workflows.argoproj.io/controller-instanceid: b}}}
