# Hooks for pre-commit. They run the kubecanon that is on PATH. See docs/hashes.md.
- id: kubecanon
  name: read Kubernetes manifests as kubectl does
  description: Fails on a manifest that kubectl could not read, and names the line.
  entry: kubecanon hash --total
  language: system
  files: \.(ya?ml|json)$
  require_serial: true

- id: kubecanon-lint
  name: lint Kubernetes manifests
  description: Fails on unknown fields, wrong types, removed API versions and the like, and names the fix.
  entry: kubecanon lint --by-dir
  language: system
  files: \.(ya?ml|json)$
  require_serial: true

- id: kubecanon-rendered
  name: check that rendered manifests are up to date
  description: Fails if a folder differs from its sources. Give it `args` of --out-dir, the folder and the sources.
  entry: kubecanon normalize --check
  language: system
  pass_filenames: false
  always_run: true
