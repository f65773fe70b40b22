apiVersion: v1
metadata: {name: web}
