apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: standard, annotations: {storageclass.kubernetes.io/is-default-class: "true"}}
provisioner: disks.example
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1024Mi}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: restored}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: fast
  selector: {}
  dataSource: {apiGroup: snapshot.storage.k8s.io, kind: VolumeSnapshot, name: nightly}
  resources: {requests: {storage: 5G}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: populated}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: fast
  dataSourceRef: {apiGroup: seeds.example, kind: Seed, name: catalog}
  resources: {requests: {storage: 5G}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: local}
spec:
  capacity: {storage: 2Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: standard
  hostPath: {path: /srv/data}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: reserved}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteMany]
  storageClassName: manual
  persistentVolumeReclaimPolicy: Retain
  mountOptions: [hard]
  claimRef: {namespace: shop, name: absent}
  csi: {driver: disks.example, volumeHandle: disk-1, readOnly: false}
  nodeAffinity:
    required: {nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [a]}]}]}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: promised}
spec:
  capacity: {storage: 5G}
  accessModes: [ReadWriteOnce]
  storageClassName: fast
  claimRef: {namespace: judged, name: restored}
  nfs: {server: nfs.example, path: /export}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: fast}
provisioner: disks.example
parameters: {type: ssd}
allowVolumeExpansion: false
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttributesClass
metadata: {name: gold}
driverName: disks.example
parameters: {iops: "3000"}
---
apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: {name: disks.example}
spec: {}
---
apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: {name: secrets.example}
spec:
  attachRequired: false
  podInfoOnMount: true
  volumeLifecycleModes: [Ephemeral]
  tokenRequests: [{audience: ""}]
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: {name: worker}
spec:
  drivers: [{name: disks.example, nodeID: worker, allocatable: {count: 0}}]
---
apiVersion: storage.k8s.io/v1
kind: CSIStorageCapacity
metadata: {name: zone-a}
storageClassName: fast
capacity: 1024Gi
nodeTopology: {}
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttachment
metadata: {name: attached}
spec: {attacher: disks.example, nodeName: elsewhere, source: {persistentVolumeName: absent}}
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: gpu.example}
spec:
  selectors: [{cel: {expression: 'device.driver == "gpu.example"'}}]
  config: [{opaque: {driver: gpu.example, parameters: {shared: false, modes: []}}}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: gpu}
spec:
  devices:
    requests:
    - {name: one, exactly: {deviceClassName: gpu.example}}
    - {name: all, exactly: {deviceClassName: gpu.example, allocationMode: All}}
    - {name: either, firstAvailable: [{name: big, deviceClassName: gpu.example, count: 2}]}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: gpu}
spec:
  spec:
    devices:
      requests: [{name: one, exactly: {deviceClassName: gpu.example}}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: gpus}
spec:
  driver: gpu.example
  allNodes: true
  pool: {name: shared, generation: 0, resourceSliceCount: 1}
  devices:
  - name: gpu-0
    attributes: {index: {int: 0}, shared: {bool: false}}
    capacity: {memory: {value: 16384Mi}}
