"""Objects to compare, and a way to run diff on them."""

import copy
import json
import tempfile
from pathlib import Path

from harness import json_lines, kubecanon


def manifest(api_version, kind, name, namespace="mill", **fields):
    metadata = {"name": name, **({"namespace": namespace} if namespace else {})}
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata, **fields}


def config_map(name="flour", namespace="mill", **data):
    return manifest("v1", "ConfigMap", name, namespace, data=data)


def deployment(name="grinder", kind="Deployment", **container):
    pod = {"containers": [{"name": "main", "image": "registry.example/mill:2", **container}]}
    return manifest("apps/v1", kind, name, spec={"template": {"spec": pod}})


def wheel(name="north", namespace="mill", **spec):
    return manifest("mill.example/v1", "Wheel", name, namespace, spec=spec)


def wheel_crd(scope="Namespaced", **properties):
    spec = {"type": "object", "properties": properties}
    schema = {"openAPIV3Schema": {"type": "object", "properties": {"spec": spec}}}
    return manifest(
        "apiextensions.k8s.io/v1",
        "CustomResourceDefinition",
        "wheels.mill.example",
        None,
        spec={
            "group": "mill.example",
            "scope": scope,
            "names": {"kind": "Wheel", "plural": "wheels"},
            "versions": [{"name": "v1", "served": True, "storage": True, "schema": schema}],
        },
    )


def live(item, **metadata):
    result = copy.deepcopy(item)
    result["metadata"] |= {"uid": "0f0e0d0c", "resourceVersion": "7", **metadata}
    return result


def diff(first, second, *flags, status=1, **options):
    """For a test that reads the output. Use `drift` to learn whether and where two sides differ."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "first.json").write_text(json_lines(*first))
        Path(folder, "second.json").write_text(json_lines(*second))
        sides = "first.json", "second.json"
        return kubecanon("diff", *flags, *sides, cwd=folder, status=status, **options)


def differences(result):
    """From a run of `diff -o json`: each changed path, and `STATE IDENTITY` for a whole object."""
    assert result.returncode in (0, 1), result.stderr
    found = []
    for item in json.loads(result.stdout)["objects"]:
        paths = [change["path"] for change in item["changes"]]
        found += paths or [f"{item['state']} {item['identity']}"]
    assert result.returncode == bool(found)
    return found


def drift(first, second, *flags):
    """The `differences` between two lists of objects."""
    return differences(diff(first, second, "-o", "json", *flags, status=None))


def report(first, second, *flags, status=1):
    return json.loads(diff(first, second, "-o", "json", *flags, status=status).stdout)


def states(first, second, *flags, status=1):
    objects = report(first, second, *flags, status=status)["objects"]
    return {item["identity"]: item["state"] for item in objects}


def changes(first, second, *flags):
    """The changes between two objects, by path."""
    (item,) = report([first], [second], *flags)["objects"]
    return {change["path"]: change for change in item["changes"]}
