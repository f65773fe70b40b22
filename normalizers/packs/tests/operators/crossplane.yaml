tag-list:
  git: [iam.aws.crossplane.io/v1beta1, Role, hauler, {spec: {forProvider: {tags: [{key: crew, value: north}]}}}]
  live:
    metadata:
      annotations: {crossplane.io/external-name: hauler, crossplane.io/external-create-succeeded: noon}
      finalizers: [finalizer.managedresource.crossplane.io]
    spec:
      deletionPolicy: Delete
      providerConfigRef: {name: default}
      forProvider:
        path: /
        tags:
        - {key: crew, value: north}
        - {key: crossplane-kind, value: role.iam.aws.crossplane.io}
        - {key: crossplane-name, value: hauler}
        - {key: crossplane-providerconfig, value: default}
  by: crossplane-aws-provider
  real:
  - git: {spec: {forProvider: {tags: {0: {value: south}}}}}
  - git: {spec: {forProvider: {tags: [{key: crew, value: north}, {key: crossplane-kind, value: mine.crossplane.io}]}}}
  - git: {spec: {forProvider: {tags: null}}}
  - git: {spec: {forProvider: {path: /team/}}}
  - git: {spec: {deletionPolicy: Orphan}}
  - git: {metadata: {annotations: {crossplane.io/external-name: other}}}
  - {live: {spec: {forProvider: {description: mine}}}, by: kubectl-edit}
tag-map:
  git: [s3.aws.m.upbound.io/v1beta1, Bucket, logs, {spec: {forProvider: {region: a}}}]
  live:
    spec:
      managementPolicies: ['*']
      initProvider: {}
      providerConfigRef: {kind: ClusterProviderConfig, name: default}
      forProvider: {tags: {crossplane-kind: bucket.s3.aws.m.upbound.io, crossplane-name: logs, crossplane-providerconfig: default}}
  real:
  - live: {spec: {forProvider: {tags: {crossplane-name: other}}}}
  - live: {spec: {managementPolicies: [Observe]}}
  - git: {spec: {providerConfigRef: {kind: ProviderConfig, name: default}}}
claim:
  git: [platform.example/v1, Database, orders, {spec: {size: small}}]
  live:
    metadata: {finalizers: [finalizer.apiextensions.crossplane.io]}
    spec: {compositeDeletePolicy: Background, compositionUpdatePolicy: Automatic, compositionRef: {name: a}, resourceRef: {name: orders-x}}
  admitted: true
  real:
  - git: {spec: {compositionRef: {name: b}}}
  - live: {spec: {compositionUpdatePolicy: Manual}}
  - live: {metadata: {finalizers: null}}
composite:
  made: [platform.example/v1, XDatabase, orders-x, {spec: {claimRef: {name: orders}}, metadata: {
    labels: {crossplane.io/claim-name: orders}, finalizers: [composite.apiextensions.crossplane.io]}}]
  real:
  - live: {spec: {claimRef: null}}
composition:
  git: [apiextensions.crossplane.io/v1, Composition, a, {spec: {pipeline: [{step: s}]}}]
  live: {spec: {mode: Pipeline}}
  real:
  - live: {spec: {mode: Resources}}
package:
  git: [pkg.crossplane.io/v1, Provider, aws, {spec: {package: p}}]
  live: {spec: {packagePullPolicy: IfNotPresent, revisionHistoryLimit: 1, runtimeConfigRef: {name: default}}}
  hashes: true
  real:
  - live: {spec: {packagePullPolicy: Always}}
references-in-a-list:
  git: [eks.aws.upbound.io/v1beta1, Cluster, main, {spec: {forProvider: {region: a, vpcConfig: [
    {subnetIdSelector: {matchLabels: {a: b}}, securityGroupIdRefs: [{name: sg}]}]}}}]
  live: {spec: {forProvider: {vpcConfig: {0: {subnetIds: [s-1], subnetIdRefs: [{name: s}], securityGroupIds: [sg-1]}}}}}
  by: managed.crossplane.io/api-simple-reference-resolver
  real:
  - git: {spec: {forProvider: {vpcConfig: {0: {subnetIdSelector: {matchLabels: {a: c}}}}}}}
  - git: {spec: {forProvider: {vpcConfig: {0: {securityGroupIdRefs: null}}}}}
  - git: {spec: {forProvider: {vpcConfig: {0: {subnetIds: [s-2]}}}}}
  - git: {spec: {forProvider: {vpcConfig: null}}}
  - live: {spec: {forProvider: {vpcConfig: {0: {publicAccessCidrs: [0.0.0.0/0]}}}}}
  - {live: {spec: {forProvider: {vpcConfig: {0: {subnetIds: [s-2]}}}}}, by: kubectl-edit}
applied-for-an-object:
  made: [v1, ConfigMap, settings]
  live: {data: {a: b}}
  by: provider-kubernetes/settings
  real:
  - live: {metadata: {managedFields: null}}
  - {live: {data: {c: d}}, by: argocd-controller}
config-in-use:
  git: [aws.upbound.io/v1beta1, ProviderConfig, default, {spec: {credentials: {source: IRSA}}}]
  live: {metadata: {finalizers: [in-use.crossplane.io]}}
  hashes: true
  real:
  - live: {metadata: {finalizers: [in-use.crossplane.io, example.com/hold]}}
object-defaults:
  git: [kubernetes.crossplane.io/v1alpha2, Object, crew, {spec: {forProvider: {manifest: {kind: Role}}}}]
  live: {spec: {deletionPolicy: Delete, readiness: {policy: SuccessfulCreate}, watch: false}}
  real:
  - live: {spec: {readiness: {policy: DeriveFromObject}}}
  - git: {spec: {watch: true}}
  - git: {spec: {forProvider: {manifest: {rules: []}}}}
