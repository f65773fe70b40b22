rules:
- kind: ConfigMap
  jsonPointer: [/data]
