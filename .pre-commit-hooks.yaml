# Hooks for pre-commit. They run the kubecanon that is on PATH. See docs/git.md.
- id: kubecanon
  name: read Kubernetes manifests as kubectl does
  description: Fails on a manifest that kubectl could not read, and names the line.
  entry: kubecanon hash --total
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
