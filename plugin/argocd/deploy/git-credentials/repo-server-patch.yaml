apiVersion: apps/v1
kind: Deployment
metadata:
  name: argocd-repo-server
spec:
  template:
    spec:
      # git asks the repo-server for a password through a socket, which is in /tmp by default.
      containers:
      - name: argocd-repo-server
        env:
        - {name: ARGOCD_ASK_PASS_SOCK, value: /var/run/ask-pass/socket}
        volumeMounts:
        - {name: kubecanon-ask-pass, mountPath: /var/run/ask-pass}
      - name: kubecanon
        volumeMounts:
        - {name: kubecanon-ask-pass, mountPath: /var/run/ask-pass}
        - {name: kubecanon-plugin, mountPath: /home/argocd/cmp-server/config}
        - {name: ssh-known-hosts, mountPath: /app/config/ssh}
      volumes:
      - {name: kubecanon-ask-pass, emptyDir: {}}
      - {name: kubecanon-plugin, configMap: {name: kubecanon-plugin}}
