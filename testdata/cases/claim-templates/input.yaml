apiVersion: apps/v1
kind: StatefulSet
metadata: {name: cache}
spec:
  volumeClaimTemplates:
  - apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: data, creationTimestamp: null}
    spec: {volumeMode: Filesystem, resources: {requests: {storage: 8Gi}}}
    status: {phase: Pending}
  - metadata: {name: raw}
    spec: {volumeMode: Block, resources: {requests: {storage: 8Gi}}}
    status: {phase: Bound}
