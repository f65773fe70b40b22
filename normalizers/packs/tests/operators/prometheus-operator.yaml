rule:
  git: [monitoring.coreos.com/v1, PrometheusRule, belts, {spec: {groups: [{name: g, rules: [{expr: up, labels: {tier: 1}}]}]}}]
  live:
    metadata: {annotations: {prometheus-operator-validated: 'true'}}
    spec: {groups: {0: {rules: {0: {labels: {tier: '1'}}}}}}
  hashes: true
  real:
  - git: {spec: {groups: {0: {rules: {0: {labels: {tier: 2}}}}}}}
  - live: {metadata: {annotations: {owner: ops}}}
rule-flag:
  git: [monitoring.coreos.com/v1, PrometheusRule, belts, {spec: {groups: [{name: g, rules: [{expr: up, labels: {page: true}}]}]}}]
  live: {spec: {groups: {0: {rules: {0: {labels: {page: 'true'}}}}}}}
  real:
  - git: {spec: {groups: {0: {rules: {0: {labels: {page: false}}}}}}}
relabeling:
  git: [monitoring.coreos.com/v1, ServiceMonitor, web, {spec: {selector: {}, endpoints: [{relabelings: [{targetLabel: a}]}]}}]
  live: {spec: {endpoints: {0: {relabelings: {0: {action: replace}}}}}}
  hashes: true
  real:
  - git: {spec: {endpoints: {0: {relabelings: {0: {action: drop}}}}}}
server:
  git: [monitoring.coreos.com/v1, Prometheus, main, {spec: {ruleSelector: {}, resources: {limits: {cpu: 1000m}}}}]
  live: {spec: {evaluationInterval: 30s, scrapeInterval: 30s, portName: web, resources: {limits: {cpu: '1'}}}}
  hashes: true
  real:
  - live: {spec: {ruleSelector: null}}
  - live: {spec: {scrapeInterval: 5s}}
kubelet:
  made: [v1, Service, kubelet, {metadata: {labels: {app.kubernetes.io/managed-by: prometheus-operator, k8s-app: kubelet}}}]
  real:
  - live: {metadata: {labels: {app.kubernetes.io/managed-by: null}}}
duration-default:
  git: [monitoring.coreos.com/v1, Alertmanager, main, {spec: {replicas: 1}}]
  live: {spec: {retention: 120h}}
  hashes: true
  real:
  - live: {spec: {retention: 12h}}
