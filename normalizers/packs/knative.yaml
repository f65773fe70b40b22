# What Knative's webhooks fill in, and what they write to their own configuration
# Read from knative/serving v0.50.0 and knative/eventing v0.49.0 (the *_defaults.go files and
# config-defaults), and from the webhook reconcilers of knative/pkg.
# Limits: the defaults are those of an unchanged `config-defaults`. A webhook's `rules` are compared
# if git has others than Serving ships.
hashVersion: 2
rules:
- group: '*.knative.dev'
  kind: '*'
  addedLater: ['.metadata.annotations["*.knative.dev/{creator,lastModifier}"]']
  # A reconciler's finalizer is named after its resource.
  appended: {.metadata.finalizers: ['*.knative.dev']}

# Serving. These are the values of an unchanged config-defaults.

- group: serving.knative.dev
  kind: '{Service,Configuration}'
  defaults:
    .spec.template.metadata: {}
    .spec.template.metadata.creationTimestamp: null
    .spec.template.metadata["{labels,annotations}"]: {}
    .spec.template.spec.containerConcurrency: 0
    .spec.template.spec.timeoutSeconds: 300
    .spec.template.spec.enableServiceLinks: false
    .spec.template.spec.containers[].name: user-container
    .spec.template.spec.containers[].resources: {}
    .spec.template.spec.containers[].readinessProbe: {}
    .spec.template.spec.containers[].readinessProbe.successThreshold: 1
    .spec.template.spec.containers[].readinessProbe.tcpSocket: {}
    .spec.template.spec.containers[]["*Probe"]["{tcpSocket,httpGet}"].port: 0
    .spec.template.spec.containers[].env[].value: ''
- group: serving.knative.dev
  kind: '{Service,Configuration}'
  when: {'.spec.template.spec.containers[].readinessProbe.periodSeconds': '*'}
  defaults:
    .spec.template.spec.containers[].readinessProbe.failureThreshold: 3
    .spec.template.spec.containers[].readinessProbe.timeoutSeconds: 1
# Only these volumes can be written to.
- group: serving.knative.dev
  kind: '{Service,Configuration}'
  unless: {'.spec.template.spec.volumes[]["{emptyDir,persistentVolumeClaim,ephemeral}"]': '*'}
  defaults: {'.spec.template.spec.containers[].volumeMounts[].readOnly': true}
# Several containers are numbered.
- group: serving.knative.dev
  kind: '{Service,Configuration}'
  filled:
    .spec.template.spec.containers[].name: user-container-[0-9]
    .spec.template.spec.initContainers[].name: init-container{,-[0-9]}

# A target is the latest revision unless it names one, and the other value is refused.
- group: serving.knative.dev
  kind: '{Service,Route}'
  defaults:
    .spec.traffic[].latestRevision: true
    .spec.traffic[].percent: 0
- group: serving.knative.dev
  kind: '{Service,Route}'
  defaults: {'.spec.traffic[].latestRevision': false}
- group: serving.knative.dev
  kind: Service
  defaults: {.spec.traffic: [{percent: 100}]}
- group: serving.knative.dev
  kind: DomainMapping
  derivedDefaults: {.spec.ref.namespace: '${.metadata.namespace}'}

# Eventing

- group: '{eventing,messaging,sources}.knative.dev'
  kind: '*'
  derivedDefaults:
    .spec["{sink,subscriber,reply}"].ref.namespace: ${.metadata.namespace}
    .spec.delivery.deadLetterSink.ref.namespace: ${.metadata.namespace}
- group: eventing.knative.dev
  kind: Trigger
  defaults: {.spec.filter: {}}
  derivedDefaults: {'.metadata.labels["eventing.knative.dev/broker"]': '${.spec.broker}'}
- group: eventing.knative.dev
  kind: Broker
  derivedDefaults: {.spec.config.namespace: '${.metadata.namespace}'}
# These come from the cluster's own ConfigMaps.
- group: eventing.knative.dev
  kind: Broker
  filled: ['.metadata.annotations["eventing.knative.dev/broker.class"]', .spec.config, .spec.delivery]
- group: messaging.knative.dev
  kind: Channel
  filled: ['.metadata.annotations["messaging.knative.dev/subscribable"]', .spec.channelTemplate]
- group: sources.knative.dev
  kind: PingSource
  defaults: {.spec.schedule: '* * * * *'}
- group: sources.knative.dev
  kind: ApiServerSource
  defaults: {.spec.mode: Reference, .spec.serviceAccountName: default}
- group: sources.knative.dev
  kind: SinkBinding
  derivedDefaults: {.spec.subject.namespace: '${.metadata.namespace}'}

# Each webhook completes its own configuration and certificate. Tekton's are built the same way.

- group: admissionregistration.k8s.io
  kind: '*WebhookConfiguration'
  when: {.metadata.name: '*.{knative,tekton}.dev'}
  controllers: [webhook]
  filled:
    .webhooks[].rules: '*'
    .webhooks[].clientConfig.caBundle: '*'
    .webhooks[].clientConfig.service.path: '*'
    .webhooks[].reinvocationPolicy: IfNeeded
  appended:
    .webhooks[].rules[].resources: ['*/status']
    .metadata.ownerReferences: [{apiVersion: v1, kind: Namespace}]
    .webhooks[].namespaceSelector.matchExpressions:
    - {key: webhooks.knative.dev/exclude, operator: DoesNotExist}
# Serving ships one rule for all its kinds, which the webhook replaces with one for each. Releases
# that had a webhook of its own for domain mappings list the first nine resources.
- group: admissionregistration.k8s.io
  kind: MutatingWebhookConfiguration
  name: webhook.serving.knative.dev
  overwritten:
    .webhooks[].rules:
    - live: '*'
      git:
      - apiGroups: &groups [autoscaling.internal.knative.dev, networking.internal.knative.dev, serving.knative.dev]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        scope: '*'
        resources: &nine [metrics, podautoscalers, certificates, ingresses, serverlessservices, configurations,
          revisions, routes, services]
    - live: '*'
      git:
      - apiGroups: *groups
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        scope: '*'
        resources: &all [metrics, podautoscalers, certificates, ingresses, serverlessservices, configurations,
          revisions, routes, services, domainmappings, domainmappings/status]
  writtenBy: [webhook]
- group: admissionregistration.k8s.io
  kind: ValidatingWebhookConfiguration
  name: validation.webhook.serving.knative.dev
  overwritten:
    .webhooks[].rules:
    - live: '*'
      git: [{apiGroups: *groups, apiVersions: ['*'], operations: [CREATE, UPDATE, DELETE], scope: '*', resources: *nine}]
    - live: '*'
      git: [{apiGroups: *groups, apiVersions: ['*'], operations: [CREATE, UPDATE, DELETE], scope: '*', resources: *all}]
  writtenBy: [webhook]
- group: apiextensions.k8s.io
  kind: CustomResourceDefinition
  when: {.spec.group: '{,*.}{knative,tekton}.dev'}
  controllers: [webhook]
  filled:
  - .spec.conversion.webhook.clientConfig.caBundle
  - .spec.conversion.webhook.clientConfig.service.path
- group: ''
  kind: Secret
  when: {'.data["server-key.pem"]': '*', .metadata.name: '*-certs'}
  controllers: [webhook, interceptors]
  filled: ['.data["{server-key,server-cert,ca-cert}.pem"]']
