"""API versions that Kubernetes has dropped, against the oldest server that the table draws on."""

import shutil

import pytest
from cluster import started
from generate import RELEASES, server_options
from harness import unavailable
from judge import accepted, create, disagreements, furnish, manifests

pytestmark = pytest.mark.once


@pytest.fixture(scope="module")
def old_cluster():
    if not shutil.which("micromamba"):
        unavailable("micromamba, which installs the older server, is not on PATH")
    with started(**server_options(RELEASES[-1])) as cluster:
        furnish(cluster)
        yield cluster


def test_a_retired_manifest_hashes_like_its_live_object(old_cluster):
    wanted = manifests("retired")
    live = [accepted(create(old_cluster, manifest)) for manifest in wanted]
    assert disagreements(wanted, live) == []


def test_a_v1beta1_crd_hashes_like_the_same_crd_served_as_v1(old_cluster):
    wanted = manifests("retired-crds")
    served = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"
    as_written = [accepted(create(old_cluster, crd)) for crd in wanted]
    as_v1 = [old_cluster.get(f"{served}/{crd['metadata']['name']}") for crd in wanted]
    assert disagreements(wanted, as_written) == []
    assert disagreements(wanted, as_v1) == []
