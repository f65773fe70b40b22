empty-template:
  git: [bitnami.com/v1alpha1, SealedSecret, login, {spec: {encryptedData: {a: b}}}]
  live: {spec: {template: {metadata: {}}}}
  real:
  - live: {spec: {template: {type: kubernetes.io/tls}}}
  - git: {spec: {encryptedData: {a: c}}}
sealing-key:
  made: [v1, Secret, sealed-secrets-keyx, {metadata: {labels: {sealedsecrets.bitnami.com/sealed-secrets-key: active}}}]
  real:
  - live: {metadata: {labels: null}}
patched:
  git: [v1, Secret, a, {metadata: {annotations: {sealedsecrets.bitnami.com/patch: 'true'}}, data: {user: YQ==, key: ''}}]
  live: {data: {password: Yg==, key: Yg==}}
  by: controller
  real:
  - git: {data: {password: Yw==}}
  - {live: {data: {token: Yg==}}, by: kubectl-edit}
unowned:
  made: [v1, Secret, a, {metadata: {annotations: {sealedsecrets.bitnami.com/skip-set-owner-references: 'true'}}}]
  live: {data: {password: Yg==}}
  by: controller
  real:
  - live: {metadata: {managedFields: {0: {manager: kubectl-create}}}}
