"""One-field edits hash alike exactly when a real server stores the same object.

EDITS_SEED picks another sample. EDITS_PER_MANIFEST=100000 tries every edit.
"""

import os
import random

import pytest
from edits import edits_of
from harness import canonical, hashes
from judge import BUILT_IN, FLAGS, accepted, create, essence, manifests, placed, title

pytestmark = pytest.mark.once

SEED = os.environ.get("EDITS_SEED", "1")
COUNT = int(os.environ.get("EDITS_PER_MANIFEST", "60"))


def is_alike_by_design(manifest, edit):
    """Where the hash overlooks what the server stores. docs/what-it-can-miss.md says why."""
    if manifest["apiVersion"].startswith("orchard.example/"):
        return edit.value == []
    return "aggregationRule" in manifest and edit.path[0] == "rules"


def is_unpredictable(edit):
    """What the hash keeps apart although this server does not, which hides nothing."""
    return (
        edit.path[-1] == "timeAdded"  # a missing one is the time of the request
        or edit == (("spec", "template", "metadata"), None)  # in an embedded resource, becomes {}
        or edit == (("spec", "dataSourceRef", "namespace"), "")  # depends on a feature gate
    )


def faults(cluster, manifest):
    """Yields a line for each edit of the sample on which the hash and the server disagree."""
    stored = essence(accepted(create(cluster, manifest, dry_run=True)), manifest)
    edits = [edit for edit in edits_of(cluster, manifest, stored) if not is_unpredictable(edit)]
    edits = random.Random(SEED + title(manifest)).sample(edits, min(COUNT, len(edits)))
    tried = [(edit, edit.applied_to(manifest)) for edit in edits]
    tried = [(edit, edited, create(cluster, edited, dry_run=True)) for edit, edited in tried]
    valid = [(edit, edited, reply.body) for edit, edited, reply in tried if reply.ok]
    assert valid, f"the server refused every edit of {title(manifest)}"

    edited_ones = [edited for _, edited, _ in valid]
    original, *ours = hashes([manifest, *edited_ones], *FLAGS)
    theirs = hashes([answer for _, _, answer in valid], *FLAGS)
    again = hashes(canonical(edited_ones, *FLAGS), *FLAGS)
    for index, (edit, edited, answer) in enumerate(valid):
        is_same = essence(answer, edited) == stored
        if is_same and ours[index] != original:
            yield f"{edit} changes nothing, but the hash"
        elif not is_same and ours[index] == original and not is_alike_by_design(manifest, edit):
            yield f"{edit} is a change that the hash HIDES"
        elif ours[index] != theirs[index]:
            yield f"{edit} does not hash like the server's answer"
        elif ours[index] != again[index]:
            yield f"{edit} has a canonical form that is not its own"


@pytest.mark.parametrize("name", [*BUILT_IN, "gated", "custom"])
def test_the_hash_agrees_with_the_server(gated_cluster, name):
    found = [
        f"{title(manifest)}: {fault}"
        for manifest in map(as_new, manifests(name))
        for fault in faults(gated_cluster, manifest)
    ]
    assert not found, "\n".join(found)


def as_new(manifest):
    """Even a dry run fails on a name that is taken, or in a namespace that is not there."""
    manifest["metadata"].pop("namespace", None)
    if manifest["kind"] == "CustomResourceDefinition":
        manifest["spec"]["group"] += ".edited"
        manifest["metadata"]["name"] += ".edited"
    return placed(manifest)
