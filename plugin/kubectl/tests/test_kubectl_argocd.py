"""`kubectl canon argocd diff` and `audit`, against a real server. No Argo CD runs, so the tests
apply objects as it does."""

import copy
import json
import re
import secrets

import pytest
from checkout import URL, application, config_map, install_crds, make_checkout
from harness import environment, json_lines, kubecanon, needs

pytestmark = pytest.mark.slow
HERE = "https://kubernetes.default.svc"
APPLY = "application/apply-patch+yaml"
STATEFUL_SET = {
    "apiVersion": "apps/v1",
    "kind": "StatefulSet",
    "metadata": {"name": "db"},
    "spec": {
        "selector": {"matchLabels": {"app": "db"}},
        "template": {
            "metadata": {"labels": {"app": "db"}},
            "spec": {"containers": [{"name": "db", "image": "db:1"}]},
        },
        "volumeClaimTemplates": [
            {
                "metadata": {"name": "data"},
                "spec": {
                    "accessModes": ["ReadWriteOnce"],
                    "resources": {"requests": {"storage": "1Gi"}},
                },
            }
        ],
    },
}


class Fleet:
    """A checkout, and a namespace for Argo CD. Each application deploys to one of its own."""

    def __init__(self, cluster, folder):
        self.cluster, self.folder = cluster, folder
        self.home = self.namespace("argocd")
        self.settings({})

    def namespace(self, prefix):
        name = f"{prefix}-{secrets.token_hex(4)}"
        self.cluster.request("POST", "/api/v1/namespaces", {"metadata": {"name": name}})
        return name

    def apply(self, manifest, subresource=""):
        address = f"{self.cluster.collection(manifest)}/{manifest['metadata']['name']}{subresource}"
        query = "?fieldManager=argocd-controller&force=true"
        reply = self.cluster.request("PATCH", address + query, manifest, APPLY)
        assert reply.ok, reply.body

    def settings(self, data):
        self.apply(config_map("argocd-cm", data, namespace=self.home))

    def deploy(self, name, in_git, live=None, server=HERE, **spec):
        namespace = self.namespace(name)
        make_checkout(self.folder, {f"{name}/all.yaml": in_git})
        resources = []
        for manifest in in_git if live is None else live:
            group, _, version = manifest["apiVersion"].rpartition("/")
            names = {"name": manifest["metadata"]["name"], "namespace": namespace}
            tracking = f"{name}:{group}/{manifest['kind']}:{namespace}/{names['name']}"
            own = manifest["metadata"].get("annotations", {})
            annotations = {**own, "argocd.argoproj.io/tracking-id": tracking}
            self.apply({**manifest, "metadata": {**names, "annotations": annotations}})
            resources.append(
                {**names, "group": group, "version": version, "kind": manifest["kind"]}
            )
        declared = application(name, self.home, server=server, namespace=namespace)
        declared["spec"] |= {"syncPolicy": {"syncOptions": ["ServerSideApply=true"]}, **spec}
        self.apply(declared)
        status = {"resources": resources, "sync": {"status": "OutOfSync"}}
        self.apply({**declared, "status": status}, "/status")

    def run(self, *args, status):
        command = ["kubectl-canon", "argocd", *args, *(["--local"] if "a.json" not in args else [])]
        return self.cluster.run(command, cwd=self.folder, env=environment(), status=status)

    def report(self, *args, status):
        return json.loads(self.run(*args, "-n", self.home, "-o", "json", status=status).stdout)


@pytest.fixture
def fleet(cluster, tmp_path):
    install_crds(cluster)
    return Fleet(cluster, tmp_path)


def causes(report):
    return {
        entry["identity"].rpartition("/")[2]: {
            f["cause"] for f in [entry, *entry["fields"]] if "cause" in f
        }
        for entry in report["objects"]
    }


def test_one_application(fleet):
    name = f"shop-{secrets.token_hex(4)}"
    in_git = [STATEFUL_SET, config_map("new"), config_map("same", {"a": "1"})]
    fleet.deploy(name, in_git, [STATEFUL_SET, in_git[2], config_map("old")])
    fleet.deploy("other", [config_map("elsewhere")], [])
    report = json.loads(fleet.run("diff", name, "-o", "json", status=1).stdout)
    assert causes(report) == {
        "db": {"default-in-list"},
        "new": {"missing"},
        "old": {"extraneous"},
        "same": set(),
    }
    assert {entry["mode"] for entry in report["objects"]} == {"server-side-apply"}
    assert report["hints"] == []
    assert fleet.run("diff", f"{fleet.home}/other", status=1).stdout.startswith("OutOfSync")
    assert "no Application named 'absent'" in fleet.run("diff", "absent", status=2).stderr


def test_a_kind_or_version_that_is_not_served_is_not_cured_by_a_sync(fleet):
    unknown = {"apiVersion": "absent.example/v1", "kind": "Gate", "metadata": {"name": "gate"}}
    retired = STATEFUL_SET | {"apiVersion": "apps/v1beta2"}
    fleet.deploy("a", [unknown, retired, config_map("new")], [])
    objects = fleet.report("diff", "a", status=1)["objects"]
    found = {each["identity"].rpartition("/")[2]: each for each in objects}
    assert found["gate"]["obstacle"]["cause"] == found["db"]["obstacle"]["cause"] == "missing-crd"
    assert found["new"]["cure"].startswith("apply only this object")


@pytest.mark.parametrize(
    ("image", "versions"),
    [("hub.example:5000/argocd:v2.14.3@sha256:0", ["v2.14.3"]), ("hub.example:5000/argocd", [])],
)
def test_the_controllers_image_gives_the_version_beside_another_verdict(fleet, image, versions):
    controller = copy.deepcopy(STATEFUL_SET)
    name = "argocd-application-controller"
    controller["metadata"] = {"name": name, "namespace": fleet.home}
    controller["spec"]["template"]["spec"]["containers"] = [{"name": name, "image": image}]
    fleet.apply(controller)
    fleet.deploy("a", [config_map("same")])
    text = fleet.run("diff", "a", "-n", fleet.home, status=0).stdout
    assert re.findall("this Argo CD is (.*?),", text) == versions


def test_all_applications_end_with_the_ranked_causes(fleet):
    for name in ("a", "b"):
        fleet.deploy(name, [STATEFUL_SET])
    fleet.deploy("c", [config_map("x", {"a": "2"})], [config_map("x", {"a": "1"})])
    fleet.deploy("d", [config_map("y")])
    text = fleet.run("diff", "-A", "-n", fleet.home, status=1).stdout
    assert "hint: Argo CD last said OutOfSync of d;" in text
    assert text.endswith(
        "Applications  Objects  Cause\n"
        "           2        2  a default in a list that is replaced whole\n"
        "           1        1  git differs from what is deployed\n"
    )


def test_what_cannot_be_compared_is_named_and_the_rest_reported(fleet):
    fleet.deploy("near", [config_map("x")])
    fleet.deploy("far", [config_map("y")], [], server="https://far.example")
    fleet.deploy("foreign", [], source={"repoURL": "https://git.example/other.git", "path": "."})
    result = fleet.run("diff", "-A", "-n", fleet.home, "-o", "json", status=2)
    assert causes(json.loads(result.stdout)) == {"x": set()}
    assert "no context serves the destination https://far.example" in result.stderr
    assert "git.example/other.git" in result.stderr
    assert "Applications that were not compared: 2" in result.stderr

    context = "--context=https://far.example=local"
    assert causes(fleet.report("diff", "far", context, status=1)) == {"y": {"missing"}}


def test_the_rules_of_the_application_and_of_argocd_cm_hold_and_are_audited(fleet):
    in_git, live = config_map("x", {"a": "1", "b": "1"}), config_map("x", {"a": "2", "b": "2"})
    rule = {"kind": "ConfigMap", "jsonPointers": ["/data/a"]}
    fleet.deploy("ruled", [in_git], [live], ignoreDifferences=[rule])
    fleet.deploy("plain", [in_git], [live])
    key = "resource.customizations.ignoreDifferences.ConfigMap"
    fleet.settings({key: "jsonPointers: [/data/b, /data/c]"})
    verdicts = {
        e["application"]: e["status"] for e in fleet.report("diff", "-A", status=1)["objects"]
    }
    assert verdicts == {"ruled": "Synced", "plain": "OutOfSync"}
    findings = fleet.report("audit", "-A", status=1)["findings"]
    assert {(f["term"], f["cause"], len(f["objects"])) for f in findings} == {
        ("jsonPointers: /data/a", "hides-real", 1),
        ("jsonPointers: /data/b", "hides-real", 2),
        ("jsonPointers: /data/c", "matches-nothing", 0),
    }


def printed_by_plugin(fleet, manifests, **parameters):
    folder = fleet.folder / secrets.token_hex(4)
    make_checkout(folder, {"all.yaml": manifests})
    (folder / "rules.txt").write_text("[{kind: ConfigMap, ignore: [.data.z]}]")
    given = [
        {"name": name, "array" if isinstance(value, list) else "string": value}
        for name, value in parameters.items()
    ]
    env = {"ARGOCD_APP_PARAMETERS": json.dumps(given)}
    printed = kubecanon("argocd", "generate", cwd=folder, env=env).stdout
    lines = kubecanon("--skip", "all", "-o", "json", stdin=printed).stdout.splitlines()
    return [json.loads(line) for line in lines], {"name": "kubecanon", "parameters": given}


@pytest.mark.parametrize(
    ("parameters", "stuck"),
    [
        ({}, set()),
        ({"stamp": "false"}, set()),
        ({"hashVersion": "1"}, set()),
        ({"rules": ["rules.txt"]}, set()),
        ({"respell": "false"}, {"default-in-list"}),
    ],
)
def test_an_application_of_the_plugin_is_judged_by_what_that_prints(fleet, parameters, stuck):
    in_git = [STATEFUL_SET, config_map("x", {"a": "1"})]
    live, plugin = printed_by_plugin(fleet, in_git, **parameters)
    fleet.deploy("a", in_git, live, source={"repoURL": URL, "path": "a", "plugin": plugin})
    assert causes(fleet.report("diff", "a", status=int(bool(stuck)))) == {"db": stuck, "x": set()}
    make_checkout(fleet.folder, {"a/all.yaml": [STATEFUL_SET, config_map("x", {"a": "2"})]})
    assert "not-synced" in causes(fleet.report("diff", "a", status=1))["x"]


def test_only_the_source_of_the_plugin_is_stamped_and_a_stamp_shows_an_ignored_change(fleet):
    (stamped,), plugin = printed_by_plugin(fleet, [config_map("x", {"a": "1"})])
    make_checkout(fleet.folder, {"plain/y.json": json_lines(config_map("y"))})
    fleet.deploy(
        "a",
        [config_map("x", {"a": "2"})],
        [stamped, config_map("y")],
        sources=[
            {"repoURL": URL, "path": "a", "plugin": plugin},
            {"repoURL": URL, "path": "plain"},
        ],
        ignoreDifferences=[{"kind": "ConfigMap", "jsonPointers": ["/data/a"]}],
    )
    assert causes(fleet.report("diff", "a", status=1)) == {"x": {"tracking"}, "y": set()}


@pytest.mark.parametrize("section", ["data", "stringData"])
def test_a_value_that_a_chart_makes_up_is_named_as_the_cause(fleet, section):
    needs("helm")
    secret = {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "s"}}
    values = "{made: {{ randAlphaNum 12 | b64enc | quote }}, fixed: Yg==}"
    template = f"apiVersion: v1\nkind: Secret\nmetadata: {{name: s}}\n{section}: {values}\n"
    chart = "{apiVersion: v2, name: a, version: 1.0.0}"
    make_checkout(fleet.folder, {"a/Chart.yaml": chart, "a/templates/s.yaml": template})
    fleet.deploy("a", [], [{**secret, "data": {"made": "YQ==", "fixed": "YQ=="}}])
    fields = fleet.report("diff", "a", status=1)["objects"][0]["fields"]
    assert {field["path"]: (field["verdict"], field["cause"]) for field in fields} == {
        ".data.fixed": ("real", "not-synced"),
        ".data.made": ("real", "random"),
    }


def test_two_paths_are_compared_without_the_cluster(fleet):
    (fleet.folder / "a.json").write_text(json.dumps(config_map("x")))
    assert fleet.run("diff", "a.json", "a.json", status=0).stdout.startswith("Synced")
    assert "one Application, or -A" in fleet.run("diff", status=2).stderr
    assert "(APP | -A)" in fleet.run("--help", status=0).stdout


def test_an_object_that_may_not_be_read_is_named_and_is_not_missing(fleet):
    secret = {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "hidden"}}
    fleet.deploy("viewed", [config_map("a", {"a": "new"}), secret], [config_map("a"), secret])
    kubectl, name = fleet.cluster.kubectl, fleet.home
    kubectl("create", "clusterrole", name, "--verb=get,list", "--resource=configmaps,applications")
    kubectl("create", "clusterrolebinding", name, f"--clusterrole={name}", f"--user={name}")
    assert "Secret/" in fleet.run("diff", "viewed", "-n", name, f"--as={name}", status=2).stderr
    report = fleet.report("diff", "-A", f"--as={name}", status=2)
    assert set(causes(report)) == {"a"}
    assert [each["identity"].rpartition("/")[2] for each in report["notCompared"]] == ["hidden"]
