"""Lists whose emptiness means something to an operator stay in every hash, and in every diff."""

import json

import pytest
from harness import hashes, json_lines, kubecanon
from sides import drift, live, manifest

TAINTS = "initConfiguration.nodeRegistration.taints"
CONTROLLED = "containerPolicies.0.controlledResources"
# A step of 0 is the item of a list.
LISTS = f"""
cilium.io/v2 CiliumNetworkPolicy spec.ingress.0.fromCIDR
cilium.io/v2 CiliumNetworkPolicy specs.0.egressDeny.0.toEntities
cilium.io/v2 CiliumClusterwideNetworkPolicy spec.ingressDeny.0.fromNodes
s3.aws.upbound.io/v1beta1 Bucket spec.managementPolicies
provider.example/v1 Bucket spec.managementPolicies
bootstrap.cluster.x-k8s.io/v1beta1 KubeadmConfig spec.{TAINTS}
controlplane.cluster.x-k8s.io/v1beta1 KubeadmControlPlaneTemplate spec.template.spec.{TAINTS}
cluster.x-k8s.io/v1beta1 Cluster spec.topology.controlPlane.readinessGates
cluster.x-k8s.io/v1beta1 Cluster spec.topology.workers.machinePools.0.failureDomains
kyverno.io/v1 ClusterPolicy spec.rules.0.preconditions.any
kyverno.io/v1 Policy spec.rules.0.verifyImages.0.attestations.0.conditions.0.any
kyverno.io/v1 Policy spec.rules.0.mutate.targets
kyverno.io/v2 ClusterCleanupPolicy spec.conditions.any
kyverno.io/v2 PolicyException spec.conditions.any
karpenter.sh/v1 NodePool spec.disruption.budgets.0.reasons
autoscaling.k8s.io/v1 VerticalPodAutoscaler spec.resourcePolicy.{CONTROLLED}
gateway.envoyproxy.io/v1alpha1 ClientTrafficPolicy spec.tls.alpnProtocols
gateway.envoyproxy.io/v1alpha1 EnvoyProxy spec.backendTLS.alpnProtocols
traefik.io/v1alpha1 TLSOption spec.alpnProtocols
traefik.io/v1alpha1 Middleware spec.compress.encodings
gateway.k8s.aws/v1beta1 LoadBalancerConfiguration spec.sourceRanges
linkerd.io/v1alpha2 ServiceProfile spec.routes.0.condition.any
ceph.rook.io/v1 CephObjectStoreUser spec.opMask
ceph.rook.io/v1 CephCluster spec.placement.osd.topologySpreadConstraints
install.istio.io/v1alpha1 IstioOperator spec.components.ingressGateways
install.istio.io/v1alpha1 IstioOperator spec.components.pilot.k8s.overlays.0.patches.0.value
install.istio.io/v1alpha1 IstioOperator spec.meshConfig.defaultProviders.metrics
fleet.cattle.io/v1alpha1 Cluster spec.agentPullSecrets
monitoring.googleapis.com/v1 PodMonitoring spec.targetLabels.metadata
"""


def with_and_without(line):
    api_version, kind, path = line.split()
    *steps, last = path.split(".")
    both = [{"other": 1, last: []}, {"other": 1}]
    for step in reversed(steps):
        both = [[inner] if step == "0" else {step: inner} for inner in both]
    return [manifest(api_version, kind, "one", **fields) for fields in both]


@pytest.mark.parametrize("line", LISTS.strip().splitlines())
def test_an_empty_list_differs_from_none(line):
    empty, missing = with_and_without(line)
    for version in "123":
        assert len(set(hashes([empty, missing], "--hash-version", version))) == 2
    (path,) = drift([empty], [live(missing)])
    assert path.endswith(line.rpartition(".")[2])
    assert drift([missing], [live(empty)]) == [path]


def test_other_empty_lists_and_full_ones_are_normalized_as_before():
    line = "cilium.io/v2 CiliumNetworkPolicy spec.ingress.0."
    for rest in ("toPorts", "fromCIDRSet.0.except"):
        assert len(set(hashes(with_and_without(line + rest)))) == 1


def test_a_stamp_from_before_the_correction_cannot_be_verified():
    empty, missing = with_and_without("cilium.io/v2 CiliumNetworkPolicy spec.ingress.0.fromCIDR")
    for version, verdict in (("2", "cannot verify"), ("3", "1 drifted")):
        flags = "--stamp", "--for=apply", "-o=json", "--hash-version", version
        stamped = json.loads(kubecanon(*flags, stdin=json_lines(missing)).stdout)
        edited = live(stamped | {"spec": empty["spec"]})
        assert verdict in kubecanon("verify", stdin=json_lines(edited), status=None).stdout
