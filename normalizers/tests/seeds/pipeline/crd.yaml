apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata: {name: groves.orchard.example}
spec:
  group: orchard.example
  version: v1
  names: {kind: Grove, plural: groves, singular: grove, listKind: GroveList}
  subresources: {status: {}}
  validation:
    openAPIV3Schema:
      type: object
      properties: {status: {type: array, default: [], nullable: false, items: {type: string}}}
status: {conditions: null}
