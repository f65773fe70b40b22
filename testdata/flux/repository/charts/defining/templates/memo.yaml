apiVersion: example.com/v1
kind: Memo
metadata: {name: {{ .Release.Name }}}
