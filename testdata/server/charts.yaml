# What templates leave behind when a value is unset: empty blocks, nulls, "" and 0.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: cache
  namespace: ""
  labels:
    app.kubernetes.io/managed-by: Helm
    helm.sh/chart: cache-19.0.1
  annotations:
automountServiceAccountToken: false
imagePullSecrets:
secrets: []
---
apiVersion: v1
kind: Secret
metadata:
  name: cache
  labels:
  annotations: {}
type: ""
data:
  password: "c2VjcmV0"
  unset:
stringData:
  port: "6379"
  config.yaml: |-
    auth: {}
---
apiVersion: v1
kind: Secret
metadata: {name: filled-later}
type: Opaque
data:
stringData: {}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: cache
  labels:
    version:
data:
  extra.conf:
  enabled: "true"
  users.acl: |-
binaryData: {}
---
apiVersion: v1
kind: Service
metadata:
  name: cache
  annotations:
spec:
  type: ClusterIP
  internalTrafficPolicy: Cluster
  sessionAffinity: None
  externalIPs: []
  loadBalancerIP:
  ipFamilyPolicy: SingleStack
  ipFamilies: [IPv4]
  publishNotReadyAddresses: false
  ports:
  - {name: tcp, port: 6379, targetPort: cache, nodePort: null}
  - {name: metrics, port: 9121, targetPort: null, protocol: null}
  - {name: admin, port: 9000, targetPort: ""}
  selector: {app: cache}
---
apiVersion: v1
kind: Service
metadata: {name: cache-headless}
spec:
  type: ClusterIP
  clusterIP: None
  clusterIPs: [None]
  ipFamilyPolicy: PreferDualStack
  publishNotReadyAddresses: true
  ports: [{name: tcp, port: 6379, targetPort: 6379}]
  selector: {app: cache}
---
apiVersion: v1
kind: Service
metadata: {name: blank-address}
spec:
  type: NodePort
  clusterIP: ""
  externalTrafficPolicy: ""
  ports:
  - {name: web, port: 80, nodePort: null}
  - {name: secure, port: 443, nodePort: 0}
  selector: {app: gateway}
---
apiVersion: v1
kind: Service
metadata: {name: gateway}
spec:
  type: LoadBalancer
  allocateLoadBalancerNodePorts: true
  externalTrafficPolicy: Local
  loadBalancerSourceRanges: []
  ports:
  - {name: web, port: 80, protocol: TCP, targetPort: 80}
  - {name: secure, port: 443, protocol: TCP, nodePort: 30043}
  - {name: quic, port: 443, protocol: UDP}
  selector: {app: gateway}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: cache}
spec:
  replicas:
  revisionHistoryLimit: 10
  podManagementPolicy: ""
  serviceName: cache-headless
  updateStrategy:
    type: RollingUpdate
    rollingUpdate:
  selector:
    matchLabels: {app: cache}
  template:
    metadata:
      name: cache
      labels: {app: cache}
      annotations:
    spec:
      imagePullSecrets: []
      serviceAccount: cache
      serviceAccountName: cache
      hostAliases: []
      hostNetwork: false
      hostIPC: false
      shareProcessNamespace: false
      schedulerName: ""
      dnsPolicy:
      dnsConfig: {}
      priorityClassName:
      nodeSelector: {}
      tolerations:
      topologySpreadConstraints: []
      affinity:
        podAffinity:
        podAntiAffinity:
        nodeAffinity:
      securityContext: {fsGroup: 1001, supplementalGroups: [], sysctls: []}
      initContainers:
      containers:
      - name: cache
        image: "registry.example/cache:7.2.4-debian-12-r9"
        imagePullPolicy: ""
        command:
        args: []
        envFrom:
        env:
        - name: EXTRA_FLAGS
          value:
        - name: LIMIT
          valueFrom:
            resourceFieldRef: {resource: limits.memory, divisor: "1"}
        - name: THREADS
          valueFrom:
            resourceFieldRef: {resource: limits.cpu, divisor: 0}
        - name: NODE
          value: ""
          valueFrom:
            fieldRef: {apiVersion: v1, fieldPath: spec.nodeName}
        ports: [{name: cache, containerPort: 6379, hostPort: null}]
        lifecycle: {}
        securityContext:
          runAsGroup: 0
          seLinuxOptions: null
          capabilities: {drop: ["ALL"]}
        readinessProbe:
          httpGet: {path: /ready, port: 8080, host: "", scheme: HTTP, httpHeaders: }
          initialDelaySeconds:
          timeoutSeconds: 1
        resources:
          limits: {cpu: 1.0, memory: 1.5Gi, ephemeral-storage: 1e9}
          requests: {cpu: .25, memory: 268435456, ephemeral-storage: null}
        volumeMounts:
        - {name: data, mountPath: /data, subPath: , readOnly: false}
      - name: exporter
        image: exporter
        resources:
          limits: {}
          requests:
        securityContext: {}
      volumes:
      - name: scripts
        configMap: {name: cache, defaultMode: 0755, items: }
      - name: tmp
        emptyDir:
      - name: shared-memory
        emptyDir: {medium: "", sizeLimit: }
      - name: certificates
        secret: {secretName: cache, defaultMode: 256, optional: false}
  volumeClaimTemplates:
  - apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      name: data
      annotations:
    spec:
      accessModes: ["ReadWriteOnce"]
      storageClassName:
      selector:
      resources:
        requests: {storage: "8Gi"}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: gateway}
spec:
  replicas: 1
  minReadySeconds: 0
  strategy:
    rollingUpdate: {maxSurge: 100%, maxUnavailable: 0}
  selector:
    matchLabels: {app: gateway}
    matchExpressions: []
  template:
    metadata:
      labels: {app: gateway}
      annotations: {inject.example/templates: gateway, unset: }
    spec:
      securityContext:
      enableServiceLinks: false
      hostNetwork: true
      containers:
      - name: proxy
        image: auto
        resources:
        ports: [{containerPort: 15090, protocol: TCP, name: metrics}]
      volumes:
      - name: token
        projected:
          defaultMode: 0400
          sources:
          - serviceAccountToken: {audience: mesh, expirationSeconds: 43200, path: token}
      - name: plugins
        hostPath: {path: /opt/cni/bin, type: ""}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: network-agent}
spec:
  updateStrategy:
    rollingUpdate: {maxUnavailable: 2}
    type: RollingUpdate
  selector:
    matchLabels: {app: network-agent}
  template:
    metadata:
      labels: {app: network-agent}
      annotations: {container.apparmor.security.beta.kubernetes.io/agent: unconfined}
    spec:
      restartPolicy: Always
      terminationGracePeriodSeconds: 1
      tolerations: [{operator: Exists, key: "", effect: ""}]
      containers:
      - name: agent
        image: "agent:v1.16.0@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"
        terminationMessagePolicy: FallbackToLogsOnError
        securityContext:
          seLinuxOptions: {level: s0, type: spc_t}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: create-certificate
  labels: {app: hook}
  annotations: {"helm.sh/hook-weight": "1"}
spec:
  ttlSecondsAfterFinished: 0
  backoffLimit:
  activeDeadlineSeconds:
  template:
    metadata:
      name: create-certificate
      labels: {app: hook}
    spec:
      restartPolicy: OnFailure
      containers: [{name: create, image: "certificates:v1", resources: {}}]
---
apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
  labels:
spec:
  completions: 1
  parallelism: 1
  template:
    metadata:
      labels: {app.kubernetes.io/managed-by: Helm}
    spec:
      restartPolicy: Never
      containers: [{name: migrate, image: "migrate:v1"}]
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: rotate}
spec:
  schedule: "0 3 29 2 *"
  suspend: false
  concurrencyPolicy: Forbid
  startingDeadlineSeconds:
  successfulJobsHistoryLimit: 0
  jobTemplate:
    metadata:
      labels:
    spec:
      template:
        metadata:
        spec:
          restartPolicy: Never
          containers: [{name: rotate, image: "rotate:latest", imagePullPolicy: Always}]
---
apiVersion: v1
kind: Pod
metadata:
  name: test-connection
  annotations: {"helm.sh/hook": test}
spec:
  restartPolicy: Never
  serviceAccountName: default
  priorityClassName: system-cluster-critical
  containers: [{name: probe, image: probe, command: [probe], args: ["cache:6379"]}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: cache}
spec:
  minAvailable:
  maxUnavailable: 1
  selector:
    matchLabels: {app: cache}
---
apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata: {name: gateway}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: absent}
  minReplicas: 1
  maxReplicas: 5
  targetCPUUtilizationPercentage: 60
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: cache}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: StatefulSet, name: absent}
  maxReplicas: 5
  metrics:
  behavior: {}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: cache}
spec:
  podSelector:
    matchLabels:
  policyTypes: [Ingress, Egress]
  egress:
  - {}
  ingress:
  - ports: [{port: 6379}]
    from:
  - from:
    - podSelector: {matchLabels: {}}
      namespaceSelector:
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: without-class
  annotations:
spec:
  tls:
  rules:
  - host: ""
    http:
      paths:
      - path: /
        pathType: ImplementationSpecific
        backend:
          service:
            name: gateway
            port: {name: web, number: }
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: without-class
  finalizers: [kubernetes.io/pvc-protection]
spec:
  accessModes: ["ReadWriteMany"]
  resources:
    requests: {storage: "10Gi"}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: cache, namespace: judged}
rules:
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: cache}
roleRef: {apiGroup: "", kind: ClusterRole, name: cache}
subjects:
- {apiGroup: "", kind: ServiceAccount, name: cache, namespace: }
- {apiGroup: "", kind: Group, name: "system:authenticated", namespace: ""}
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  name: injector
  annotations:
webhooks:
- name: inject.mesh.example
  admissionReviewVersions: ["v1"]
  sideEffects: None
  matchPolicy: Equivalent
  reinvocationPolicy: Never
  timeoutSeconds:
  namespaceSelector:
    matchExpressions:
  objectSelector:
    matchLabels: {mesh.example/inject: "true"}
  clientConfig:
    caBundle:
    service: {name: absent, namespace: judged, path: /inject, port: 443}
  rules: [{operations: [CREATE], apiGroups: [absent.example], apiVersions: [v1], resources: [sets]}]
---
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: v1beta1.usage.shop.example}
spec:
  group: usage.shop.example
  version: v1beta1
  groupPriorityMinimum: 100
  versionPriority: 100
  insecureSkipTLSVerify: false
  caBundle: ""
  service: {name: absent, namespace: judged, port: 443}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  name: local-path
  annotations: {storageclass.kubernetes.io/is-default-class: "false"}
provisioner: paths.example
parameters:
mountOptions: []
reclaimPolicy: Delete
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: {name: paths.example}
spec:
  attachRequired: true
  podInfoOnMount: false
  requiresRepublish: false
  storageCapacity: false
  seLinuxMount: false
  fsGroupPolicy: File
  tokenRequests:
