label-respelled:
  git: [v1, ConfigMap, web, {metadata: {labels: {app: web, app.kubernetes.io/managed-by: helm}}}]
  live: {metadata: {labels: {app.kubernetes.io/managed-by: Helm}, annotations: {meta.helm.sh/release-name: web}}}
  real:
  - git: {metadata: {labels: {app.kubernetes.io/managed-by: kustomize}}}
  - live: {metadata: {labels: {app.kubernetes.io/managed-by: null}}}
  - live: {metadata: {annotations: null}}
