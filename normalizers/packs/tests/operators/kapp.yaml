workload:
  git:
  - apps/v1
  - Deployment
  - web
  - spec:
      selector: {matchLabels: {app: web}}
      template: {metadata: {labels: {app: web}}}
  live:
    metadata:
      labels: &labels {kapp.k14s.io/app: '17', kapp.k14s.io/association: v1.ab}
      annotations: {kapp.k14s.io/identity: v1;yard/apps/Deployment/web;apps/v1}
    spec:
      selector: {matchLabels: {kapp.k14s.io/app: '17'}}
      template: {metadata: {labels: *labels}}
  by: kapp
  hashes: true
  real:
  - {live: {metadata: {labels: {kapp.k14s.io/app: '18'}}}, by: kubectl-label}
  - live: {metadata: {annotations: {kapp.k14s.io/delete-strategy: orphan}}}
  - git: {spec: {selector: {matchLabels: {kapp.k14s.io/app: '18'}}}}
record:
  made: [v1, ConfigMap, web, {metadata: {labels: {kapp.k14s.io/is-app: ''}}}]
  live: {data: {spec: '{}'}}
  by: kapp
  real:
  - live: {metadata: {labels: {kapp.k14s.io/is-app: null}}}
