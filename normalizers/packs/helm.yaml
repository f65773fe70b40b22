# The label and annotations by which Helm claims an object for a release
rules:
- group: '*'
  kind: '*'
  ignore:
  - .metadata.annotations["meta.helm.sh/*"]
- group: '*'
  kind: '*'
  when:
    .metadata.labels["app.kubernetes.io/managed-by"]: Helm
  ignore:
  - .metadata.labels["app.kubernetes.io/managed-by"]
