apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: groves.orchard.example, creationTimestamp: null}
spec:
  group: orchard.example
  scope: Namespaced
  names: {kind: Grove, plural: groves, categories: []}
  preserveUnknownFields: false
  versions:
  - name: v1
    served: true
    storage: true
    subresources: {status: {}}
    schema:
      openAPIV3Schema:
        type: object
        description: ""
        required: []
        properties:
          fenced: {type: boolean, default: false, nullable: false}
          seasons: {type: array, items: {type: string, enum: ["", spring]}, default: []}
          status: {type: object, example: {keeper: null}}
          trees: {type: integer, minimum: 0, exclusiveMinimum: false}
status: {acceptedNames: {kind: "", plural: ""}, conditions: [], storedVersions: []}
