"""Applying the apply form stores what applying the input stores."""

import json
import random

import pytest
from cluster import started
from edits import DELETED, edits_of
from harness import canonical, json_lines
from judge import (
    BUILT_IN,
    FLAGS,
    SIDES,
    address,
    essence,
    furnish,
    install_crds,
    manifests,
    placed,
    title,
)

pytestmark = [pytest.mark.server, pytest.mark.once]

LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration"
HAND_EDITS_PER_OBJECT = 25


@pytest.fixture(params=SIDES)
def side(request):
    return SIDES[request.param]


@pytest.fixture
def fresh():
    with started() as cluster:
        furnish(cluster)
        install_crds(cluster)
        cluster.request("POST", "/api/v1/namespaces", {"metadata": {"name": "shop"}})
        yield cluster


def inputs():
    return [placed(manifest) for manifest in manifests(*BUILT_IN, "custom")]


def dry_run(cluster, side, objects, output, status=0):
    command = ["apply", *side, "--dry-run=server", "-o", output, "-f", "-"]
    return cluster.kubectl(*command, stdin=json_lines(*objects), status=status).stdout


def still_applicable(cluster, side, objects):
    """A hand edit can leave an object in a state from which the server refuses the way back."""
    names = dry_run(cluster, side, objects, "name", status=None).split()
    return [manifest for manifest in objects if kubectl_name(manifest) in names]


def kubectl_name(manifest):
    group = manifest["apiVersion"].rpartition("/")[0]
    return f"{manifest['kind'].lower()}.{group}".rstrip(".") + "/" + manifest["metadata"]["name"]


def outcome(cluster, side, objects):
    """What an apply would store for each object."""
    by_title = {title(manifest): manifest for manifest in inputs()}
    stored = {}
    for answer in json.loads(dry_run(cluster, side, objects, "json"))["items"]:
        answer["metadata"].get("annotations", {}).pop(LAST_APPLIED, None)
        stored[title(answer)] = essence(answer, by_title[title(answer)])
    return stored


def edit_by_hand(cluster, manifest):
    """Changes fields that the manifest writes, first of all those that it writes as empty."""
    path = address(cluster, manifest)
    edits = [
        edit
        for edit in edits_of(cluster, manifest, manifest)
        if edit.value and edit.value is not DELETED and is_written(manifest, edit.path)
    ]
    edits = [edit for edit in edits if not is_given_up(manifest, edit.path)]
    random.Random(title(manifest)).shuffle(edits)
    edits.sort(key=lambda edit: bool(written_at(manifest, edit.path)))
    for edit in edits[:HAND_EDITS_PER_OBJECT]:
        pointer = "".join("/" + str(step).replace("/", "~1") for step in edit.path)
        operation = "replace" if isinstance(edit.path[-1], int) else "add"
        patch = [{"op": operation, "path": pointer, "value": edit.value}]
        cluster.request("PATCH", f"{path}?fieldManager=hand", patch, "application/json-patch+json")


def is_given_up(manifest, path):
    """A CRD's apply form drops its empty values, and only `versions` is replaced as a whole."""
    is_in_spec = manifest["kind"] == "CustomResourceDefinition" and path[0] == "spec"
    return is_in_spec and "versions" not in path and not written_at(manifest, path)


def written_at(node, path):
    return written_at(node[path[0]], path[1:]) if path else node


def is_written(manifest, path):
    parent = written_at(manifest, path[:-1])
    return isinstance(parent, list) or path[-1] in parent


def differences(cluster, side, objects, stored, *flags):
    """The objects for which applying the canonical form stores something other than `stored`."""
    found = outcome(cluster, side, canonical(objects, *flags, *FLAGS))
    return {name: (stored[name], found[name]) for name in stored if stored[name] != found[name]}


def test_the_apply_form_stores_what_the_input_stores(fresh, side):
    objects = inputs()
    on_creation = outcome(fresh, side, objects)
    assert len(on_creation) == len(objects)
    assert differences(fresh, side, objects, on_creation, "--for", "apply") == {}

    fresh.kubectl("apply", *side, "-f", "-", stdin=json_lines(*objects))
    for manifest in objects:
        edit_by_hand(fresh, manifest)
    edited = still_applicable(fresh, side, objects)
    assert len(edited) > len(objects) * 0.8
    over_edits = outcome(fresh, side, edited)
    assert differences(fresh, side, edited, over_edits, "--for", "apply") == {}

    # The compare form lacks the zeros that undo an edit, which shows that the edits can tell.
    workloads = [manifest for manifest in edited if manifest["kind"] == "Deployment"]
    assert differences(fresh, side, workloads, outcome(fresh, side, workloads))
