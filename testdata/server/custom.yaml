apiVersion: orchard.example/v1
kind: Grove
metadata: {name: minimal}
spec: {}
---
apiVersion: orchard.example/v1
kind: Grove
metadata: {name: rich, labels: {region: west}, annotations: {}}
spec:
  trees: 40
  variety: pear
  organic: false
  fenced: false
  slope: 2.0
  keeper: null
  deputy: null
  water: 10
  seasons: []
  tags: [old, dry]
  irrigation: {timer: {minute: 30}}
  pruning: {}
  plots: [{name: b, rows: [1, null]}, {name: a, side: south}]
  sheds: {tools: {}, spare: null}
  notes: {soil: clay, blank: ""}
  extras: {free: {list: [], nothing: null, flag: false}}
  plugins: {unset: null, frost: {below: null, hours: []}}
  hives: [{queen: null, swarms: []}]
  anything: [{}, null]
  template:
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: inner, labels: {}, creationTimestamp: null}
    data: {}
---
apiVersion: orchard.example/v1
kind: Climate
metadata: {name: temperate}
spec: {rain: [], frost: null, windy: false}
status: {observed: true}
---
# It gets the defaults of the version that it is stored in, too.
apiVersion: orchard.example/v1beta1
kind: Grove
metadata: {name: older}
spec:
  plots: [{name: a}]
---
apiVersion: orchard.example/v1
kind: Grove
metadata: {name: null-in-a-map}
spec:
  sheds: {spare: null}
