label:
  git: [v1, ConfigMap, web]
  live:
    metadata:
      labels: {app.kubernetes.io/managed-by: pulumi}
      annotations: {pulumi.com/autonamed: 'true'}
  by: pulumi-resource-kubernetes
  hashes: true
  real:
  - live: {metadata: {labels: {app.kubernetes.io/managed-by: hand}}}
  - git: {metadata: {labels: {app.kubernetes.io/managed-by: kustomize}}}
  - live: {metadata: {annotations: {pulumi.com/skipAwait: 'true'}}}
