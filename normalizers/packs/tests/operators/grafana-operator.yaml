durations:
  git: [grafana.integreatly.org/v1beta1, GrafanaAlertRuleGroup, g, {spec: {interval: 60s, rules: [{for: 5m}]}}]
  live: {spec: {interval: 1m0s, rules: {0: {for: 5m0s}}}}
  hashes: true
  real:
  - git: {spec: {rules: {0: {for: 6m}}}}
version:
  git: [grafana.integreatly.org/v1beta1, Grafana, main, {spec: {service: {spec: {type: NodePort}}}}]
  live: {metadata: {finalizers: [operator.grafana.com/finalizer]}, spec: {version: 12.0.0, service: {metadata: {}}}}
  by: v5
  real:
  - git: {spec: {version: 12.1.0}}
  - {live: {spec: {version: 11.0.0}}, by: kubectl-edit}
default-under-client-side-apply:
  git: [grafana.integreatly.org/v1beta1, GrafanaDashboard, d, {spec: {json: x}}]
  live:
    metadata: {annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"spec": {"json": "x"}}'}}
    spec: {resyncPeriod: 10m0s, allowCrossNamespaceImport: false}
  by: argocd-controller
  real:
  - {live: {spec: {resyncPeriod: 5m}}, by: kubectl-edit}
  - live: {metadata: {annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"spec": {"resyncPeriod": "10m"}}'}}}
  - git: {spec: {allowCrossNamespaceImport: true}}
shared-dashboard:
  git: [grafana.integreatly.org/v1beta1, GrafanaDashboard, a]
  live: {metadata: {annotations: {operator.grafana.com/public-sharing: 1f}}}
  hashes: true
  real:
  - git: {metadata: {annotations: {operator.grafana.com/public-sharing: 2e}}}
