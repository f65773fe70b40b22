backend-defaults:
  git: [gateway.envoyproxy.io/v1alpha1, SecurityPolicy, auth, {spec: {extAuth: {http: {backendRefs: [{name: auth, port: 80}]}}}}]
  live: {spec: {extAuth: {failOpen: false, http: {backendRefs: {0: {group: '', kind: Service, weight: 1}}}}}}
  hashes: true
  real:
  - live: {spec: {extAuth: {failOpen: true}}}
injector-bundle:
  git: [admissionregistration.k8s.io/v1, MutatingWebhookConfiguration, envoy-gateway-topology-injector.yard, {
    webhooks: [{name: topology.example.com, clientConfig: {url: 'https://a.example'}}]}]
  live: {webhooks: {0: {clientConfig: {caBundle: Y2E=}}}}
  by: envoy-gateway
  real:
  - git: {webhooks: {0: {clientConfig: {caBundle: b3du}}}}
proxy:
  made: [apps/v1, Deployment, envoy-yard-edge, {metadata: {labels: {app.kubernetes.io/managed-by: envoy-gateway}}}]
  real:
  - live: {metadata: {labels: null}}
certificate:
  made: [v1, Secret, envoy-rate-limit, {metadata: {labels: {control-plane: envoy-gateway}}}]
  real:
  - live: {metadata: {name: envoy-login}}
