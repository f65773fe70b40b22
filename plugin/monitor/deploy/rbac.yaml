apiVersion: v1
kind: ServiceAccount
metadata:
  name: kubecanon-monitor
---
# RBAC cannot say "all but Secrets", and apiGroups: ["*"] would include them. So this role names the
# core kinds one by one, and every other group that it may read.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: kubecanon-monitor
rules:
- apiGroups: [""]
  resources:
  - configmaps
  - endpoints
  - limitranges
  - namespaces
  - nodes
  - persistentvolumeclaims
  - persistentvolumes
  - pods
  - podtemplates
  - replicationcontrollers
  - resourcequotas
  - serviceaccounts
  - services
  verbs: [get, list]
- apiGroups:
  # Kubernetes
  - admissionregistration.k8s.io
  - apiextensions.k8s.io
  - apiregistration.k8s.io
  - apps
  - autoscaling
  - batch
  - certificates.k8s.io
  - coordination.k8s.io
  - discovery.k8s.io
  - flowcontrol.apiserver.k8s.io
  - networking.k8s.io
  - node.k8s.io
  - policy
  - rbac.authorization.k8s.io
  - resource.k8s.io
  - scheduling.k8s.io
  - storage.k8s.io
  # Argo CD and Flux
  - argoproj.io
  - fluxcd.controlplane.io
  - helm.toolkit.fluxcd.io
  - image.toolkit.fluxcd.io
  - kustomize.toolkit.fluxcd.io
  - notification.toolkit.fluxcd.io
  - source.extensions.fluxcd.io
  - source.toolkit.fluxcd.io
  # Operators. Add each group that kubecanon_not_compared shows you to lack.
  - autoscaling.k8s.io
  - bitnami.com
  - ceph.rook.io
  - cert-manager.io
  - cilium.io
  - constraints.gatekeeper.sh
  - elbv2.k8s.aws
  - external-secrets.io
  - gateway.envoyproxy.io
  - gateway.networking.k8s.io
  - kafka.strimzi.io
  - karpenter.k8s.aws
  - karpenter.sh
  - keda.sh
  - kyverno.io
  - longhorn.io
  - metallb.io
  - monitoring.coreos.com
  - networking.istio.io
  - opentelemetry.io
  - policy.linkerd.io
  - postgresql.cnpg.io
  - security.istio.io
  - snapshot.storage.k8s.io
  - telemetry.istio.io
  - templates.gatekeeper.sh
  - traefik.io
  - velero.io
  resources: ["*"]
  verbs: [get, list]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: kubecanon-monitor
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: kubecanon-monitor}
subjects:
- {kind: ServiceAccount, name: kubecanon-monitor}
---
# Many operators add those of their kinds that anyone may see to `view`, which has no Secrets.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: kubecanon-monitor-view
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}
subjects:
- {kind: ServiceAccount, name: kubecanon-monitor}
