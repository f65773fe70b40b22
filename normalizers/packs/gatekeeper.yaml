# The defaults of Gatekeeper's constraints and mutators, and the certificate that it rotates
# Read from gatekeeper v3.1.0, v3.17.0 and v3.23.0: main.go, the manifests and chart, pkg/util, and
# the schema that it gives to constraints.
# Limits: what a mutator changes in other objects is drift. `kubectl canon learn` covers it.
hashVersion: 2
rules:
# Gatekeeper makes a CRD for each template, so no list of them can be had.
- group: constraints.gatekeeper.sh
  kind: '*'
  scope: Cluster
- group: constraints.gatekeeper.sh
  kind: '*'
  withoutCrd: true
  defaults: {.spec.enforcementAction: deny}

# Not ConstraintTemplate, whose versions have opposite defaults for legacySchema.
- group: mutations.gatekeeper.sh
  kind: '{Assign,AssignMetadata,ModifySet}'
  versions: [v1alpha1, v1beta1]
  sameAs: mutations.gatekeeper.sh/v1
# With --mutation-annotations it notes what it mutated, under a new ID each time. The mutation itself
# is drift.
- group: '*'
  kind: '*'
  filled: {'.metadata.annotations["gatekeeper.sh/mutation{s,-id}"]': '?*'}

- group: admissionregistration.k8s.io
  kind: '*WebhookConfiguration'
  when: &own {'.metadata.labels["gatekeeper.sh/system"]': 'yes'}
  controllers: [gatekeeper]
  filled: ['.webhooks[].clientConfig.caBundle']
  overwritten: {'.webhooks[].clientConfig.caBundle': {git: Cg==, live: LS0tLS1CRUdJTi*}}
- group: ''
  kind: Secret
  when: *own
  controllers: [gatekeeper]
  filled: ['.data["{ca,tls}.{crt,key}"]']
# The chart's job exempts Gatekeeper's own namespace. On any other, the label is a real change.
- group: ''
  kind: Namespace
  name: gatekeeper-system
  overwritten:
    .metadata.labels["admission.gatekeeper.sh/ignore"]: {git: null, live: no-self-managing}
  alsoBy: [kubectl-label] # the job runs kubectl
- group: apiextensions.k8s.io
  kind: CustomResourceDefinition
  when: {.spec.group: constraints.gatekeeper.sh}
  generated: true
  unlessDeployed: true
