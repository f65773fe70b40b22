apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata: {name: groves.orchard.example}
spec:
  group: orchard.example
  version: v1
  names: {kind: Grove, plural: groves}
  subresources: {status: {}}
  additionalPrinterColumns: [{name: Trees, type: integer, JSONPath: .spec.trees}]
  validation: {openAPIV3Schema: {type: object}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: groves.orchard.example}
spec:
  group: orchard.example
  scope: Namespaced
  names: {kind: Grove, listKind: GroveList, plural: groves, singular: grove}
  conversion: {strategy: None}
  preserveUnknownFields: true
  versions:
  - name: v1
    served: true
    storage: true
    subresources: {status: {}}
    additionalPrinterColumns: [{name: Trees, type: integer, jsonPath: .spec.trees}]
    schema: {openAPIV3Schema: {type: object}}
