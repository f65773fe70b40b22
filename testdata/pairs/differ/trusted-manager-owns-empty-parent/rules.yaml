rules:
- group: apps
  kind: Deployment
  managedFieldsManagers:
  - bot
