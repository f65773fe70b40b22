rules:
- group: orchard.example
  kind: Grove
  jsonPointers: [/spec/replicas]
  types: {.spec.water: quantity}
  defaults: {.spec.soil: clay}
  keep: [.spec.allowFrom]
