patched-webhook:
  git: [admissionregistration.k8s.io/v1, ValidatingWebhookConfiguration, admission, {webhooks: [
    {name: a, failurePolicy: Ignore, clientConfig: {url: u}}, {name: b, clientConfig: {url: u, caBundle: Cg==}}]}]
  live: {webhooks: {0: {failurePolicy: Fail, clientConfig: {caBundle: Y2E=}}, 1: {clientConfig: {caBundle: Y2E=}}}}
  by: kube-webhook-certgen
  real:
  - git: {webhooks: {0: {clientConfig: {caBundle: b3du}}}}
  - {git: {webhooks: {0: {failurePolicy: Fail}}}, live: {webhooks: {0: {failurePolicy: Ignore}}}}
  - {live: {webhooks: {0: {clientConfig: {caBundle: b3du}}}}, by: kubectl-edit}
secret:
  made: [v1, Secret, admission]
  live: {data: {ca: YQ==, cert: Yg==, key: Yw==}}
  by: kube-webhook-certgen
  real:
  - live: {metadata: {managedFields: null}}
