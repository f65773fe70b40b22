"""Past a limit it stops soon and says which; below the limits nothing is quadratic."""

import json
import subprocess

import pytest
from harness import json_lines
from processes import measured
from samples import JSON_HEAD, YAML_HEAD, as_read, refusal

DEPTH, VALUES, BYTES = "depth limit of 2000", "limit of 2000000 values", "limit of 64000000 bytes"
LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration"


def aliases(levels, leaf="x"):
    """Each level holds nine of the one before."""
    lines = [f"a{i}: &a{i} [{', '.join([f'*a{i - 1}'] * 9)}]\n" for i in range(1, levels)]
    return f"a0: &a0 {leaf}\n" + "".join(lines)


def anchored_items(count):
    items = [f"- &i{i} {{apiVersion: a/v1, kind: A, spec: *a6}}\n" for i in range(count)]
    return "kind: List\n" + aliases(7) + "items:\n" + "".join(items)


def scattered_keys(count):
    return (f"k{i * 7919 % 1_000_003}" for i in range(count))


PAST_A_LIMIT = {
    "alias-bomb": (lambda: YAML_HEAD + aliases(12), VALUES),
    "alias-bomb-of-text": (lambda: YAML_HEAD + aliases(6, "x" * 10_000), BYTES),
    "alias-bomb-in-status": (lambda: YAML_HEAD + aliases(7) + "status: [" + "*a6," * 9, VALUES),
    "anchored-items": (lambda: anchored_items(40), VALUES),
    "brackets": (lambda: YAML_HEAD + "spec: " + "[" * 200_000, DEPTH),
    "brackets-in-status": (lambda: YAML_HEAD + "status: " + "[" * 200_000, DEPTH),
    "dashes": (lambda: YAML_HEAD + "spec:\n" + "- " * 200_000, DEPTH),
    "depth-by-alias": (
        lambda: f"{YAML_HEAD}a: &a {'[' * 1500}{']' * 1500}\nb: {'[' * 1500}*a{']' * 1500}\n",
        DEPTH,
    ),
    "json-brackets": (lambda: JSON_HEAD + "[" * 200_000, DEPTH),
    "json-braces": (lambda: '{"a":' * 200_000, DEPTH),
    "values": (lambda: YAML_HEAD + "spec:\n" + "- a\n" * 3_000_000, VALUES),
    "json-values": (lambda: JSON_HEAD + "[" + "1," * 3_000_000, VALUES),
}


def assert_stops_at(limit, *args, **options):
    result, usage = measured("hash", "--total", *args, **options)
    assert (result.returncode, result.stdout) == (2, "")
    assert limit in result.stderr
    usage.require_within(seconds=2, mebibytes=256)


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_past_a_limit(name, tmp_path):
    make, limit = PAST_A_LIMIT[name]
    (tmp_path / "a").write_text(make())
    assert_stops_at(limit, tmp_path / "a")


@pytest.mark.parametrize("head", [YAML_HEAD + "spec: ", JSON_HEAD + '"'], ids=["yaml", "json"])
def test_an_endless_scalar(head):
    endless = ["sh", "-c", 'printf %s "$0"; tr "\\0" x </dev/zero', head]
    with subprocess.Popen(endless, stdout=subprocess.PIPE) as source:
        assert_stops_at(BYTES, stdin=source.stdout)


@pytest.mark.parametrize(("head", "tail"), [(YAML_HEAD + "spec: ", ""), (JSON_HEAD, "}")])
def test_the_depth_limit_is_exact(head, tail, tmp_path):
    (tmp_path / "a").write_text(head + "[" * 1999 + "1" + "]" * 1999 + tail)
    result, _ = measured("-o", "json", tmp_path / "a")
    assert result.stdout.endswith("[" * 1999 + "1" + "]" * 1999 + "}\n")
    assert DEPTH in refusal(head + "[" * 2000 + "1" + "]" * 2000 + tail)


MILLION_KEYS = {
    "yaml": lambda: YAML_HEAD + "spec:\n" + "".join(f"  {k}: v\n" for k in scattered_keys(10**6)),
    "json": lambda: JSON_HEAD + json.dumps(dict.fromkeys(scattered_keys(10**6), "v")) + "}",
    "dropped": lambda: YAML_HEAD + "spec:\n" + "".join(f"  {k}:\n" for k in scattered_keys(10**6)),
}


@pytest.mark.slow
@pytest.mark.once
@pytest.mark.parametrize("name", MILLION_KEYS)
def test_a_million_keys(name, tmp_path):
    (tmp_path / "a").write_text(MILLION_KEYS[name]())
    result, usage = measured("hash", tmp_path / "a")
    assert (result.returncode, result.stderr, result.stdout.count("\n")) == (0, "", 1)
    usage.require_within(seconds=5)


def test_expanded_objects_are_not_held_together(tmp_path):
    (tmp_path / "a").write_text((YAML_HEAD + aliases(5, "x" * 300) + "---\n") * 100)
    result, usage = measured("--jobs", 2, tmp_path / "a", stdout=subprocess.DEVNULL)
    assert (result.returncode, result.stderr) == (0, "")
    usage.require_within(mebibytes=48)


def test_deep_nesting_does_not_multiply_the_output(tmp_path):
    inner = json.dumps({"k" * 2000: ["a: b\n"] * 1000})
    text = JSON_HEAD + "[" * 500 + inner + "]" * 500 + "}"
    (tmp_path / "a").write_text(text)
    output = measured(tmp_path / "a")[0].stdout
    assert len(output) < 2 * len(text)
    assert as_read(output) == as_read(text)


def with_unsent_nulls(count, kind):
    """A live object to which a client-side apply did not send every other key."""
    values = {f"k{i:07}": None if i % 2 else "dg==" for i in range(count)}
    applied = {"apiVersion": "v1", "kind": kind, "metadata": {"name": "a"}, "data": values}
    annotations = {LAST_APPLIED: json.dumps(applied, separators=(",", ":"))}
    metadata = {"name": "a", "uid": "u", "annotations": annotations}
    sent = {key: value for key, value in values.items() if value}
    return applied, {"apiVersion": "v1", "kind": kind, "metadata": metadata, "data": sent}


@pytest.mark.once
def test_argo_cds_cures_do_not_quote_a_large_map_for_each_of_its_keys(tmp_path):
    applied, live = with_unsent_nulls(2000, "ConfigMap")
    applied["data"] = dict.fromkeys(applied["data"])
    live["metadata"]["annotations"][LAST_APPLIED] = json.dumps(applied, separators=(",", ":"))
    del live["data"]
    (tmp_path / "a").write_text(json_lines(applied))
    (tmp_path / "b").write_text(json_lines(live))
    result, usage = measured("argocd", "diff", tmp_path / "a", tmp_path / "b")
    assert "2000 spurious" in result.stdout
    usage.require_within(mebibytes=48)


@pytest.mark.slow
@pytest.mark.once
@pytest.mark.parametrize("kind", ["ConfigMap", "Secret"])
def test_a_map_is_rebuilt_in_linear_time_and_memory(kind, tmp_path):
    applied, live = with_unsent_nulls(200_000, kind)
    (tmp_path / "a").write_text(json_lines(applied, live))
    result, usage = measured("hash", "--jobs", 1, tmp_path / "a")
    first, second = result.stdout.splitlines()
    assert first == second
    usage.require_within(seconds=2, mebibytes=256)
