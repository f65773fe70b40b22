"""The recording that test_flux_recorded.py replays is what a real Flux does.

UPDATE_EXPECTED=1 records it afresh.
"""

import json
import os

import pytest
import yaml
from flux_cases import EDITS, RECORDING, files
from real_argocd import identity
from real_flux import running

KINDS = "kustomizations,helmreleases,namespaces,crds,configmaps,notes,memos"


def deployed(flux):
    """Our own objects, by their identities. A status says little and changes with each run."""
    listed = flux.cluster.kubectl("get", KINDS, "-A", "--show-managed-fields", "--output=json")
    found = {}
    for item in json.loads(listed.stdout)["items"]:
        labels = item["metadata"].get("labels", {})
        if item["kind"] == "Kustomization" or any("fluxcd.io/name" in key for key in labels):
            group = item["apiVersion"].rpartition("/")[0]
            item.pop("status", None)
            found[identity({**item["metadata"], "kind": item["kind"], "group": group})] = item
    return found


def reconcile_all(flux):
    for item in yaml.safe_load_all(files()["cluster/kustomizations.yaml"]):
        flux.ready(flux.apply(item))
    for item in yaml.safe_load_all(files()["apps/releases.yaml"]):
        item["metadata"]["namespace"] = "shop"
        flux.ready(item)
    return deployed(flux)


def content(item):
    """What stays the same from one run to the next."""
    kept = {key: item["metadata"].get(key) for key in ("labels", "annotations")}
    is_flux = "fluxcd.io" in item["apiVersion"]
    return {**item, "metadata": None if is_flux else kept}


def record(flux):
    commit = flux.commit(files())
    applied = reconcile_all(flux)
    for name, patch in EDITS.items():
        if patch:
            flux.edit(applied[name], patch)
        else:
            flux.delete(applied[name])
    edited = {name: flux.live(applied[name]) for name in EDITS}
    after = reconcile_all(flux)
    undone = [
        name for name, old in edited.items() if not old or content(old) != content(after[name])
    ]
    return {
        "version": flux.version(),
        "commit": commit[:12],
        "undone": undone,
        "applied": applied,
        "edited": edited,
    }


def as_rows(recording):
    """JSON with a line for each object."""

    def rows(mapping, write):
        lines = (f"{json.dumps(key)}: {write(value)}" for key, value in mapping.items())
        return "{\n" + ",\n".join(lines) + "\n}"

    def write(value):
        return rows(value, json.dumps) if isinstance(value, dict) else json.dumps(value)

    return rows(recording, write) + "\n"


def comparable(recording):
    """Each run has a commit of its own, which is in the version of some charts."""
    applied = recording["applied"].items()
    kept = {name: content(item) for name, item in applied}
    for item in kept.values():
        ((item["metadata"] or {}).get("annotations") or {}).pop("checksum/version", None)
    text = json.dumps([recording["undone"], kept])
    return json.loads(text.replace(recording["commit"], "COMMIT"))


@pytest.mark.server
@pytest.mark.once
def test_the_recording_is_fluxs(tmp_path):
    with running(tmp_path) as flux:
        found = record(flux)
    if os.environ.get("UPDATE_EXPECTED"):
        RECORDING.write_text(as_rows(found))
    assert comparable(found) == comparable(json.loads(RECORDING.read_text()))
