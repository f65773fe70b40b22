# The timestamp that `kubectl rollout restart` leaves on a pod template
rules:
- group: apps
  kind: '{Deployment,StatefulSet,DaemonSet}'
  ignore:
  - .spec.template.metadata.annotations["kubectl.kubernetes.io/restartedAt"]
