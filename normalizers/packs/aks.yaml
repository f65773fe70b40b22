# What AKS adds to webhook configurations, and the objects that it manages
# Read from Microsoft's AKS manual of August 2026, and from users' reports.
# Limits: Deployment Safeguards, which change resources, are not known.
hashVersion: 2
rules:
# The admissions enforcer keeps every webhook away from the namespaces of AKS. It then owns the whole
# selector, so it must not count as a controller: that would hide a requirement that git removed.
- group: admissionregistration.k8s.io
  kind: '{Mutating,Validating}WebhookConfiguration'
  unless:
    .metadata["{labels,annotations}"]["admissions.enforcer/disabled"]: 'true'
  appended:
    .webhooks[].namespaceSelector.matchExpressions:
    - {key: control-plane, operator: DoesNotExist}
    - {key: control-plane, operator: NotIn, values: ['true']}
    - {key: kubernetes.azure.com/managedby, operator: NotIn, values: [aks]}
  alsoBy: [admissionsenforcer]

- group: '*'
  kind: '*'
  namespace: kube-system
  when: {'.metadata.labels["kubernetes.azure.com/managedby"]': aks}
  generated: true
  alsoBy: ['*']
