# The Grafana operator's defaults and durations, and the version that it pins
# Read from grafana/grafana-operator 5.6 to 5.24.
hashVersion: 2
rules:
- group: grafana.integreatly.org
  kind: 'Grafana?*'
  types:
    .spec["{resyncPeriod,contentCacheDuration,interval}"]: duration
- group: grafana.integreatly.org
  kind: GrafanaAlertRuleGroup
  types:
    .spec.rules[]["{for,keepFiringFor}"]: duration
- group: grafana.integreatly.org
  kind: Grafana
  added: ['.metadata.annotations["operator.grafana.com/applied-notificationpolicy"]']
  alsoBy: [v5]
- group: grafana.integreatly.org
  kind: GrafanaDashboard
  added: ['.metadata.annotations["operator.grafana.com/public-sharing"]']
  alsoBy: [v5]

- group: grafana.integreatly.org
  kind: 'Grafana*'
  appended: {.metadata.finalizers: [operator.grafana.com/finalizer]}
  alsoBy: [v5]

# Older releases, such as 5.12, write these kinds back whole, from Go structs.
- group: grafana.integreatly.org
  kind: Grafana
  controllers: [v5] # its program is named after the end of its Go module's path
  filled: [.spec.version]
  omitted:
  - .spec["{config,version}"]
  - .spec["{deployment,ingress,persistentVolumeClaim,route,service,serviceAccount}"].metadata
  - .spec["{deployment,ingress,persistentVolumeClaim,route,service,serviceAccount}"].metadata["{annotations,labels}"]
  - .spec.deployment.spec
  - .spec.deployment.spec.template.metadata
  - .spec.deployment.spec.template.spec["{containers,initContainers}"][].resources
- group: grafana.integreatly.org
  kind: GrafanaAlertRuleGroup
  omitted: ['.spec.rules[]["{annotations,labels,isPaused}"]', '.spec.rules[].data[].queryType']
- group: grafana.integreatly.org
  kind: GrafanaContactPoint
  omitted: [.spec.disableResolveMessage]
- group: grafana.integreatly.org
  kind: GrafanaNotificationPolicy
  omitted: [.spec.route.continue, '.spec.route.routes[].continue']

# Defaults that only some releases have
- group: grafana.integreatly.org
  kind: 'Grafana?*'
  filled:
    .spec.allowCrossNamespaceImport: false
    .spec.resyncPeriod: '{5,10}m{,0s}'
    .spec.rules[].for: 0s
- group: grafana.integreatly.org
  kind: Grafana
  filled:
    .spec.route.spec.to.kind: Service
    .spec.route.spec.to.weight: 100
