# The edits of ../../edits.yaml show which of these Flux keeps as git has them.
apiVersion: v1
kind: ConfigMap
metadata:
  name: plain
data: {mode: fast}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: plain-added-to
data: {mode: fast}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: once
  annotations: {kustomize.toolkit.fluxcd.io/ssa: IfNotPresent}
data: {mode: fast}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: once-deleted
  annotations: {kustomize.toolkit.fluxcd.io/ssa: IfNotPresent}
data: {mode: fast}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: once-by-label
  labels: {kustomize.toolkit.fluxcd.io/ssa: ifnotpresent}
data: {mode: fast}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: ignored
  annotations: {kustomize.toolkit.fluxcd.io/ssa: Ignore}
data: {mode: fast}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: disabled
  annotations: {kustomize.toolkit.fluxcd.io/reconcile: disabled}
data: {mode: fast}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: enabled
  annotations: {kustomize.toolkit.fluxcd.io/reconcile: enabled}
data: {mode: fast}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: merged
  annotations: {kustomize.toolkit.fluxcd.io/ssa: Merge}
data: {mode: fast}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: merged-added-to
  annotations: {kustomize.toolkit.fluxcd.io/ssa: Merge}
data: {mode: fast}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: overridden
  annotations: {kustomize.toolkit.fluxcd.io/ssa: Override}
data: {mode: fast}
