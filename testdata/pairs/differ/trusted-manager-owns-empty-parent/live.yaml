apiVersion: apps/v1
kind: Deployment
metadata:
  creationTimestamp: '2026-12-26T05:06:55Z'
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
    time: '2026-12-26T05:06:55Z'
  - apiVersion: apps/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        f:template:
          f:spec:
            f:containers:
              k:{"name":"m"}:
                f:securityContext: {}
    manager: bot
    operation: Update
    time: '2026-12-26T05:06:55Z'
  name: d
  namespace: default
  resourceVersion: '778'
  uid: 7d1a7034-c829-4221-aab6-4f681cce3610
spec:
  progressDeadlineSeconds: 600
  replicas: 1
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
        securityContext: {}
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext: {}
      terminationGracePeriodSeconds: 30
status: {}
