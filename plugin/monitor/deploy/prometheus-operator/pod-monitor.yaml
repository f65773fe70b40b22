apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: kubecanon-monitor
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: kubecanon-monitor}
  podMetricsEndpoints:
  - port: metrics
