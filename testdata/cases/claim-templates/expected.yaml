apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: cache
spec:
  volumeClaimTemplates:
  - metadata:
      name: data
    spec:
      resources:
        requests:
          storage: 8Gi
  - metadata:
      name: raw
    spec:
      resources:
        requests:
          storage: 8Gi
      volumeMode: Block
    status:
      phase: Bound
