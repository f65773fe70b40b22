# The timestamp that `kubectl rollout restart` leaves on a pod template
# Read from kubectl's defaultObjectRestarter.
hashVersion: 1
rules:
- group: apps
  kind: '{Deployment,StatefulSet,DaemonSet}'
  addedLater:
  - .spec.template.metadata.annotations["kubectl.kubernetes.io/restartedAt"]
  alsoBy: ['*'] # a request, which deploys nothing
