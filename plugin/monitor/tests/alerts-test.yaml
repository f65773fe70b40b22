# For `promtool test rules`. The expressions ask which alerts fire, whatever their wording.
rule_files: [../deploy/alerts.yaml]
evaluation_interval: 1m
tests:
- name: a healthy monitor with a sync that is due, unread Secrets and a hook pages nobody
  interval: 1m
  input_series:
  - {series: 'kubecanon_round_success{job="a"}', values: 0 0 1+0x120}
  - {series: 'kubecanon_round_last_success_timestamp_seconds{job="a"}', values: 0+60x122}
  - {series: 'kubecanon_round_interval_seconds{job="a"}', values: 300+0x122}
  - {series: 'kubecanon_drifted_objects{manager="argocd-controller"}', values: 1+0x30 stale}
  - {series: 'kubecanon_drifted_objects{state="missing"}', values: 1+0x30 stale}
  - {series: 'kubecanon_not_compared{kind="Secret",reason="failed"}', values: 1+0x122}
  - {series: 'kubecanon_not_compared{kind="Job",reason="hook"}', values: 1+0x122}
  promql_expr_test:
  - {expr: 'count_over_time(ALERTS{alertstate="firing"}[2h])', eval_time: 2h, exp_samples: []}
- name: drift that lasts, what was not compared, and rounds that fail or stop
  interval: 1m
  input_series:
  - {series: 'kubecanon_round_success{job="failing"}', values: 1 0+0x90}
  - {series: 'kubecanon_round_success{job="stuck"}', values: 1+0x90}
  - {series: 'kubecanon_round_success{job="gone"}', values: 1+0x40 stale}
  - {series: 'kubecanon_round_last_success_timestamp_seconds{job="stuck"}', values: 1+0x90}
  - {series: 'kubecanon_round_interval_seconds{job="stuck"}', values: 300+0x90}
  - {series: 'kubecanon_drifted_objects{job="a",manager="kubectl-edit"}', values: 1+0x90}
  - {series: 'kubecanon_drifted_objects{job="b",state="missing"}', values: 1+0x90}
  - {series: 'kubecanon_not_compared{job="a",reason="failed"}', values: 1+0x90}
  promql_expr_test:
  - expr: sum by (alertname, job) (ALERTS{alertstate="firing"})
    eval_time: 90m
    exp_samples:
    - {labels: '{alertname="KubecanonEditedOutsideGit",job="a"}', value: 1}
    - {labels: '{alertname="KubecanonDriftLasts",job="a"}', value: 1}
    - {labels: '{alertname="KubecanonDriftLasts",job="b"}', value: 1}
    - {labels: '{alertname="KubecanonNotCompared",job="a"}', value: 1}
    - {labels: '{alertname="KubecanonRoundsFail",job="failing"}', value: 1}
    - {labels: '{alertname="KubecanonRoundsFail",job="stuck"}', value: 1}
    - {labels: '{alertname="KubecanonMonitorAbsent",job="gone"}', value: 1}
- name: a monitor that was never scraped
  interval: 1m
  promql_expr_test:
  - expr: sum by (alertname) (ALERTS{alertstate="firing"})
    eval_time: 20m
    exp_samples: [{labels: '{alertname="KubecanonMonitorAbsent"}', value: 1}]
