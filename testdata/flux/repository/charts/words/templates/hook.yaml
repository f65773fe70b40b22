apiVersion: example.com/v1
kind: Note
metadata:
  name: {{ .Release.Name }}-hook
  annotations: {helm.sh/hook: post-install}
spec: {gzip: off}
