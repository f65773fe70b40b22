written-back:
  git: [argoproj.io/v1beta1, ArgoCD, gitops, {spec: {controller: {resources: {limits: {cpu: 2000m}, requests: {cpu: 1}}}}}]
  live:
    metadata: {finalizers: [argoproj.io/finalizer]}
    spec: {controller: {resources: {limits: {cpu: '2'}, requests: {cpu: '1'}}}}
  real:
  - git: {spec: {controller: {resources: {limits: {cpu: 200m}}}}}
  - git: {metadata: {finalizers: [example.com/mine]}}
