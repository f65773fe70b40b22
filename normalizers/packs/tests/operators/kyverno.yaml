defaults:
  git: [kyverno.io/v1, ClusterPolicy, labels, {spec: {rules: [{name: a, context: [{name: c, apiCall: {urlPath: /}}],
    validate: {pattern: {spec: {a: b}}}}]}}]
  live:
    spec:
      admission: true
      background: true
      emitWarning: false
      validationFailureAction: Audit
      rules: {0: {skipBackgroundRequests: true, context: {0: {apiCall: {method: GET}}}, validate: {allowExistingViolations: true}}}
  hashes: true
  real:
  - git: {spec: {validationFailureAction: Enforce}}
  - git: {spec: {rules: {0: {validate: {pattern: {spec: {volumes: []}}}}}}}
  - live: {spec: {background: false}}
derived-rules:
  git: [kyverno.io/v1, ClusterPolicy, labels, {spec: {rules: [{name: a, validate: {deny: {}}}]}}]
  live:
    metadata: {annotations: {pod-policies.kyverno.io/autogen-controllers: 'DaemonSet,Deployment,Job,StatefulSet,CronJob'}}
    spec:
      rules:
      - {name: a, validate: {deny: {}}, exclude: {resources: {}}, generate: {clone: {}}, mutate: {}}
      - {name: autogen-a}
  real:
  - git: {spec: {rules: [{name: a, validate: {deny: {}}}, {name: b}]}}
  - live: {spec: {rules: {0: {validate: {deny: null}}}}}
  - live: {spec: {rules: {0: {exclude: {resources: {namespaces: [shop]}}}}}}
  - live: {spec: {rules: {1: {name: extra}}}}
exception-versions:
  git: [kyverno.io/v2beta1, PolicyException, a, {spec: {background: true}}]
  live: {apiVersion: kyverno.io/v2}
  hashes: true
  real:
  - live: {spec: {background: false}}
generated:
  made: [networking.k8s.io/v1, NetworkPolicy, deny, {metadata: {labels: {generate.kyverno.io/policy-name: a}}}]
  real:
  - live: {metadata: {labels: null}}
own-webhook:
  made: [admissionregistration.k8s.io/v1, MutatingWebhookConfiguration, a, {metadata: {labels: {webhook.kyverno.io/managed-by: kyverno}}}]
  real:
  - live: {metadata: {labels: null}}
rules-derived-later:
  git: [kyverno.io/v1, Policy, labels, {spec: {rules: [{name: a}]}}]
  live: {spec: {rules: [{name: a}, {name: autogen-a}]}}
  by: kyverno
  real:
  - live: {metadata: {managedFields: null}}
  - git: {spec: {rules: null}}
old-default-action:
  git: [kyverno.io/v1, Policy, tidy, {spec: {rules: [{name: a}]}}]
  live: {spec: {validationFailureAction: audit}}
  real:
  - git: {spec: {validationFailureAction: enforce}}
  - live: {spec: {validationFailureAction: enforce}}
verified-images:
  git: [v1, Pod, web, {spec: {containers: [{name: a, image: 'a:1'}]}}]
  live: {metadata: {annotations: {kyverno.io/verify-images: '{"a:1":"pass"}'}}}
  admitted: true
  real:
  - live: {spec: {containers: {0: {image: 'a:1@sha256:1f'}}}}
  - {live: {metadata: {annotations: {kyverno.io/verify-images: '{"b:1":"pass"}'}}}, by: kubectl-annotate}
note-of-patches:
  git: [v1, ConfigMap, settings, {data: {level: quiet}}]
  live: {metadata: {annotations: {policies.kyverno.io/last-applied-patches: 'team.labels.kyverno.io: added /data'}}}
  admitted: true
  real:
  - git: {metadata: {annotations: {policies.kyverno.io/last-applied-patches: none}}}
  - live: {data: {team: north}}
