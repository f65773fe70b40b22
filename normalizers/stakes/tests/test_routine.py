"""`routine` lets a bot merge, so it holds for a bump and for nothing else.

KUBECANON_SEEDS says how many series of random edits are tried.
"""

import copy
import os
import random

import pytest
from gitops import as_text, chart_files, flux_kustomization, flux_source, helm_release
from harness import needs
from planning import Checkout
from sides import config_map, deployment, manifest, report

SEEDS = range(int(os.environ.get("KUBECANON_SEEDS", "1")))
EDITS_PER_SEED = 120
RBAC = "rbac.authorization.k8s.io"
DIGESTS = ["sha256:" + digit * 64 for digit in "ab"]


def release(version, checksum):
    """All that a chart prints, in which the version moves images, labels and a checksum."""
    labels = {"helm.sh/chart": f"mill-{version}", "app.kubernetes.io/version": version}
    container = {
        "name": "main",
        "image": f"registry.example:5000/mill:v{version}",
        "args": ["--protocol=1.4.0"],
        "env": [{"name": "image", "value": "registry.example/helper:1.4.0"}],
        "ports": [{"containerPort": 80}],
        "securityContext": {"runAsUser": 7, "readOnlyRootFilesystem": True},
    }
    pod = {
        "metadata": {"labels": labels | {"app": "mill"}, "annotations": {"checksum/a": checksum}},
        "spec": {"serviceAccountName": "mill", "containers": [container]},
    }
    workload = {"replicas": 2, "selector": {"matchLabels": {"app": "mill"}}, "template": pod}
    rule = {"apiGroups": [""], "resources": ["pods"], "verbs": ["get", "list"]}
    objects = [
        manifest("apps/v1", "Deployment", "mill", spec=workload),
        manifest("v1", "Service", "mill", spec={"selector": {"a": "b"}, "ports": [{"port": 80}]}),
        config_map(version="1.4.0", image="mill:1.4.0", checksum="0123456789abcdef"),
        manifest("v1", "Secret", "mill", stringData={"version": "1.4.0"}),
        manifest(f"{RBAC}/v1", "Role", "mill", rules=[rule]),
        manifest("mill.example/v1", "Wheel", "north", spec={"version": "1.4.0", "tag": "1.4.0"}),
    ]
    for item in objects:
        item["metadata"] |= {"labels": labels | {"tier": "1.4.0"}, "annotations": {"a": "b"}}
    return [copy.deepcopy(item) for item in objects]


OLD, BUMPED = release("1.4.0", "0a" * 32), release("1.5.0", "1b" * 32)


def places(value, path=()):
    keys = value if isinstance(value, dict) else range(len(value))
    for key in keys:
        yield value, key, (*path, key)
        if isinstance(value[key], dict | list):
            yield from places(value[key], (*path, key))


def dig(value, path):
    for key in path:
        value = value[key]
    return value


def edit_at_random(rng, objects):
    """Does something that is no bump, though it may look like one. Returns the place."""
    parent, key, path = rng.choice(
        [place for place in places(objects) if place[2][1:] not in [("kind",), ("apiVersion",)]]
    )
    value = parent[key]
    is_needed = path[1:] in [("metadata",), ("metadata", "name")]
    if rng.random() < 0.3 and not is_needed:
        del parent[key]
    elif isinstance(value, dict):
        value["version" if "spec" not in value else "extra"] = "1.5.0"
    elif isinstance(value, list):
        value.append(copy.deepcopy(value[0]))
    elif isinstance(value, bool):
        parent[key] = not value
    elif isinstance(value, int):
        parent[key] += 1
    elif value != dig(OLD, path):
        parent[key] = f"other-{value}"
    else:
        parent[key] = value.replace("1.4.0", "1.5.0") if "1.4.0" in value else f"{value}2"
    return path


def test_a_bump_is_routine():
    found = report(OLD, BUMPED)
    assert found["routine"]
    assert [stake["class"] for stake in found["stakes"]] == ["restart"]
    assert not report(OLD, OLD, status=0)["routine"]


@pytest.mark.once
@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_a_bump_with_any_other_edit_is_not(seed):
    rng = random.Random(seed)
    judged = 0
    for _ in range(EDITS_PER_SEED):
        edited = copy.deepcopy(BUMPED)
        path = edit_at_random(rng, edited)
        if report(BUMPED, edited, status=None)["drift"]:
            judged += 1
            assert not report(OLD, edited)["routine"], path
    assert judged > EDITS_PER_SEED * 0.8


@pytest.mark.parametrize(
    ("old", "new", "is_routine"),
    [
        ("mill:1", "mill:2", True),
        (f"mill:1@{DIGESTS[0]}", f"mill:1@{DIGESTS[1]}", True),
        ("host:5000/mill", "host:5000/mill:2", True),
        ("host:5000/mill", "host:5001/mill", False),
        ("mill:1", "other/mill:2", False),
        ("a.example/mill:1", "b.example/mill:1", False),
        ("mill:1", "mill:2/other", False),
        ("mill:1", "mill:${TAG}", False),
        ("mill:1", "mill:", False),
    ],
)
def test_an_image_must_stay_in_its_repository(old, new, is_routine):
    assert report([deployment(image=old)], [deployment(image=new)])["routine"] == is_routine


def test_a_label_or_a_checksum_alone_is_no_bump():
    for key, value in (("labels", {"version": "2.0"}), ("annotations", {"checksum/a": "1b" * 32})):
        old, new = deployment(), deployment()
        old["spec"]["template"]["metadata"] = {key: dict.fromkeys(value, "0a" * 32)}
        new["spec"]["template"]["metadata"] = {key: value}
        assert not report([old], [new])["routine"]


def selecting(kind, labels):
    if kind == "Service":
        return manifest("v1", kind, "mill", spec={"selector": labels, "ports": [{"port": 80}]})
    spec = {"podSelector": {"matchLabels": labels}}
    if kind == "PodDisruptionBudget":
        terms = [{"key": k, "operator": "In", "values": [v]} for k, v in labels.items()]
        return manifest("policy/v1", kind, "mill", spec={"selector": {"matchExpressions": terms}})
    return manifest("networking.k8s.io/v1", kind, "mill", spec=spec)


@pytest.mark.parametrize("kind", ["Service", "NetworkPolicy", "PodDisruptionBudget"])
def test_a_label_that_something_selects_does_more_than_follow(kind):
    for labels, is_routine in (
        ({"app.kubernetes.io/version": "1.4.0"}, False),
        ({"app": "1.4.0"}, True),
    ):
        other = selecting(kind, labels)
        assert report([OLD[0], other], [BUMPED[0], other])["routine"] == is_routine


@pytest.mark.slow
class TestRepository:
    @pytest.fixture
    def repo(self, tmp_path):
        needs("helm", "kustomize")
        source = {"kind": "HelmRepository", "name": "far", "namespace": "flux-system"}
        far = {"spec": {"chart": "far", "version": "1.0.0", "sourceRef": source}}
        files = {
            "root/web.yaml": flux_kustomization("web", "./web"),
            "root/source.yaml": flux_source("HelmRepository", "far", url="https://charts.example"),
            "root/far.yaml": helm_release("far", chart=far, values={"image": {"tag": "1.0.0"}}),
            "root/near.yaml": helm_release("near", "near", values={"image": {"tag": "1.0.0"}}),
            "web/kustomization.yaml": {"resources": ["web.yaml"]},
            "web/web.yaml": deployment(image="web:1.0.0"),
            "web/stray.yaml": config_map(word="1.0.0"),
            **chart_files("near", {"new": '{{ eq .Values.image.tag "2.0.0" | quote }}'}),
            "near/templates/a.yaml": as_text(deployment("near", image="a:{{ .Values.image.tag }}")),
        }
        return Checkout(tmp_path, files)

    @pytest.mark.parametrize(
        ("name", "old", "new", "is_routine"),
        [
            ("root/near.yaml", "1.0.0", "1.1.0", True),
            ("root/near.yaml", "1.0.0", "2.0.0", False),
            ("root/near.yaml", "tag: 1.0.0", "tag: 1.1.0\n    unused: 1", False),
            ("root/far.yaml", "version: 1.0.0", "version: 1.1.0", False),
            ("root/far.yaml", "tag: 1.0.0", "tag: 1.1.0", False),
            ("root/source.yaml", "charts.", "other.", False),
            ("web/stray.yaml", "1.0.0", "1.1.0", False),
            ("near/templates/settings.yaml", "quote", "nothing", False),
        ],
    )
    def test_all_that_a_bump_brings_must_be_seen(self, repo, name, old, new, is_routine):
        repo.write("web/web.yaml", deployment(image="web:1.1.0"))
        repo.write(name, (repo.path / name).read_text().replace(old, new))
        assert repo.report("--offline", "--base=HEAD", "root", status=None)["routine"] == is_routine
