# Only kustomize-controller reads its annotation, and helm-controller has one of its own.
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}-once
  annotations: {kustomize.toolkit.fluxcd.io/ssa: IfNotPresent}
data: {mode: fast}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}-unwatched
  annotations: {helm.toolkit.fluxcd.io/driftDetection: disabled}
data: {mode: fast}
