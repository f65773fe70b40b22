# The Prometheus operator's defaults, and what its webhook writes to rules
# Read from prometheus-operator/prometheus-operator 0.72 to 0.93.
# Limits: releases disagree on the default of `shards`, so `diff` excuses it and the hash keeps it.
hashVersion: 2
rules:
# The webhook marks each rule, and turns labels and annotations into strings.
- group: monitoring.coreos.com
  kind: PrometheusRule
  defaults:
    .metadata.annotations.prometheus-operator-validated: 'true'
  types:
    .spec.groups[].rules[]["{labels,annotations}"][]: integer
- group: monitoring.coreos.com
  kind: PrometheusRule
  overwritten:
    .spec.groups[].rules[]["{labels,annotations}"][]:
    - {git: true, live: 'true'}
    - {git: false, live: 'false'}

- group: monitoring.coreos.com
  kind: '{Prometheus,PrometheusAgent,Alertmanager,ThanosRuler}'
  controllers: [PrometheusOperator]
  appended: {.metadata.finalizers: [monitoring.coreos.com/status-cleanup]}
# A default that only later releases have
- group: monitoring.coreos.com
  kind: '{Prometheus,PrometheusAgent}'
  filled: {.spec.shards: 1}

# The kubelets' Service, and the claims of its StatefulSets
- group: '{,discovery.k8s.io}'
  kind: '{Service,Endpoints,EndpointSlice}'
  when:
    .metadata.labels["app.kubernetes.io/managed-by"]: prometheus-operator
    .metadata.labels.k8s-app: kubelet
  generated: true
  unlessDeployed: true
- group: ''
  kind: PersistentVolumeClaim
  when:
    .metadata.labels["app.kubernetes.io/managed-by"]: prometheus-operator
  generated: true
  unlessDeployed: true
