# The labels and annotations by which kapp tracks an object, and its records of apps
# Read from kapp v0.60: the default ownershipLabelRules and labelScopingRules, and pkg/kapp/app.
hashVersion: 3
rules:
- group: '*'
  kind: '*'
  added:
  - .metadata.annotations["kapp.k14s.io/{identity,original,original-diff-md5}"]
  - .metadata.labels["kapp.k14s.io/{app,association}"]
- group: '{,apps,batch,policy}'
  kind: '{*Set,CronJob,Deployment,Job,PodDisruptionBudget,Service}'
  when: {'.metadata.labels["kapp.k14s.io/app"]': '?*'}
  added:
  - .spec.template.metadata.labels["kapp.k14s.io/{app,association}"]
  - .spec.jobTemplate.spec.template.metadata.labels["kapp.k14s.io/{app,association}"]
  - .spec.volumeClaimTemplates[].metadata.labels["kapp.k14s.io/{app,association}"]
  - .spec.selector["kapp.k14s.io/app"]
  - .spec.selector.matchLabels["kapp.k14s.io/app"]
- group: ''
  kind: ConfigMap
  when: {'.metadata.labels["kapp.k14s.io/is-app{,-change}"]': '*'}
  generated: true
  alsoBy: [kapp]
