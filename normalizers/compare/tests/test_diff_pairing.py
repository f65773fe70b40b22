"""Which object diff compares with which, and what it makes of those with no partner."""

import json

import pytest
from harness import json_lines, kubecanon
from sides import (
    changes,
    config_map,
    deployment,
    diff,
    live,
    manifest,
    report,
    states,
    wheel,
    wheel_crd,
)


def test_states_run_from_live_to_desired():
    desired = [config_map("a", k="1"), config_map("b"), config_map("same")]
    cluster = [live(config_map("same")), live(config_map("c")), live(config_map("a", k="2"))]
    assert states(desired, cluster) == {
        "ConfigMap/mill/a": "changed",
        "ConfigMap/mill/b": "added",
        "ConfigMap/mill/c": "removed",
    }
    assert diff(desired, cluster).stdout.endswith(
        "\nDrift: 1 changed, 1 only in desired, 1 only in live, 1 in sync.\n"
    )


def test_sides_that_are_not_live_are_old_and_new():
    old, new = [config_map("a", k="1"), config_map("b")], [config_map("a", k="2"), config_map("c")]
    assert diff(old, new).stdout == (
        "- ConfigMap/mill/b is only in old\n"
        "+ ConfigMap/mill/c is only in new\n\n"
        '~ ConfigMap/mill/a\n  .data.k\n    old: "1"\n    new: "2"\n\n'
        "Drift: 1 changed, 1 added, 1 removed, 0 in sync.\n"
    )


def test_a_directory_pairs_with_a_list_on_standard_input(tmp_path):
    (tmp_path / "deep").mkdir()
    (tmp_path / "deep/b.json").write_text(json_lines(config_map("b")))
    (tmp_path / "a.yaml").write_text(json_lines(config_map("a")))
    items = [live(config_map("b")), live(config_map("a"))]
    listed = json.dumps({"apiVersion": "v1", "items": items, "kind": "List"})
    assert kubecanon("diff", tmp_path, "-", stdin=listed).stdout == "No drift: 2 objects in sync.\n"


def test_no_namespace_pairs_with_the_one_live_object():
    assert states([config_map(namespace=None, k="1")], [live(config_map(k="1"))], status=0) == {}
    assert list(changes(config_map(namespace=None, k="1"), live(config_map(k="2")))) == [".data.k"]


def test_no_namespace_is_ambiguous_among_several():
    desired = [config_map(namespace=None)]
    cluster = [live(config_map(namespace="east")), live(config_map(namespace="west"))]
    result = diff(desired, cluster, status=2)
    assert result.stdout == ""
    assert result.stderr.startswith("first.json:1:1: ConfigMap/flour names no namespace")
    assert "east and west; pass -n" in result.stderr
    assert states(desired, cluster, "-n", "east") == {"ConfigMap/west/flour": "removed"}


def test_an_object_that_names_its_namespace_has_the_first_claim():
    desired = [config_map(namespace=None), config_map(namespace="east")]
    assert states(desired, [live(config_map(namespace="east"))]) == {"ConfigMap/flour": "added"}


def test_no_namespace_does_not_pair_with_an_object_that_is_not_live():
    assert len(states([config_map(namespace=None)], [config_map()])) == 2


@pytest.mark.parametrize("crd_first", [True, False])
@pytest.mark.parametrize("side", ["desired", "live"])
def test_a_crd_on_either_side_serves_both(side, crd_first):
    crd = wheel_crd(speed={"type": "integer", "default": 3})
    sides = {"desired": [wheel()], "live": [live(wheel(speed=3))]}
    assert "Wheel.mill.example/mill/north" in states(*sides.values())
    sides[side].insert(0 if crd_first else 1, crd if side == "desired" else live(crd))
    assert "Wheel.mill.example/mill/north" not in states(*sides.values())


def test_a_crd_can_show_that_objects_with_equal_hashes_differ():
    crd = wheel_crd(speed={"type": "integer", "nullable": True})
    assert states([wheel(speed=None)], [live(wheel())], status=0) == {}
    assert len(states([wheel(speed=None), crd], [live(wheel()), live(crd)])) == 1


def test_a_crd_gives_the_scope():
    crd = wheel_crd("Cluster")
    assert states([wheel(), crd], [live(wheel(namespace=None)), live(crd)], status=0) == {}


def test_a_live_object_with_no_namespace_shows_the_scope():
    stored = live(wheel(namespace=None, speed=1))
    assert states([wheel(speed=1)], [stored], status=0) == {}
    assert states([wheel(speed=2)], [stored]) == {"Wheel.mill.example/north": "changed"}
    assert len(states([wheel(speed=1)], [wheel(namespace=None, speed=1)])) == 2


def test_the_live_crd_wins_over_the_desired_one():
    def crd(default):
        return wheel_crd(speed={"type": "integer", "default": default})

    drifted = states([crd(4), wheel()], [live(crd(3)), live(wheel(speed=3))])
    assert list(drifted) == ["CustomResourceDefinition.apiextensions.k8s.io/wheels.mill.example"]


def test_api_versions_of_one_object_pair_and_are_named():
    old = manifest("extensions/v1beta1", "Ingress", "door")
    new = manifest("networking.k8s.io/v1", "Ingress", "door")
    text = diff([old], [live(new)]).stdout
    assert "the API versions differ (networking.k8s.io/v1 and extensions/v1beta1)" in text
    assert text.endswith("Drift: 1 changed, 0 in sync.\n")


@pytest.mark.parametrize("item", [config_map(k="1"), wheel(speed=1)], ids=["built-in", "custom"])
def test_equal_repeats_count_once(item):
    assert report([item] * 2, [live(item)] * 3, status=0)["summary"]["inSync"] == 1


@pytest.mark.parametrize("make", [config_map, wheel])
@pytest.mark.parametrize("name", ["first.json", "second.json"])
def test_repeats_that_differ_name_both_places(make, name):
    once, twice = [make(k="1")], [make(k="1"), make(k="2")]
    result = diff(*((twice, once) if name == "first.json" else (once, twice)), status=2)
    assert result.stdout == ""
    assert result.stderr.startswith(f"{name}:2:1: ")
    assert f"is also at {name}:1:1" in result.stderr


def test_by_dir_pairs_within_each_directory(tmp_path):
    for path, value in {"a/prod": "1", "a/test": "2", "b/prod": "1", "b/test": "3"}.items():
        (tmp_path / path).mkdir(parents=True)
        (tmp_path / path / "map.json").write_text(json_lines(config_map(k=value)))
    assert "pass --by-dir" in kubecanon("diff", "a", "b", cwd=tmp_path, status=2).stderr
    names = kubecanon("diff", "--by-dir", "-o", "name", "a", "b/", cwd=tmp_path, status=1).stdout
    assert names == "test: ConfigMap/mill/flour\n"


OWNER = {"apiVersion": "apps/v1", "kind": "Deployment", "name": "grinder", "uid": "1"}
GENERATED = [
    live(deployment(kind="ReplicaSet"), ownerReferences=[{**OWNER, "controller": True}]),
    live(config_map("kube-root-ca.crt")),
    live(manifest("v1", "Secret", "sh.helm.release.v1.mill.v1", type="helm.sh/release.v1")),
    live(manifest("v1", "ServiceAccount", "default")),
    live(manifest("v1", "Endpoints", "door")),
]
AUTHORED = [
    live(deployment(kind="ReplicaSet"), ownerReferences=[OWNER]),
    live(manifest("v1", "ServiceAccount", "default", imagePullSecrets=[{"name": "key"}])),
    live(manifest("v1", "Endpoints", "external")),
    config_map("kube-root-ca.crt"),
]
SERVICES = [
    manifest("v1", "Service", "door", spec={"selector": {"app": "door"}}),
    manifest("v1", "Service", "external", spec={}),
]


def test_generated_objects_are_counted_and_are_no_drift():
    cluster = [*map(live, SERVICES), *GENERATED]
    assert "Passed over 5 generated objects." in diff(SERVICES, cluster, status=0).stdout
    said = diff(SERVICES, cluster, "-v", status=0).stdout
    assert "generated: Endpoints/mill/door: its Service has a selector\n" in said


@pytest.mark.parametrize("item", AUTHORED, ids=lambda item: item["kind"])
def test_objects_that_only_look_generated_are_drift(item):
    assert list(states(SERVICES, [*map(live, SERVICES), item]).values()) == ["removed"]


def test_a_generated_object_that_git_has_is_compared():
    item = config_map("kube-root-ca.crt", k="1")
    assert list(changes(item, live(config_map("kube-root-ca.crt", k="2")))) == [".data.k"]


def test_an_empty_side_is_never_in_sync():
    assert diff([config_map()], []).stderr == "second.json: warning: holds no objects\n"
    assert diff([], [live(config_map())]).stderr == "first.json: warning: holds no objects\n"
    for cluster in [], GENERATED[:1]:
        result = diff([], cluster, status=2)
        assert result.stdout.startswith("Nothing was compared: the selection holds no objects.")
        assert result.stderr == "the selection holds no objects, so nothing was compared\n"


def test_sides_in_the_wrong_order_get_a_hint():
    assert "the order is DESIRED LIVE" in diff([live(config_map(k="1"))], [config_map()]).stdout


def test_an_error_in_the_second_side_prints_no_report(tmp_path):
    (tmp_path / "a.json").write_text(json_lines(config_map(k="1")))
    broken = json_lines(config_map(k="2")) + '{"kind": '
    result = kubecanon("diff", tmp_path / "a.json", "-", stdin=broken, status=2)
    assert result.stdout == ""


@pytest.mark.parametrize("paths", [[], ["a"], ["a", "b", "c"], ["-", "-"]])
def test_diff_needs_two_sides(paths):
    message = kubecanon("diff", *paths, status=2).stderr
    assert "two paths" in message or "only one side" in message
