certificate:
  git: [cert-manager.io/v1, Certificate, web, {spec: {isCA: false, duration: 2160h, issuerRef: {name: ca}}}]
  live: {spec: {isCA: null, duration: 2160h0m0s, issuerRef: {kind: Issuer, group: cert-manager.io}}}
  real:
  - git: {spec: {isCA: true}}
  - git: {spec: {issuerRef: {kind: ClusterIssuer}}}
  - live: {spec: {issuerRef: {kind: ClusterIssuer}}}
cluster-issuer:
  git: [cert-manager.io/v1, ClusterIssuer, acme, {spec: {acme: {solvers: [{http01: {gatewayHTTPRoute: {parentRefs: [{name: edge}]}}}]}}}]
  live:
    metadata: {namespace: null}
    spec: {acme: {solvers: {0: {http01: {gatewayHTTPRoute: {parentRefs: {0: {group: gateway.networking.k8s.io, kind: Gateway}}}}}}}}
  hashes: true
  real:
  - git: {spec: {selfSigned: {}}}
issued-secret:
  made: [v1, Secret, web-tls, {metadata: {annotations: {cert-manager.io/certificate-name: web}}}]
  real:
  - live: {metadata: {annotations: null}}
open-challenge:
  git: [networking.k8s.io/v1, Ingress, web, {spec: {rules: [{host: a, http: {paths: [&root {path: /, backend: {service: {name: web}}}]}}]}}]
  live:
    spec:
      rules:
      - host: a
        http: {paths: [{path: /.well-known/acme-challenge/t, backend: {service: {name: cm-acme-http-solver-x}}}, *root]}
  by: cert-manager-challenges
  real:
  - git: {spec: {rules: {0: {http: {paths: {0: {path: /a}}}}}}}
  - live: {spec: {rules: {0: {http: {paths: {0: {backend: {service: {name: other}}}}}}}}}
