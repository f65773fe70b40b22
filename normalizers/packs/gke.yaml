# What GKE's load balancers and Autopilot write to objects
# Read from kubernetes/ingress-gce, GoogleCloudPlatform/gke-managed-certs,
# GoogleContainerTools/config-sync and datreeio/CRDs-catalog as of August 2026,
# from GKE's manual, and from objects that users have published.
# Limits: Autopilot's resources are excused only if its annotation records git's amount as the input
# and the live one as the output.
hashVersion: 2
rules:

# Load balancers

- group: ''
  kind: Service
  added:
  - .metadata.annotations["cloud.google.com/neg-status"]
  - .metadata.annotations["service.kubernetes.io/{*-forwarding-rule*,firewall-rule*,backend-service,healthcheck}"]
  types: {'.metadata.annotations["cloud.google.com/neg"]': json}
  alsoBy: [glbc]
- group: ''
  kind: Service
  filled:
    .metadata.annotations["cloud.google.com/neg"]: '\{"ingress":{, }true\}'
  appended:
    .metadata.finalizers: ['gke.networking.io/l4-{ilb,netlb}-v?']
  alsoBy: [glbc]
# The Gateway controller asks for endpoint groups for the ports that its routes name.
- group: ''
  kind: Service
  filled: {'.metadata.annotations["cloud.google.com/neg"]': '\{"exposed_ports":*'}
  writtenBy: [GoogleGKEGatewayController]
- group: networking.k8s.io
  kind: Ingress
  added:
  - .metadata.annotations["ingress.kubernetes.io/{backends,url-map,redirect-url-map,ssl-cert,static-ip}"]
  - .metadata.annotations["ingress.kubernetes.io/{,https-}{forwarding-rule,target-proxy}"]
  alsoBy: [glbc]
- group: networking.k8s.io
  kind: Ingress
  appended:
    .metadata.finalizers: ['networking.gke.io/ingress-finalizer{,-V2}']
  alsoBy: [glbc]
- group: networking.k8s.io
  kind: Ingress
  when: {'.metadata.annotations["networking.gke.io/managed-certificates"]': '?*'}
  filled:
    .metadata.annotations["ingress.gcp.kubernetes.io/pre-shared-cert"]: mcrt-*
- group: gateway.networking.k8s.io
  kind: Gateway
  added:
  - .metadata.annotations["networking.gke.io/{addresses,backend-services,firewalls,forwarding-rules,health-checks}"]
  - .metadata.annotations["networking.gke.io/{last-reconcile-time,ssl-certificates,url-maps}"]
  - .metadata.annotations["networking.gke.io/{target-{,http-,https-}proxies,lb-{route,traffic}-extensions}"]
  appended: {.metadata.finalizers: [gateway.finalizer.networking.gke.io]}
  alsoBy: [GoogleGKEGatewayController]

- group: cloud.google.com
  kind: ComputeClass
  versions: [v1]
  defaults:
    .spec.nodePoolAutoCreation: {enabled: false}
    .spec.priorities[].gpu.driverVersion: default
# Managed Prometheus has changed these defaults.
- group: monitoring.googleapis.com
  kind: '{,Cluster}PodMonitoring'
  filled:
    .spec.endpoints[].interval: 1m
    .spec.targetLabels.metadata:
    - [container, pod, top_level_controller_name, top_level_controller_type]
    - [container, namespace, pod, top_level_controller_name, top_level_controller_type]
- group: monitoring.googleapis.com
  kind: '{,Cluster,Global}Rules'
  filled: {'.spec.groups[].interval': 1m}

# Autopilot changes a workload as it is applied, and leaves annotations that say so.

- group: '{apps,batch}'
  kind: '{Deployment,StatefulSet,DaemonSet,ReplicaSet,Job}'
  when: &autopilot
    .metadata.annotations["autopilot.gke.io/{resource-adjustment,warden-version}"]: '*'
  adjusted:
    .spec.template.spec["{containers,initContainers}"][].resources[][]: &record
      ${.metadata.annotations["autopilot.gke.io/resource-adjustment"]}
  filled:
    .spec.template.spec["{containers,initContainers}"][].resources[].ephemeral-storage: 1Gi
    .metadata.annotations["autopilot.gke.io/{resource-adjustment,warden-version}"]: '?*'
    .spec.template.spec.securityContext.seccompProfile: &seccomp {type: RuntimeDefault}
  appended:
    .spec.template.spec["{containers,initContainers}"][].securityContext.capabilities.drop: [NET_RAW]
    .spec.template.spec.tolerations: &architecture
    - {key: kubernetes.io/arch, operator: Equal, value: amd64, effect: NoSchedule}
- group: batch
  kind: CronJob
  when: *autopilot
  adjusted:
    .spec.jobTemplate.spec.template.spec["{containers,initContainers}"][].resources[][]: *record
  filled:
    .spec.jobTemplate.spec.template.spec["{containers,initContainers}"][].resources[].ephemeral-storage: 1Gi
    .metadata.annotations["autopilot.gke.io/{resource-adjustment,warden-version}"]: '?*'
    .spec.jobTemplate.spec.template.spec.securityContext.seccompProfile: *seccomp
  appended:
    .spec.jobTemplate.spec.template.spec["{containers,initContainers}"][].securityContext.capabilities.drop: [NET_RAW]
    .spec.jobTemplate.spec.template.spec.tolerations: *architecture
- group: ''
  kind: Pod
  when: *autopilot
  adjusted:
    .spec["{containers,initContainers}"][].resources[][]: *record
  filled:
    .spec["{containers,initContainers}"][].resources[].ephemeral-storage: 1Gi
    .metadata.annotations["autopilot.gke.io/{resource-adjustment,warden-version}"]: '?*'
    .spec.securityContext.seccompProfile: *seccomp
  appended:
    .spec["{containers,initContainers}"][].securityContext.capabilities.drop: [NET_RAW]
    .spec.tolerations: *architecture
# It keeps admission away from its own namespaces, of which each release has more.
- group: admissionregistration.k8s.io
  kind: '{Mutating,Validating}WebhookConfiguration'
  appended:
    .webhooks[].namespaceSelector.matchExpressions: &managed
    - key: kubernetes.io/metadata.name
      operator: NotIn
      values: [kube-system, gke-gmp-system, gke-managed-*, ...]
- group: admissionregistration.k8s.io
  kind: ValidatingAdmissionPolicy
  appended: {.spec.matchConstraints.namespaceSelector.matchExpressions: *managed}
