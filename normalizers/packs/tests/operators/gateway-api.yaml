route-defaults:
  git: [gateway.networking.k8s.io/v1beta1, HTTPRoute, web, {spec: {
    parentRefs: [{name: edge}], rules: [{backendRefs: [{name: web, port: 80}]}]}}]
  live:
    apiVersion: gateway.networking.k8s.io/v1
    spec:
      parentRefs: {0: {group: gateway.networking.k8s.io, kind: Gateway}}
      rules: {0: {matches: [{path: {type: PathPrefix, value: /}}], backendRefs: {0: {group: '', kind: Service, weight: 1}}}}
  hashes: true
  real:
  - live: {spec: {rules: {0: {backendRefs: {0: {weight: 0}}}}}}
  - git: {spec: {parentRefs: {0: {kind: Service}}}}
  - git: {spec: {rules: {0: {matches: [{path: {type: Exact}}]}}}}
listener-defaults:
  git: [gateway.networking.k8s.io/v1, Gateway, edge, {spec: {gatewayClassName: c,
    listeners: [{name: tls, port: 443, protocol: HTTPS, tls: {certificateRefs: [{name: cert}]}}]}}]
  live: {spec: {listeners: {0: {allowedRoutes: {namespaces: {from: Same}},
    tls: {mode: Terminate, certificateRefs: {0: {group: '', kind: Secret}}}}}}}
  hashes: true
  real:
  - live: {spec: {listeners: {0: {allowedRoutes: {namespaces: {from: All}}}}}}
class-finalizer:
  git: [gateway.networking.k8s.io/v1, GatewayClass, c, {spec: {controllerName: example.com/c}}]
  live: {metadata: {finalizers: [gateway-exists-finalizer.gateway.networking.k8s.io]}}
  real:
  - live: {metadata: {finalizers: [example.com/hold]}}
