service-class:
  git: [v1, Service, web, {spec: {type: LoadBalancer}}]
  live: {spec: {loadBalancerClass: eks.amazonaws.com/nlb}}
  real:
  - git: {spec: {loadBalancerClass: service.k8s.aws/nlb}}
node-class:
  git: [eks.amazonaws.com/v1, NodeClass, main, {spec: {role: node}}]
  live: {spec: {ephemeralStorage: {iops: 3000, size: 80Gi, throughput: 125}, networkPolicy: DefaultAllow, snatPolicy: Random}}
  hashes: true
  real:
  - git: {spec: {networkPolicy: DefaultDeny}}
add-on:
  made: [v1, ConfigMap, coredns]
  live: {data: {Corefile: c}}
  by: eks
  real:
  - live: {metadata: {managedFields: null}}
add-on-field:
  git: [v1, ServiceAccount, aws-node]
  live: {metadata: {labels: {k8s-app: aws-node}}}
  by: eks
  real:
  - git: {metadata: {labels: {k8s-app: other}}}
service-finalizer:
  git: [v1, Service, web, {spec: {type: LoadBalancer}}]
  live: {metadata: {finalizers: [service.eks.amazonaws.com/resources]}}
  real:
  - {live: {metadata: {finalizers: [example.com/hold]}}}
