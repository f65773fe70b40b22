# The chart in testdata/argocd/repository, rendered by the plugin. Its folder holds .kubecanon.
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: shop
  namespace: argocd
spec:
  project: default
  source:
    repoURL: https://git.example/platform/apps.git
    targetRevision: main
    path: apps/chart
    plugin:
      name: kubecanon
      parameters:
      - name: valueFiles
        array: [/environments/prod.yaml]
      - name: setString
        map: {image.tag: $ARGOCD_APP_REVISION_SHORT}
  destination:
    server: https://kubernetes.default.svc
    namespace: shop
  syncPolicy:
    syncOptions: [CreateNamespace=true]
