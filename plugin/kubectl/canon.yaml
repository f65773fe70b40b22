# The krew manifest. krew-package.sh fills in each @WORD@, and repeats the platform for each tarball.
apiVersion: krew.googlecontainertools.github.com/v1alpha2
kind: Plugin
metadata:
  name: canon
spec:
  version: v@VERSION@
  shortDescription: Find real drift, and export clean manifests
  description: |
    Puts Kubernetes manifests in canonical form, so that git and the cluster
    compare equal exactly when they mean the same.

      kubectl canon drift -f PATH   compare manifests with the cluster, changing nothing
      kubectl canon diff -f PATH    show what kubectl apply would change
      kubectl canon get TYPE        print live objects as manifests
  caveats: |
    --render runs git, helm, kustomize and jsonnet from PATH, as your repository needs them.

    For completion, and for the command kubecanon, add two links:

      cd "${KREW_ROOT:-$HOME/.krew}/bin"
      ln -s kubectl-canon kubectl_complete-canon
      ln -s kubectl-canon kubecanon
  platforms:
  - selector:
      matchLabels: {os: '@OS@', arch: '@ARCH@'}
    uri: '@URI@'
    sha256: '@SHA256@'
    bin: kubectl-canon
