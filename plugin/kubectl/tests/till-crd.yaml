# A default that only the CRD tells of, no status subresource, and a version that is not served.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: tills.till.example}
spec:
  group: till.example
  scope: Namespaced
  names: {kind: Till, plural: tills}
  versions:
  - name: v1
    served: true
    storage: true
    schema: &schema
      openAPIV3Schema:
        type: object
        properties:
          status: {type: object, x-kubernetes-preserve-unknown-fields: true}
          spec:
            type: object
            properties:
              lanes: {type: integer}
              currency: {type: string, default: EUR}
              cards: {type: array, items: {type: string}}
              clerk: {type: string, nullable: true}
  - {name: v1beta1, served: true, storage: false, schema: *schema}
  - {name: v1alpha1, served: false, storage: false, schema: *schema}
