# The labels and empty structs that Argo Workflows writes to its own kinds
# Read from argo-workflows v4.1.0: workflow/common, workflow/creator and the API types.
hashVersion: 2
rules:
# Their CRDs have no status subresource.
- group: argoproj.io
  kind: '{,Cron}Workflow'
  ignore: [.status]
  added:
  - .metadata.annotations["cronworkflows.argoproj.io/last-used-schedule"]
  - .metadata.annotations["workflows.argoproj.io/pod-name-format"]
  - .metadata.labels["workflows.argoproj.io/{phase,completed,workflow-archiving-status}"]
  - .metadata.labels["cronworkflows.argoproj.io/completed"]
  alsoBy: [workflow-controller, argo]

# The controller and the server write an object back from its Go struct.
- group: argoproj.io
  kind: &kinds '{{,Cron}Workflow,{,Cluster}WorkflowTemplate}'
  added:
  - .metadata.labels["workflows.argoproj.io/{creator,actor}{,-email,-preferred-username}"]
  - .metadata.labels["workflows.argoproj.io/action"]
  alsoBy: [argo]
- group: argoproj.io
  kind: *kinds
  authored: ['.spec["{templates,workflowSpec,volumes,volumeClaimTemplates}"]']
  omitted:
  - .spec["{arguments,suspend}"]
  - .spec.workflowSpec.arguments
  - .spec..templates[]["{inputs,outputs,metadata}"]
  - .spec..templates[]["{container,script}"]["{name,resources}"]
  - .spec..templates[]["{initContainers,sidecars}"][].resources
  - .spec..templates[].steps[][].arguments
  - .spec..templates[].dag.tasks[].arguments
  - .spec..templateDefaults["{inputs,outputs,metadata}"]
  - .spec..volumeClaimTemplates[].status
