"""What the releases after the probed one add, and the hash versions that know it."""

import pytest
from harness import canonical, hashes, json_lines, kubecanon
from sides import diff, live, manifest

OLDER = [("--hash-version", "1"), ("--hash-version", "2")]


def pod(**spec):
    return manifest("v1", "Pod", "web", spec={"containers": [{"name": "web"}], **spec})


def policy(**spec):
    return manifest("admissionregistration.k8s.io/v1", "MutatingAdmissionPolicy", "p", spec=spec)


def driver(**spec):
    return manifest("storage.k8s.io/v1", "CSIDriver", "disks", None, spec=spec)


def group(**spec):
    return manifest("scheduling.k8s.io/v1alpha2", "PodGroup", "gang", spec=spec)


def projection(**source):
    return pod(volumes=[{"name": "id", "projected": {"sources": [{"podCertificate": source}]}}])


def gpu(**mapping):
    device = {"name": "gpu", "nodeAllocatableResourceMappings": {"cpu": mapping}}
    return manifest("resource.k8s.io/v1", "ResourceSlice", "s", None, spec={"devices": [device]})


def rollout(**spec):
    template = {"spec": pod(**spec)["spec"]}
    return manifest("argoproj.io/v1alpha1", "Rollout", "web", spec={"template": template})


# A manifest, the same as a server returns it, and a real change.
CASES = [
    (policy(), policy(failurePolicy="Fail"), policy(failurePolicy="Ignore")),
    (
        driver(),
        driver(preventPodSchedulingIfMissing=False),
        driver(preventPodSchedulingIfMissing=True),
    ),
    (group(), group(disruptionMode="Pod"), group(disruptionMode="PodGroup")),
    (
        projection(signerName="a"),
        projection(signerName="a", userAnnotations={}),
        projection(signerName="a", userAnnotations={"k": ""}),
    ),
    (gpu(), gpu(allocationMultiplier="1000m"), gpu(allocationMultiplier="2")),
    *[
        (
            make(workloadRef={"name": "w"}),
            make(workloadRef={"name": "w", "podGroupReplicaKey": ""}),
            make(workloadRef={"name": "w", "podGroupReplicaKey": "0"}),
        )
        for make in (pod, rollout)
    ],
]


@pytest.mark.parametrize(("written", "stored", "edited"), CASES)
def test_only_hash_version_3_knows_them(written, stored, edited):
    first, second, third = hashes([written, stored, edited])
    assert first == second != third
    for flags in OLDER:
        assert len(set(hashes([written, stored, edited], *flags))) == 3


@pytest.mark.parametrize("stored", [case[1] for case in CASES])
def test_the_apply_form_does_not_rest_on_them(stored):
    stored = stored | {"status": {"phase": "New"}}
    flags = "--for", "apply"
    assert canonical([stored], *flags) == canonical([stored], *flags, *OLDER[0])


def test_an_empty_member_of_a_union_counts():
    assert len(set(hashes([group(schedulingPolicy={"basic": {}}), group()]))) == 2


def test_a_new_kind_has_its_scope_from_hash_version_3():
    assert "namespace" not in canonical([policy()])[0]["metadata"]
    assert canonical([policy()], *OLDER[1])[0]["metadata"]["namespace"] == "mill"


def test_an_older_stamp_of_a_new_kind_is_judged_by_its_own_table():
    flags = "--for", "apply", "--stamp", *OLDER[1]
    stamped = kubecanon(*flags, stdin=json_lines(policy(failurePolicy="Fail"))).stdout
    assert kubecanon("verify", stdin=stamped).stdout == "1 in sync, 0 drifted\n"


def test_the_finalizer_of_a_pod_group_is_the_servers():
    diff([group()], [live(group(), finalizers=["scheduling.k8s.io/podgroup-protection"])], status=0)
    diff([group()], [live(group(), finalizers=["mill.example/hold"])])


ZONE = "topology.kubernetes.io/zone"


def in_zone(manager, owned):
    entry = {"manager": manager, "operation": "Update", "fieldsV1": owned}
    return live(pod(nodeName="n1"), labels={ZONE: "north"}, managedFields=[entry])


def test_a_pod_gets_the_zone_of_its_node():
    wanted = pod(nodeName="n1")
    bound = in_zone("kubectl-create", {"f:spec": {"f:nodeName": {}}})
    diff([wanted], [bound], status=0)
    assert len(set(hashes([wanted, bound]))) == 1
    assert len(set(hashes([wanted, bound], *OLDER[1]))) == 2
    labelled = in_zone("kubectl-label", {"f:metadata": {"f:labels": {f"f:{ZONE}": {}}}})
    diff([wanted], [labelled])
    assert hashes([wanted]) != hashes([labelled])
