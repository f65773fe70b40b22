rules:
- group: apps
  kind: Deployment
  managedFieldsManagers: [scaler]
