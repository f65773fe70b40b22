collector:
  git: [opentelemetry.io/v1beta1, OpenTelemetryCollector, main, {spec: {config: {receivers: {otlp: {protocols: {grpc: {}}}}}}}]
  live: {spec: {mode: deployment, upgradeStrategy: automatic, replicas: 1, managementState: managed, resources: {},
    ingress: {route: {}}, observability: {metrics: {}}, podDnsConfig: {}, ipFamilyPolicy: SingleStack,
    targetAllocator: {allocationStrategy: consistent-hashing, filterStrategy: relabel-config, resources: {},
      observability: {metrics: {}}, prometheusCR: {scrapeInterval: 30s}}}}
  hashes: true
  real:
  - git: {spec: {mode: daemonset}}
  - live: {spec: {replicas: 0}}
  - live: {spec: {config: {receivers: {otlp: {protocols: {grpc: null}}}}}}
collector-config:
  git: [opentelemetry.io/v1beta1, OpenTelemetryCollector, main, {spec: {hostNetwork: false,
    config: {receivers: {otlp: {protocols: {grpc: {}}}}, service: {pipelines: {}}}}}]
  live: {spec: {hostNetwork: null, config: {receivers: {otlp: {protocols: {grpc: {endpoint: '0.0.0.0:4317'}}}},
    service: {telemetry: {metrics: {readers: [{pull: {exporter: {prometheus: {host: 0.0.0.0, port: 8888}}}}]}}}}}}
  real:
  - live: {spec: {config: {receivers: {otlp: {protocols: {grpc: {endpoint: '0.0.0.0:5317'}}}}}}}
  - live: {spec: {config: {receivers: {otlp: {protocols: {http: {endpoint: '0.0.0.0:4318'}}}}}}}
  - git: {spec: {hostNetwork: true}}
instrumentation:
  git: [opentelemetry.io/v1alpha1, Instrumentation, main, {spec: {exporter: {endpoint: 'http://a.example'}}}]
  live:
    metadata: {annotations: {instrumentation.opentelemetry.io/default-auto-instrumentation-java-image: 'java:2'}}
    spec:
      sampler: {}
      nginx: {configFile: /etc/nginx/nginx.conf}
      java: {image: 'java:2', resources: {limits: {cpu: 500m, memory: 256Mi}, requests: {cpu: 50m, memory: 64Mi}}}
  admitted: true
  real:
  - live: {spec: {java: {image: 'java:1'}}}
  - git: {spec: {java: {resources: {limits: {memory: 64Mi}}}}}
  - live: {spec: {java: {resources: {limits: {cpu: '2'}}}}}
instrumentation-label:
  git: [opentelemetry.io/v1alpha1, Instrumentation, main]
  live: {metadata: {labels: {app.kubernetes.io/managed-by: opentelemetry-operator}}}
  real:
  - git: {metadata: {labels: {app.kubernetes.io/managed-by: kustomize}}}
bridge-label:
  git: [opentelemetry.io/v1alpha1, OpAMPBridge, main]
  live: {metadata: {labels: {app.kubernetes.io/managed-by: opentelemetry-operator}}}
  real:
  - git: {metadata: {labels: {app.kubernetes.io/managed-by: kustomize}}}
collector-role:
  made:
  - rbac.authorization.k8s.io/v1
  - ClusterRole
  - a-yard-cluster-role
  - metadata: {labels: {app.kubernetes.io/managed-by: opentelemetry-operator, app.kubernetes.io/part-of: opentelemetry}}
  real:
  - live: {metadata: {labels: {app.kubernetes.io/managed-by: Helm}}}
  - {live: {rules: [{verbs: [get]}]}, by: argocd-controller}
blank-argument:
  git: [opentelemetry.io/v1alpha1, Instrumentation, a, {spec: {sampler: {type: always_on, argument: ''}}}]
  live: {spec: {sampler: {argument: null}}}
  real:
  - git: {spec: {sampler: {argument: '0.5'}}}
old-collector:
  git: [opentelemetry.io/v1alpha1, OpenTelemetryCollector, edge, {spec: {config: 'receivers: {}'}}]
  live:
    metadata: {labels: {app.kubernetes.io/managed-by: opentelemetry-operator}}
    spec: {mode: deployment, replicas: 1, upgradeStrategy: automatic, managementState: managed, ingress: {route: {}},
      resources: {}, updateStrategy: {}, targetAllocator: {prometheusCR: {scrapeInterval: 30s}, resources: {}}}
  real:
  - git: {spec: {mode: daemonset}}
  - live: {spec: {replicas: 2}}
  - live: {spec: {config: 'receivers: {otlp: {}}'}}
