# Recorded from Kubernetes 1.34.3: apps/plain after a sync and `kubectl set image`.
apiVersion: v1
items:
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: "2"
      kubecanon/hash: v1:82b54ad05cd8eada2d9fceb74b03921f:99aa06d3
    creationTimestamp: "2026-12-26T01:36:42Z"
    generation: 2
    managedFields:
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            f:kubecanon/hash: {}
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
                  f:env:
                    k:{"name":"COUNTRY"}:
                      .: {}
                      f:name: {}
                      f:value: {}
                    k:{"name":"MODE"}:
                      .: {}
                      f:name: {}
                      f:value: {}
                  f:name: {}
                  f:resources:
                    f:requests:
                      f:cpu: {}
                      f:memory: {}
              f:hostNetwork: {}
      manager: argocd-controller
      operation: Apply
      time: "2026-12-26T01:36:42Z"
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            f:deployment.kubernetes.io/revision: {}
        f:status:
          f:conditions:
            .: {}
            k:{"type":"Available"}:
              .: {}
              f:lastTransitionTime: {}
              f:lastUpdateTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            k:{"type":"Progressing"}:
              .: {}
              f:lastTransitionTime: {}
              f:lastUpdateTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
          f:observedGeneration: {}
          f:replicas: {}
          f:unavailableReplicas: {}
          f:updatedReplicas: {}
      manager: kube-controller-manager
      operation: Update
      subresource: status
      time: "2026-12-26T01:36:43Z"
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:spec:
          f:template:
            f:spec:
              f:containers:
                k:{"name":"web"}:
                  f:image: {}
      manager: kubectl-set
      operation: Update
      time: "2026-12-26T01:36:43Z"
    name: web
    namespace: shop
    resourceVersion: "243"
    uid: 6b6b3a21-08ad-41ef-9c12-1f080822cf68
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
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
          - name: COUNTRY
            value: "NO"
          - name: MODE
            value: "0755"
          image: shop/web:hotfix
          imagePullPolicy: IfNotPresent
          name: web
          resources:
            requests:
              cpu: 500m
              memory: 1Gi
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    conditions:
    - lastTransitionTime: "2026-12-26T01:36:42Z"
      lastUpdateTime: "2026-12-26T01:36:42Z"
      message: Deployment does not have minimum availability.
      reason: MinimumReplicasUnavailable
      status: "False"
      type: Available
    - lastTransitionTime: "2026-12-26T01:36:42Z"
      lastUpdateTime: "2026-12-26T01:36:43Z"
      message: ReplicaSet "web-56b8844fb4" is progressing.
      reason: ReplicaSetUpdated
      status: "True"
      type: Progressing
    observedGeneration: 2
    replicas: 2
    unavailableReplicas: 2
    updatedReplicas: 1
- apiVersion: v1
  kind: Service
  metadata:
    annotations:
      kubecanon/hash: v1:fc8317561a23c8784201d45d19ff3b0b:99aa06d3
    creationTimestamp: "2026-12-26T01:36:42Z"
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            f:kubecanon/hash: {}
        f:spec:
          f:ports:
            k:{"port":80,"protocol":"TCP"}:
              .: {}
              f:name: {}
              f:port: {}
          f:selector: {}
          f:type: {}
      manager: argocd-controller
      operation: Apply
      time: "2026-12-26T01:36:42Z"
    name: web
    namespace: shop
    resourceVersion: "225"
    uid: 7a661196-06b8-4aa8-a5df-c625d0e2f164
  spec:
    clusterIP: 10.96.187.119
    clusterIPs:
    - 10.96.187.119
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - name: http
      nodePort: 31513
      port: 80
      protocol: TCP
      targetPort: 80
    selector:
      app: web
    sessionAffinity: None
    type: NodePort
  status:
    loadBalancer: {}
- apiVersion: v1
  data:
    theme: dark
  kind: ConfigMap
  metadata:
    annotations:
      kubecanon/hash: v1:82e10160f3f487a3304781c890643289:99aa06d3
    creationTimestamp: "2026-12-26T01:36:42Z"
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:data:
          f:theme: {}
        f:metadata:
          f:annotations:
            f:kubecanon/hash: {}
      manager: argocd-controller
      operation: Apply
      time: "2026-12-26T01:36:42Z"
    name: settings
    namespace: shop
    resourceVersion: "217"
    uid: 989a7d1e-a60e-4033-9a17-9d959b904733
- apiVersion: v1
  data:
    greeting: aGVsbG8=
  kind: Secret
  metadata:
    creationTimestamp: "2026-12-26T01:36:42Z"
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:stringData:
          f:greeting: {}
      manager: argocd-controller
      operation: Apply
      time: "2026-12-26T01:36:42Z"
    name: web
    namespace: shop
    resourceVersion: "229"
    uid: 2617b252-e38c-4d12-a25c-2a808df0e048
  type: Opaque
kind: List
metadata:
  resourceVersion: ""
