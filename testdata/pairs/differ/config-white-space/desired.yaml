apiVersion: v1
kind: ConfigMap
metadata:
  name: q
  namespace: mill
data:
  conf: "server {\n  listen 80;\n  root /srv;\n  index index.html;\n  gzip on;\n}\n"
