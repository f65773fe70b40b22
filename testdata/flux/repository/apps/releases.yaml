apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: words}
spec:
  interval: 1h
  driftDetection: {mode: enabled}
  chart:
    spec:
      chart: ./charts/words
      sourceRef: {kind: GitRepository, name: flux-system, namespace: flux-system}
  commonMetadata:
    labels: {team: packers, helm.toolkit.fluxcd.io/name: other, app.kubernetes.io/managed-by: us}
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: patched-words}
spec:
  interval: 1h
  driftDetection: {mode: enabled}
  chart:
    spec:
      chart: ./charts/words
      sourceRef: {kind: GitRepository, name: flux-system, namespace: flux-system}
  postRenderers:
  - kustomize:
      patches:
      - target: {kind: Note}
        patch: '[{"op": "add", "path": "/spec/patched", "value": true}]'
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: versioned}
spec:
  interval: 1h
  driftDetection: {mode: enabled}
  chart:
    spec:
      chart: ./charts/versioned
      sourceRef: {kind: GitRepository, name: flux-system, namespace: flux-system}
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: by-revision}
spec:
  interval: 1h
  driftDetection: {mode: enabled}
  chart:
    spec:
      chart: ./charts/versioned
      sourceRef: {kind: GitRepository, name: flux-system, namespace: flux-system}
      reconcileStrategy: Revision
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: by-revision-edited}
spec:
  interval: 1h
  driftDetection: {mode: enabled}
  chart:
    spec:
      chart: ./charts/versioned
      sourceRef: {kind: GitRepository, name: flux-system, namespace: flux-system}
      reconcileStrategy: Revision
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: with-files}
spec:
  interval: 1h
  driftDetection: {mode: enabled}
  chart:
    spec:
      chart: ./charts/versioned
      sourceRef: {kind: GitRepository, name: flux-system, namespace: flux-system}
      valuesFiles: [charts/versioned/values.yaml]
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: with-both}
spec:
  interval: 1h
  driftDetection: {mode: enabled}
  chart:
    spec:
      chart: ./charts/versioned
      sourceRef: {kind: GitRepository, name: flux-system, namespace: flux-system}
      reconcileStrategy: Revision
      valuesFiles: [charts/versioned/values.yaml]
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: defining}
spec:
  interval: 1h
  driftDetection: {mode: enabled}
  chart:
    spec:
      chart: ./charts/defining
      sourceRef: {kind: GitRepository, name: flux-system, namespace: flux-system}
