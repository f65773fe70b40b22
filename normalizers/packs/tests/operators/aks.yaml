enforcer:
  git: [admissionregistration.k8s.io/v1, ValidatingWebhookConfiguration, check, {webhooks: [
    {name: a.example.com, namespaceSelector: {matchExpressions: [&own {key: skip, operator: DoesNotExist}]}},
    {name: b.example.com}]}]
  live:
    webhooks:
      0: {namespaceSelector: {matchExpressions: [*own,
        &plane {key: control-plane, operator: NotIn, values: ['true']},
        &aks {key: kubernetes.azure.com/managedby, operator: NotIn, values: [aks]}]}}
      1: {namespaceSelector: {matchExpressions: [*plane, *aks]}}
  by: admissionsenforcer
  real:
  - git: {webhooks: {0: {namespaceSelector: {matchExpressions: {0: {key: other}}}}}}
  - git: {webhooks: {0: {namespaceSelector: null}}}
  - live: {webhooks: {0: {namespaceSelector: {matchExpressions: [*plane, *aks]}}}}
  - live: {webhooks: {0: {namespaceSelector: {matchExpressions: {2: {values: [aks, other]}}}}}}
add-on:
  made: [apps/v1, Deployment, coredns, {metadata: {namespace: kube-system, labels: {kubernetes.azure.com/managedby: aks}}}]
  real:
  - live: {metadata: {namespace: yard}}
