# Values for the argo-cd Helm chart that add the sidecar. Set `image` to the one that you built.
repoServer:
  extraContainers:
  - name: kubecanon
    image: kubecanon-argocd
    command: [/var/run/argocd/argocd-cmp-server]
    securityContext:
      runAsNonRoot: true
      runAsUser: 999
      allowPrivilegeEscalation: false
      readOnlyRootFilesystem: true
      capabilities: {drop: [ALL]}
      seccompProfile: {type: RuntimeDefault}
    volumeMounts:
    - {name: var-files, mountPath: /var/run/argocd}
    - {name: plugins, mountPath: /home/argocd/cmp-server/plugins}
    - {name: kubecanon-tmp, mountPath: /tmp}
  volumes:
  # Not the repo-server's own /tmp, which holds the clones of every repository.
  - {name: kubecanon-tmp, emptyDir: {}}
