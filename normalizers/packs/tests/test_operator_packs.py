"""The packs of operators and platforms, on the model-labelled cases in operators/PACK.yaml.

A case is a false drift that its pack removes, with the real changes that come nearest to it:

    git      the manifest, as `[apiVersion, kind, name]` and the rest; without it, `made` is a
             live-only object in the same form
    live     what the cluster does to the manifest, as a patch
    by       the field manager that owns what that patch sets
    admitted true if nobody owns it, as after a webhook, though the object has managedFields
    hashes   true if the two also hash alike
    real     further patches, of `git`, of `live` or of both, each of which must be drift at a
             field that it patches. A patch of metadata or of both sides may instead take away
             the excuse for `live`

A patch merges maps, removes what it sets to null, and reaches a list's items by their indexes.
"""

import json
import re

import pytest
import yaml
from harness import ROOT, hashes, kubecanon

FILES = sorted((ROOT / "normalizers/packs/tests/operators").glob("*.yaml"))


def patched(node, patch):
    if not isinstance(patch, dict):
        return patch
    if isinstance(node, list):
        assert patch.keys() <= set(range(len(node)))
        return [patched(item, patch[i]) if i in patch else item for i, item in enumerate(node)]
    merged = dict(node) if isinstance(node, dict) else {}
    for key, value in patch.items():
        if value is None:
            del merged[key]
        else:
            merged[key] = patched(merged.get(key), value)
    return merged


def field_set(node, patch):
    """What a patch sets, as in managedFields. A list is keyed by names, or else atomic."""
    if not isinstance(patch, dict):
        return {}
    if isinstance(node, list) and not all("name" in node[i] for i in patch):
        return {}
    if isinstance(node, list):
        return {
            "k:" + json.dumps({"name": node[i]["name"]}): field_set(node[i], value)
            for i, value in patch.items()
        }
    return {
        f"f:{key}": field_set(node[key], value) for key, value in patch.items() if value is not None
    }


def written(item, step):
    """A live object after a step's `live` patch."""
    patch = step.get("live", {})
    item = patched(patched(item, patch), {"metadata": {"resourceVersion": "7"}})
    if step.get("admitted"):
        entry = {"manager": "kubectl", "operation": "Apply", "fieldsV1": {}}
        return patched(item, {"metadata": {"managedFields": [entry]}})
    if "by" not in step:
        return item
    entry = {"manager": step["by"], "operation": "Update", "fieldsV1": field_set(item, patch)}
    entries = [*item["metadata"].get("managedFields", []), entry]
    return patched(item, {"metadata": {"managedFields": entries}})


def manifest(short):
    api_version, kind, name, *rest = short
    head = {
        "apiVersion": api_version,
        "kind": kind,
        "metadata": {"name": name, "namespace": "yard"},
    }
    return patched(head, rest[0] if rest else {})


def patched_keys(patch):
    """The keys on the way to each value that a patch sets, up to the first list."""
    if not isinstance(patch, dict) or not patch or not all(isinstance(key, str) for key in patch):
        return [[]]
    return [[key, *rest] for key, value in patch.items() for rest in patched_keys(value)]


def places_of(step, case):
    """The places at which a step of `real` may show as drift."""
    patches = [step[side] for side in ("git", "live") if side in step]
    if len(patches) == 2 or any("metadata" in patch for patch in patches):
        patches.append(case.get("live", {}))
    return [keys for patch in patches for keys in patched_keys(patch) if keys]


def lies_at(path, keys):
    """Whether a path of a report leads to the place with these keys, or above or below it."""
    steps = [plain or quoted for plain, quoted in re.findall(r'\.([\w-]+)|\["(.*?)"\]', path)]
    return all(a == b for a, b in zip(steps, keys, strict=False))


def read_pairs(path):
    """By name: the pairs in sync, those of them that hash alike, those that drift, and where."""
    same, same_hash, different, places = {}, {}, {}, {}
    for name, case in yaml.safe_load(path.read_text()).items():
        git = manifest(case["git"]) if "git" in case else None
        live = written(git or manifest(case["made"]), case)
        same[name] = git, live
        if case.get("hashes"):
            same_hash[name] = git, live
        assert case["real"]
        for i, step in enumerate(case["real"]):
            places[f"{name}-{i}"] = places_of(step, case)
            different[f"{name}-{i}"] = (
                git and patched(git, step.get("git", {})),
                written(live, step),
            )
    return same, same_hash, different, places


def drifting(folder, pairs, *flags):
    """The paths at which one run of `diff` finds drift, by the name of the pair."""
    anchor = manifest(["v1", "ConfigMap", "anchor"])
    for name, pair in pairs.items():
        for side, item in zip(("git", "live"), pair, strict=True):
            items = [anchor if side == "git" else written(anchor, {}), *([item] if item else [])]
            (folder / side / name).mkdir(parents=True, exist_ok=True)
            (folder / side / name / "objects.yaml").write_text(yaml.safe_dump_all(items))
    sides = folder / "git", folder / "live"
    report = kubecanon("diff", "--by-dir", "-o", "json", *flags, *sides, status=1)
    objects = json.loads(report.stdout)["objects"]
    return {item["folder"]: [change["path"] for change in item["changes"]] for item in objects}


def hashing_alike(pairs):
    pairs = {name: pair for name, pair in pairs.items() if pair[0]}
    found = hashes([item for pair in pairs.values() for item in pair]) if pairs else []
    return {name for i, name in enumerate(pairs) if found[2 * i] == found[2 * i + 1]}


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_pack_removes_false_drift_and_keeps_real_changes(path, tmp_path):
    same, same_hash, different, places = read_pairs(path)
    pairs = same | different
    found = drifting(tmp_path, pairs)
    assert set(found) == set(different)
    elsewhere = {
        name: paths
        for name, paths in found.items()
        if different[name][0]
        and not any(lies_at(at, keys) for at in paths for keys in places[name])
    }
    assert elsewhere == {}
    assert hashing_alike(same_hash | different) == set(same_hash)
    assert set(drifting(tmp_path, pairs, "--skip", path.stem)) == set(pairs)
