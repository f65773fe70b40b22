# Stands in for Argo CD's repo-server, with the names and volumes that the sidecar relies on.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: argocd-repo-server
spec:
  selector:
    matchLabels: {app: repo-server}
  template:
    metadata:
      labels: {app: repo-server}
    spec:
      containers:
      - name: argocd-repo-server
        image: argocd
        securityContext:
          runAsNonRoot: true
          allowPrivilegeEscalation: false
          capabilities: {drop: [ALL]}
          seccompProfile: {type: RuntimeDefault}
      volumes:
      - {name: var-files, emptyDir: {}}
      - {name: plugins, emptyDir: {}}
      - {name: ssh-known-hosts, configMap: {name: argocd-ssh-known-hosts-cm}}
