route-defaults:
  git: [route.openshift.io/v1, Route, web, {spec: {host: a.example, to: {name: web}, tls: {}}}]
  live: {spec: {to: {kind: Service, weight: 100}, wildcardPolicy: None, tls: {termination: edge}}}
  hashes: true
  real:
  - live: {spec: {to: {weight: 0}}}
  - live: {spec: {tls: null}}
route-host:
  git: [route.openshift.io/v1, Route, web, {spec: {to: {kind: Service, name: web}}}]
  live: {metadata: {annotations: {openshift.io/host.generated: 'true'}}, spec: {host: web-yard.apps.example}}
  real:
  - git: {spec: {host: shop.example}}
  - live: {metadata: {annotations: null}}
  - live: {spec: {host: shop.example}}
  - {live: {spec: {host: shop-yard.apps.example}}, by: kubectl-edit}
route-blank-host:
  git: [route.openshift.io/v1, Route, web, {spec: {host: '', to: {kind: Service, name: web}}}]
  live: {metadata: {annotations: {openshift.io/host.generated: 'true'}}, spec: {host: web-yard.apps.example}}
  real:
  - live: {metadata: {annotations: null}}
deployment-config:
  git: [apps.openshift.io/v1, DeploymentConfig, web, {spec: {replicas: 1, selector: {app: web},
    template: {spec: {containers: [{name: web, image: 'web:1'}]}}}}]
  live:
    spec:
      revisionHistoryLimit: 10
      test: false
      triggers: [{type: ConfigChange}]
      strategy: {type: Rolling, activeDeadlineSeconds: 21600, resources: {},
        rollingParams: {intervalSeconds: 1, updatePeriodSeconds: 1, timeoutSeconds: 600, maxSurge: 25%, maxUnavailable: 25%}}
      template: {spec: {dnsPolicy: ClusterFirst, containers: {0: {imagePullPolicy: IfNotPresent, resources: {}}}}}
  hashes: true
  real:
  - git: {spec: {triggers: []}}
  - git: {spec: {strategy: {type: Recreate}}}
  - git: {spec: {strategy: {rollingParams: {maxSurge: 25%}}}}
image-trigger:
  git: [apps.openshift.io/v1, DeploymentConfig, web, {spec: {template: {spec: {containers: [{name: web, image: ' '}]}},
    triggers: [{type: ImageChange, imageChangeParams: {automatic: true, containerNames: [web], from: {name: 'web:1'}}}]}}]
  live:
    spec:
      template: {spec: {containers: {0: {image: &digest 'registry.example/web@sha256:ab12'}}}}
      triggers: {0: {imageChangeParams: {lastTriggeredImage: *digest, from: {kind: ImageStreamTag, namespace: yard}}}}
  real:
  - git: {spec: {template: {spec: {containers: {0: {image: 'web:2'}}}}}}
  - git: {spec: {triggers: {0: {imageChangeParams: {from: {name: 'web:2'}}}}}}
build-config:
  git: [build.openshift.io/v1, BuildConfig, web, {spec: {source: {git: {uri: u}}, strategy: {type: Docker}, triggers: [{type: ImageChange}]}}]
  live: {spec: {runPolicy: Serial, failedBuildsHistoryLimit: 5, postCommit: {}, source: {type: Git},
    strategy: {dockerStrategy: {}}, triggers: {0: {imageChange: {lastTriggeredImageID: i}}}}}
  hashes: true
  real:
  - git: {spec: {runPolicy: Parallel}}
image-stream:
  git: [image.openshift.io/v1, ImageStream, web, {spec: {tags: [{name: v1, from: {kind: DockerImage, name: 'web:1'}}]}}]
  live: {spec: {lookupPolicy: {local: false},
    tags: {0: {generation: 2, importPolicy: {importMode: Legacy}, referencePolicy: {type: Source}}}}}
  real:
  - git: {spec: {tags: {0: {importPolicy: {importMode: PreserveOriginal}}}}}
  - git: {spec: {lookupPolicy: {local: true}}}
constraints:
  git: [security.openshift.io/v1, SecurityContextConstraints, strict, {volumes: [secret, configMap]}]
  live: {volumes: [configMap, secret], allowPrivilegeEscalation: true, fsGroup: {type: RunAsAny}}
  hashes: true
  real:
  - git: {allowPrivilegeEscalation: false}
  - live: {volumes: [configMap, hostPath, secret]}
namespace:
  git: [v1, Namespace, yard]
  live: {metadata: {annotations: {openshift.io/sa.scc.uid-range: 1000/10}}}
  hashes: true
  real:
  - git: {metadata: {annotations: {openshift.io/sa.scc.uid-range: 2000/10}}}
pull-secret:
  git: [v1, ServiceAccount, web, {imagePullSecrets: [{name: own}]}]
  live:
    imagePullSecrets: [{name: own}, {name: web-dockercfg-x7k2p}]
    secrets: [{name: web-token-b4n9q}, {name: web-dockercfg-x7k2p}]
  real:
  - git: {imagePullSecrets: null}
  - live: {imagePullSecrets: [{name: web-dockercfg-x7k2p}]}
  - live: {secrets: [{name: web-token-b4n9q}]}
  - live: {imagePullSecrets: [{name: own}, {name: admin-dockercfg-x7k2p}]}
builder:
  made: [v1, ServiceAccount, builder, {imagePullSecrets: [&made {name: builder-dockercfg-x7k2p}]}]
  real:
  - live: {imagePullSecrets: [*made, {name: own}]}
pullers:
  made: [rbac.authorization.k8s.io/v1, RoleBinding, 'system:image-pullers', {subjects: [&yard {kind: Group, name: 'system:serviceaccounts:yard'}]}]
  real:
  - live: {subjects: [*yard, {kind: Group, name: 'system:authenticated'}]}
service-ca:
  git: [v1, ConfigMap, ca, {metadata: {annotations: {service.beta.openshift.io/inject-cabundle: 'true'}}}]
  live: {data: {service-ca.crt: ca}}
  admitted: true
  real:
  - live: {data: {other: x}}
  - git: {data: {service-ca.crt: own}}
trusted-cas:
  git: [v1, ConfigMap, ca, {metadata: {labels: {config.openshift.io/inject-trusted-cabundle: 'true'}}, data: {ca-bundle.crt: ''}}]
  live: {data: {ca-bundle.crt: ca}}
  real:
  - {git: {metadata: {labels: null}}, live: {metadata: {labels: null}}}
subscription:
  git: [operators.coreos.com/v1alpha1, Subscription, db, {spec: {channel: stable}}]
  live: {metadata: {labels: {operators.coreos.com/db.yard: ''}}}
  by: olm
  hashes: true
  real:
  - live: {spec: {channel: fast}}
namespace-edited:
  git: [v1, Namespace, shop]
  live: {metadata: {annotations: {openshift.io/sa.scc.uid-range: 1000/10000}, labels: {olm.operatorgroup.uid/0f9a: ''}}}
  by: olm
  hashes: true
  real:
  - {live: {metadata: {annotations: {openshift.io/sa.scc.uid-range: 0/10000}}}, by: kubectl-annotate}
image-placeholder:
  git: [apps.openshift.io/v1, DeploymentConfig, web, {spec: {
    triggers: [{type: ImageChange, imageChangeParams: {automatic: true}}],
    template: {spec: {containers: [{name: web, image: 'web:latest'}]}}}}]
  live: &triggered {spec: {template: {spec: {containers: {0: {image: 'registry/yard/web@sha256:1f'}}}}}}
  by: openshift-controller-manager
  real:
  - git: {spec: {template: {spec: {containers: {0: {image: 'web:2'}}}}}}
  - git: {spec: {template: {spec: {containers: {0: {image: 'shop:latest'}}}}}}
  - {live: *triggered, by: kubectl-set}
image-placeholder-by-annotation:
  git: [apps/v1, Deployment, web, {metadata: {annotations: {image.openshift.io/triggers: '[{}]'}},
    spec: {template: {spec: {containers: [{name: web, image: yard/web}]}}}}]
  live: *triggered
  by: openshift-controller-manager
  real:
  - git: {spec: {template: {spec: {containers: {0: {image: 'yard/web:2'}}}}}}
  - {live: *triggered, by: kubectl-set}
autoscaled-machines:
  git: [machine.openshift.io/v1beta1, MachineSet, a, {spec: {deletePolicy: Oldest}}]
  live: {spec: {replicas: 3}}
  by: cluster-autoscaler
  real:
  - git: {spec: {replicas: 2}}
  - live: {metadata: {managedFields: {0: {manager: oc}}}}
triggered-cron-job:
  git:
  - batch/v1
  - CronJob
  - a
  - metadata: {annotations: {image.openshift.io/triggers: '[]'}}
    spec: {jobTemplate: {spec: {template: {spec: {containers: [{name: a, image: a, imagePullPolicy: Always}]}}}}}
  live: {spec: {jobTemplate: {spec: {template: {spec: {containers: {0: {image: 'r/a@sha256:1f'}}}}}}}}
  by: openshift-controller-manager
  real:
  - git: {spec: {jobTemplate: {spec: {template: {spec: {containers: {0: {image: 'a:2'}}}}}}}}
  - live: {metadata: {managedFields: {0: {manager: oc}}}}
registry:
  git: [imageregistry.operator.openshift.io/v1, Config, cluster, {spec: {replicas: 1, defaultRoute: false}}]
  live: {spec: {defaultRoute: null, logLevel: Normal, proxy: {}}}
  real:
  - git: {spec: {defaultRoute: true}}
  - live: {spec: {logLevel: Debug}}
catalog-interval:
  git: [operators.coreos.com/v1alpha1, CatalogSource, own, {spec: {updateStrategy: {registryPoll: {interval: 10m}}}}]
  live: {spec: {updateStrategy: {registryPoll: {interval: 10m0s}}}}
  hashes: true
  real:
  - git: {spec: {updateStrategy: {registryPoll: {interval: 10s}}}}
