apiVersion: v1
items:
- kind: A
  metadata: &shared {name: a}
- &item
  kind: B
  metadata: *shared
- *item
kind: List
