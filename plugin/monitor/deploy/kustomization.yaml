# Runs kubecanon-monitor in the cluster that it checks. Set `images` to where the image is.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: kubecanon
resources:
- namespace.yaml
- rbac.yaml
- deployment.yaml
labels:
- pairs: {app.kubernetes.io/name: kubecanon-monitor}
  includeSelectors: true
