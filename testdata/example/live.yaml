apiVersion: v1
items:
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    creationTimestamp: "2026-12-26T01:37:48Z"
    generation: 3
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
                k:{"name":"web"}:
                  .: {}
                  f:args: {}
                  f:image: {}
                  f:name: {}
                  f:ports:
                    k:{"containerPort":8080,"protocol":"TCP"}:
                      .: {}
                      f:containerPort: {}
                  f:resources:
                    f:limits:
                      f:cpu: {}
                      f:memory: {}
      manager: argocd-controller
      operation: Apply
      time: "2026-12-26T01:37:48Z"
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:spec:
          f:replicas: {}
      manager: kube-controller-manager
      operation: Update
      time: "2026-12-26T01:37:48Z"
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:spec:
          f:template:
            f:spec:
              f:containers:
                k:{"name":"web"}:
                  f:env:
                    .: {}
                    k:{"name":"DEBUG"}:
                      .: {}
                      f:name: {}
                      f:value: {}
      manager: kubectl-set
      operation: Update
      time: "2026-12-26T01:37:48Z"
    name: web
    namespace: shop
    resourceVersion: "205"
    uid: 678eadd7-e52d-4546-9f41-066720957ee6
  spec:
    progressDeadlineSeconds: 600
    replicas: 4
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: web
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: web
      spec:
        containers:
        - env:
          - name: DEBUG
            value: "1"
          image: registry.example/web:1.4
          imagePullPolicy: IfNotPresent
          name: web
          ports:
          - containerPort: 8080
            protocol: TCP
          resources:
            limits:
              cpu: "1"
              memory: 1Gi
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status: {}
- apiVersion: v1
  kind: Service
  metadata:
    creationTimestamp: "2026-12-26T01:37:48Z"
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:spec:
          f:ports:
            k:{"port":8080,"protocol":"TCP"}:
              .: {}
              f:port: {}
          f:selector: {}
      manager: argocd-controller
      operation: Apply
      time: "2026-12-26T01:37:48Z"
    name: web
    namespace: shop
    resourceVersion: "201"
    uid: 85a5e37d-3cea-48a4-9fa8-aa8c915a2a36
  spec:
    clusterIP: 10.96.84.153
    clusterIPs:
    - 10.96.84.153
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - port: 8080
      protocol: TCP
      targetPort: 8080
    selector:
      app: web
    sessionAffinity: None
    type: ClusterIP
  status:
    loadBalancer: {}
- apiVersion: v1
  data:
    token: bm90LWEtcmVhbC10b2tlbg==
  kind: Secret
  metadata:
    creationTimestamp: "2026-12-26T01:37:48Z"
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:stringData:
          f:token: {}
      manager: argocd-controller
      operation: Apply
      time: "2026-12-26T01:37:48Z"
    name: web
    namespace: shop
    resourceVersion: "202"
    uid: cb11936c-0a25-4945-a705-ea1df820c892
  type: Opaque
kind: List
metadata:
  resourceVersion: ""
