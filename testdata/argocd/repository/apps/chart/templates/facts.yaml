apiVersion: v1
kind: ConfigMap
metadata:
  name: facts
data:
  release: {{ .Release.Name | quote }}
  namespace: {{ .Release.Namespace | quote }}
  kubernetes: {{ .Capabilities.KubeVersion.Version | quote }}
  monitoring: {{ .Capabilities.APIVersions.Has "monitoring.example/v1" | quote }}
  extra: {{ toJson .Values.extra | quote }}
