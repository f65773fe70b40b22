"""`explain` names each change and who made it, and keeps Secrets to itself."""

import base64
import json

import pytest
from harness import json_lines, kubecanon
from samples import config_map, thing

PASSWORD = "hunter2"
ENCODED = base64.b64encode(PASSWORD.encode()).decode()
SECRET = {
    "apiVersion": "v1",
    "kind": "Secret",
    "metadata": {
        "name": "a",
        "annotations": {
            "kubectl.kubernetes.io/last-applied-configuration": json.dumps({"a": PASSWORD})
        },
    },
    "data": {"old": ENCODED, "wrapped": ENCODED + "\n"},
    "stringData": {"new": PASSWORD, "old": "replaced"},
    "strngData": {"typo": PASSWORD},
}


def explained(item, *flags):
    return kubecanon("explain", *flags, stdin=json_lines(item)).stdout


def steps(item, *flags):
    listed = json.loads(explained(item, "-o", "json", *flags))["steps"]
    return [(step["path"], step["action"], step["by"]) for step in listed]


def test_a_change_has_a_path_a_value_and_an_author():
    item = config_map("a", key="b")
    item["metadata"]["uid"] = "u-1"
    identity, line = explained(item).splitlines()
    assert identity == "ConfigMap/a"
    assert line.startswith("  .metadata.uid: dropped u-1  (server-metadata: ")
    assert steps(item) == [(".metadata.uid", "dropped", "server-metadata")]


def test_a_canonical_object_is_said_to_be_so():
    assert explained(config_map("a", key="b")) == "ConfigMap/a: already canonical\n"


def test_the_author_is_the_name_for_skip():
    item = thing({"a": 1, "b": []})
    assert steps(item) == [(".spec.b", "dropped", "empty-lists")]
    assert steps(item, "--skip", "nulls") == [(".spec.b", "set", "empty-lists")]
    assert steps(item, "--for", "apply") == []


def test_a_long_or_unprintable_value_keeps_to_its_line():
    item = thing({"a": "x" * 100, "b\n": "\x1b[2J", "c": 1})
    lines = explained(item, "--ignore", ".spec[]").splitlines()
    assert lines[1].startswith('  .spec.a: dropped "..."  (')
    assert lines[2].startswith('  .spec["b\\n"]: dropped "\\u001b[2J"  (')


@pytest.mark.parametrize(
    "flags",
    ["", "-o json", "--for apply", "--ignore .data", "--ignore .data[]", "--ignore .strngData"],
)
def test_a_secrets_values_are_hidden(flags):
    report = explained(SECRET, *flags.split())
    assert "last-applied-configuration" in report
    assert PASSWORD not in report
    assert ENCODED not in report


def test_they_are_shown_on_request():
    assert PASSWORD in explained(SECRET, "--show-secrets")
