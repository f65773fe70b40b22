apiVersion: v1
kind: Service
metadata:
  name: {{ .Release.Name }}-cache
spec:
  clusterIP: None
  selector: {app: cache}
  ports:
  - port: 6379
