# A kustomize patch that adds the sidecar to Argo CD's install manifests.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: argocd-repo-server
spec:
  template:
    spec:
      containers:
      # Named so that it stays the first container, which is the one that kubectl logs shows.
      - name: argocd-repo-server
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
