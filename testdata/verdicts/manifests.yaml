# Manifests for a real Argo CD to sync. `test` is taken out first. It holds:
#   byHand   a JSON merge patch for the live object, and `manager`, who sends it
#   inGit    the same for the manifest
#   same     those of the two edits that change nothing in meaning
#   ignore   an entry of the Application's ignoreDifferences, less the object's identity
apiVersion: ferry.example/v1
kind: Route
metadata: {name: default-in-list}
spec: {backends: [{name: a}, {name: b, weight: 3}]}
test:
  byHand: {spec: {backends: [{name: a, weight: 2}, {name: b, weight: 3}]}}
  inGit: {spec: {backends: [{name: a, weight: 2}, {name: b, weight: 3}]}}
---
apiVersion: ferry.example/v1
kind: Route
metadata: {name: default-also-written}
spec: {backends: [{name: a}, {name: b, weight: 1}]}
test:
  byHand: {spec: {backends: [{name: a}, {name: b, weight: 7}]}}
  inGit: {spec: {backends: [{name: a}, {name: b}]}}
  same: [inGit]
---
apiVersion: ferry.example/v1
kind: Route
metadata: {name: null-in-list}
spec: {backends: [{name: a, note: null}]}
test:
  byHand: {spec: {backends: [{name: a, note: late}]}}
  inGit: {spec: {backends: [{name: a, note: late}]}}
---
apiVersion: ferry.example/v1
kind: Route
metadata: {name: atomic-map}
spec: {harbour: {name: north}}
test:
  byHand: {spec: {harbour: {pier: 2}}}
  inGit: {spec: {harbour: {pier: 2}}}
---
apiVersion: ferry.example/v1
kind: Route
metadata: {name: keyed-list}
spec: {stops: [{name: a}, {name: b, minutes: 9}]}
test:
  byHand: {spec: {stops: [{name: a}, {name: b, minutes: 9}, {name: c}]}}
  inGit: {spec: {stops: [{name: b, minutes: 9}, {name: a}]}}
---
apiVersion: ferry.example/v1
kind: Route
metadata: {name: removed-from-git}
spec: {speed: 20, flags: [a, b]}
test:
  byHand: {spec: {flags: [b, a]}}
  inGit: {spec: {speed: null}}
  same: [byHand]
---
apiVersion: ferry.example/v1
kind: Route
metadata: {name: empty-labels, labels: {}, creationTimestamp: null}
spec: {captain: ann}
test:
  byHand: {metadata: {labels: {a: b}}}
  inGit: {spec: {speed: 12}}
  same: [inGit]
---
apiVersion: ferry.example/v1
kind: Route
metadata: {name: free-form}
spec: {cargo: {cars: [{size: 1}], bikes: {count: 2}, none: {}}}
test:
  byHand: {spec: {cargo: {cars: [{size: 1, wide: true}]}}}
  inGit: {spec: {cargo: {bikes: null}}}
---
apiVersion: ferry.example/v1
kind: Route
metadata: {name: with-status}
spec: {crew: {cook: bo}}
status: {ready: false}
test:
  byHand: {spec: {crew: {mate: cy}}}
  inGit: {spec: {crew: {cook: di}}}
---
apiVersion: ferry.example/v1
kind: Route
metadata: {name: known-type}
spec: {memory: 1024Mi}
test:
  byHand: {spec: {memory: 1Gi}}
  manager: ferry-operator
  inGit: {spec: {memory: 2Gi}}
  same: [byHand]
---
apiVersion: ferry.example/v1
kind: Route
metadata: {name: ignored-by-jq}
spec: {backends: [{name: a, weight: 2}, {name: b, weight: 3}]}
test:
  ignore: {jqPathExpressions: ['.spec.backends[] | select(.name == "a") | .weight']}
  byHand: {spec: {backends: [{name: a, weight: 9}, {name: b, weight: 3}]}}
  inGit: {spec: {backends: [{name: a, weight: 2}, {name: b, weight: 4}]}}
  same: [byHand]
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: buoys.ferry.example, creationTimestamp: null}
spec:
  group: ferry.example
  scope: Cluster
  names: {kind: Buoy, plural: buoys}
  preserveUnknownFields: false
  versions:
  - name: v1
    served: true
    storage: true
    additionalPrinterColumns: [{name: Depth, type: integer, jsonPath: .depth, priority: 0}]
    schema: {openAPIV3Schema: {type: object, description: "", properties: {depth: {type: integer}}}}
status:
  acceptedNames: {kind: "", plural: ""}
  conditions: []
  storedVersions: []
test:
  byHand: {spec: {names: {shortNames: [by]}}}
  inGit: {spec: {names: {categories: [sea]}}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: beacons.ferry.example}
spec:
  group: ferry.example
  scope: Namespaced
  names: {kind: Beacon, plural: beacons, singular: beacon}
  versions:
  - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
status:
  acceptedNames: {kind: "", plural: ""}
  conditions: null
  storedVersions: null
test:
  byHand: {spec: {names: {singular: light}}}
  inGit: {spec: {names: {singular: light}}}
---
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: v1.tides.example}
spec:
  group: tides.example
  version: v1
  groupPriorityMinimum: 100
  versionPriority: 10
  insecureSkipTLSVerify: false
test:
  byHand: {spec: {versionPriority: 11}}
  inGit: {spec: {versionPriority: 12}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: spellings}
spec:
  selector: &selector {matchLabels: {app: a}}
  strategy: {type: RollingUpdate}
  template:
    metadata: {labels: {app: a}, creationTimestamp: null}
    spec:
      hostNetwork: false
      tolerations: []
      containers:
      - name: web
        image: web:1
        env: [{name: A, value: ""}, {name: B, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]
        ports: [{containerPort: 53}, {containerPort: 53, protocol: UDP}]
        resources: {limits: {cpu: 1000m, memory: 1024Mi}, requests: {cpu: 0.5}}
test:
  byHand: {spec: {strategy: {rollingUpdate: {maxSurge: 3}}}}
  inGit: {spec: {replicas: 1, paused: false}}
  same: [inGit]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: sidecar}
spec:
  replicas: 2
  selector: {matchLabels: {app: a}}
  template:
    metadata: {labels: {app: a}}
    spec: {containers: [{name: web, image: web:1}]}
test:
  byHand: {spec: {template: {spec: {containers: [{name: proxy, image: proxy:1}, {name: web, image: web:1}]}}}}
  inGit: {spec: {replicas: null}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: reordered}
spec:
  selector: {matchLabels: {app: a}}
  template:
    metadata: {labels: {app: a}}
    spec:
      containers:
      - {name: web, image: web:1, env: [{name: A, value: a}, {name: B, value: b}], resources: {limits: {memory: 1Ki}}}
test:
  byHand:
    spec:
      template:
        spec:
          containers:
          - {name: web, image: web:1, env: [{name: B, value: b}, {name: A, value: a}], resources: {limits: {memory: 1Ki}}}
  inGit:
    spec:
      template:
        spec:
          containers:
          - {name: web, image: web:1, env: [{name: A, value: a}, {name: B, value: b}], resources: {limits: {memory: 1024}}}
  same: [inGit]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: trusted-manager}
spec:
  replicas: 2
  selector: {matchLabels: {app: a}}
  template:
    metadata: {labels: {app: a}}
    spec: {containers: [{name: web, image: web:1}]}
test:
  ignore: {managedFieldsManagers: [scale-operator]}
  byHand: {spec: {replicas: 5}}
  manager: scale-operator
  inGit: {spec: {replicas: 3}}
  same: [byHand]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: emptied-by-rule}
spec:
  selector: {matchLabels: {app: a}}
  template:
    metadata: {labels: {app: a}, annotations: {checksum: a}}
    spec: {containers: [{name: web, image: web:1}]}
test:
  ignore: {jsonPointers: [/spec/template/metadata/annotations/checksum]}
  byHand: {spec: {template: {metadata: {annotations: null}}}}
  inGit: {spec: {template: {metadata: {annotations: {checksum: b}}}}}
  same: [byHand, inGit]
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: claims}
spec:
  replicas: 0
  serviceName: claims
  selector: {matchLabels: {app: b}}
  template:
    metadata: {labels: {app: b}}
    spec: {containers: [{name: db, image: db:1}]}
  volumeClaimTemplates:
  - metadata: {name: data}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1024Mi}}}
test:
  byHand: {spec: {revisionHistoryLimit: 3}}
  inGit: {spec: {serviceName: other}}
---
apiVersion: v1
kind: Service
metadata: {name: blanks}
spec:
  type: NodePort
  clusterIP: ""
  selector: {app: a}
  ports: [{name: http, port: 80, nodePort: 0}]
test:
  byHand: {spec: {selector: {tier: web}}}
  inGit: {spec: {type: null}}
---
apiVersion: v1
kind: Service
metadata: {name: two-protocols}
spec:
  selector: {app: a}
  ports: [{name: tcp, port: 53}, {name: udp, port: 53, protocol: UDP, targetPort: 5353}]
test:
  byHand: {spec: {sessionAffinity: ClientIP}}
  inGit: {spec: {ports: [{name: tcp, port: 53}]}}
---
apiVersion: v1
kind: Pod
metadata: {name: tolerant}
spec:
  tolerations: [{key: spot, operator: Exists}]
  containers: [{name: web, image: web:1, resources: {limits: {cpu: 1}}}]
test:
  byHand: {metadata: {labels: {debug: "true"}}}
  inGit: {metadata: {labels: {tier: web}}}
---
apiVersion: v1
kind: Secret
metadata: {name: string-data}
stringData: {user: ann, password: hunter2}
test:
  byHand: {data: {password: c3dvcmRmaXNo}}
  inGit: {stringData: {password: null}}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: applied-on-server
  annotations: {argocd.argoproj.io/sync-options: ServerSideApply=true}
data: {a: "1", b: "2"}
test:
  byHand: {metadata: {annotations: {argocd.argoproj.io/tracking-id: "other:/ConfigMap:ferry/applied-on-server"}}}
  inGit: {data: {b: null}}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: hook
  annotations: {argocd.argoproj.io/hook: PostDelete}
data: {a: "1"}
test:
  byHand: {data: {a: "2"}}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: pruned}
test: {inGit: null}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: tolerated
  annotations: {argocd.argoproj.io/compare-options: IgnoreExtraneous}
test: {inGit: null}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: ferry-reader, labels: {ferry: "yes"}}
rules: [{apiGroups: [""], resources: [pods], verbs: [get]}]
test:
  inGit: {rules: []}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: ferry-aggregate}
aggregationRule: {clusterRoleSelectors: [{matchLabels: {ferry: "yes"}}]}
rules: []
test:
  inGit: {metadata: {labels: {a: b}}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: defaults-in-list}
roleRef: {kind: ClusterRole, name: view, apiGroup: rbac.authorization.k8s.io}
subjects: [{kind: User, name: ann}, {kind: ServiceAccount, name: default, apiGroup: ""}]
test:
  byHand: {subjects: [{kind: User, name: ann}]}
  inGit: {subjects: [{kind: User, name: ann, apiGroup: rbac.authorization.k8s.io}, {kind: ServiceAccount, name: default}]}
  same: [inGit]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: ferry, annotations: {cert-manager.io/inject-ca-from: ferry/check}}
webhooks:
- name: check.ferry.example
  admissionReviewVersions: [v1]
  sideEffects: None
  clientConfig: {caBundle: "", service: {name: check, namespace: ferry}}
  rules: [{apiGroups: [ferry.example], apiVersions: [v1], operations: [CREATE], resources: [none]}]
test:
  byHand:
    webhooks:
    - name: check.ferry.example
      admissionReviewVersions: [v1]
      sideEffects: None
      clientConfig: {caBundle: Y2E=, service: {name: check, namespace: ferry}}
      rules: [{apiGroups: [ferry.example], apiVersions: [v1], operations: [CREATE], resources: [none]}]
  manager: cert-manager-cainjector
  same: [byHand]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: replaced-selector}
spec: {minAvailable: 1, selector: {matchLabels: {app: a}}}
test:
  byHand: {spec: {selector: {matchLabels: {tier: web}}}}
  inGit: {spec: {minAvailable: 50%}}
---
apiVersion: v1
kind: LimitRange
metadata: {name: derived-defaults, namespace: default}  # away from the Pod
spec: {limits: [{type: Container, max: {cpu: "64", memory: 64Gi}, min: {ephemeral-storage: 1Ki}}]}
test:
  byHand: {spec: {limits: [{type: Container, max: {cpu: "64", memory: 64Gi}, min: {ephemeral-storage: 1Ki}, default: {cpu: 2}}]}}
  inGit: {spec: {limits: [{type: Container, max: {cpu: 32, memory: 64Gi}, min: {ephemeral-storage: 1Ki}}]}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: reserved}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  hostPath: {path: /srv/ferry}
  claimRef: {name: tickets, namespace: ferry}
test:
  byHand: {spec: {claimRef: {fieldPath: spec}}}
  inGit: {spec: {claimRef: {name: timetable}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: cloned}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: slow
  resources: {requests: {storage: 1Gi}}
  dataSource: {kind: PersistentVolumeClaim, name: tickets}
test:
  inGit: {metadata: {labels: {a: b}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: no-divisor}
spec:
  replicas: 0
  selector: {matchLabels: {app: c}}
  template:
    metadata: {labels: {app: c}}
    spec:
      containers:
      - {name: web, image: web:1, env: [{name: CORES, valueFrom: {resourceFieldRef: {resource: limits.cpu}}}]}
      volumes:
      - name: facts
        downwardAPI: {items: [{path: cores, resourceFieldRef: {containerName: web, resource: limits.cpu}}]}
test:
  byHand:
    spec:
      template:
        spec:
          containers:
          - {name: web, image: web:1, env: [{name: CORES, valueFrom: {resourceFieldRef: {resource: limits.cpu, divisor: 1m}}}]}
  inGit:
    spec:
      template:
        spec:
          containers:
          - {name: web, image: web:1, env: [{name: CORES, valueFrom: {resourceFieldRef: {resource: limits.cpu, divisor: 1m}}}]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: account}
spec:
  replicas: 0
  selector: {matchLabels: {app: d}}
  template:
    metadata: {labels: {app: d}}
    spec: {serviceAccountName: purser, containers: [{name: web, image: web:1}]}
test:
  inGit: {spec: {template: {spec: {serviceAccountName: null}}}}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: no-conditions}
addressType: IPv4
endpoints: [{addresses: [10.0.0.1]}]
test:
  byHand: {endpoints: [{addresses: [10.0.0.1], conditions: {ready: false}}]}
  inGit: {endpoints: [{addresses: [10.0.0.1], conditions: {ready: false}}]}
---
apiVersion: v1
kind: Endpoints
metadata: {name: sorted}
subsets: [{addresses: [{ip: 10.0.0.1}, {ip: 10.0.0.2}], ports: [{port: 80}]}]
test:
  byHand: {subsets: [{addresses: [{ip: 10.0.0.1, nodeName: deck}, {ip: 10.0.0.2, hostname: bow}], ports: [{port: 80}]}]}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: from-chart, labels: {app: a, app.kubernetes.io/managed-by: Helm}}
test:
  byHand: {metadata: {labels: {app.kubernetes.io/managed-by: null}}}
  inGit: {metadata: {labels: {app.kubernetes.io/managed-by: null}}}
