server:
  git: [policy.linkerd.io/v1beta1, Server, web, {spec: {port: http, podSelector: {matchLabels: {app: web}}}}]
  live: {apiVersion: policy.linkerd.io/v1beta3, spec: {accessPolicy: deny, proxyProtocol: unknown}}
  hashes: true
  real:
  - live: {spec: {accessPolicy: all-unauthenticated}}
  - git: {spec: {proxyProtocol: opaque}}
mirrored:
  made: [v1, Service, web-east, {metadata: {labels: {mirror.linkerd.io/mirrored-service: 'true'}}}]
  real:
  - live: {metadata: {labels: {mirror.linkerd.io/mirrored-service: null, mirror.linkerd.io/exported: 'true'}}}
