apiVersion: apps/v1
kind: Deployment
metadata:
  creationTimestamp: '2026-12-26T05:16:32Z'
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
    time: '2026-12-26T05:16:32Z'
  - apiVersion: apps/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        f:template:
          f:spec:
            f:serviceAccountName: {}
    manager: bot
    operation: Apply
    time: '2026-12-26T05:16:32Z'
  name: d
  namespace: default
  resourceVersion: '3643'
  uid: 9fd55528-83a4-4b10-ab35-741a0ac8778d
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
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext: {}
      serviceAccount: b
      serviceAccountName: b
      terminationGracePeriodSeconds: 30
status: {}
