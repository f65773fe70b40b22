# The label and annotation that Pulumi adds
# Read from pulumi-kubernetes: provider/pkg/metadata.
hashVersion: 3
rules:
- group: '*'
  kind: '*'
  added:
    .metadata.labels["app.kubernetes.io/managed-by"]: pulumi
    .metadata.annotations["pulumi.com/autonamed"]: 'true'
