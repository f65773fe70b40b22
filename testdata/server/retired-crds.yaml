apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata: {name: barns.orchard.example}
spec:
  group: orchard.example
  version: v1
  names: {kind: Barn, plural: barns}
---
apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata: {name: presses.orchard.example}
spec:
  group: orchard.example
  scope: Cluster
  names: {kind: Press, plural: presses}
  preserveUnknownFields: false
  versions: [{name: v2, served: true, storage: true}, {name: v1, served: false, storage: false}]
  subresources: {status: {}}
  additionalPrinterColumns: [{name: Force, type: integer, JSONPath: .spec.force}]
  validation:
    openAPIV3Schema:
      type: object
      properties:
        spec: {type: object, required: [], properties: {force: {type: integer, minimum: 0}}}
  conversion:
    strategy: Webhook
    webhookClientConfig: {service: {namespace: shop, name: absent}}
---
apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata: {name: crates.orchard.example}
spec:
  group: orchard.example
  version: v2
  names: {kind: Crate, plural: crates}
  additionalPrinterColumns: []
  versions:
  - name: v2
    served: true
    storage: true
    additionalPrinterColumns: [{name: Size, type: string, JSONPath: .spec.size}]
    schema: {openAPIV3Schema: {properties: {spec: {items: {type: string, nullable: false}}}}}
  - {name: v1, served: true, storage: false, subresources: {status: {}}}
