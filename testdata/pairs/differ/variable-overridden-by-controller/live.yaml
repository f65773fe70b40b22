apiVersion: apps/v1
kind: Deployment
metadata:
  creationTimestamp: '2026-12-26T05:07:16Z'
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
    time: '2026-12-26T05:07:16Z'
  - apiVersion: apps/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        f:template:
          f:spec:
            f:containers:
              k:{"name":"m"}:
                f:env:
                  k:{"name":"A"}: {}
    manager: mill-operator
    operation: Update
    time: '2026-12-26T05:07:16Z'
  name: d
  namespace: default
  resourceVersion: '2042'
  uid: 76e6816c-fb5b-4d58-97cb-f19a21912293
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
      - env:
        - name: A
          value: a
        - name: A
          value: b
        image: r.example/m:1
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
