apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: groves.orchard.example, creationTimestamp: null}
spec:
  group: orchard.example
  scope: Namespaced
  names: {kind: Grove, plural: groves, shortNames: [gr], categories: []}
  preserveUnknownFields: false
  versions:
  - name: v1
    served: true
    storage: true
    deprecated: false
    subresources: {status: {}, scale: {specReplicasPath: .spec.trees, statusReplicasPath: .status.trees}}
    additionalPrinterColumns: [{name: Trees, type: integer, jsonPath: .spec.trees, priority: 0}]
    selectableFields: [{jsonPath: .spec.variety}]
    schema:
      openAPIV3Schema:
        type: object
        description: ""
        properties:
          apiVersion: {type: string}
          kind: {type: string}
          metadata: {type: object}
          status: {type: object, properties: {trees: {type: integer}}}
          spec:
            type: object
            required: []
            x-kubernetes-validations: [{rule: self.trees >= 0, message: ""}]
            properties:
              trees: {type: integer, format: int32, default: 1, minimum: 0, exclusiveMinimum: false}
              variety: {type: string, default: apple, enum: [apple, pear, ""], nullable: false}
              organic: {type: boolean, default: true}
              fenced: {type: boolean}
              slope: {type: number, default: 0.5, maximum: 90.0}
              keeper: {type: string, nullable: true}
              deputy: {type: string, nullable: true, default: nobody}
              water:
                anyOf: [{type: integer}, {type: string}]
                x-kubernetes-int-or-string: true
                default: 10%
              seasons: {type: array, items: {type: string}, default: [spring]}
              tags: {type: array, items: {type: string}, x-kubernetes-list-type: set}
              irrigation:
                type: object
                default: {}
                properties:
                  mode: {type: string, default: drip}
                  timer:
                    type: object
                    default: {hour: 6}
                    properties:
                      hour: {type: integer}
                      minute: {type: integer, default: 0}
              pruning:
                type: object
                properties:
                  month: {type: integer, default: 2}
              plots:
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [name, side]
                items:
                  type: object
                  required: [name]
                  properties:
                    name: {type: string, minLength: 0}
                    side: {type: string, default: north}
                    rows: {type: array, items: {type: integer, default: 3}}
              sheds:
                type: object
                additionalProperties:
                  type: object
                  default: {doors: 2}
                  properties:
                    doors: {type: integer, default: 1}
              notes: {type: object, additionalProperties: {type: string}}
              extras:
                type: object
                x-kubernetes-preserve-unknown-fields: true
                example: {list: [], flag: false}
                properties:
                  level: {type: integer, default: 1}
              plugins: {type: object, additionalProperties: {x-kubernetes-preserve-unknown-fields: true}}
              hives:
                type: array
                x-kubernetes-preserve-unknown-fields: true
                items: {type: object, properties: {frames: {type: integer, default: 10}}}
              anything: {x-kubernetes-preserve-unknown-fields: true}
              template:
                type: object
                x-kubernetes-embedded-resource: true
                x-kubernetes-preserve-unknown-fields: true
  - name: v1beta1
    served: true
    storage: false
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              trees: {type: integer}
              variety: {type: string, default: pear}
              seasons: {type: array, items: {type: string}}
              irrigation: {type: object, properties: {mode: {type: string}}}
              plots: {type: array, items: {type: object, properties: {name: {type: string}, side: {type: string}}}}
status:
  acceptedNames: {kind: "", plural: ""}
  conditions: []
  storedVersions: []
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: climates.orchard.example}
spec:
  group: orchard.example
  scope: Cluster
  names: {kind: Climate, listKind: ClimateList, plural: climates, singular: climate}
  conversion: {strategy: None}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: harvests.orchard.example}
spec:
  group: orchard.example
  scope: Namespaced
  names: {kind: Harvest, plural: harvests}
  conversion:
    strategy: Webhook
    webhook:
      conversionReviewVersions: [v1]
      clientConfig: {service: {namespace: shop, name: absent, path: /convert}}
  versions:
  - name: v1
    served: true
    storage: true
    subresources: {}
    schema: {openAPIV3Schema: {type: object}}
  - name: v1alpha1
    served: false
    storage: false
    subresources: {status: {}}
    schema: {openAPIV3Schema: {type: object, properties: {}}}
