# The rules of ../alerts.yaml, as the Prometheus Operator takes them.
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: kubecanon-monitor
spec:
  groups:
  - name: kubecanon
    rules:
    # A deploy tool's own value differs from git while a sync is due, so that alone pages nobody.
    - alert: KubecanonEditedOutsideGit
      expr: kubecanon_drifted_objects{manager!~"|argocd-(application-)?controller|kustomize-controller|helm-controller"} > 0
      labels: {severity: warning}
      annotations:
        summary: '{{ $labels.manager }} changed a {{ $labels.kind }} of {{ or $labels.application "an application" }} outside git'
        description: The monitor's log names the object and its fields. Commit the change, or undo it.
    - alert: KubecanonDriftLasts
      expr: sum without (kind, state, manager) (kubecanon_drifted_objects) > 0
      for: 1h
      labels: {severity: warning}
      annotations:
        summary: '{{ or $labels.application "An application" }} has differed from git for an hour'
        description: kubectl canon drift shows how.
    # The role leaves Secrets out on purpose.
    - alert: KubecanonNotCompared
      expr: kubecanon_not_compared{reason=~"failed|unfetched|refused", kind!="Secret"} > 0
      for: 30m
      labels: {severity: warning}
      annotations:
        summary: "Drift would go unseen in {{ $labels.application }} {{ $labels.kind }}"
        description: The monitor's log has the cause, such as a repository or a kind that it may not read.
    - alert: KubecanonRoundsFail
      expr: >-
        kubecanon_round_success == 0
        or time() - kubecanon_round_last_success_timestamp_seconds > 2 * kubecanon_round_interval_seconds + 1800
      for: 20m
      labels: {severity: warning}
      annotations:
        summary: "The monitor has no current result of {{ $labels.check }}"
        description: Its log has the cause, under the event round-failed.
    # The second half is for one job among several, and does not mind a Pod that another replaced.
    - alert: KubecanonMonitorAbsent
      expr: >-
        absent(kubecanon_round_success)
        or (count by (job) (kubecanon_round_success offset 1h) unless count by (job) (kubecanon_round_success))
      for: 15m
      labels: {severity: warning}
      annotations:
        summary: "Prometheus gets nothing from kubecanon-monitor {{ $labels.job }}"
        description: See that its Pod runs and is scraped.
