# What the AWS load balancer controller's webhooks fill in, and its finalizers
# Read from kubernetes-sigs/aws-load-balancer-controller 2.7 to 3.5.
# Limits: a certificate that the chart makes up on each render looks like an edit in git. Set it in
# the chart's values.
hashVersion: 2
rules:
- group: gateway.k8s.aws
  kind: '{ListenerRule,LoadBalancer,TargetGroup}Configuration'
  versions: [v1beta1]
  sameAs: gateway.k8s.aws/v1

- group: ''
  kind: Service
  when: {.spec.type: LoadBalancer}
  filled: {.spec.loadBalancerClass: service.k8s.aws/nlb}
  appended: {.metadata.finalizers: [service.k8s.aws/resources]}
- group: networking.k8s.io
  kind: Ingress
  appended: {.metadata.finalizers: [ingress.k8s.aws/resources, group.ingress.k8s.aws/*]}
- group: '{gateway.networking.k8s.io,gateway.k8s.aws,aga.k8s.aws}'
  kind: '{Gateway,GatewayClass,*Configuration,GlobalAccelerator}'
  appended: {.metadata.finalizers: [gateway.k8s.aws/*, aga.k8s.aws/resources]}
- group: gateway.networking.k8s.io
  kind: GatewayClass
  added: ['.metadata.annotations["elbv2.k8s.aws/last-processed-config{,-timestamp}"]']
  alsoBy: [controller]
- group: gateway.networking.k8s.io
  kind: Gateway
  added: ['.metadata.annotations["{gateway.k8s.aws.addon.*,gateway.k8s.aws/dry-run-plan}"]']
  alsoBy: [controller]
- group: networking.k8s.io
  kind: Ingress
  added: ['.metadata.annotations["alb.ingress.kubernetes.io/dry-run-plan"]']
  alsoBy: [controller]

- group: elbv2.k8s.aws
  kind: TargetGroupBinding
  added: ['.metadata.annotations["elbv2.k8s.aws/checkpoint{,-timestamp}"]']
  alsoBy: [controller]
# The webhook asks AWS for these.
- group: elbv2.k8s.aws
  kind: TargetGroupBinding
  filled: ['.spec["{targetType,ipAddressType,vpcID,targetGroupProtocol}"]']
  appended: {.metadata.finalizers: [elbv2.k8s.aws/resources]}
  omitted: ['.spec["{multiClusterTargetGroup,targetGroupName,iamRoleArnToAssume,assumeRoleExternalId}"]']
- group: elbv2.k8s.aws
  kind: TargetGroupBinding
  when: {.spec.targetGroupName: '?*'}
  filled: [.spec.targetGroupARN]
# The bindings that it makes for an Ingress, Service or Gateway have no owner.
- group: elbv2.k8s.aws
  kind: TargetGroupBinding
  when: {'.metadata.labels["{ingress,service,gateway}.k8s.aws*/stack{,-name}"]': '*'}
  generated: true
  unlessDeployed: true
