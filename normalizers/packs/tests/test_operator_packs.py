"""The packs of operators and platforms, on the model-labelled cases in operators/PACK.yaml.

A case is a false drift that its pack removes, with the real changes that come nearest to it:

    git      the manifest, as `[apiVersion, kind, name]` and the rest; without it, `made` is a
             live-only object in the same form
    live     what the cluster does to the manifest, as a patch
    by       the field manager that owns what that patch sets
    admitted true if nobody owns it, as after a webhook, though the object has managedFields
    hashes   true if the two also hash alike
    real     further patches, of `git`, of `live` or of both, each of which must be drift

A patch merges maps, removes what it sets to null, and reaches a list's items by their indexes.
"""

import json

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


def read_pairs(path):
    """The pairs that are in sync, those of them that hash alike, and those that drift, by name."""
    same, same_hash, different = {}, {}, {}
    for name, case in yaml.safe_load(path.read_text()).items():
        git = manifest(case["git"]) if "git" in case else None
        live = written(git or manifest(case["made"]), case)
        same[name] = git, live
        if case.get("hashes"):
            same_hash[name] = git, live
        assert case["real"]
        for i, step in enumerate(case["real"]):
            different[f"{name}-{i}"] = (
                git and patched(git, step.get("git", {})),
                written(live, step),
            )
    return same, same_hash, different


def drifting(folder, pairs, *flags):
    """The names of the pairs in which one run of `diff` finds drift."""
    anchor = manifest(["v1", "ConfigMap", "anchor"])
    for name, pair in pairs.items():
        for side, item in zip(("git", "live"), pair, strict=True):
            items = [anchor if side == "git" else written(anchor, {}), *([item] if item else [])]
            (folder / side / name).mkdir(parents=True, exist_ok=True)
            (folder / side / name / "objects.yaml").write_text(yaml.safe_dump_all(items))
    sides = folder / "git", folder / "live"
    report = kubecanon("diff", "--by-dir", "-o", "json", *flags, *sides, status=1)
    return {item["folder"] for item in json.loads(report.stdout)["objects"]}


def hashing_alike(pairs):
    pairs = {name: pair for name, pair in pairs.items() if pair[0]}
    found = hashes([item for pair in pairs.values() for item in pair]) if pairs else []
    return {name for i, name in enumerate(pairs) if found[2 * i] == found[2 * i + 1]}


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_pack_removes_false_drift_and_keeps_real_changes(path, tmp_path):
    same, same_hash, different = read_pairs(path)
    pairs = same | different
    assert drifting(tmp_path, pairs) == set(different)
    assert hashing_alike(same_hash | different) == set(same_hash)
    assert drifting(tmp_path, pairs, "--skip", path.stem) == set(pairs)
