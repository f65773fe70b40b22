service-class:
  git: [v1, Service, web, {spec: {type: LoadBalancer}}]
  live: {metadata: {finalizers: [service.k8s.aws/resources]}, spec: {loadBalancerClass: service.k8s.aws/nlb}}
  real:
  - live: {spec: {loadBalancerClass: example.com/lb}}
  - git: {spec: {loadBalancerClass: example.com/lb}}
ingress-finalizer:
  git: [networking.k8s.io/v1, Ingress, web]
  live: {metadata: {finalizers: [group.ingress.k8s.aws/shared]}}
  real:
  - live: {metadata: {finalizers: [example.com/hold]}}
binding:
  git: [elbv2.k8s.aws/v1beta1, TargetGroupBinding, web, {spec: {targetGroupName: web}}]
  live:
    metadata: {annotations: {elbv2.k8s.aws/checkpoint: abc}, finalizers: [elbv2.k8s.aws/resources]}
    spec: {targetType: ip, ipAddressType: ipv4, vpcID: vpc-1, targetGroupARN: arn}
  admitted: true
  real:
  - git: {spec: {targetType: instance}}
  - {live: {spec: {vpcID: vpc-2}}, by: kubectl-edit}
made-binding:
  made: [elbv2.k8s.aws/v1beta1, TargetGroupBinding, k8s-yard-web, {metadata: {labels: {ingress.k8s.aws/stack: shared}}}]
  real:
  - live: {metadata: {labels: null}}
gateway-add-ons:
  git: [gateway.networking.k8s.io/v1, Gateway, web]
  live: {metadata: {annotations: {gateway.k8s.aws.addon.wafv2: 'true'}}}
  hashes: true
  real:
  - live: {metadata: {annotations: {gateway.k8s.aws/dry-run: 'true'}}}
single-cluster:
  git: [elbv2.k8s.aws/v1beta1, TargetGroupBinding, a, {spec: {targetGroupARN: a, multiClusterTargetGroup: false}}]
  live: {spec: {multiClusterTargetGroup: null}}
  real:
  - git: {spec: {multiClusterTargetGroup: true}}
