apiVersion: extensions/v1beta1
kind: Deployment
metadata: {name: oldest}
spec:
  template:
    metadata: {labels: {app: oldest}}
    spec:
      containers: [{name: app, image: "app:1"}]
---
apiVersion: extensions/v1beta1
kind: DaemonSet
metadata: {name: oldest-agent}
spec:
  template:
    metadata: {labels: {app: oldest-agent}}
    spec:
      containers: [{name: app, image: "app:1"}]
---
apiVersion: extensions/v1beta1
kind: DaemonSet
metadata: {name: rolled-agent}
spec:
  updateStrategy: {type: RollingUpdate}
  template:
    metadata: {labels: {app: rolled-agent}}
    spec:
      containers: [{name: app, image: "app:1"}]
---
apiVersion: extensions/v1beta1
kind: ReplicaSet
metadata: {name: oldest-set}
spec:
  template:
    metadata: {labels: {app: oldest-set}}
    spec:
      containers: [{name: app, image: "app:1"}]
---
apiVersion: apps/v1beta1
kind: Deployment
metadata: {name: older}
spec:
  template:
    metadata: {labels: {app: older}}
    spec:
      containers: [{name: app, image: "app:1"}]
---
apiVersion: apps/v1beta1
kind: StatefulSet
metadata: {name: older-set}
spec:
  serviceName: older
  template:
    metadata: {labels: {app: older-set}}
    spec:
      containers: [{name: app, image: "app:1"}]
---
apiVersion: apps/v1beta2
kind: Deployment
metadata: {name: old}
spec:
  selector: {matchLabels: {app: old}}
  template:
    metadata: {labels: {app: old}}
    spec:
      containers: [{name: app, image: "app:1"}]
---
apiVersion: apps/v1beta2
kind: StatefulSet
metadata: {name: old-set}
spec:
  selector: {matchLabels: {app: old-set}}
  template:
    metadata: {labels: {app: old-set}}
    spec:
      containers: [{name: app, image: "app:1"}]
---
apiVersion: apps/v1beta2
kind: DaemonSet
metadata: {name: old-agent}
spec:
  selector: {matchLabels: {app: old-agent}}
  template:
    metadata: {labels: {app: old-agent}}
    spec:
      containers: [{name: app, image: "app:1"}]
---
apiVersion: batch/v1beta1
kind: CronJob
metadata: {name: backup}
spec:
  schedule: "@daily"
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers: [{name: backup, image: backup}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: older-labels}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: task, image: "task:1"}]
---
apiVersion: extensions/v1beta1
kind: NetworkPolicy
metadata: {name: egress}
spec: {podSelector: {}, egress: [{ports: [{port: 53}]}]}
---
apiVersion: networking.k8s.io/v1beta1
kind: Ingress
metadata: {name: storefront}
spec:
  rules: [{host: shop.example, http: {paths: [{backend: {serviceName: shop, servicePort: 80}}]}}]
---
apiVersion: policy/v1beta1
kind: PodDisruptionBudget
metadata: {name: storefront}
spec: {minAvailable: 1, selector: {matchLabels: {tier: web}}}
---
apiVersion: policy/v1beta1
kind: PodSecurityPolicy
metadata: {name: restricted}
spec:
  privileged: false
  hostNetwork: false
  volumes: [secret]
  seLinux: {rule: RunAsAny}
  runAsUser: {rule: MustRunAs, ranges: [{min: 0, max: 65535}]}
  fsGroup: {rule: RunAsAny}
  supplementalGroups: {rule: RunAsAny}
---
apiVersion: autoscaling/v2beta1
kind: HorizontalPodAutoscaler
metadata: {name: older}
spec: {scaleTargetRef: {kind: Deployment, name: older}, maxReplicas: 3}
---
apiVersion: autoscaling/v2beta2
kind: HorizontalPodAutoscaler
metadata: {name: old}
spec: {scaleTargetRef: {kind: Deployment, name: old}, maxReplicas: 3}
---
apiVersion: rbac.authorization.k8s.io/v1beta1
kind: RoleBinding
metadata: {name: reader}
roleRef: {kind: Role, name: reader}
subjects: [{kind: User, name: auditor}, {kind: ServiceAccount, name: storefront}]
---
apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingWebhookConfiguration
metadata: {name: shop}
webhooks:
- name: defaults.shop.example
  clientConfig: {service: {namespace: shop, name: absent}}
  rules: [{operations: [CREATE], apiGroups: [absent.example], apiVersions: [v1], resources: ["*"]}]
---
apiVersion: scheduling.k8s.io/v1beta1
kind: PriorityClass
metadata: {name: batch}
value: 10
---
apiVersion: storage.k8s.io/v1beta1
kind: StorageClass
metadata: {name: fast}
provisioner: disks.example
---
apiVersion: storage.k8s.io/v1beta1
kind: CSIDriver
metadata: {name: disks.example}
spec: {}
