apiVersion: v1
kind: Pod
metadata:
  fields:
    f:spec:
      .: {}
      ? f:long
      : .: {}
      k:{"a":1}: []
  notes: |
    a literal that is long enough to be cut

      and a line indented further
  name: a # comment
status:
  conditions:
  - message: "a \"b\" \u00e9\
      \ c"
    reason: 'it''s
      folded'
  - - one
      two
    -
"spec": |2-
    stated indentation, and also long enough
z: >
  folded
