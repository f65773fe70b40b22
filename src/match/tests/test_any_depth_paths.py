"""`..name`, in --ignore and in each rule key that takes a path."""

import json

import pytest
from harness import canonical, kubecanon
from sides import changes, diff, wheel


@pytest.fixture
def rules(tmp_path):
    def write(**rule):
        path = tmp_path / "rules.yaml"
        path.write_text(json.dumps({"rules": [{"group": "*", "kind": "Wheel", **rule}]}))
        return "--rules", path

    return write


def test_ignore_takes_the_key_at_every_depth_and_nothing_else():
    def side(word, size):
        return wheel(note=word, rims=[{"size": size, "hub": {"note": word, "notes": word}}])

    assert list(changes(side("a", 1), side("b", 2), "--ignore", "..note")) == [
        ".spec.rims[0].hub.notes",
        ".spec.rims[0].size",
    ]


def test_an_empty_map_elsewhere_is_still_a_change():
    old, new = wheel(note="a", size=1), wheel(note="b", size=1, selfSigned={})
    assert list(changes(old, new, "--ignore", "..note")) == [".spec.selfSigned"]


def test_an_object_keeps_its_name():
    (result,) = canonical([wheel(hub={"name": "x", "size": 1})], "--ignore", "..name")
    assert (result["metadata"]["name"], result["spec"]) == ("north", {"hub": {"size": 1}})


def test_defaults_and_types(rules):
    flags = rules(defaults={".spec..port": 80}, types={"..wait": "duration"})
    old = wheel(port=80, hub={"port": 80, "inner": [{"wait": "60s", "port": 80}]})
    diff([old], [wheel(hub={"inner": [{"wait": "1m"}]})], *flags, status=0)
    found = changes(old, wheel(hub={"inner": [{"wait": "1m", "port": 81}]}), *flags)
    assert [change["from"] for change in found.values()] == [{"set": False, "default": 80}]


def test_keep_and_when(rules):
    item = wheel(hub={"mode": "old", "spokes": None}, rim=None)
    for mode, spec in (("old", {"hub": item["spec"]["hub"]}), ("new", {"hub": {"mode": "old"}})):
        (result,) = canonical([item], *rules(when={"..mode": mode}, keep=["..spokes"]))
        assert result["spec"] == spec


def test_immutable(rules):
    old = wheel(a={"id": {"x": 1}, "size": 1}, b={"deep": {"id": 1}})
    found = changes(old, wheel(a={"id": {"x": 2}, "size": 2}), *rules(immutable=["..id"]))
    assert {path: "refusal" in change for path, change in found.items()} == {
        ".spec.a.id.x": True,
        ".spec.a.size": False,
        ".spec.b": True,
    }


def test_many_descents_walk_the_tree_once():
    deep = 1
    for _ in range(200):
        deep = {"a": deep}
    (result,) = canonical([wheel(**deep)], "--ignore", "..a" * 40 + "..b")
    assert result["spec"] == deep
    assert "more than 63 steps" in kubecanon("--ignore", "..a" * 64, status=2).stderr


def test_a_path_that_must_name_one_place_is_refused(rules):
    assert "plain keys" in kubecanon(*rules(write={"..size": 1}), status=2).stderr
