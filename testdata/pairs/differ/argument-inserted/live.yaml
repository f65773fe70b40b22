apiVersion: apps/v1
kind: Deployment
metadata:
  creationTimestamp: "2026-12-26T01:40:13Z"
  generation: 1
  managedFields:
  - apiVersion: apps/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        f:selector: {}
        f:template:
          f:metadata:
            f:labels:
              f:app: {}
          f:spec:
            f:containers:
              k:{"name":"main"}:
                .: {}
                f:args: {}
                f:image: {}
                f:name: {}
    manager: argocd-controller
    operation: Apply
    time: "2026-12-26T01:40:13Z"
  name: p
  namespace: mill
  resourceVersion: "238"
  uid: 5cad223c-3f62-4484-b173-4591161faaab
spec:
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 10
  selector:
    matchLabels:
      app: p
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 25%
    type: RollingUpdate
  template:
    metadata:
      labels:
        app: p
    spec:
      containers:
      - args:
        - --a
        - --c
        - --d
        image: registry.example/mill:2
        imagePullPolicy: IfNotPresent
        name: main
        resources: {}
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext: {}
      terminationGracePeriodSeconds: 30
status: {}
