release:
  git: [helm.toolkit.fluxcd.io/v2beta2, HelmRelease, web, {spec: {interval: 10m, chart: {spec: {chart: web}}, values: {wait: 60s}}}]
  live:
    apiVersion: helm.toolkit.fluxcd.io/v2
    metadata: {finalizers: [finalizers.fluxcd.io], annotations: {reconcile.fluxcd.io/requestedAt: noon}}
    spec: {interval: 10m0s, chart: {spec: {version: '*', reconcileStrategy: ChartVersion}}}
  hashes: true
  real:
  - git: {metadata: {annotations: {reconcile.fluxcd.io/requestedAt: later}}}
  - live: {spec: {suspend: true}}
  - live: {spec: {interval: 10s}}
  - live: {spec: {values: {wait: 1m0s}}}
  - live: {metadata: {finalizers: [finalizers.fluxcd.io, example.com/hold]}}
repository:
  git: [source.toolkit.fluxcd.io/v1, GitRepository, fleet, {spec: {interval: 1m, suspend: false}}]
  live: {spec: {interval: 1m0s, timeout: 60s, suspend: null}}
  real:
  - live: {spec: {timeout: 61s}}
  - git: {spec: {suspend: true}}
kustomization:
  git: [kustomize.toolkit.fluxcd.io/v1, Kustomization, apps, {spec: {prune: false}}]
  live: {metadata: {finalizers: [finalizers.fluxcd.io]}, spec: {force: false}}
  hashes: true
  real:
  - live: {spec: {force: true}}
older-timeout:
  git: [source.toolkit.fluxcd.io/v1beta2, HelmRepository, charts, {spec: {url: u}}]
  live: {spec: {timeout: 60s}}
  real:
  - live: {spec: {timeout: 5m}}
release-written-back:
  git: [helm.toolkit.fluxcd.io/v2, HelmRelease, web, {spec: {
    install: {createNamespace: false, remediation: {retries: 0}}, upgrade: {disableWait: false, remediation: {retries: 3}}}}]
  live: {spec: {install: {createNamespace: null, remediation: {retries: null}}, upgrade: {disableWait: null}}}
  real:
  - git: {spec: {install: {createNamespace: true}}}
  - git: {spec: {install: {remediation: {retries: -1}}}}
  - git: {spec: {upgrade: {remediation: {remediateLastFailure: false}}}}
