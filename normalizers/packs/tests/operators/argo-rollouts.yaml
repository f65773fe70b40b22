written-back:
  git: [argoproj.io/v1alpha1, Rollout, web, {spec: {paused: false, workloadRef: {name: web}, strategy: {canary: {steps: [{pause: {}}]}}}}]
  live:
    metadata: {annotations: {rollout.argoproj.io/revision: '3'}}
    spec: {paused: null, replicas: 1, restartAt: '2026-01-01T00:00:00Z', template: {metadata: {}, spec: {}}}
  hashes: true
  real:
  - git: {spec: {restartAt: '2026-02-02T00:00:00Z'}}
  - live: {spec: {replicas: 2}}
  - live: {spec: {paused: true}}
  - live: {spec: {strategy: {canary: {steps: [{}]}}}}
service-selector:
  git: [v1, Service, web, {spec: {selector: {app: web}}}]
  live:
    metadata: {annotations: {argo-rollouts.argoproj.io/managed-by-rollouts: web}}
    spec: {selector: {rollouts-pod-template-hash: 5f7c}}
  hashes: true
  real:
  - git: {spec: {selector: {app: shop}}}
  - live: {metadata: {annotations: null}}
  - {live: {spec: {selector: {rollouts-pod-template-hash: 9a1b}}}, by: kubectl-patch}
subsets:
  git: [networking.istio.io/v1, DestinationRule, web, {spec: {subsets: [{name: canary, labels: {app: web}}]}}]
  live:
    metadata: {annotations: {argo-rollouts.argoproj.io/managed-by-rollouts: web}}
    spec: {subsets: {0: {labels: {rollouts-pod-template-hash: 5f7c}}}}
  hashes: true
  real:
  - live: {spec: {subsets: {0: {labels: {track: b}}}}}
  - {live: {spec: {subsets: {0: {labels: {rollouts-pod-template-hash: 9a1b}}}}}, by: kubectl-edit}
weights:
  git: [networking.istio.io/v1, VirtualService, web, {spec: {http: [{route: [
    {destination: {host: stable}, weight: 100}, {destination: {host: canary}, weight: 0}]}]}}]
  live: {spec: {http: [{route: [{destination: {host: stable}, weight: 80}, {destination: {host: canary}, weight: 20}]}]}}
  by: rollouts-controller
  real:
  - git: {spec: {http: {0: {route: {0: {destination: {host: other}}}}}}}
  - git: {spec: {http: {0: {route: {0: {weight: 50}, 1: {weight: 50}}}}}}
  - live: {metadata: {managedFields: null}}
  - live: {spec: {http: {0: {route: {0: {weight: 0}, 1: {weight: 100}}}}}}
traefik-weights:
  git: [traefik.io/v1alpha1, TraefikService, web, {spec: {weighted: {services: [{name: stable}, {name: canary}]}}}]
  live: {spec: {weighted: {services: [{name: stable, weight: 100}, {name: canary, weight: 0}]}}}
  by: rollouts-controller
  real:
  - git: {spec: {weighted: {services: {1: {weight: 50}}}}}
  - {live: {spec: {weighted: {services: [{name: stable, weight: 5}, {name: canary, weight: 5}]}}}, by: kubectl-edit}
gateway-weights:
  git: [gateway.networking.k8s.io/v1, HTTPRoute, web, {spec: {rules: [{backendRefs: [
    {name: stable, weight: 100}, {name: canary, weight: 0}]}]}}]
  live:
    metadata: {labels: {rollouts.argoproj.io/gatewayapi-canary: in-progress}}
    spec: {rules: [{backendRefs: [{name: stable, weight: 99}, {name: canary, weight: 1}]}]}
  by: gatewayAPI
  real:
  - git: {spec: {rules: {0: {backendRefs: {0: {weight: 50}}}}}}
  - git: {spec: {rules: {0: {backendRefs: {1: {name: other}}}}}}
  - {live: {spec: {rules: {0: {backendRefs: {0: {weight: 70}}}}}}, by: kubectl-edit}
  - {live: {metadata: {labels: {rollouts.argoproj.io/gatewayapi-canary: in-progress}}}, by: kubectl-label}
openshift-weights:
  git: [route.openshift.io/v1, Route, web, {spec: {to: {kind: Service, name: stable, weight: 100}}}]
  live: {spec: {to: {weight: 70}, alternateBackends: [{kind: Service, name: canary, weight: 30}]}}
  by: openshift
  real:
  - git: {spec: {to: {weight: 50}}}
  - {live: {spec: {alternateBackends: [{kind: Service, name: other, weight: 30}]}}, by: kubectl-edit}
load-balancer-actions:
  git: [networking.k8s.io/v1, Ingress, web]
  live: {metadata: {annotations: {rollouts.argoproj.io/managed-alb-annotations: '{}', alb.ingress.kubernetes.io/actions.root: '{}'}}}
  admitted: true
  real:
  - git: {metadata: {annotations: {alb.ingress.kubernetes.io/actions.root: '{"a": 1}'}}}
  - live: {metadata: {annotations: {alb.ingress.kubernetes.io/scheme: internet-facing}}}
blank-argument:
  git: [argoproj.io/v1alpha1, Rollout, a, {spec: {strategy: {canary: {analysis: {args: [{name: a, value: ''}]}}}}}]
  live: {spec: {strategy: {canary: {analysis: {args: {0: {value: null}}}}}}}
  real:
  - git: {spec: {strategy: {canary: {analysis: {args: {0: {value: b}}}}}}}
