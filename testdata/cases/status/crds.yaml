apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: climates.orchard.example}
spec:
  group: orchard.example
  scope: Cluster
  names: {kind: Climate, plural: climates}
  versions:
  - name: v1
    served: true
    storage: true
    schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
