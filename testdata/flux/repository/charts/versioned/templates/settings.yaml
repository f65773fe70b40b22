apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}
  labels:
    helm.sh/chart: {{ printf "%s-%s" .Chart.Name .Chart.Version | replace "+" "_" }}
  annotations:
    checksum/version: {{ .Chart.Version | sha256sum | quote }}
data:
  mode: {{ .Values.mode }}
  version: {{ .Chart.Version | quote }}
