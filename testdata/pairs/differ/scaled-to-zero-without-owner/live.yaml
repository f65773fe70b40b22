apiVersion: apps/v1
kind: Deployment
metadata:
  creationTimestamp: '2026-12-26T05:06:52Z'
  generation: 2
  managedFields:
  - apiVersion: apps/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        f:selector: {}
        f:template:
          f:metadata:
            f:labels:
              f:a: {}
          f:spec:
            f:containers:
              k:{"name":"m"}:
                .: {}
                f:image: {}
                f:name: {}
    manager: argocd-controller
    operation: Apply
    time: '2026-12-26T05:06:52Z'
  name: d
  namespace: default
  resourceVersion: '632'
  uid: 46561da3-cc73-4987-8a74-977006bb4b61
spec:
  progressDeadlineSeconds: 600
  replicas: 0
  revisionHistoryLimit: 10
  selector:
    matchLabels:
      a: b
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 25%
    type: RollingUpdate
  template:
    metadata:
      labels:
        a: b
    spec:
      containers:
      - image: r.example/m:1
        imagePullPolicy: IfNotPresent
        name: m
        resources: {}
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext: {}
      terminationGracePeriodSeconds: 30
status: {}
