# Options that a chart leaves off by default, and that its users turn on.
apiVersion: apps/v1
kind: Deployment
metadata: {name: hardened}
spec:
  paused: true
  selector:
    matchLabels: {app: hardened}
  template:
    metadata:
      labels: {app: hardened}
    spec:
      os: {name: linux}
      hostname: hardened
      subdomain: shop
      setHostnameAsFQDN: false
      runtimeClassName: sandbox
      schedulingGates: [{name: shop.example/quota}]
      resourceClaims: [{name: gpu, resourceClaimTemplateName: gpu}]
      dnsPolicy: None
      dnsConfig: {nameservers: [192.0.2.53], searches: [shop.example]}
      securityContext:
        runAsUser: 0
        runAsGroup: 0
        runAsNonRoot: false
        appArmorProfile: {type: Localhost, localhostProfile: shop}
        seLinuxChangePolicy: Recursive
        seLinuxOptions: {}
        supplementalGroupsPolicy: Merge
        sysctls: [{name: net.ipv4.ip_unprivileged_port_start, value: "0"}]
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
            - matchFields: [{key: metadata.name, operator: NotIn, values: [worker]}]
            - {}
        podAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - {topologyKey: zone, labelSelector: {}, namespaces: [shop], namespaceSelector: {}, mismatchLabelKeys: [app]}
      topologySpreadConstraints:
      - {maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, minDomains: 1, nodeAffinityPolicy: Honor, nodeTaintsPolicy: Ignore}
      containers:
      - name: main
        image: "shop:1"
        workingDir: /srv
        stdin: true
        tty: true
        resizePolicy: [{resourceName: cpu, restartPolicy: NotRequired}]
        resources: {claims: [{name: gpu}], limits: {hugepages-2Mi: 4Mi, memory: 0.1Gi}}
        ports:
        - {name: dns, containerPort: 53, hostIP: 127.0.0.1, hostPort: 53, protocol: UDP}
        - {name: dns-tcp, containerPort: 53}
        envFrom:
        - configMapRef: {name: shop, optional: false}
        - {prefix: DB_, secretRef: {name: shop, optional: true}}
        lifecycle:
          postStart: {exec: {command: [warm]}}
          preStop: {tcpSocket: {host: localhost, port: dns-tcp}}
        livenessProbe: {grpc: {port: 53}, terminationGracePeriodSeconds: 5}
        securityContext:
          procMount: Default
          runAsNonRoot: true
          seccompProfile: {type: Localhost, localhostProfile: shop.json}
        volumeDevices: [{name: raw, devicePath: /dev/raw}]
        volumeMounts:
        - {name: keys, mountPath: /keys, readOnly: true, recursiveReadOnly: Disabled, subPathExpr: $(DB_NAME)}
      volumes:
      - {name: raw, persistentVolumeClaim: {claimName: raw}}
      - {name: keys, secret: {secretName: shop, items: [{key: a, path: a, mode: 0}]}}
      - {name: vault, csi: {driver: secrets.example, readOnly: false, fsType: "", nodePublishSecretRef: {name: shop}}}
      - {name: share, azureFile: {secretName: shop, shareName: shop}}
      - {name: ceph, cephfs: {monitors: ["192.0.2.1:6789"], secretRef: {name: shop}}}
      - {name: disk, gcePersistentDisk: {pdName: shop, partition: 0}}
      - {name: fibre, fc: {targetWWNs: [500a0982991b8dc5], lun: 0}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: delegated}
spec:
  managedBy: shop.example/queue
  activeDeadlineSeconds: 600
  completionMode: Indexed
  completions: 3
  backoffLimitPerIndex: 0
  maxFailedIndexes: 0
  successPolicy: {rules: [{succeededIndexes: "0"}]}
  template:
    spec:
      os: {name: windows}
      securityContext: {windowsOptions: {hostProcess: false, runAsUserName: shop}}
      restartPolicy: Never
      containers: [{name: main, image: "shop:1"}]
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: every-metric}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: absent}
  maxReplicas: 9
  behavior:
    scaleUp:
      stabilizationWindowSeconds: 0
      policies: [{type: Percent, value: 100, periodSeconds: 15}, {type: Pods, value: 4, periodSeconds: 15}]
    scaleDown: {stabilizationWindowSeconds: 300, selectPolicy: Max}
  metrics:
  - type: Pods
    pods:
      metric: {name: requests, selector: {}}
      target: {type: AverageValue, averageValue: 10000m}
  - type: Object
    object:
      describedObject: {kind: Service, name: shop}
      metric: {name: requests, selector: {matchLabels: {verb: GET}}}
      target: {type: Value, value: 0.0005}
  - type: ContainerResource
    containerResource: {name: memory, container: main, target: {type: AverageValue, averageValue: 1024Mi}}
---
apiVersion: v1
kind: Service
metadata: {name: pinned-balancer}
spec:
  type: LoadBalancer
  loadBalancerClass: shop.example/edge
  loadBalancerIP: 192.0.2.10
  allocateLoadBalancerNodePorts: false
  externalTrafficPolicy: Local
  healthCheckNodePort: 30044
  trafficDistribution: PreferClose
  ports: [{port: 443, appProtocol: kubernetes.io/h2c}]
---
apiVersion: v1
kind: Endpoints
metadata: {name: unsorted}
subsets:
- addresses: [{ip: 192.0.2.9, nodeName: worker}, {ip: 192.0.2.1, targetRef: {kind: Node, name: worker}}]
  ports: [{name: b, port: 2, appProtocol: http}, {name: a, port: 1}]
- addresses: [{ip: 192.0.2.5}]
  ports: [{name: a, port: 1}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: egress-only}
spec:
  podSelector: {}
  policyTypes: [Egress]
  ingress: []
  egress:
  - ports: [{port: 32000, endPort: 32768}, {protocol: UDP}, {}]
    to: [{ipBlock: {cidr: 192.0.2.0/24, except: []}}, {namespaceSelector: {}, podSelector: {}}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: lenient}
spec: {selector: {}, minAvailable: 0, unhealthyPodEvictionPolicy: IfHealthyBudget}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: with-secrets}
spec:
  accessModes: [ReadWriteOncePod]
  capacity: {storage: 0.5Ti}
  storageClassName: unclaimed
  volumeAttributesClassName: gold
  csi:
    driver: disks.example
    volumeHandle: disk-2
    fsType: ext4
    volumeAttributes: {tier: ""}
    nodeStageSecretRef: {name: shop, namespace: shop}
    controllerExpandSecretRef: {name: shop, namespace: shop}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: zonal}
provisioner: disks.example
allowVolumeExpansion: false
allowedTopologies: [{matchLabelExpressions: [{key: zone, values: [b, a]}]}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: by-url}
webhooks:
- name: by-url.shop.example
  admissionReviewVersions: [v1beta1, v1]
  sideEffects: NoneOnDryRun
  failurePolicy: Ignore
  clientConfig: {url: "https://hooks.shop.example/mutate", caBundle: "Cg==\n"}
  matchConditions: [{name: never, expression: "false"}]
  rules: [{operations: ["*"], apiGroups: [absent.example], apiVersions: ["*"], resources: ["*"], scope: "*"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: audited}
spec:
  matchConstraints:
    objectSelector: {}
    resourceRules: [{operations: [CREATE], apiGroups: [absent.example], apiVersions: [v1], resources: [sets]}]
    excludeResourceRules:
    - {operations: [CREATE], apiGroups: [absent.example], apiVersions: [v1], resources: [sets], resourceNames: [own]}
  auditAnnotations: [{key: seen, valueExpression: "'yes'"}]
  validations: [{expression: "true", messageExpression: "'no'", reason: Invalid}]
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata: {name: probes-of-the-shop}
spec:
  priorityLevelConfiguration: {name: workload-low}
  rules:
  - subjects: [{kind: Group, group: {name: shop}}, {kind: User, user: {name: shop}}]
    nonResourceRules: [{verbs: [get], nonResourceURLs: [/shop]}]
    resourceRules: [{verbs: [get], apiGroups: [""], resources: [nodes], clusterScope: true}]
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: presses.orchard.example
  labels:
    app.kubernetes.io/version:
  annotations: {}
spec:
  group: orchard.example
  scope: Namespaced
  names: {kind: Press, plural: presses}
  versions:
  - name: v1
    served: true
    storage: true
    deprecated: true
    deprecationWarning: use a mill
    additionalPrinterColumns: [{name: Age, type: date, format: "", description: "", jsonPath: .metadata.creationTimestamp}]
    schema:
      openAPIV3Schema:
        type: object
        title: Press
        externalDocs: {url: "https://orchard.example/press"}
        properties:
          spec:
            type: object
            minProperties: 0
            oneOf: [{required: [force]}, {not: {anyOf: [{required: [force]}]}}]
            x-kubernetes-map-type: granular
            x-kubernetes-validations:
            - {rule: "true", fieldPath: .force, reason: FieldValueInvalid, messageExpression: "'no'"}
            properties:
              force: {type: integer, maximum: 9223372036854775807, exclusiveMaximum: true, multipleOf: 0.5}
              mode: {type: string, nullable: true, default: null, enum: [cold, null], pattern: "", maxLength: 0}
              cloths: {type: array, items: {type: string}, minItems: 0, uniqueItems: false}
              labels: {type: object, additionalProperties: true}
              filter:
                type: object
                default: {mesh: null}
                example: {mesh: null}
                properties:
                  mesh: {type: integer, nullable: true}
