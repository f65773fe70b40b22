apiVersion: v1
kind: Namespace
metadata:
  name: kubecanon
  labels:
    pod-security.kubernetes.io/enforce: restricted
    pod-security.kubernetes.io/warn: restricted
