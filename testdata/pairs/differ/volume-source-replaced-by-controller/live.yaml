apiVersion: apps/v1
kind: Deployment
metadata:
  creationTimestamp: '2026-12-26T05:07:17Z'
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
            f:volumes:
              k:{"name":"v"}:
                .: {}
                f:name: {}
    manager: argocd-controller
    operation: Apply
    time: '2026-12-26T05:07:17Z'
  - apiVersion: apps/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        f:template:
          f:spec:
            f:volumes:
              k:{"name":"v"}:
                f:hostPath:
                  .: {}
                  f:path: {}
                  f:type: {}
    manager: mill-operator
    operation: Update
    time: '2026-12-26T05:07:17Z'
  name: d
  namespace: default
  resourceVersion: '2090'
  uid: 8a61c18b-3d90-4b89-ab02-5cb0fffc2edd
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
      terminationGracePeriodSeconds: 30
      volumes:
      - hostPath:
          path: /
          type: ''
        name: v
status: {}
