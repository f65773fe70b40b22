# A kustomize component that lets the sidecar clone private remote bases, with the credentials that
# Argo CD has for the Application's own repository. Add it beside repo-server-patch.yaml.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
configMapGenerator:
- name: kubecanon-plugin
  files: [plugin.yaml]
patches:
- path: repo-server-patch.yaml
