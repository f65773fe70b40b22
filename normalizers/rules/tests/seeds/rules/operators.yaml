hashVersion: 2
rules:
- group: '*'
  kind: '*'
  scope: Cluster
  storesStatus: true
  schema:
    .spec:
      type: free
      .ports: {keys: [port], '.[].protocol': {default: TCP, immutable: true}}
      .limits["*"]: quantity
      .template: {embedded: true, nullable: true}
- group: '*'
  kind: '*'
  withoutCrd: true
  sameAs: apps/v2
  added: {'.metadata.finalizers[]': [a, '${.metadata.name}*']}
  addedLater: [.spec.template.metadata]
  placeholders: {.spec.replicas: [0]}
  filled: [.spec.selector]
  resolved: ['..["*"]']
  unlessEdited: true
  appended: {.spec.ports: [{name: 'a*'}]}
  overwritten: {.spec.replicas: [{git: 1, live: '*'}, {git: null, live: 2}]}
  omitted: ['..paused']
  writtenBy: ['*']
  generated: true
