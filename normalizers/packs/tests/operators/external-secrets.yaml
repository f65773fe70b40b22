defaults:
  git: [external-secrets.io/v1beta1, ExternalSecret, login, {spec: {data: [{secretKey: a, remoteRef: {key: k}}], dataFrom: [{extract: {key: k}}]}}]
  live:
    apiVersion: external-secrets.io/v1
    metadata:
      annotations: {force-sync: '1'}
      finalizers: [externalsecrets.external-secrets.io/externalsecret-cleanup]
    spec:
      refreshInterval: 1h0m0s
      target: {creationPolicy: Owner, deletionPolicy: Retain}
      data: {0: {remoteRef: &filled {conversionStrategy: Default, decodingStrategy: None, metadataPolicy: None}}}
      dataFrom: {0: {extract: *filled}}
  hashes: true
  real:
  - git: {spec: {refreshInterval: '0'}}
  - git: {metadata: {annotations: {force-sync: '2'}}}
  - live: {spec: {target: {deletionPolicy: Delete}}}
  - live: {spec: {data: {0: {remoteRef: {decodingStrategy: Base64}}}}}
store:
  git: [external-secrets.io/v1, ClusterSecretStore, safe, {spec: {provider: {vault: {server: s}}}}]
  live: {metadata: {namespace: null}, spec: {provider: {vault: {version: v2}}}}
  hashes: true
  real:
  - live: {spec: {provider: {vault: {version: v1}}}}
written-back:
  git: [external-secrets.io/v1, ExternalSecret, login, {spec: {target: {immutable: false, template: {type: Opaque}}}}]
  live: {spec: {secretStoreRef: {}, target: {immutable: null, template: {metadata: {}}}}}
  real:
  - git: {spec: {target: {immutable: true}}}
orphan:
  made: [v1, Secret, login, {metadata: {labels: {reconcile.external-secrets.io/managed: 'true'}}}]
  real:
  - live: {metadata: {labels: null}}
merged:
  git: [v1, Secret, login, {data: {user: YQ==}}]
  live: {metadata: {annotations: {reconcile.external-secrets.io/data-hash: 1f}}, data: {password: Yg==}}
  by: externalsecrets.external-secrets.io/login
  real:
  - git: {data: {password: Yw==}}
  - {live: {data: {token: Yw==}}, by: kubectl-edit}
webhook:
  git: [admissionregistration.k8s.io/v1, ValidatingWebhookConfiguration, secretstore-validate, {
    metadata: {labels: {external-secrets.io/component: webhook}}, webhooks: [{name: a, clientConfig: {url: u}}]}]
  live: {webhooks: {0: {clientConfig: {caBundle: Y2E=}}}}
  by: external-secrets
  real:
  - git: {webhooks: {0: {clientConfig: {caBundle: b3du}}}}
held-namespace:
  git: [v1, Namespace, shop]
  live: {metadata: {finalizers: [externalsecrets.external-secrets.io/ces-pull-secret]}}
  by: external-secrets
  real:
  - live: {metadata: {finalizers: [example.com/hold]}}
blank-property:
  git: [external-secrets.io/v1, ExternalSecret, a, {spec: {data: [{secretKey: a, remoteRef: {key: k, property: ''}}]}}]
  live: {spec: {data: {0: {remoteRef: {property: null}}}}}
  real:
  - git: {spec: {data: {0: {remoteRef: {property: p}}}}}
pushed:
  git: [external-secrets.io/v1alpha1, PushSecret, a, {spec: {template: {data: {a: b}}}}]
  live: {spec: {template: {metadata: {}}}}
  real:
  - live: {spec: {template: {metadata: {labels: {a: b}}}}}
store-written-back:
  git: [external-secrets.io/v1, SecretStore, a, {spec: {provider: {vault: {server: s, readYourWrites: false}}}}]
  live: {spec: {provider: {vault: {tls: {}, readYourWrites: null}}}}
  real:
  - git: {spec: {provider: {vault: {readYourWrites: true}}}}
placeholder-service:
  git:
  - apiextensions.k8s.io/v1
  - CustomResourceDefinition
  - secretstores.external-secrets.io
  - spec:
      group: external-secrets.io
      conversion: {strategy: Webhook, webhook: {clientConfig: {service: {name: kubernetes, namespace: default}}}}
  live: {spec: {conversion: {webhook: {clientConfig: {service: {name: hook, namespace: secrets}}}}}}
  by: external-secrets
  real:
  - git: {spec: {conversion: {webhook: {clientConfig: {service: {name: other}}}}}}
  - live: {metadata: {managedFields: {0: {manager: kubectl-edit}}}}
merged-over-blank:
  git: [v1, Secret, a, {data: {password: ''}}]
  live: {data: {password: Yg==}}
  by: externalsecrets.external-secrets.io/a
  real:
  - git: {data: {password: Yw==}}
  - live: {metadata: {managedFields: {0: {manager: kubectl-edit}}}}
