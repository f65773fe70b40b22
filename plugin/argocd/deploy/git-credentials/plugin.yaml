# Takes the place of the image's own plugin.yaml, from which it differs only in the last line.
apiVersion: argoproj.io/v1alpha1
kind: ConfigManagementPlugin
metadata:
  name: kubecanon
spec:
  discover:
    find:
      command: [kubecanon, argocd, discover]
  generate:
    command: [kubecanon, argocd, generate]
  parameters:
    dynamic:
      command: [kubecanon, argocd, parameters]
  provideGitCreds: true
