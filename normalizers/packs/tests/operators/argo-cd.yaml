written-back:
  git: [argoproj.io/v1alpha1, Application, web, {spec: {project: '', destination: {name: here, namespace: ''},
    source: {repoURL: r, path: '', directory: {recurse: false}, helm: {skipCrds: false, values: ''}},
    syncPolicy: {automated: {prune: false, selfHeal: true}, retry: {limit: 0}}}}]
  live:
    metadata:
      annotations: {notified.notifications.argoproj.io: '{}', argocd.argoproj.io/refresh: normal}
      finalizers: [post-delete-finalizer.argocd.argoproj.io/cleanup]
    spec:
      project: default
      destination: {namespace: null}
      source: {path: null, directory: null, helm: null}
      syncPolicy: {automated: {prune: null}, retry: {limit: null}}
  hashes: true
  real:
  - git: {spec: {source: {directory: {recurse: true}}}}
  - git: {spec: {source: {plugin: {}}}}
  - git: {spec: {syncPolicy: {automated: {enabled: false}}}}
  - git: {metadata: {annotations: {argocd.argoproj.io/refresh: hard}}}
  - live: {spec: {syncPolicy: {retry: null}}}
  - live: {metadata: {finalizers: [resources-finalizer.argocd.argoproj.io]}}
empty-sync-policy:
  git: [argoproj.io/v1alpha1, Application, web, {spec: {project: p, syncPolicy: {}}}]
  live: {spec: {syncPolicy: null}}
  hashes: true
  real:
  - git: {spec: {syncPolicy: {automated: {}}}}
several-sources:
  git: [argoproj.io/v1alpha1, Application, web, {spec: {sources: [{repoURL: r, directory: {recurse: false}}]}}]
  live: {spec: {sources: [{repoURL: r, directory: {jsonnet: {}}}]}}
  hashes: true
  real:
  - live: {spec: {sources: [{repoURL: r}]}}
instance-label:
  git: [v1, ConfigMap, web, {metadata: {labels: {app: web}}}]
  live: {metadata: {labels: {app.kubernetes.io/instance: shop}}}
  by: argocd-controller
  real:
  - git: {metadata: {labels: {app.kubernetes.io/instance: web}}}
  - live: {metadata: {managedFields: null}}
  - live: {metadata: {annotations: {argocd.argoproj.io/tracking-id: 'other:/ConfigMap:yard/web'}}}
  - {live: {metadata: {labels: {app.kubernetes.io/instance: mine}}}, by: kubectl-label}
label-and-annotation:
  git: [v1, ConfigMap, web]
  live: {metadata: {labels: {app.kubernetes.io/instance: shop}, annotations: {argocd.argoproj.io/tracking-id: 'shop:/ConfigMap:yard/web'}}}
  by: argocd-controller
  real:
  - live: {metadata: {labels: {app.kubernetes.io/instance: left-behind}}}
configured-label:
  git: [v1, ConfigMap, web]
  live: {metadata: {labels: {argocd.argoproj.io/instance: shop}}}
  by: argocd-controller
  real:
  - git: {metadata: {labels: {argocd.argoproj.io/instance: other}}}
  - {live: {metadata: {labels: {argocd.argoproj.io/instance: other}}}, by: kubectl-label}
project:
  git: [argoproj.io/v1alpha1, AppProject, shop, {spec: {syncWindows: [{kind: deny, manualSync: false}]}}]
  live: {spec: {syncWindows: [{kind: deny}]}}
  real:
  - git: {spec: {syncWindows: {0: {manualSync: true}}}}
  - git: {spec: {orphanedResources: {}}}
generator-template:
  git: [argoproj.io/v1alpha1, ApplicationSet, all, {spec: {generators: [{clusters: {}}], goTemplate: false}}]
  live: {spec: {goTemplate: null, generators: [{clusters: {selector: {}, template: {metadata: {}, spec: {destination: {}, project: ''}}}}]}}
  real:
  - git: {spec: {generators: [{}]}}
  - live: {spec: {generators: {0: {clusters: {template: {spec: {project: other}}}}}}}
own-secret:
  git: [v1, Secret, argocd-secret]
  live: {data: {admin.password: YQ==, server.secretkey: Yg==}}
  by: argocd-server
  real:
  - git: {data: {admin.password: Yw==}}
  - {live: {data: {tls.crt: Yw==}}, by: kubectl-edit}
first-password:
  made: [v1, Secret, argocd-initial-admin-secret]
  live: {data: {password: YQ==}}
  by: argocd-server
  real:
  - live: {metadata: {name: cluster-prod}}
patch-target:
  git: [argoproj.io/v1alpha1, Application, a, {spec: {source: {kustomize: {patches: [{patch: p, target: {group: '', kind: Service}}]}}}}]
  live: {spec: {source: {kustomize: {patches: {0: {target: {group: null}}}}}}}
  hashes: true
  real:
  - git: {spec: {source: {kustomize: {patches: {0: {target: {group: apps}}}}}}}
set-written-back:
  git:
  - argoproj.io/v1alpha1
  - ApplicationSet
  - a
  - spec:
      generators: [{git: {directories: [{path: a, exclude: false}]}}]
      template: {spec: {ignoreDifferences: [{group: '', kind: Secret}], source: {helm: {skipCrds: false, valuesObject: {version: ''}}}}}
  live:
    spec:
      generators: {0: {git: {directories: {0: {exclude: null}}}}}
      template: {spec: {ignoreDifferences: {0: {group: null}}, source: {helm: {skipCrds: null}}}}
  real:
  - git: {spec: {generators: {0: {git: {directories: {0: {exclude: true}}}}}}}
  - live: {spec: {template: {spec: {source: {helm: {valuesObject: {version: null}}}}}}}
set-deleted-in-reverse:
  git: [argoproj.io/v1alpha1, ApplicationSet, a, {spec: {strategy: {type: RollingSync, deletionOrder: Reverse}}}]
  live: {metadata: {finalizers: [resources-finalizer.argocd.argoproj.io]}}
  by: argocd-applicationset-controller
  real:
  - live: {metadata: {managedFields: {0: {manager: argocd-controller}}}}
cluster-version-label:
  git: [v1, Secret, edge, {metadata: {labels: {argocd.argoproj.io/auto-label-cluster-info: 'true'}}}]
  live: {metadata: {labels: {argocd.argoproj.io/kubernetes-version: '1.30'}, annotations: {managed-by: argocd.argoproj.io}}}
  by: argocd-application-controller
  real:
  - git: {metadata: {labels: {argocd.argoproj.io/kubernetes-version: '1.31'}}}
  - live: {metadata: {managedFields: {0: {manager: kubectl-label}}}}
shard-map:
  made: [v1, ConfigMap, argocd-app-controller-shard-cm]
  live: {data: {shardControllerMapping: '[]'}}
  by: argocd-application-controller
  real:
  - live: {metadata: {managedFields: null}}
project-tokens:
  git: [argoproj.io/v1alpha1, AppProject, shop, {spec: {roles: [{name: ci, policies: [sync]}]}}]
  live: {spec: {roles: {0: {jwtTokens: [{iat: 1790000000, id: deploy}]}}}}
  by: argocd-server
  real:
  - {live: {spec: {roles: {0: {policies: [sync, delete]}}}}, by: argocd-server}
  - git: {spec: {roles: {0: {jwtTokens: [{iat: 1780000000, id: old}]}}}}
clipped-label:
  git: [v1, ConfigMap, web]
  live:
    metadata:
      labels: {app.kubernetes.io/instance: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}
      annotations: {argocd.argoproj.io/tracking-id: 'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa-eu:/ConfigMap:yard/web'}
  by: argocd-controller
  real:
  - live: {metadata: {labels: {app.kubernetes.io/instance: aaa}}}
