apiVersion: v1
items:
- apiVersion: v1
  data: |-
    - a literal that is long enough to be cut
  kind: A
  metadata:
    fields:
      a: "b"
  status:
    a: b
- kind: B
  spec: "x
    y"
- kind: C
- kind: D
kind: List
