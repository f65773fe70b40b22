apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: groves.orchard.example}
spec:
  group: orchard.example
  scope: Namespaced
  names: {kind: Grove, plural: groves}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              extras: {type: object, x-kubernetes-preserve-unknown-fields: true}
              fenced: {type: boolean}
              irrigation: {type: object, default: {}, properties: {mode: {type: string, default: drip}}}
              keeper: {type: string, nullable: true}
              plots:
                type: array
                items: {type: object, properties: {name: {type: string}, side: {type: string, default: north}}}
              seasons: {type: array, items: {type: string}, default: [spring]}
