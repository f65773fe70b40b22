apiVersion: apps/v1
kind: Deployment
metadata: {name: minimal}
spec:
  selector: {matchLabels: {app: minimal}}
  template:
    metadata: {labels: {app: minimal}}
    spec:
      containers: [{name: app, image: registry.example/app}]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: storefront
  labels: {app.kubernetes.io/name: storefront, app.kubernetes.io/version: "2.4.1"}
  annotations:
spec:
  replicas: 3
  revisionHistoryLimit: 10
  minReadySeconds: 0
  strategy:
    type: RollingUpdate
    rollingUpdate: {maxSurge: 1, maxUnavailable: 25%}
  selector:
    matchLabels: {app.kubernetes.io/name: storefront}
    matchExpressions: [{key: tier, operator: In, values: [web]}]
  template:
    metadata:
      creationTimestamp: null
      labels: {app.kubernetes.io/name: storefront, tier: web}
      annotations: {checksum/config: 5f2b9c, prometheus.io/scrape: "true"}
    spec:
      serviceAccountName: storefront
      automountServiceAccountToken: false
      enableServiceLinks: true
      hostNetwork: false
      priorityClassName: ""
      imagePullSecrets: [{name: registry}]
      nodeSelector: {kubernetes.io/os: linux}
      hostAliases: [{ip: 192.0.2.1, hostnames: [legacy]}]
      dnsConfig: {options: [{name: ndots, value: "2"}, {name: edns0}]}
      readinessGates: [{conditionType: shop.example/warm}]
      securityContext:
        fsGroup: 1001
        fsGroupChangePolicy: Always
        supplementalGroups: []
        sysctls: []
        seccompProfile: {type: RuntimeDefault}
      affinity:
        podAffinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
            - matchExpressions: [{key: kubernetes.io/arch, operator: In, values: [amd64, arm64]}]
          preferredDuringSchedulingIgnoredDuringExecution:
          - weight: 10
            preference: {matchExpressions: [{key: spot, operator: DoesNotExist}]}
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - weight: 1
            podAffinityTerm:
              topologyKey: kubernetes.io/hostname
              labelSelector: {matchLabels: {tier: web}}
              namespaceSelector: {}
      topologySpreadConstraints:
      - maxSkew: 1
        topologyKey: topology.kubernetes.io/zone
        whenUnsatisfiable: ScheduleAnyway
        labelSelector: {matchLabels: {tier: web}}
        matchLabelKeys: [pod-template-hash]
      tolerations:
      - {key: dedicated, operator: Equal, value: web, effect: NoSchedule}
      - {operator: Exists, effect: NoExecute, tolerationSeconds: 0}
      initContainers:
      - name: migrate
        image: registry.example:5000/shop/migrate
        command: [sh, -ec, "migrate up\n"]
        resources: {}
      - name: proxy
        image: proxy:latest@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef
        restartPolicy: Always
        startupProbe: {grpc: {port: 9000}, failureThreshold: 30}
      containers:
      - name: web
        image: registry.example/shop/storefront:2.4.1
        imagePullPolicy: IfNotPresent
        args: [--port=8080, ""]
        ports:
        - {name: http, containerPort: 8080, protocol: TCP}
        - {name: gossip, containerPort: 7946, protocol: UDP}
        env:
        - {name: DEBUG, value: "false"}
        - {name: EXTRA_FLAGS, value: ""}
        - {name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
        - {name: GOMAXPROCS, valueFrom: {resourceFieldRef: {resource: limits.cpu}}}
        - {name: HEAP, valueFrom: {resourceFieldRef: {resource: limits.memory, divisor: 1Mi}}}
        - {name: PASSWORD, valueFrom: {secretKeyRef: {name: db, key: password, optional: false}}}
        - {name: MODE, valueFrom: {configMapKeyRef: {name: settings, key: mode}}}
        envFrom: [{configMapRef: {name: settings}}, {prefix: DB_, secretRef: {name: db}}]
        resources:
          limits: {cpu: 1.5, memory: 1024Mi, ephemeral-storage: 2Gi}
          requests: {cpu: 100m, memory: 0.5Gi}
        livenessProbe:
          httpGet: {port: http, httpHeaders: [{name: Accept, value: text/plain}]}
          initialDelaySeconds: 0
          timeoutSeconds: 5
        readinessProbe: {tcpSocket: {port: 8080}, periodSeconds: 10, successThreshold: 1}
        startupProbe: {exec: {command: [cat, /tmp/ready]}}
        lifecycle:
          postStart: {httpGet: {path: /warm, port: 8080}}
          preStop: {sleep: {seconds: 5}}
        securityContext:
          allowPrivilegeEscalation: false
          privileged: false
          readOnlyRootFilesystem: true
          runAsUser: 0
          seLinuxOptions: {}
          capabilities: {drop: [ALL], add: []}
          appArmorProfile: {type: RuntimeDefault}
        volumeMounts:
        - {name: config, mountPath: /etc/shop, readOnly: true}
        - {name: scratch, mountPath: /tmp, subPath: ""}
      volumes:
      - {name: config, configMap: {name: settings, items: [{key: mode, path: mode, mode: 0400}]}}
      - {name: tls, secret: {secretName: tls, defaultMode: 0644, optional: true}}
      - {name: scratch, emptyDir: {}}
      - {name: memory, emptyDir: {medium: Memory, sizeLimit: 64Mi}}
      - {name: sourceless}
      - {name: data, persistentVolumeClaim: {claimName: data, readOnly: false}}
      - name: about
        downwardAPI:
          items:
          - {path: labels, fieldRef: {fieldPath: metadata.labels}}
          - {path: cpu, resourceFieldRef: {containerName: web, resource: limits.cpu}}
      - name: identity
        projected:
          sources:
          - serviceAccountToken: {path: token, audience: vault}
          - configMap: {name: authority}
          - secret: {name: db, items: [{key: password, path: password}]}
      - name: cache
        ephemeral:
          volumeClaimTemplate:
            spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
      - {name: vault, csi: {driver: secrets.example, volumeAttributes: {class: shop}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: recreated}
spec:
  replicas: 0
  strategy: {type: Recreate, rollingUpdate: null}
  selector: {matchLabels: {app: recreated}}
  template:
    metadata: {labels: {app: recreated}}
    spec:
      serviceAccount: legacy
      containers:
      - name: app
        image: app@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef
      - {name: placeholder, image: "${IMAGE}"}
      - {name: shouting, image: Registry.example/APP}
      - {name: local, image: "localhost:5000/a__b/c--d.e"}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: minimal}
spec:
  selector: {matchLabels: {app: minimal-set}}
  template:
    metadata: {labels: {app: minimal-set}}
    spec:
      containers: [{name: app, image: "app:1"}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: database}
spec:
  serviceName: database-headless
  replicas: 1
  podManagementPolicy: Parallel
  updateStrategy: {type: RollingUpdate, rollingUpdate: {}}
  persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete}
  ordinals: {start: 0}
  selector: {matchLabels: {app: database}}
  template:
    metadata: {labels: {app: database}}
    spec:
      terminationGracePeriodSeconds: 0
      containers:
      - {name: db, image: "db:16", volumeMounts: [{name: data, mountPath: /data}]}
  volumeClaimTemplates:
  - metadata: {name: data, labels: {app: database}}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 8Gi}}}
  - apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: log, creationTimestamp: null}
    spec:
      accessModes: [ReadWriteOnce]
      storageClassName: ""
      dataSource: {kind: PersistentVolumeClaim, name: seed}
      resources: {requests: {storage: 1000M}}
    status: {}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: type-only}
spec:
  updateStrategy: {type: RollingUpdate}
  selector: {matchLabels: {app: type-only}}
  template:
    metadata: {labels: {app: type-only}}
    spec:
      containers: [{name: app, image: "app:1"}]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: node-agent}
spec:
  selector: {matchLabels: {app: node-agent}}
  template:
    metadata: {labels: {app: node-agent}}
    spec:
      hostNetwork: true
      hostPID: true
      dnsPolicy: ClusterFirstWithHostNet
      tolerations: [{operator: Exists}]
      containers:
      - name: agent
        image: agent:v1
        ports: [{containerPort: 9100}, {containerPort: 9101, hostPort: 9101}]
        securityContext: {privileged: true}
        volumeMounts: [{name: root, mountPath: /host, mountPropagation: HostToContainer}]
      volumes:
      - {name: root, hostPath: {path: /}}
      - {name: run, hostPath: {path: /run/agent, type: DirectoryOrCreate}}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: on-delete}
spec:
  updateStrategy: {type: OnDelete, rollingUpdate: {maxUnavailable: 1}}
  selector: {matchLabels: {app: on-delete}}
  template:
    metadata: {labels: {app: on-delete}}
    spec:
      containers: [{name: app, image: "app:1"}]
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: {name: minimal}
spec:
  selector: {matchLabels: {app: replica-set}}
  template:
    metadata: {labels: {app: replica-set}}
    spec:
      containers: [{name: app, image: "app:1"}]
---
apiVersion: v1
kind: ReplicationController
metadata: {name: minimal}
spec:
  template:
    metadata: {labels: {app: controller}}
    spec:
      containers: [{name: app, image: "app:1"}]
---
apiVersion: apps/v1
kind: ControllerRevision
metadata: {name: revision}
revision: 1
data: {spec: {paused: false, args: [], note: null}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: minimal}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: task, image: "task:1"}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: labelled-template}
spec:
  parallelism: 1
  template:
    metadata: {labels: {app: queue}}
    spec:
      restartPolicy: OnFailure
      containers: [{name: task, image: "task:1"}]
---
apiVersion: batch/v1
kind: Job
metadata:
  name: indexed
  labels: {app: indexed}
  annotations: {helm.sh/hook: post-install}
spec:
  completions: 4
  parallelism: 2
  completionMode: Indexed
  backoffLimitPerIndex: 1
  ttlSecondsAfterFinished: 3600
  successPolicy: {rules: [{succeededCount: 2}]}
  podFailurePolicy:
    rules:
    - {action: Ignore, onPodConditions: [{type: DisruptionTarget}]}
    - {action: FailJob, onExitCodes: {operator: In, values: [42]}}
  template:
    metadata: {name: indexed, labels: {app: indexed}}
    spec:
      restartPolicy: Never
      containers: [{name: task, image: "task:1"}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: manual}
spec:
  manualSelector: true
  selector: {matchLabels: {job-name: manual}}
  template:
    metadata: {labels: {job-name: manual}}
    spec:
      restartPolicy: Never
      containers: [{name: task, image: "task:1"}]
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: backup}
spec:
  schedule: "0 3 29 2 *"
  timeZone: Etc/UTC
  jobTemplate:
    spec:
      backoffLimit: 6
      completions: 1
      template:
        spec:
          restartPolicy: OnFailure
          containers: [{name: backup, image: backup}]
---
apiVersion: v1
kind: PodTemplate
metadata: {name: older-volumes}
template:
  spec:
    containers: [{name: app, image: "app:1"}]
    volumes:
    - {name: nfs, nfs: {server: nfs.example, path: /export}}
    - {name: iscsi, iscsi: {targetPortal: 192.0.2.2, iqn: "iqn.2001-04.example.storage:a", lun: 0}}
    - {name: rbd, rbd: {monitors: ["192.0.2.3:6789"], image: disk}}
    - {name: azure, azureDisk: {diskName: disk, diskURI: "https://disks.example/disk.vhd"}}
    - {name: scaleio, scaleIO: {gateway: g, system: s, volumeName: v, secretRef: {name: s}}}
    - {name: ebs, awsElasticBlockStore: {volumeID: vol-1}}
    - {name: flex, flexVolume: {driver: example/flex, options: {a: b}}}
---
apiVersion: v1
kind: Pod
metadata: {name: minimal}
spec:
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: host-network, labels: {app: probe, release: a}}
spec:
  hostNetwork: true
  restartPolicy: Never
  tolerations:
  - {key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 60}
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - topologyKey: kubernetes.io/hostname
        labelSelector: {matchLabels: {app: probe}}
        matchLabelKeys: [release]
  topologySpreadConstraints:
  - maxSkew: 1
    topologyKey: zone
    whenUnsatisfiable: DoNotSchedule
    labelSelector: {}
    matchLabelKeys: [release]
  initContainers:
  - {name: wait, image: "wait:1", resources: {limits: {cpu: 100m}}}
  containers:
  - name: app
    image: app:1
    ports: [{containerPort: 8080}]
    resources: {limits: {cpu: 1, memory: 1Gi}, requests: {cpu: 500m}}
    volumeMounts: [{name: scratch, mountPath: /tmp}]
  - name: own-token
    image: app:1
    volumeMounts: [{name: scratch, mountPath: /var/run/secrets/kubernetes.io/serviceaccount}]
  volumes: [{name: scratch, emptyDir: {}}]
---
apiVersion: v1
kind: Pod
metadata:
  name: no-token
  annotations: {container.apparmor.security.beta.kubernetes.io/app: runtime/default}
spec:
  automountServiceAccountToken: false
  tolerations: [{operator: Exists}]
  resources: {limits: {cpu: 2, memory: 1Gi}}
  containers: [{name: app, image: "app:1"}]
---
apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata: {name: first-version}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: absent}
  maxReplicas: 3
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: minimal}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: absent}
  maxReplicas: 3
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: storefront}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: absent}
  minReplicas: 2
  maxReplicas: 10
  metrics:
  - type: Resource
    resource: {name: memory, target: {type: AverageValue, averageValue: 1024Mi}}
  - type: Resource
    resource: {name: cpu, target: {type: Utilization, averageUtilization: 80}}
  - type: External
    external: {metric: {name: queue}, target: {type: Value, value: "0.5"}}
  behavior:
    scaleDown: {stabilizationWindowSeconds: 300, policies: [{type: Pods, value: 1, periodSeconds: 60}]}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: storefront}
spec:
  maxUnavailable: 0
  selector: {matchLabels: {tier: web}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: everything}
spec: {minAvailable: 50%, selector: {}}
