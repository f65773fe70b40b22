kind: PodList
apiVersion: v1
items:
  - a: 1
  - b: 'x'
  - c: &c [1]
  - d: *c
---
a: b
