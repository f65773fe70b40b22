constraint:
  git: [constraints.gatekeeper.sh/v1beta1, K8sRequiredLabels, owner, {spec: {parameters: {labels: [owner]}}}]
  live: {metadata: {namespace: null}, spec: {enforcementAction: deny}}
  hashes: true
  real:
  - live: {spec: {enforcementAction: dryrun}}
template:
  git: [templates.gatekeeper.sh/v1, ConstraintTemplate, labels, {spec: {crd: {spec: {names: {kind: Labels}}}}}]
  live: {spec: {crd: {spec: {validation: {legacySchema: false}}}}}
  hashes: true
  real:
  - git: {apiVersion: templates.gatekeeper.sh/v1beta1}
  - live: {spec: {crd: {spec: {validation: {legacySchema: true}}}}}
mutator:
  git: [mutations.gatekeeper.sh/v1beta1, Assign, a, {spec: {parameters: {assign: {value: {a: 1}}}}}]
  live: {apiVersion: mutations.gatekeeper.sh/v1}
  hashes: true
  real:
  - git: {spec: {parameters: {assign: {value: {b: []}}}}}
certificate:
  git: [v1, Secret, gatekeeper-webhook-server-cert, {metadata: {labels: {gatekeeper.sh/system: 'yes'}}}]
  live: {data: {ca.crt: YQ==, ca.key: YQ==, tls.crt: YQ==, tls.key: YQ==}}
  by: gatekeeper
  real:
  - git: {data: {tls.crt: Yg==}}
placeholder:
  git: [admissionregistration.k8s.io/v1, ValidatingWebhookConfiguration, gatekeeper, {
    metadata: {labels: {gatekeeper.sh/system: 'yes'}}, webhooks: [{name: a, clientConfig: {caBundle: Cg==}}]}]
  live: {webhooks: {0: {clientConfig: {caBundle: LS0tLS1CRUdJTiBD}}}}
  real:
  - git: {webhooks: {0: {clientConfig: {caBundle: b3du}}}}
own-namespace:
  git: [v1, Namespace, gatekeeper-system]
  live: {metadata: {labels: {admission.gatekeeper.sh/ignore: no-self-managing}}}
  by: kubectl-label
  real:
  - {git: {metadata: {name: shop}}, live: {metadata: {name: shop}}}
note-of-mutations:
  git: [v1, ConfigMap, settings, {data: {level: quiet}}]
  live: {metadata: {annotations: {gatekeeper.sh/mutations: 'Assign//team:1', gatekeeper.sh/mutation-id: 7f3a}}}
  admitted: true
  real:
  - git: {metadata: {annotations: {gatekeeper.sh/mutations: none}}}
  - live: {data: {team: north}}
