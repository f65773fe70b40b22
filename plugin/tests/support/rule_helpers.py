"""What the tests of rules and packs share."""

import copy
import json

from harness import canonical, hashes, json_lines, kubecanon

GONE = object()


def manifest(api_version, kind, name="one", namespace="yard", **body):
    metadata = {"name": name, **({"namespace": namespace} if namespace else {})}
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata, **body}


def widget(**spec):
    return manifest("tools.example/v1", "Widget", spec=spec)


def edited(original, changes):
    """A copy with each path set, or removed for GONE. A path is dotted, or a tuple of keys."""
    result = copy.deepcopy(original)
    for path, value in changes.items():
        *way, last = path.split(".") if isinstance(path, str) else path
        node = result
        for key in way:
            node = node[int(key)] if isinstance(node, list) else node.setdefault(key, {})
        last = int(last) if isinstance(node, list) else last
        if value is GONE:
            del node[last]
        else:
            node[last] = copy.deepcopy(value)
    return result


def reduced(item, *flags):
    """The canonical form, which must be its own canonical form."""
    [once] = canonical([item], *flags)
    assert canonical([once], *flags) == [once]
    return once


def alike(first, second, *flags):
    forms = canonical([first, second], *flags)
    both, again = hashes([first, second], *flags), hashes(forms, *flags)
    assert both == again
    return both[0] == both[1]


def as_live(item):
    return edited(item, {"metadata.resourceVersion": "7"})


def write_sides(folder, desired, live):
    """Two files for `diff`. The second object is made to look live."""
    paths = folder / "desired.json", folder / "live.json"
    paths[0].write_text(json_lines(desired))
    paths[1].write_text(json_lines(as_live(live)))
    return paths


def refusals(folder, desired, live, *flags):
    """Why `diff` expects the update to be refused. The two objects must differ."""
    sides = write_sides(folder, desired, live)
    report = json.loads(kubecanon("diff", "-o", "json", *flags, *sides, status=1).stdout)
    changes = [change for item in report["objects"] for change in item["changes"]]
    assert changes
    return [change["refusal"] for change in changes if "refusal" in change]
