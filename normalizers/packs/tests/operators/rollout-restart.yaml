reloader-annotation:
  git: &web [apps/v1, Deployment, web, {spec: {template: {spec: {containers: [{name: web, image: 'web:1'}]}}}}]
  live: {spec: {template: {metadata: {annotations: {reloader.stakater.com/last-reloaded-from: '{}'}}}}}
  by: Reloader
  real:
  - {live: {spec: {template: {metadata: {annotations: {team: b}}}}}, by: Reloader}
  - live: {metadata: {managedFields: null}}
reloader-variable:
  git: *web
  live: {spec: {template: {spec: {containers: {0: {env: &reloaded [{name: STAKATER_WEB_CONFIGMAP, value: 9f2c}]}}}}}}
  by: Reloader
  real:
  - {live: {spec: {template: {spec: {containers: {0: {env: [{name: DEBUG, value: '1'}]}}}}}}, by: Reloader}
  - {live: {spec: {template: {spec: {containers: {0: {env: *reloaded}}}}}}, by: kubectl-set}
