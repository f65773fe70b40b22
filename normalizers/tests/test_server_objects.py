"""Each manifest hashes like what a real server, and its controllers, make of it."""

import time

import pytest
from cluster import started
from control_plane import api_path
from judge import (
    BUILT_IN,
    accepted,
    address,
    create,
    disagreements,
    furnish,
    install_crds,
    manifests,
)

# Each object that a controller changes, and a member that shows that it has done so.
SIGNS = {
    "/apis/apps/v1/namespaces/judged/deployments/minimal": "deployment.kubernetes.io/revision",
    "/apis/rbac.authorization.k8s.io/v1/clusterroles/shop-aggregated": "nonResourceURLs",
    "/api/v1/namespaces/judged/persistentvolumeclaims/data": "pv.kubernetes.io/bind-completed",
    "/api/v1/namespaces/judged/secrets/storefront-token": "ca.crt",
    "/apis/networking.k8s.io/v1/servicecidrs/extra": "service-cidr-finalizer",
}


@pytest.fixture(scope="module")
def populated():
    """A cluster with running controllers, in which every manifest has been created."""
    with started(controllers=True) as cluster:
        furnish(cluster)
        install_crds(cluster)
        for manifest in manifests(*(name for name in BUILT_IN if name != "crds"), "custom"):
            accepted(create(cluster, manifest))
        deadline = time.monotonic() + 120
        for path, sign in SIGNS.items():
            while sign not in str(cluster.get(path)):
                assert time.monotonic() < deadline, f"no controller wrote {sign} to {path}"
                time.sleep(0.2)
        yield cluster


@pytest.mark.parametrize("name", [*BUILT_IN, "custom"])
def test_a_manifest_hashes_like_its_live_object(populated, name):
    wanted = manifests(name)
    live = [populated.get(address(populated, manifest)) for manifest in wanted]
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
