apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: groves.orchard.example
spec:
  group: orchard.example
  names:
    kind: Grove
    plural: groves
  scope: Namespaced
  versions:
  - name: v1
    schema:
      openAPIV3Schema:
        properties:
          fenced:
            default: false
            type: boolean
          seasons:
            default: []
            items:
              enum:
              - ""
              - spring
              type: string
            type: array
          status:
            example:
              keeper: null
            type: object
          trees:
            minimum: 0
            type: integer
        type: object
    served: true
    storage: true
    subresources:
      status: {}
