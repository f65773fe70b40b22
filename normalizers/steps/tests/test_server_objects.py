"""Each manifest hashes like what a real server, and its controllers, make of it."""

import time
from typing import NamedTuple

import pytest
from cluster import started
from control_plane import ControlPlane, api_path
from harness import json_lines, kubecanon
from judge import (
    BUILT_IN,
    FLAGS,
    SIDES,
    accepted,
    address,
    create,
    disagreements,
    furnish,
    manifests,
    placed,
    wait_for_crds,
)

pytestmark = pytest.mark.server

# Each object that the cluster changes, and a member that shows that it has done so.
SIGNS = {
    "/apis/apps/v1/namespaces/judged/deployments/minimal": "deployment.kubernetes.io/revision",
    "/apis/rbac.authorization.k8s.io/v1/clusterroles/shop-aggregated": "nonResourceURLs",
    "/api/v1/namespaces/judged/persistentvolumeclaims/data": "pv.kubernetes.io/bind-completed",
    "/api/v1/namespaces/judged/secrets/storefront-token": "ca.crt",
    "/api/v1/persistentvolumes/promised": "PersistentVolumeClaim",
    "/apis/networking.k8s.io/v1/namespaces/judged/ingresses/without-class": "ingressClassName",
    "/apis/networking.k8s.io/v1/servicecidrs/extra": "service-cidr-finalizer",
}
UNLIKE = {
    # kubectl does not send its `deputy: null`, so the server stores the default instead.
    "client-side": ["orchard.example/v1 Grove rich"],
    # The client owns even the blanks that it sends, so what fills them looks chosen.
    "server-side": ["v1 Service blank-address"],
}


class Populated(NamedTuple):
    cluster: ControlPlane
    side: str
    wanted: list

    def live(self, with_managed_fields=True):
        objects = [self.cluster.get(address(self.cluster, manifest)) for manifest in self.wanted]
        for stored in [] if with_managed_fields else objects:
            stored["metadata"].pop("managedFields", None)
        return objects


@pytest.fixture(scope="module", params=SIDES)
def populated(request):
    """A cluster with running controllers, to which kubectl has applied every manifest."""
    with started(controllers=True) as cluster:
        furnish(cluster)
        apply = ["apply", *SIDES[request.param], "-f", "-"]
        cluster.kubectl(*apply, stdin=json_lines(*map(placed, manifests(*BUILT_IN))))
        wait_for_crds(cluster)
        cluster.kubectl(*apply, stdin=json_lines(*map(placed, manifests("custom"))))
        deadline = time.monotonic() + 120
        for path, sign in SIGNS.items():
            while sign not in str(cluster.get(path)):
                assert time.monotonic() < deadline, f"nothing wrote {sign} to {path}"
                time.sleep(0.2)
        yield Populated(cluster, request.param, manifests(*BUILT_IN, "custom"))


def test_a_manifest_hashes_like_its_live_object(populated):
    assert disagreements(populated.wanted, populated.live()) == UNLIKE[populated.side]


@pytest.mark.parametrize("with_managed_fields", [True, False])
def test_diff_finds_the_manifests_in_sync(populated, with_managed_fields, tmp_path):
    (tmp_path / "live.json").write_text(json_lines(*populated.live(with_managed_fields)))
    arguments = "diff", "-o", "name", *FLAGS, "-", tmp_path / "live.json"
    result = kubecanon(*arguments, stdin=json_lines(*populated.wanted), status=None)
    drifts = ["Grove.orchard.example/judged/rich"] if populated.side == "client-side" else []
    # Anyone could have set an ingress class or a token, so only managedFields excuses them.
    if not with_managed_fields:
        drifts += [
            "Ingress.networking.k8s.io/judged/without-class",
            "Secret/judged/storefront-token",
        ]
    assert (result.stdout.split(), result.returncode) == (drifts, int(bool(drifts)))


def test_only_assigned_values_need_managed_fields(populated):
    unlike = disagreements(populated.wanted, populated.live(with_managed_fields=False))
    kinds = {title.split()[1] for title in unlike if title not in UNLIKE[populated.side]}
    assigned_to = {"Ingress", "PersistentVolume", "PersistentVolumeClaim", "Secret", "Service"}
    # A client-side apply leaves its own evidence, in an annotation, for what cannot be edited.
    assert kinds == (assigned_to if populated.side == "server-side" else {"Ingress", "Secret"})


@pytest.mark.parametrize("version", ["v1", "v2"])
def test_an_autoscaler_hashes_alike_in_either_version(populated, version):
    wanted = [m for m in populated.wanted if m["apiVersion"] == "autoscaling/v1"]
    served = [{**manifest, "apiVersion": f"autoscaling/{version}"} for manifest in wanted]
    live = [populated.cluster.get(address(populated.cluster, manifest)) for manifest in served]
    assert live
    assert disagreements(wanted, live) == []


def test_a_gated_manifest_hashes_like_the_answer(gated_cluster):
    wanted = manifests("gated")
    answers = [accepted(create(gated_cluster, manifest, dry_run=True)) for manifest in wanted]
    assert disagreements(wanted, answers) == []


def test_the_manifests_cover_every_kind(gated_cluster):
    groups = gated_cluster.get("/apis")["groups"]
    versions = ["v1", *(v["groupVersion"] for group in groups for v in group["versions"])]
    served = {
        (version.rpartition("/")[0], resource["kind"])
        for version in versions
        for resource in gated_cluster.get(api_path(version))["resources"]
        if {"create", "watch"} <= set(resource["verbs"]) and not version.startswith("orchard.")
    }
    covered = {
        (m["apiVersion"].rpartition("/")[0], m["kind"]) for m in manifests(*BUILT_IN, "gated")
    }
    # Only a kubelet can make a valid one.
    assert served - covered == {("certificates.k8s.io", "PodCertificateRequest")}


@pytest.mark.parametrize("start", ["0", "1", "7"])
def test_a_daemon_set_counts_on_from_its_manifest(populated, start, tmp_path):
    counter = "deprecated.daemonset.template.generation"
    plain = next(placed(m) for m in manifests("workloads") if m["kind"] == "DaemonSet")
    plain["metadata"]["name"] = f"from-{start}"
    wanted = {**plain, "metadata": {**plain["metadata"], "annotations": {counter: start}}}
    for image in ("agent:1", "agent:2"):
        wanted["spec"]["template"]["spec"]["containers"][0]["image"] = image
        apply = ["apply", *SIDES[populated.side], "-f", "-"]
        populated.cluster.kubectl(*apply, stdin=json_lines(wanted))
    live = populated.cluster.get(address(populated.cluster, wanted))

    starts_as_usual = live["metadata"]["annotations"][counter] == "2"
    assert (not disagreements([wanted], [plain])) == starts_as_usual
    is_on_record = populated.side == "client-side"
    assert (not disagreements([wanted], [live])) == (starts_as_usual or is_on_record)
    (tmp_path / "live.json").write_text(json_lines(live))
    kubecanon("diff", *FLAGS, "-", tmp_path / "live.json", stdin=json_lines(wanted), status=0)
