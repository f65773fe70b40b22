"""`kubecanon verify`, on objects that a real API server stored."""

import copy
import itertools
import json
import re

import pytest
from cmp_server import REPOSITORY, Request, objects_in
from harness import TESTDATA, canonical, json_lines, kubecanon

STAMP = "kubecanon/hash"
DEPLOYMENT, SERVICE, SECRET = objects_in((REPOSITORY / "apps/plain/web.yaml").read_text())
NUMBERS = itertools.count()
# Low in the range, where the server assigns none while it has others.
PORTS = itertools.count(30050)


def stamped(manifest, *flags):
    return canonical([manifest], "--for", "apply", "--stamp", *flags)[0]


def changed(manifest, section, **fields):
    result = copy.deepcopy(manifest)
    result[section].update(fields)
    return result


class Destination:
    """A namespace of its own, synced to as Argo CD syncs."""

    def __init__(self, cluster, server_side):
        self.cluster, self.server_side = cluster, server_side
        self.namespace = f"verify-{next(NUMBERS)}"
        body = {"metadata": {"name": self.namespace}}
        assert cluster.request("POST", "/api/v1/namespaces", body).ok

    def kubectl(self, *args, stdin=""):
        return self.cluster.kubectl("-n", self.namespace, *args, stdin=stdin).stdout

    def sync(self, *manifests):
        self.manifests = copy.deepcopy(manifests)
        for manifest in self.manifests:
            tracking = f"shop:/{manifest['kind']}:{self.namespace}/{manifest['metadata']['name']}"
            annotations = manifest["metadata"].setdefault("annotations", {})
            annotations["argocd.argoproj.io/tracking-id"] = tracking
            manifest["metadata"]["namespace"] = self.namespace
        flags = ["--field-manager=argocd-controller", f"--server-side={self.server_side}"]
        self.kubectl("apply", "--validate=false", "-f-", *flags, stdin=json_lines(*self.manifests))

    def path(self, manifest):
        return f"{self.cluster.collection(manifest)}/{manifest['metadata']['name']}"

    def patch(self, manager, body):
        kind = "json-patch" if isinstance(body, list) else "strategic-merge-patch"
        path = f"{self.path(self.manifests[0])}?fieldManager={manager}"
        reply = self.cluster.request("PATCH", path, body, f"application/{kind}+json")
        assert reply.ok, reply.body

    def verify(self, status, *flags, managed_fields=True):
        """The report, without the times of the changes."""
        live = [self.cluster.get(self.path(manifest)) for manifest in self.manifests]
        for item in live if not managed_fields else []:
            del item["metadata"]["managedFields"]
        report = kubecanon("verify", *flags, stdin=json_lines(*live), status=status).stdout
        return re.sub(r", \d{4}-\S+Z\)", ")", report).replace(f"/{self.namespace}/", "/")


@pytest.fixture(params=[False, True], ids=["client-side", "server-side"])
def destination(cluster, request):
    return Destination(cluster, request.param)


def test_a_sync_verifies_until_someone_sets_the_image(destination):
    destination.sync(*objects_in(Request("apps/plain").generate()))
    assert destination.verify(0) == "3 in sync, 0 drifted, 1 unstamped\n"
    destination.kubectl("set", "image", "deployment/web", "web=shop/web:hotfix")
    assert destination.verify(1) == (
        "Deployment.apps/web: drifted\n"
        '  .spec.template.spec.containers[name=web].image: "shop/web:hotfix"  (kubectl-set)\n'
        "2 in sync, 1 drifted, 1 unstamped\n"
    )
    assert "--show-managed-fields" in destination.verify(1, managed_fields=False)
    destination.kubectl("set", "image", "deployment/web", "web=shop/web:1.4")
    destination.verify(0)


def test_what_a_controller_adds_is_no_drift_and_what_a_person_adds_is(destination):
    destination.sync(stamped(DEPLOYMENT))
    destination.patch("kube-controller-manager", {"spec": {"replicas": 7}})
    destination.patch("mesh-operator", {"metadata": {"labels": {"mesh": "on"}}})
    destination.verify(0)
    container = {"name": "web", "env": [{"name": "DEBUG", "value": "1"}, {"name": "BARE"}]}
    destination.patch("k9s", {"spec": {"template": {"spec": {"containers": [container]}}}})
    assert destination.verify(1).splitlines()[1:-1] == [
        '  .spec.template.spec.containers[name=web].env[name=DEBUG].value: "1"  (k9s)',
        "  .spec.template.spec.containers[name=web].env[name=BARE]  (k9s)",
    ]


def test_a_controller_that_overwrites_git_is_drift_unless_a_rule_allows_it(destination):
    manifest = changed(DEPLOYMENT, "spec", replicas=3)
    rules = ["--rules", REPOSITORY / "rules.yaml"]
    allowed = stamped(changed(manifest, "metadata", name="scaled"), *rules)
    destination.sync(stamped(manifest))
    destination.patch("kube-controller-manager", {"spec": {"replicas": 7}})
    assert "  .spec.replicas: 7  (kube-controller-manager)\n" in destination.verify(1)
    destination.sync(allowed)
    destination.patch("kube-controller-manager", {"spec": {"replicas": 7}})
    destination.verify(0, *rules)


def test_a_removed_field_is_drift(destination):
    destination.sync(stamped(DEPLOYMENT))
    path = "/spec/template/spec/containers/0/env/1"
    destination.patch("kubectl-edit", [{"op": "remove", "path": path}])
    report = destination.verify(1)
    assert "removed" in report
    # Only a client-side apply leaves the copy of the manifest that shows which.
    assert (".env[name=MODE]  (removed" in report) != destination.server_side
    assert ('"removed":true' in destination.verify(1, "-ojson")) != destination.server_side


def service(*node_ports, **spec):
    ports = [{"name": f"p{i}", "port": 80 + i} for i in range(len(node_ports))]
    for port, number in zip(ports, node_ports, strict=True):
        port.update({} if number is None else {"nodePort": number})
    return changed(SERVICE, "spec", ports=ports, **spec)


def test_pinned_and_assigned_ports_may_be_mixed(destination):
    destination.sync(stamped(service(next(PORTS), None, 0, clusterIP="")))
    destination.verify(0)
    destination.verify(0, managed_fields=False)
    destination.patch("cloud-controller", {"metadata": {"annotations": {"balancer": "a"}}})
    destination.verify(0)


def test_a_service_with_many_ports(destination):
    destination.sync(stamped(service(*[0] * 15)))
    destination.verify(0)


def test_a_pinned_address_is_compared(destination):
    destination.sync(stamped(service(None, clusterIP=f"10.96.0.{next(PORTS) - 29900}")))
    destination.verify(0)
    destination.verify(0, managed_fields=False)


@pytest.mark.parametrize("is_pinned", [True, False])
def test_a_node_port_that_a_person_sets_is_drift(destination, is_pinned):
    destination.sync(stamped(service(next(PORTS) if is_pinned else None, None)))
    number = next(PORTS)
    destination.patch("kubectl-edit", {"spec": {"ports": [{"port": 80, "nodePort": number}]}})
    assert f".spec.ports[port=80].nodePort: {number}  (kubectl-edit)" in destination.verify(1)


@pytest.mark.parametrize("key", ["app.kubernetes.io/instance", "argocd.argoproj.io/instance"])
def test_the_tracking_label_is_no_drift_if_the_sync_brought_it(destination, key):
    destination.sync(changed(stamped(service(next(PORTS), None)), "metadata", labels={key: "shop"}))
    destination.verify(0)
    destination.patch("kubectl-label", {"metadata": {"labels": {key: "other"}}})
    assert key in destination.verify(1)


def test_an_instance_label_from_git_counts(destination):
    labels = {"app.kubernetes.io/instance": "shop"}
    destination.sync(stamped(changed(service(None), "metadata", labels=labels)))
    destination.patch("cloud-controller", {"metadata": {"annotations": {"balancer": "a"}}})
    destination.verify(0)
    destination.patch("kubectl-label", {"metadata": {"labels": dict.fromkeys(labels)}})
    destination.verify(1)


def test_no_other_label_is_excused(destination):
    destination.sync(changed(stamped(DEPLOYMENT), "metadata", labels={"team": "shop"}))
    destination.verify(1)


def test_a_generated_name_is_no_drift(cluster):
    pod = {"restartPolicy": "Never", "containers": [{"name": "a", "image": "a:1"}]}
    hook = {"apiVersion": "batch/v1", "kind": "Job", "metadata": {"generateName": "migrate-"}}
    hook["spec"] = {"template": {"spec": pod}}
    flags = ["-f-", "-oyaml", "--show-managed-fields"]
    live = Destination(cluster, False).kubectl("create", *flags, stdin=json_lines(stamped(hook)))
    kubecanon("verify", stdin=live)


def test_a_version_that_is_converted_verifies_as_the_server_prefers_it(destination):
    target = {"apiVersion": "apps/v1", "kind": "Deployment", "name": "web"}
    scaler = {"apiVersion": "autoscaling/v1", "kind": "HorizontalPodAutoscaler"}
    scaler["metadata"] = {"name": "web"}
    scaler["spec"] = {"scaleTargetRef": target, "maxReplicas": 5}
    destination.sync(stamped(scaler))
    destination.verify(0)
    preferred = destination.kubectl("get", "hpa", "-oyaml", "--show-managed-fields")
    assert "apiVersion: autoscaling/v2" in preferred
    kubecanon("verify", stdin=preferred)


def test_another_api_version_cannot_be_verified(destination):
    group = f"{destination.namespace}.example"
    version = {"served": True, "schema": {"openAPIV3Schema": {"type": "object"}}}
    crd = {"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition"}
    crd["metadata"] = {"name": f"carts.{group}"}
    crd["spec"] = {
        "group": group,
        "scope": "Namespaced",
        "names": {"kind": "Cart", "plural": "carts"},
        "versions": [version | {"name": name, "storage": name == "v2"} for name in ("v1", "v2")],
    }
    destination.kubectl("apply", "-f-", stdin=json_lines(crd))
    destination.cluster.wait_for(f"/apis/{group}/v1/carts")
    destination.cluster.wait_for(f"/apis/{group}/v1")
    cart = {"apiVersion": f"{group}/v1", "kind": "Cart", "metadata": {"name": "a"}}
    destination.sync(stamped(cart))
    destination.verify(0)
    preferred = destination.kubectl("get", f"carts.{group}", "-oyaml", "--show-managed-fields")
    assert f"applied as {group}/v1" in kubecanon("verify", stdin=preferred, status=2).stdout


def test_a_crds_defaults_need_its_schema_on_both_sides(destination, tmp_path):
    crd = tmp_path / "crd.yml"
    text = (REPOSITORY / "apps/chart/crds/baskets.yaml").read_text()
    crd.write_text(text.replace("shop.example", "verify.example"))
    destination.kubectl("apply", "-f", crd)
    destination.cluster.wait_for("/apis/verify.example/v1/baskets")
    destination.cluster.wait_for("/apis/verify.example/v1")
    basket = {"apiVersion": "verify.example/v1", "kind": "Basket", "metadata": {"name": "b"}}
    basket["spec"] = {"owner": "a"}
    destination.sync(stamped(basket))
    if destination.server_side:
        assert "CRD" in destination.verify(1)
    else:  # the last-applied manifest shows that git lacks the default
        destination.verify(0)
    (tmp_path / "basket.json").write_text(json.dumps(basket))
    request = Request(".", tmp_path, crds=["crd.yml"], exclude="crd.yml")
    destination.sync(*objects_in(request.generate()))
    destination.verify(0, "--crds", crd)
    assert "cannot verify" in destination.verify(2)
    destination.patch("kubectl-edit", [{"op": "replace", "path": "/spec/size", "value": 11}])
    assert ".spec.size" in destination.verify(1, "--crds", crd)


def verify(*objects, flags=(), status):
    return kubecanon("verify", *flags, stdin=json_lines(*objects), status=status)


def restamped(manifest, stamp):
    return changed(manifest, "metadata", annotations={STAMP: stamp})


@pytest.mark.parametrize("objects", [[], [DEPLOYMENT], [SECRET]])
def test_no_stamp_at_all_is_an_error(objects):
    assert "nothing was verified" in verify(*objects, status=2).stderr


@pytest.mark.parametrize("has_drifted", [False, True])
def test_a_foreign_stamp_is_neither_drift_nor_in_sync(has_drifted):
    stamp = stamped(DEPLOYMENT)["metadata"]["annotations"][STAMP]
    other_options = stamped(DEPLOYMENT, "--ignore", ".a")["metadata"]["annotations"][STAMP]
    manifest = changed(DEPLOYMENT, "spec", paused=has_drifted)
    foreign = [restamped(manifest, s) for s in ("v0" + stamp[2:], stamp[:-1], "", other_options)]
    result = verify(stamped(SERVICE), *foreign, status=2)
    assert result.stdout.count(": cannot verify: ") == len(foreign)
    assert result.stdout.endswith("1 in sync, 0 drifted, 4 cannot be verified\n")
    result = verify(changed(stamped(SERVICE), "spec", type="LoadBalancer"), *foreign, status=1)
    assert result.stdout.startswith("Service/")
    assert result.stdout.endswith("0 in sync, 1 drifted, 4 cannot be verified\n")


def test_an_inherited_stamp_is_passed_over():
    owner = {"apiVersion": "apps/v1", "kind": "Deployment", "name": "web", "uid": "1"}
    heir = {**stamped(DEPLOYMENT), "kind": "ReplicaSet"}
    owned = changed(heir, "metadata", ownerReferences=[{**owner, "controller": True}])
    report = verify(stamped(DEPLOYMENT), owned, status=0).stdout
    assert report == "1 in sync, 0 drifted, 1 owned by a controller\n"
    verify(owned, status=2)
    report = verify(changed(heir, "metadata", ownerReferences=[owner]), status=1).stdout
    assert report.startswith("ReplicaSet.apps/web: drifted")


def test_a_secret_is_never_judged_or_shown():
    secret = changed(SECRET, "metadata", **stamped(SERVICE)["metadata"])
    report = verify(stamped(SERVICE), secret, flags=["-v"], status=0).stdout
    assert report.splitlines()[1] == "Secret/web: unstamped: Secrets are never stamped"


def test_an_object_on_its_way_out_has_drifted():
    leaving = changed(stamped(SERVICE), "metadata", deletionTimestamp="2026-01-01T00:00:00Z")
    assert "being deleted" in verify(leaving, status=1).stdout


def test_json_has_a_line_for_every_object():
    output = kubecanon("verify", "-o", "json", TESTDATA / "argocd/live.yaml", status=1).stdout
    lines = {line["identity"]: line for line in map(json.loads, output.splitlines())}
    assert lines["Service/shop/web"] == {"identity": "Service/shop/web", "state": "in-sync"}
    (change,) = lines["Deployment.apps/shop/web"]["changes"]
    assert (change["value"], change["manager"]) == ("shop/web:hotfix", "kubectl-set")


def test_a_managers_name_cannot_act_on_the_terminal():
    live = (TESTDATA / "argocd/live.yaml").read_text().replace("kubectl-set", '"a\\e[2J"')
    report = kubecanon("verify", stdin=live, status=1).stdout
    assert "[2J" in report
    assert "\033" not in report


def test_bad_input_gets_no_summary():
    result = kubecanon("verify", stdin=json_lines(stamped(SERVICE)) + '{"kind": ', status=2)
    assert "in sync" not in result.stdout
