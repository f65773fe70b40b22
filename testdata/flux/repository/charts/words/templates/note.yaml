# Scalars that YAML 1.1, which kubectl reads, and YAML 1.2, which kustomize reads, may not agree on.
apiVersion: example.com/v1
kind: Note
metadata:
  name: {{ .Release.Name }}
  labels:
    helm.toolkit.fluxcd.io/namespace: elsewhere
  annotations:
    word: off
    nothing: null
    date: 2024-03-01
spec:
  words: [y, Y, yes, Yes, YES, n, no, NO, on, On, off, OFF, true, True, FALSE, "off"]
  gzip: off
  on: key
  numbers: [0755, 0o755, 089, 0x1F, 0b11, 1_000, 1e3, 1.10, +1, .5, 1:30]
  dates: [2024-03-01, 2024-3-1, "2024-03-01", 2024-03-01T10:00:00Z]
  times:
  - 2024-03-01T10:00:00.50+02:00
  - 2024-03-01T10:00:00.000+00:00
  - 2024-03-01 10:00:00
  - 2024-03-01t10:00:00Z
  - 2024-03-01T10:00:00
  - 2024-02-30
  text: |
    gzip: off
