"""A real server that refuses a part of what `drift` asks for."""

import json
import time
from contextlib import contextmanager

import pytest
from checkout import config_map, drifts
from harness import json_lines
from shop import MANIFESTS

pytestmark = pytest.mark.slow
CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"


def drift(shop, *flags, stdin, status):
    return shop.kubectl("canon", "drift", "-f-", "-ojson", *flags, stdin=stdin, status=status)


def not_compared(result):
    return {each["identity"] for each in json.loads(result.stdout)["notCompared"]}


@contextmanager
def created(cluster, path, body):
    reply = cluster.request("POST", path, body)
    assert reply.ok, reply.body
    try:
        yield
    finally:
        cluster.request("DELETE", f"{path}/{body['metadata']['name']}")


def released(shop):
    """A Helm release has two ConfigMaps, and git has only the one that is returned."""
    labels = {"app.kubernetes.io/managed-by": "Helm"}
    notes = {"meta.helm.sh/release-name": "a", "meta.helm.sh/release-namespace": shop.namespace}
    both = [config_map(name, labels=labels, annotations=notes) for name in ("kept", "old")]
    shop.kubectl("create", "-f-", stdin=json_lines(*both))
    return json_lines(both[0])


def test_the_view_role_gets_all_but_the_secret(own_shop):
    name = own_shop.namespace
    role = "--clusterrole=system:aggregate-to-view"
    own_shop.kubectl("create", "rolebinding", "viewer", role, f"--user={name}")
    own_shop.kubectl("set", "env", "deployment/web", "DEBUG=1")
    result = drift(own_shop, f"--as={name}", "--keep-going", stdin=MANIFESTS, status=2)
    assert drifts(result) == {"web": "changed"}
    assert {each.partition("/")[0] for each in not_compared(result)} == {
        "Secret",
        "Till.till.example",
    }


def test_the_kinds_that_a_viewer_may_not_search_share_a_message(own_shop):
    name, git = own_shop.namespace, released(own_shop)
    role = "--clusterrole=system:aggregate-to-view"
    own_shop.kubectl("create", "clusterrolebinding", name, role, f"--user={name}")
    flags = "--prune", "--keep-going", f"--as={name}"
    said = own_shop.kubectl("canon", "drift", "-f-", *flags, stdin=git, status=2).stdout
    assert f"ConfigMap/{name}/old is only in live" in said
    assert "Secret/*" in said
    assert "Node/*" in said
    assert said.count("forbidden") == 1


def test_prune_names_an_api_that_is_down(own_shop):
    spec = {"group": "gone.example", "version": "v1", "groupPriorityMinimum": 9}
    spec |= {"versionPriority": 9, "service": {"name": "none", "namespace": own_shop.namespace}}
    git = released(own_shop)
    service = {"metadata": {"name": "v1.gone.example"}, "spec": spec}
    with created(own_shop.cluster, "/apis/apiregistration.k8s.io/v1/apiservices", service):
        own_shop.kubectl("wait", "--for=condition=Available=False", "apiservice/v1.gone.example")
        assert "gone.example/v1" in drift(own_shop, "--prune", stdin=git, status=2).stderr
        result = drift(own_shop, "--prune", "--keep-going", stdin=git, status=2)
    assert drifts(result) == {"old": "removed"}
    assert "*.gone.example/*" in not_compared(result)


def test_prune_goes_past_a_conversion_webhook_that_is_down(own_shop):
    """The cluster's network namespace has nothing on the webhook's port."""
    cluster, git = own_shop.cluster, released(own_shop)
    common = {"served": True, "schema": {"openAPIV3Schema": {"type": "object"}}}
    spec = {"group": "hook.example", "scope": "Cluster", "names": {"kind": "Cog", "plural": "cogs"}}
    spec["versions"] = [{"name": v, "storage": v == "v1", **common} for v in ("v1", "v2")]
    hook = {"conversionReviewVersions": ["v1"], "clientConfig": {"url": "https://127.0.0.1:1"}}
    cog = {"apiVersion": "hook.example/v1", "kind": "Cog", "metadata": {"name": "a"}}

    def convert(**conversion):
        path, change = f"{CRDS}/cogs.hook.example", {"spec": {"conversion": conversion}}
        assert cluster.request("PATCH", path, change, "application/merge-patch+json").ok

    with created(cluster, CRDS, {"metadata": {"name": "cogs.hook.example"}, "spec": spec}):
        cluster.wait_for("/apis/hook.example/v1/cogs")
        assert cluster.request("POST", "/apis/hook.example/v1/cogs", cog).ok
        convert(strategy="Webhook", webhook=hook)
        while cluster.request("GET", "/apis/hook.example/v2/cogs?limit=1").ok:
            time.sleep(0.1)
        result = drift(own_shop, "--prune", "--keep-going", stdin=git, status=2)
        convert(strategy="None", webhook=None)
    assert drifts(result) == {"old": "removed"}
    assert "Cog.hook.example/*" in not_compared(result)
