apiVersion: v1
kind: ConfigMap
metadata: {name: argocd-cm}
data:
  resource.customizations.ignoreDifferences.apps_Deployment: |
    jsonPointers: [/spec/template/spec/containers/0/ports]
  resource.customizations: |
    orchard.example/Grove:
      ignoreDifferences: |
        jsonPointers: [/spec/tags]
