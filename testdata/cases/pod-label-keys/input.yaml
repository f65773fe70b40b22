apiVersion: v1
kind: Pod
metadata: {name: web, labels: {release: blue}}
spec:
  containers: [{name: main, image: "web:1"}]
  topologySpreadConstraints:
  - maxSkew: 1
    topologyKey: zone
    whenUnsatisfiable: DoNotSchedule
    matchLabelKeys: [release]
    labelSelector:
      matchExpressions:
      - {key: app, operator: In, values: [web]}
      - {key: release, operator: In, values: [blue]}
