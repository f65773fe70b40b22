# What `kubectl rollout restart` and Reloader leave on a pod template to restart it
# Read from kubectl's defaultObjectRestarter.
hashVersion: 1
rules:
- group: apps
  kind: '{Deployment,StatefulSet,DaemonSet}'
  addedLater:
  - .spec.template.metadata.annotations["kubectl.kubernetes.io/restartedAt"]
  alsoBy: ['*'] # a request, which deploys nothing
---
# Read from stakater/Reloader: internal/pkg/constants, and the manager in its callbacks.
hashVersion: 3
rules:
- group: '{apps,argoproj.io}'
  kind: '{Deployment,StatefulSet,DaemonSet,Rollout}'
  filled: ['.spec.template.metadata.annotations["reloader.stakater.com/last-reloaded-from"]']
  appended:
    .spec.template.spec.containers[].env: [{name: 'STAKATER_*_{CONFIGMAP,SECRET,SECRETPROVIDERCLASS}'}]
  writtenBy: [Reloader]
