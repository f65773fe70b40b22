# The monitor for a cluster with the Prometheus Operator: it is scraped, and has its alerts.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
- pod-monitor.yaml
- alerts.yaml
