"""The manifests in testdata/server, and what a real API server stores for them."""

import functools
import json
import re
from http import HTTPStatus
from http.client import RemoteDisconnected

from control_plane import NO_WEBHOOKS, Reply
from harness import TESTDATA, hashes, kubecanon

FOLDER = TESTDATA / "server"
BUILT_IN = (
    *("configuration", "workloads", "networking", "storage", "cluster"),
    *("charts", "options", "crds"),
)
NAMESPACE = "judged"
# Helm's pack overlooks a label that the server does store.
FLAGS = ("-n", NAMESPACE, "--crds", FOLDER / "crds.yaml", "--skip", "helm")
EVERYTHING_ON = (
    NO_WEBHOOKS,
    "--runtime-config=api/all=true",
    "--feature-gates=AllAlpha=true,AllBeta=true",
)
SIDES = {
    "client-side": ["--openapi-patch=false"],  # or kubectl parses OpenAPI anew for each object
    "server-side": ["--server-side", "--force-conflicts"],
}
SERVER_METADATA = (
    *("uid", "resourceVersion", "generation", "creationTimestamp", "managedFields", "selfLink"),
    *("deletionTimestamp", "deletionGracePeriodSeconds"),
)


@functools.cache
def _read(name):
    return kubecanon("normalize", "--skip", "all", "-o", "json", FOLDER / f"{name}.yaml").stdout


def manifests(*names):
    return [json.loads(line) for name in names for line in _read(name).splitlines()]


def title(manifest):
    return f"{manifest['apiVersion']} {manifest['kind']} {manifest['metadata']['name']}"


def placed(manifest):
    """In the tests' namespace, unless it names another."""
    namespace = manifest["metadata"].get("namespace") or NAMESPACE
    return {**manifest, "metadata": {**manifest["metadata"], "namespace": namespace}}


def furnish(cluster):
    """Creates the namespace, and the account that its Pods need."""
    cluster.request("POST", "/api/v1/namespaces", {"metadata": {"name": NAMESPACE}})
    account = {"metadata": {"name": "default"}}
    cluster.request("POST", f"/api/v1/namespaces/{NAMESPACE}/serviceaccounts", account)


def install_crds(cluster):
    for crd in manifests("crds"):
        cluster.request("POST", cluster.collection(crd), crd)
    wait_for_crds(cluster)


def wait_for_crds(cluster):
    cluster.kubectl("wait", "--for=condition=Established", "-f", FOLDER / "crds.yaml")
    for version in ("v1", "v1beta1"):
        cluster.wait_for(f"/openapi/v3/apis/orchard.example/{version}")


def disagreements(wanted, got):
    """The title of each manifest in `wanted` that does not hash like its partner in `got`."""
    pairs = zip(wanted, hashes(wanted, *FLAGS), hashes(got, *FLAGS), strict=True)
    return [title(manifest) for manifest, ours, theirs in pairs if ours != theirs]


def accepted(reply):
    assert reply.ok, reply.body
    return reply.body


def create(cluster, manifest, dry_run=False):
    query = "?fieldValidation=Strict&fieldManager=test" + ("&dryRun=All" if dry_run else "")
    sent = placed(manifest)
    try:
        return cluster.request("POST", cluster.collection(sent) + query, sent)
    except RemoteDisconnected as error:  # a few odd objects make the server's handler panic
        return Reply(HTTPStatus.INTERNAL_SERVER_ERROR, str(error))


def address(cluster, manifest):
    return f"{cluster.collection(placed(manifest))}/{manifest['metadata']['name']}"


def essence(answer, manifest):
    """A server's answer, less what differs between two creations of one manifest."""
    text = json.dumps(answer).replace(answer["metadata"]["uid"], "UID")
    stored = json.loads(re.sub(r"kube-api-access-\w{5}", "kube-api-access", text))
    if stored["kind"] != "Climate":  # the one kind here whose status is the client's
        stored.pop("status", None)
    for key in SERVER_METADATA:
        stored["metadata"].pop(key, None)
    if stored["kind"] == "Service":
        _forget_allocations(stored["spec"], manifest["spec"])
    return stored


def _forget_allocations(stored, asked):
    if not asked.get("clusterIP"):
        stored.pop("clusterIP", None)
        stored.pop("clusterIPs", None)
    if not asked.get("healthCheckNodePort"):
        stored.pop("healthCheckNodePort", None)
    # Even where it repeats a sibling's pinned node port, which only creation does.
    for port, wanted in zip(stored.get("ports", []), asked.get("ports") or [], strict=False):
        if not (wanted or {}).get("nodePort"):
            port.pop("nodePort", None)
