service:
  git: [serving.knative.dev/v1, Service, web, {spec: {template: {spec: {containers: [{image: i, volumeMounts: [{name: c, mountPath: /c}]}]}}}}]
  live:
    metadata: {annotations: {serving.knative.dev/creator: ci, serving.knative.dev/lastModifier: ci}}
    spec:
      traffic: [{latestRevision: true, percent: 100}]
      template:
        metadata: {}
        spec:
          containerConcurrency: 0
          timeoutSeconds: 300
          enableServiceLinks: false
          containers:
            0:
              name: user-container
              resources: {}
              readinessProbe: {successThreshold: 1, tcpSocket: {port: 0}}
              volumeMounts: {0: {readOnly: true}}
  hashes: true
  real:
  - git: {spec: {template: {spec: {timeoutSeconds: 30}}}}
  - live: {spec: {traffic: [{revisionName: web-1, latestRevision: false, percent: 100}]}}
  - live: {spec: {template: {spec: {containers: {0: {readinessProbe: {tcpSocket: {port: 80}}}}}}}}
  - git: &scratch {spec: {template: {spec: {volumes: [{name: c, emptyDir: {}}]}}}}
    live: *scratch
trigger:
  git: [eventing.knative.dev/v1, Trigger, all, {spec: {broker: main, subscriber: {ref: {name: web}}}}]
  live:
    metadata: {labels: {eventing.knative.dev/broker: main}}
    spec: {filter: {}, subscriber: {ref: {namespace: yard}}}
  hashes: true
  real:
  - live: {spec: {subscriber: {ref: {namespace: other}}}}
  - git: {spec: {filter: {attributes: {type: a}}}}
broker:
  git: [eventing.knative.dev/v1, Broker, main]
  live: {metadata: {annotations: {eventing.knative.dev/broker.class: Kafka}}, spec: {config: {name: defaults}}}
  admitted: true
  real:
  - git: {spec: {config: {name: mine}}}
  - {live: {spec: {delivery: {retry: 9}}}, by: kubectl-edit}
own-configuration:
  git: [admissionregistration.k8s.io/v1, MutatingWebhookConfiguration, webhook.pipeline.tekton.dev, {webhooks: [
    {name: webhook.pipeline.tekton.dev, clientConfig: {service: {name: w, namespace: yard}}}]}]
  live:
    metadata: {ownerReferences: [{apiVersion: v1, kind: Namespace, name: yard, uid: u}]}
    webhooks:
      0:
        rules: [{apiGroups: [tekton.dev]}]
        reinvocationPolicy: IfNeeded
        clientConfig: {caBundle: Y2E=, service: {path: /defaulting}}
        namespaceSelector: {matchExpressions: [{key: webhooks.knative.dev/exclude, operator: DoesNotExist}]}
  admitted: true
  real:
  - git: {webhooks: {0: {rules: [{apiGroups: [apps]}]}}}
  - live: {webhooks: {0: {namespaceSelector: {matchLabels: {a: b}}}}}
  - {git: {metadata: {name: mine}}, live: {metadata: {name: mine}}}
certificate:
  git: [v1, Secret, webhook-certs]
  live: {data: {server-key.pem: YQ==, server-cert.pem: Yg==, ca-cert.pem: Yw==}}
  by: webhook
  real:
  - {live: {data: {token: YQ==}}, by: kubectl-edit}
status-added-to-rules:
  git: [admissionregistration.k8s.io/v1, ValidatingWebhookConfiguration, validation.webhook.serving.knative.dev, {
    webhooks: [{name: a, rules: [{resources: [routes]}]}]}]
  live: {webhooks: {0: {rules: {0: {resources: [routes, routes/status]}}}}}
  real:
  - git: {webhooks: {0: {rules: {0: {resources: [services]}}}}}
rules-expanded:
  git: [admissionregistration.k8s.io/v1, MutatingWebhookConfiguration, webhook.serving.knative.dev, {webhooks: [{name: a, rules: [&shipped {
    apiGroups: [autoscaling.internal.knative.dev, networking.internal.knative.dev, serving.knative.dev],
    apiVersions: ['*'], operations: [CREATE, UPDATE], scope: '*',
    resources: [metrics, podautoscalers, certificates, ingresses, serverlessservices, configurations, revisions, routes,
      services, domainmappings, domainmappings/status]}]}]}]
  live: &expanded {webhooks: {0: {rules: [
    {apiGroups: [serving.knative.dev], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [routes, routes/status]}]}}}
  by: webhook
  real:
  - git: {webhooks: {0: {rules: {0: {resources: [routes]}}}}}
  - {live: *expanded, by: kubectl-edit}
validation-rules-expanded:
  git: [admissionregistration.k8s.io/v1, ValidatingWebhookConfiguration, validation.webhook.serving.knative.dev, {
    webhooks: [{name: a, rules: [{<<: *shipped, operations: [CREATE, UPDATE, DELETE]}]}]}]
  live: *expanded
  by: webhook
  real:
  - git: {webhooks: {0: {rules: {0: {operations: [CREATE]}}}}}
domain-mapping:
  git: [serving.knative.dev/v1beta1, DomainMapping, shop.example, {spec: {ref: {name: web}}}]
  live: {metadata: {finalizers: [domainmappings.serving.knative.dev]}, spec: {ref: {namespace: yard}}}
  real:
  - live: {spec: {ref: {namespace: dock}}}
  - {live: {metadata: {finalizers: [example.com/hold]}}}
