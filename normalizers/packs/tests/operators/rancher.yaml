workload:
  git: [apps/v1, Deployment, web, {spec: {template: {metadata: {labels: {app: web}}}}}]
  live:
    metadata:
      labels: {objectset.rio.cattle.io/hash: 1f}
      annotations: {objectset.rio.cattle.io/id: default-web, field.cattle.io/publicEndpoints: '[]'}
    spec: {template: {metadata: {annotations: {cattle.io/timestamp: noon}}}}
  hashes: true
  real:
  - git: {spec: {template: {metadata: {annotations: {cattle.io/timestamp: later}}}}}
  - live: {metadata: {labels: {objectset.rio.cattle.io/prune: 'false'}}}
namespace:
  git: [v1, Namespace, shop, {metadata: {annotations: {field.cattle.io/projectId: 'c-1:p-2'}}}]
  live:
    metadata:
      labels: {field.cattle.io/projectId: p-2}
      annotations: {cattle.io/status: '{}', lifecycle.cattle.io/create.namespace-auth: 'true'}
      finalizers: [controller.cattle.io/namespace-auth]
  hashes: true
  real:
  - git: {metadata: {annotations: null}}
  - live: {metadata: {labels: {field.cattle.io/projectId: p-3}}}
kept-definition:
  git: [apiextensions.k8s.io/v1, CustomResourceDefinition, a.example.com]
  live: {metadata: {annotations: {helm.sh/resource-policy: keep}}}
  by: fleetagent
  real:
  - live: {metadata: {managedFields: null}}
repository:
  git: [fleet.cattle.io/v1alpha1, GitRepo, apps, {spec: {repo: r, paused: false, pollingInterval: 1m}}]
  live: {metadata: {finalizers: [fleet.cattle.io/gitrepo-finalizer]}, spec: {paused: null, pollingInterval: 1m0s}}
  real:
  - live: {spec: {paused: true}}
cluster-names:
  git: [fleet.cattle.io/v1alpha1, Cluster, edge, {metadata: {labels: {env: dev}}}]
  live: {metadata: {labels: {management.cattle.io/cluster-name: c-m-1, management.cattle.io/cluster-display-name: edge}}}
  by: rancher
  real:
  - git: {metadata: {labels: {management.cattle.io/cluster-display-name: core}}}
  - {live: {metadata: {labels: {tier: gold}}}, by: rancher}
provisioned-cluster:
  git:
  - provisioning.cattle.io/v1
  - Cluster
  - edge
  - spec:
      defaultPodSecurityAdmissionConfigurationTemplateName: restricted
      rkeConfig: {machinePools: [{name: a, etcdRole: false, nodeStartupTimeout: 10m}]}
  live:
    metadata: {annotations: {field.cattle.io/creatorId: u-1}}
    spec:
      localClusterAuthEndpoint: {}
      rkeConfig:
        machinePools: {0: {etcdRole: null, nodeStartupTimeout: 10m0s, dynamicSchemaSpec: '{}'}}
        machineGlobalConfig:
          kube-apiserver-arg: [admission-control-config-file=/etc/rancher/rke2/config/rancher-psact.yaml]
        machineSelectorFiles: [{fileSources: [{configMap: {name: ''}, secret: {name: edge-admission-configuration-psact}}]}]
        upgradeStrategy: {workerDrainOptions: {enabled: false, gracePeriod: 0}}
  admitted: true
  real:
  - git: {spec: {defaultPodSecurityAdmissionConfigurationTemplateName: null}}
  - git: {spec: {rkeConfig: {machinePools: {0: {etcdRole: true}}}}}
  - git: {spec: {rkeConfig: {upgradeStrategy: {workerDrainOptions: {ignoreDaemonSets: false}}}}}
  - live: {spec: {rkeConfig: {machineGlobalConfig: {kube-apiserver-arg: [anonymous-auth=true]}}}}
  - live: {spec: {rkeConfig: {machineSelectorFiles: {0: {fileSources: {0: {secret: {name: other}}}}}}}}
  - {live: {metadata: {annotations: {field.cattle.io/creatorId: u-2}}}, by: kubectl-annotate}
member:
  git: [management.cattle.io/v3, ProjectRoleTemplateBinding, a, {userPrincipalName: 'github_user://1'}]
  live: {userName: u-1, metadata: {labels: {auth.management.cattle.io/crb-rb-labels-updated: 'true'}}}
  by: rancher
  real:
  - git: {userName: u-2}
  - git: {userPrincipalName: null}
copied-secret:
  made: [v1, Secret, a, {metadata: {annotations: {management.cattle.io/project-scoped-secret-copy: 'true'}}}]
  real:
  - live: {metadata: {annotations: null}}
role-finalizer:
  git: [rbac.authorization.k8s.io/v1, Role, reader, {rules: [{apiGroups: [''], resources: [pods], verbs: [get]}]}]
  live: {metadata: {finalizers: [wrangler.cattle.io/auth-prov-v2-role]}}
  by: rancher
  real:
  - {live: {rules: {0: {verbs: [get, delete]}}}, by: rancher}
  - {live: {metadata: {finalizers: [example.com/hold]}}, by: rancher}
secret-lifecycle:
  git: [v1, Secret, db, {data: {a: YQ==}}]
  live:
    metadata:
      annotations: {lifecycle.cattle.io/create.secretsController_c-1: 'true'}
      finalizers: [clusterscoped.controller.cattle.io/secretsController_c-1]
  by: rancher
  real:
  - {live: {metadata: {annotations: {lifecycle.cattle.io/create.secretsController_c-1: 'false'}}}, by: rancher}
  - {live: {metadata: {annotations: {field.cattle.io/projectId: 'c-1:p-1'}}}, by: rancher}
