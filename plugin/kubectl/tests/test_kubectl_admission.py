"""`drift --ask-server` and `learn`, against a real server with a real mutating webhook."""

import base64
import json
import secrets
import sys
import time

import judge
import pytest
import yaml
from cluster import started
from harness import environment, json_lines, kubecanon
from shop import FOLDER, install_crd, reveals

PORT = 9443
POD = ".spec.template.spec"


def register_webhook(cluster, certificate):
    """It acts only on creation, so that an edit by hand stays."""
    every_kind = {"apiGroups": ["", "apps", "till.example"], "apiVersions": ["*"]}
    webhook = {
        "name": "mutate.test.example",
        "admissionReviewVersions": ["v1"],
        "sideEffects": "None",
        "clientConfig": {
            "url": f"https://127.0.0.1:{PORT}/",
            "caBundle": base64.b64encode(certificate.read_bytes()).decode(),
        },
        "objectSelector": {"matchLabels": {"webhook": "on"}},
        "rules": [{**every_kind, "resources": ["*"], "operations": ["CREATE"]}],
    }
    path = "/apis/admissionregistration.k8s.io/v1/mutatingwebhookconfigurations"
    judge.accepted(
        cluster.request("POST", path, {"metadata": {"name": "a"}, "webhooks": [webhook]})
    )


@pytest.fixture(scope="module")
def webhook_cluster():
    with started(flags=()) as cluster:
        certificate, key = (cluster.kubeconfig.with_name(f"server.{end}") for end in ("crt", "key"))
        cluster.start(sys.executable, FOLDER / "webhook_server.py", str(PORT), certificate, key)
        register_webhook(cluster, certificate)
        install_crd(cluster)
        judge.furnish(cluster)
        deadline = time.monotonic() + 60
        probe = item("v1", "ConfigMap", "probe", "note")
        while "seen" not in str(judge.create(cluster, probe, dry_run=True).body):
            assert time.monotonic() < deadline, "the server does not call the webhook"
            time.sleep(0.2)
        yield cluster


def item(api_version, kind, name, *mutations, **fields):
    labels = dict.fromkeys(["webhook", *mutations], "on")
    metadata = {"name": name, "labels": labels}
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata, **fields}


def deployment(name, *mutations, **container):
    labels = {"app": "web"}
    pod = {"containers": [{"name": "web", "image": "web:1", **container}]}
    template = {"metadata": {"labels": labels}, "spec": pod}
    spec = {"selector": {"matchLabels": labels}, "template": template}
    return item("apps/v1", "Deployment", name, *mutations, spec=spec)


MESH = ("sidecar", "mirror", "fill")
ADJUSTED = {"args": ["-v"], "workingDir": "/a", "resources": {"requests": {"cpu": 0.1}}}
STABLE = [
    deployment("web", *MESH),
    deployment("n" * 63, *MESH),
    deployment("plain"),
    deployment("adjusted", "adjust", **ADJUSTED),
    deployment("latest", "mirror", image="web"),
    item("till.example/v1", "Till", "front", "lanes", spec={}),
]


class Place:
    """A namespace of its own, with some objects applied."""

    def __init__(self, cluster, objects):
        self.cluster, self.objects = cluster, objects
        self.namespace = f"place-{secrets.token_hex(4)}"
        cluster.request("POST", "/api/v1/namespaces", {"metadata": {"name": self.namespace}})
        self.kubectl("apply", "-f", "-")

    def kubectl(self, *args, objects=None, status=0):
        stdin = json_lines(*(objects or self.objects))
        flags = ("-n", self.namespace)
        return self.cluster.kubectl(*args, *flags, stdin=stdin, env=environment(), status=status)

    def drift(self, *flags, objects=None):
        command = ("canon", "drift", "-f", "-", "-o", "json", *flags)
        return findings(self.kubectl(*command, objects=objects, status=None))

    def edit(self, name, patch, manager="a-person"):
        path = f"/apis/apps/v1/namespaces/{self.namespace}/deployments/{name}"
        kind = "application/strategic-merge-patch+json"
        judge.accepted(self.cluster.request("PATCH", f"{path}?fieldManager={manager}", patch, kind))

    def edit_pod(self, name, **pod):
        self.edit(name, {"spec": {"template": {"spec": pod}}})

    def offline(self, rules, tmp_path, objects=None):
        """What `kubecanon diff` finds with only the rule file."""
        (tmp_path / "rules.yaml").write_text(rules)
        live = self.kubectl("get", "-f", "-", "-o", "json", "--show-managed-fields").stdout
        (tmp_path / "live.json").write_text(live)
        command = ("diff", "--rules", "rules.yaml", "-o", "json", "-", "live.json")
        desired = json_lines(*(objects or self.objects))
        return findings(kubecanon(*command, stdin=desired, cwd=tmp_path, status=None))


def findings(result):
    """The changed paths of each object that drifts, and then its remark, by the object's name."""
    assert result.stdout, result.stderr
    found = {
        drift["identity"].rpartition("/")[2]: [change["path"] for change in drift["changes"]]
        + ([drift["remark"]] if "remark" in drift else [])
        for drift in json.loads(result.stdout)["objects"]
    }
    assert result.returncode == (1 if found else 0)
    return found


@pytest.fixture(scope="module")
def stable(webhook_cluster):
    return Place(webhook_cluster, STABLE)


@pytest.fixture(scope="module")
def learned(stable):
    result = stable.kubectl("canon", "learn", "-f", "-")
    assert result.stderr == ""
    return result.stdout


def revision(cluster):
    return int(cluster.etcd("kv/range", {"key": "AA=="})["header"]["revision"])


def test_what_a_webhook_did_is_no_drift_and_nothing_is_stored(stable):
    assert len(stable.drift()) == len(STABLE) - 2  # the Till needs only managedFields
    before = stable.kubectl("get", "deployments,tills", "-o", "json").stdout
    result = stable.kubectl("canon", "drift", "-f", "-", "--ask-server", "-v")
    assert f"{len(STABLE)} objects in sync" in result.stdout
    assert f"{POD}.containers[name=proxy] is what the server would store" in result.stdout
    assert stable.kubectl("get", "deployments,tills", "-o", "json").stdout == before


def test_only_pairs_that_drift_are_asked_about(stable):
    stable.kubectl("create", "role", "reader", "--verb=get", "--resource=deployments")
    stable.kubectl("create", "rolebinding", "reader", "--role=reader", "--user=reader")
    found = stable.drift("--ask-server", "--as=reader", objects=[STABLE[0], STABLE[2]])
    assert list(found) == ["web"]
    assert found["web"][:-1] == stable.drift(objects=[STABLE[0]])["web"]
    assert 'cannot create resource "deployments"' in found["web"][-1]
    refused = stable.kubectl("canon", "learn", "-f", "-", "--as=reader", status=2)
    assert "the server answered for no object" in refused.stderr
    assert refused.stdout == ""


PROXY, WEB = (f"{POD}.containers[name={name}]" for name in ("proxy", "web"))
EDITS = {
    "env": {"containers": [{"name": "web", "env": [{"name": "DEBUG", "value": "1"}]}]},
    "image": {"containers": [{"name": "web", "image": "mirror.example/web:2"}]},
    "in-sidecar": {"containers": [{"name": "proxy", "securityContext": {"privileged": True}}]},
    "default": {"priorityClassName": "urgent"},
    "toleration": {"tolerations": [{"operator": "Exists"}]},
    "same-as-for-others": {"priorityClassName": "standard"},
}


def test_an_edit_by_hand_or_in_git_is_never_excused(webhook_cluster, tmp_path):
    names = [*EDITS, "no-sidecar", "scaled", "in-git"]
    objects = [deployment(name, *(() if "others" in name else MESH)) for name in names]
    place = Place(webhook_cluster, objects)
    for name, pod in EDITS.items():
        place.edit_pod(name, **pod)
    place.edit_pod("no-sidecar", containers=[{"name": "proxy", "$patch": "delete"}])
    place.edit("scaled", {"spec": {"replicas": 5}}, manager="kube-controller-manager")
    rules = place.kubectl("canon", "learn", "-f", "-").stdout
    objects[-1] = deployment("in-git", *MESH, image="web:2")

    expected = {
        "env": [f"{WEB}.env[name=DEBUG]"],
        "image": [f"{WEB}.image"],
        "in-sidecar": [f"{PROXY}.securityContext"],
        "default": [f"{POD}.priorityClassName"],
        "toleration": [f"{POD}.tolerations[0].key"],
        "same-as-for-others": [f"{POD}.priorityClassName"],
        "no-sidecar": [PROXY],
        "in-git": [f"{WEB}.image"],
    }
    assert place.drift("--ask-server", objects=objects) == expected
    # To a rule, an object without the sidecar is just what git says.
    assert set(place.offline(rules, tmp_path, objects)) == set(expected) - {"no-sidecar"}


def test_values_that_differ_each_time_stay_drift(webhook_cluster):
    objects = [deployment(name, name, "mirror") for name in ("second", "day", "digest")]
    place = Place(webhook_cluster, [*objects, deployment("token", "random-sidecar")])
    paths = {name: f".metadata.annotations.{name}" for name in ("second", "day", "digest")}
    paths["token"] = f"{PROXY}.env[name=TOKEN].value"
    assert place.drift("--ask-server") == {
        name: [path, f"the server gives another value each time for {path}"]
        for name, path in paths.items()
    }
    first, second = (place.kubectl("canon", "learn", "-f", "-") for _ in range(2))
    assert first.stdout == second.stdout
    assert first.stdout.count("another value each time") == first.stderr.count("no rule for") == 4
    assert not any(word in str(yaml.safe_load(first.stdout)) for word in ("annotations", "TOKEN"))


def test_a_refusal_keeps_the_drift_and_says_why_but_shows_no_secret(webhook_cluster):
    data = {"stringData": {"password": "first-password"}}
    place = Place(
        webhook_cluster,
        [
            deployment("refused", "refuse", "mirror"),
            deployment("typo", "mirror"),
            item("v1", "Secret", "quoted", "refuse", "note", **data),
            item("v1", "Secret", "added-to", "password", **data),
        ],
    )
    place.objects[1] = deployment("typo", "mirror", imagePullPolcy="Never")
    found = place.drift("--ask-server")
    assert set(found) == {"refused", "typo", "quoted"}
    assert found["refused"][0] == f"{WEB}.image"
    assert "denied the request: not now" in found["refused"][1]
    assert f"{WEB}.imagePullPolcy" in found["typo"]
    assert "unknown field" in found["typo"][-1]
    for command in (["drift", "--ask-server", "-v"], ["learn"]):
        result = place.kubectl("canon", *command, "-f", "-", status=None)
        assert "refused a dry run" in result.stdout
        assert not reveals(result, "first-password")
        assert not reveals(result, "from-vault")


def test_a_service_with_a_pinned_address_and_port_can_be_asked_about(webhook_cluster):
    spec = {
        "type": "NodePort",
        "clusterIP": "10.96.7.7",
        "ports": [{"port": 80, "nodePort": 30777}],
    }
    place = Place(webhook_cluster, [item("v1", "Service", "pinned", "note", spec=spec)])
    assert place.drift("--ask-server") == {}
    spec["ports"][0]["nodePort"] = 30778
    assert place.drift("--ask-server") == {"pinned": [".spec.ports[port=80].nodePort"]}


def test_learned_rules_do_offline_what_the_server_does(stable, learned, tmp_path):
    assert stable.offline(learned, tmp_path) == {}
    assert len(stable.offline("rules: []", tmp_path)) == len(STABLE) - 2


def test_learned_rules_are_exact_and_do_not_depend_on_order(stable, learned):
    assert stable.kubectl("canon", "learn", "-f", "-", objects=STABLE[::-1]).stdout == learned
    crd, *observed = yaml.safe_load(learned)["rules"]
    assert (crd["versions"], crd["schema"][".spec"][".currency"]) == (["v1"], {"default": "EUR"})
    selectors = {"group", "kind", "versions", "namespace", "name", "when"}
    for rule in observed:
        assert "name" in rule or "when" in rule
        assert set(rule) - selectors <= {"defaults", "overwritten"}
    assert learned.count("priorityClassName") == 1
    assert "plain" not in learned


@pytest.mark.once
def test_the_server_adds_no_drift_of_its_own_to_any_kind(webhook_cluster):
    """Each object gets a label by hand, so each is asked about, and that is all that is found."""
    cluster = webhook_cluster
    originals = judge.manifests("configuration", "workloads", "networking", "storage", "options")
    originals = [each for each in originals if each["kind"] != "ControllerRevision"]  # immutable
    label = {"metadata": {"labels": {"by-hand": "1"}}}
    for original in originals:
        judge.accepted(judge.create(cluster, original))
        path = judge.address(cluster, original)
        judge.accepted(cluster.request("PATCH", path, label, "application/merge-patch+json"))
    command = ("-f", "-", "-n", judge.NAMESPACE)
    options = {"stdin": json_lines(*originals), "env": environment(), "status": None}
    plain, asked = (
        json.loads(cluster.kubectl("canon", "drift", *command, "-ojson", *flags, **options).stdout)
        for flags in ([], ["--ask-server"])
    )
    assert len(plain["objects"]) == len(originals)
    for before, after in zip(plain["objects"], asked["objects"], strict=True):
        paths = [[change["path"] for change in each["changes"]] for each in (before, after)]
        assert paths[0] == paths[1], after["identity"]
    refused = {each["identity"].split(".")[0] for each in asked["objects"] if "remark" in each}
    assert refused == {"CustomResourceDefinition", "IPAddress"}


def test_learn_records_exactly_what_a_controller_added_to_a_list(webhook_cluster, tmp_path):
    pod = deployment("web")
    pod["spec"]["template"]["spec"]["tolerations"] = [{"key": "own"}]
    place = Place(webhook_cluster, [pod])
    own, added = {"key": "own"}, {"key": "spot", "value": "a"}
    place.edit("web", {"spec": {"template": {"spec": {"tolerations": [own, added]}}}}, "a-operator")
    assert place.drift() == {"web": [f"{POD}.tolerations[1]"]}
    rules = place.kubectl("canon", "learn", "-f", "-").stdout
    assert "appended:  # review" in rules
    assert place.offline(rules, tmp_path) == {}

    for items in ([own, added | {"effect": "NoExecute"}], [own, added, {"operator": "Exists"}]):
        place.edit("web", {"spec": {"template": {"spec": {"tolerations": items}}}}, "a-operator")
        assert place.offline(rules, tmp_path) == {"web": [f"{POD}.tolerations[1]"]}
    place.edit_pod("web", tolerations=[own, added])
    assert "appended" not in place.kubectl("canon", "learn", "-f", "-").stdout


def test_learn_follows_a_default_that_another_decides(webhook_cluster, tmp_path):
    limits = [{"type": "Container", "default": {"memory": "77Mi"}}]
    house = item("v1", "LimitRange", "house", spec={"limits": limits})
    place = Place(webhook_cluster, [house, item("v1", "ServiceAccount", "default")])
    place.objects = [item("v1", "Pod", "web", spec={"containers": [{"name": "a", "image": "a:1"}]})]
    place.kubectl("apply", "--server-side", "-f", "-")
    assert place.drift()
    assert place.offline(place.kubectl("canon", "learn", "-f", "-").stdout, tmp_path) == {}


def test_an_autoscaler_that_only_the_cluster_has_excuses_replicas(webhook_cluster):
    place = Place(webhook_cluster, [deployment("web")])
    for replicas in "03":  # the server records no owner for either
        place.kubectl("scale", "deployment/web", f"--replicas={replicas}")
    assert place.drift() == {"web": [".spec.replicas"]}
    place.kubectl("autoscale", "deployment/web", "--max=5")
    assert place.drift() == {}
