rules:
- group: apps
  kind: Deployment
  jsonPointers: [/spec/replicas]
