rules:
- group: "*.example"
  kind: Grove
  name: north
  jsonPointers: [/spec/plots/0]
  managedFieldsManagers: [rollout-controller]
  ignore: ['.metadata.labels["chart/*"]']
  defaults: {'.spec.plots[].range': 192.0.2.0/25}
  types: {.spec.release: version, .spec.size: quantity, .spec.every: duration, .spec.tags: set, '.spec.plots[].pod': core/v1/PodSpec}
  keep: [.spec.allowFrom]
  immutable: [.spec.size]
  controllers: [grove-keeper]
