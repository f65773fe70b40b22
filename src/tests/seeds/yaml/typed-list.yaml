apiVersion: apps/v1
kind: DeploymentList
items:
- metadata: {name: a}
- {}
