tracing:
  git: [traefik.io/v1alpha1, IngressRoute, web, {spec: {routes: [{match: m, observability: {tracing: true}}]}}]
  live: {spec: {routes: {0: {observability: {traceVerbosity: minimal}}}}}
  hashes: true
  real:
  - git: {spec: {routes: {0: {observability: {traceVerbosity: detailed}}}}}
