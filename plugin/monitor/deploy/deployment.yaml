apiVersion: apps/v1
kind: Deployment
metadata:
  name: kubecanon-monitor
spec:
  replicas: 1
  template:
    metadata:
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9808"
    spec:
      serviceAccountName: kubecanon-monitor
      securityContext:
        runAsNonRoot: true
        runAsUser: 999
        runAsGroup: 999
        fsGroup: 999
        seccompProfile: {type: RuntimeDefault}
      containers:
      - name: monitor
        image: kubecanon
        command: [kubecanon-monitor]
        args: ["--listen=0.0.0.0:9808"]
        env:
        - {name: HOME, value: /home/monitor}
        - {name: GIT_CONFIG_GLOBAL, value: /etc/kubecanon/credentials/gitconfig}
        - {name: DOCKER_CONFIG, value: /etc/kubecanon/credentials}
        - {name: HELM_REPOSITORY_CONFIG, value: /etc/kubecanon/credentials/repositories.yaml}
        - {name: HELM_REGISTRY_CONFIG, value: /etc/kubecanon/credentials/config.json}
        ports:
        - {name: metrics, containerPort: 9808}
        livenessProbe:
          httpGet: {path: /healthz, port: metrics}
          timeoutSeconds: 5
        readinessProbe:
          httpGet: {path: /healthz, port: metrics}
          timeoutSeconds: 5
        resources:
          requests: {cpu: 100m, memory: 256Mi}
          limits: {memory: 1Gi}
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities: {drop: [ALL]}
        volumeMounts:
        - {name: home, mountPath: /home/monitor}
        - {name: tmp, mountPath: /tmp}
        - {name: credentials, mountPath: /etc/kubecanon/credentials, readOnly: true}
      volumes:
      # It holds the cache of repositories, charts and what was rendered.
      - {name: home, emptyDir: {}}
      - {name: tmp, emptyDir: {}}
      # For private repositories. The kubelet mounts it, so the monitor's role need not read it.
      - name: credentials
        secret: {secretName: kubecanon-monitor, optional: true, defaultMode: 0440}
