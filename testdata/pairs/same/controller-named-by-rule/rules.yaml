rules:
- kind: ConfigMap
  controllers: [miller]
