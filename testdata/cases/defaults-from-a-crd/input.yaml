apiVersion: orchard.example/v1
kind: Grove
metadata: {name: all-defaults}
spec:
  irrigation: {mode: drip}
  seasons: [spring]
  plots: [{name: a, side: north}]
---
apiVersion: orchard.example/v1
kind: Grove
metadata: {name: no-defaults}
spec:
  irrigation: {mode: flood}
  seasons: []
  keeper: null
  fenced: false
  extras: {list: [], nothing: null}
