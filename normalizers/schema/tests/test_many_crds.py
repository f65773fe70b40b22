"""--crds pays only for the CRDs that are used, and that does not show in any result."""

import json

import pytest
import yaml
from harness import json_lines, kubecanon
from processes import measured


def crd(number, fields=1):
    properties = {f"f{i}": {"type": "integer", "default": number} for i in range(fields)}
    schema = {
        "type": "object",
        "properties": {"spec": {"type": "object", "properties": properties}},
    }
    version = {"name": "v1", "served": True, "storage": True, "schema": {"openAPIV3Schema": schema}}
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"k{number}s.test.example"},
        "spec": {"group": "test.example", "names": {"kind": f"K{number}"}, "versions": [version]},
    }


def resource(number, **spec):
    return {"apiVersion": "test.example/v1", "kind": f"K{number}", "spec": spec}


def as_list(objects):
    return {"apiVersion": "v1", "items": objects, "kind": "List"}


LAYOUTS = {
    "yaml": yaml.safe_dump_all,
    "flow-style": lambda objects: yaml.safe_dump_all(objects, default_flow_style=None),
    "yaml-list": lambda objects: yaml.safe_dump(as_list(objects)),
    "json-list": lambda objects: json.dumps(as_list(objects), indent=4),
}


@pytest.mark.threads
@pytest.mark.parametrize("layout", LAYOUTS)
def test_threads_that_ask_at_once_get_each_kinds_own_schema(layout, tmp_path):
    (tmp_path / "crds").write_text(LAYOUTS[layout]([crd(number) for number in range(40)]))
    objects = [resource(i % 50, f0=7) for i in range(5000)]
    flags = ("-o", "json", "--jobs", 4, "--crds", tmp_path / "crds")
    printed = kubecanon(*flags, stdin=json_lines(*objects)).stdout.splitlines()
    assert ["f0" in line for line in printed] == [i % 50 != 7 for i in range(5000)]


def test_a_fault_in_a_schema_that_is_not_used_is_still_an_error(tmp_path):
    text = yaml.safe_dump(crd(1)).replace("type: integer", "type: a: b")
    (tmp_path / "crds").write_text(text)
    line = text[: text.index("a: b")].count("\n") + 1
    result = kubecanon("--crds", "crds", stdin=json_lines(resource(2)), cwd=tmp_path, status=2)
    assert result.stderr.startswith(f"crds:{line}:")


@pytest.mark.slow
@pytest.mark.once
def test_unused_crds_cost_far_less_than_parsing_them(tmp_path):
    one = yaml.safe_dump(crd(77777, fields=1000))
    (tmp_path / "crds").write_text("---\n".join(one.replace("77777", str(n)) for n in range(300)))
    (tmp_path / "a").write_text(json_lines(resource(5, f0=5)))
    result, lazily = measured("--crds", tmp_path / "crds", tmp_path / "a")
    _, parsing = measured("hash", "--skip", "all", tmp_path / "crds")
    assert "kind: K5" in result.stdout
    assert "f0" not in result.stdout
    lazily.require_within(seconds=parsing.seconds / 2)
