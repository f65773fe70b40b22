apiVersion: orchard.example/v1
kind: Grove
metadata:
  name: all-defaults
spec:
  plots:
  - name: a
---
apiVersion: orchard.example/v1
kind: Grove
metadata:
  name: no-defaults
spec:
  extras:
    list: []
    nothing: null
  fenced: false
  irrigation:
    mode: flood
  keeper: null
  seasons: []
