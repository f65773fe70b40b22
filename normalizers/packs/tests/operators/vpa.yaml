update-mode:
  git: [autoscaling.k8s.io/v1beta2, VerticalPodAutoscaler, web, {spec: {targetRef: {kind: Deployment, name: web}}}]
  live: {apiVersion: autoscaling.k8s.io/v1, spec: {updatePolicy: {updateMode: Auto}}}
  real:
  - live: {spec: {updatePolicy: {updateMode: 'Off'}}}
  - git: {spec: {updatePolicy: {updateMode: Recreate}}}
quantities:
  git: [autoscaling.k8s.io/v1, VerticalPodAutoscaler, web, {spec: {resourcePolicy: {containerPolicies: [{maxAllowed: {cpu: 1}}]}}}]
  live: {spec: {resourcePolicy: {containerPolicies: {0: {maxAllowed: {cpu: '1'}}}}}}
  hashes: true
  real:
  - git: {spec: {resourcePolicy: {containerPolicies: {0: {maxAllowed: {cpu: 2}}}}}}
checkpoint:
  made: [autoscaling.k8s.io/v1, VerticalPodAutoscalerCheckpoint, web-web]
  real:
  - live: {kind: VerticalPodAutoscaler}
