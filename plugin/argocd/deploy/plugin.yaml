# Read by Argo CD's plugin server in the sidecar. It is not a cluster resource.
apiVersion: argoproj.io/v1alpha1
kind: ConfigManagementPlugin
metadata:
  name: kubecanon
# There is no spec.version: it would become part of the name in every Application.
spec:
  # Plugins are tried before Helm and kustomize, so only an application that holds this file matches.
  discover:
    fileName: .kubecanon
  generate:
    command: [kubecanon, argocd, generate]
  parameters:
    dynamic:
      command: [kubecanon, argocd, parameters]
