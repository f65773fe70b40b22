neg:
  git: [v1, Service, web]
  live: {metadata: {annotations: {cloud.google.com/neg: '{"ingress":true}', cloud.google.com/neg-status: '{}'}}}
  real:
  - live: {metadata: {annotations: {cloud.google.com/neg: '{"ingress":false}'}}}
  - git: {metadata: {annotations: {cloud.google.com/neg: '{"exposed_ports":{"80":{}}}'}}}
ingress:
  git: [networking.k8s.io/v1, Ingress, web]
  live: {metadata: {finalizers: [networking.gke.io/ingress-finalizer-V2],
    annotations: {ingress.kubernetes.io/backends: '{}', ingress.kubernetes.io/https-target-proxy: p}}}
  by: glbc
  real:
  - live: {metadata: {annotations: {ingress.kubernetes.io/ssl-redirect: 'false'}}}
managed-certificate:
  git: [networking.k8s.io/v1, Ingress, web, {metadata: {annotations: {networking.gke.io/managed-certificates: web}}}]
  live: {metadata: {annotations: {ingress.gcp.kubernetes.io/pre-shared-cert: mcrt-1f}}}
  real:
  - live: {metadata: {annotations: {ingress.gcp.kubernetes.io/pre-shared-cert: own}}}
gateway:
  git: [gateway.networking.k8s.io/v1, Gateway, edge]
  live: {metadata: {annotations: {networking.gke.io/url-maps: m, networking.gke.io/target-https-proxies: ''}}}
  hashes: true
  real:
  - live: {metadata: {annotations: {networking.gke.io/certmap: m}}}
autopilot-security:
  git: [apps/v1, Deployment, web, {spec: {template: {spec: {containers: [{name: web, image: 'web:1'}]}}}}]
  live:
    metadata: {annotations: {autopilot.gke.io/warden-version: 2.9.37}}
    spec: {template: {spec: {securityContext: {seccompProfile: {type: RuntimeDefault}},
      containers: {0: {securityContext: {capabilities: {drop: [NET_RAW]}}}},
      tolerations: [{key: kubernetes.io/arch, operator: Equal, value: amd64, effect: NoSchedule}]}}}
  real:
  - live: {metadata: {annotations: null}}
  - live: {spec: {template: {spec: {securityContext: {seccompProfile: {type: Unconfined}}}}}}
  - git: {spec: {template: {spec: {containers: {0: {securityContext: {capabilities: {drop: [ALL]}}}}}}}}
autopilot-webhook:
  git: [admissionregistration.k8s.io/v1, MutatingWebhookConfiguration, m, {webhooks: [{name: a.example.com}]}]
  live: {webhooks: {0: {namespaceSelector: {matchExpressions: [
    {key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system, gke-gmp-system, gke-managed-cim]}]}}}}
  real:
  - live: {webhooks: {0: {namespaceSelector: {matchExpressions: {0: {values: [kube-system, shop]}}}}}}
autopilot-resources:
  git: [apps/v1, Deployment, web, {spec: {template: {spec: {containers: [
    {name: web, resources: {requests: {cpu: 0.1}}}, {name: log}]}}}}]
  live:
    metadata:
      annotations:
        autopilot.gke.io/resource-adjustment: >-
          {"input": {"containers": [{"name": "web", "requests": {"cpu": "100m"}}, {"name": "log"}]},
          "output": {"containers": [{"name": "web", "requests": {"cpu": "250m", "memory": "2Gi"}},
          {"name": "log", "limits": {"cpu": "500m"}}]}, "modified": true}
    spec: {template: {spec: {containers: {
      0: {resources: {requests: {cpu: 250m, memory: 2Gi, ephemeral-storage: 1Gi}}}, 1: {resources: {limits: {cpu: 500m}}}}}}}
  real:
  - git: {spec: {template: {spec: {containers: {0: {resources: {requests: {cpu: 200m}}}}}}}}
  - git: {spec: {template: {spec: {containers: {0: {resources: null}}}}}}
  - git: {spec: {template: {spec: {containers: {1: {resources: {limits: {cpu: '1'}}}}}}}}
  - live: {spec: {template: {spec: {containers: {0: {resources: {requests: {memory: 4Gi}}}}}}}}
  - live: {metadata: {annotations: {autopilot.gke.io/resource-adjustment: '{"input": [1'}}}
  - live: {metadata: {annotations: {autopilot.gke.io/resource-adjustment: '{"output": {"containers": [3]}}'}}}
autopilot-resources-sent-again:
  git: [batch/v1, CronJob, web, {spec: {jobTemplate: {spec: {template: {spec: {containers: [{name: web}]}}}}}}]
  live:
    metadata:
      managedFields: [{manager: argocd-controller, operation: Apply, fieldsV1: {'f:spec': {'f:schedule': {}}}}]
      annotations:
        autopilot.gke.io/resource-adjustment: >-
          {"input": {"containers": [{"name": "web", "requests": {"cpu": "500m"}}]},
          "output": {"containers": [{"name": "web", "requests": {"cpu": "500m"}}]}}
    spec: &half-core {jobTemplate: {spec: {template: {spec: {containers: {0: {resources: {requests: {cpu: 500m}}}}}}}}}
  real:
  - {live: {spec: *half-core}, by: kubectl-set}
  - live: {metadata: {managedFields: null}}
gateway-endpoint-groups:
  git: [v1, Service, web]
  live: {metadata: {annotations: {cloud.google.com/neg: '{"exposed_ports":{"80":{}}}'}}}
  by: GoogleGKEGatewayController
  real:
  - git: {metadata: {annotations: {cloud.google.com/neg: '{"exposed_ports":{"81":{}}}'}}}
  - live: {metadata: {managedFields: null}}
gateway-finalizer:
  git: [gateway.networking.k8s.io/v1, Gateway, web]
  live: {metadata: {finalizers: [gateway.finalizer.networking.gke.io]}}
  real:
  - live: {metadata: {finalizers: [example.com/hold]}}
dual-stack-balancer:
  git: [v1, Service, web]
  live: {metadata: {annotations: {service.kubernetes.io/firewall-rule-deny-ipv6: a, service.kubernetes.io/tcp-forwarding-rule-ipv6: b}}}
  hashes: true
  real:
  - live: {metadata: {annotations: {service.kubernetes.io/topology-mode: Auto}}}
autopilot-pod:
  git: [v1, Pod, web, {spec: {containers: [{name: a, image: 'a:1'}]}}]
  live:
    metadata:
      annotations:
        autopilot.gke.io/resource-adjustment: >-
          {"input":{"containers":[{"name":"a"}]},"output":{"containers":[{"requests":{"cpu":"500m"},"name":"a"}]}}
    spec: {containers: {0: {resources: {requests: {cpu: 500m}}, securityContext: {capabilities: {drop: [NET_RAW]}}}}}
  real:
  - git: {spec: {containers: {0: {resources: {requests: {cpu: 1}}}}}}
  - live: {spec: {containers: {0: {resources: {requests: {cpu: 2}}}}}}
autopilot-admission-policy:
  git: [admissionregistration.k8s.io/v1, ValidatingAdmissionPolicy, p, {spec: {matchConstraints: {matchPolicy: Exact}}}]
  live:
    spec:
      matchConstraints:
        namespaceSelector:
          matchExpressions:
          - key: kubernetes.io/metadata.name
            operator: NotIn
            values: [kube-system, gke-gmp-system, gke-managed-cim, gke-managed-otel]
  real:
  - live: {spec: {matchConstraints: {namespaceSelector: {matchExpressions: {0: {values: {3: shop}}}}}}}
  - live: {spec: {matchConstraints: {namespaceSelector: {matchExpressions: {0: {values: [kube-system]}}}}}}
endpoint-groups-respelled:
  git: [v1, Service, web, {metadata: {annotations: {cloud.google.com/neg: '{"exposed_ports": {"80": {}}}'}}}]
  live: {metadata: {annotations: {cloud.google.com/neg: '{"exposed_ports":{"80":{}}}'}}}
  hashes: true
  real:
  - git: {metadata: {annotations: {cloud.google.com/neg: '{"exposed_ports": {}}'}}}
