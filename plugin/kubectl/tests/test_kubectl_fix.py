"""`argocd fix` against an API server. No Argo CD runs, so the tests apply the objects as it would,
and apply what `fix` wrote as its owner would. test_fix_on_argocd.py has the real one."""

import copy
import json
import secrets

import pytest
import yaml
from checkout import URL, install_crds
from cluster import started
from gitops import GitOps, as_text, chart_files, config_map, resource, secret
from harness import environment, needs
from stuck import ROUTE_CRD, route

pytestmark = pytest.mark.slow
API = "argoproj.io/v1alpha1"
SERVER_SIDE_DIFF = {"argocd.argoproj.io/compare-options": "ServerSideDiff=true"}
WEIGHT = ".spec.backends[]?.weight | select(. == 1)"
RULE = {"group": "road.example", "kind": "Route", "jqPathExpressions": [WEIGHT]}
SHOP = """\
# The shop.
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: shop   # as in the URL
  namespace: {namespace}

spec:
  project: default
  source: {{repoURL: "{url}", path: shop, targetRevision: main}}
  # Its own cluster.
  destination:
    server: https://kubernetes.default.svc
    namespace: {namespace}
  syncPolicy:
    syncOptions: [ServerSideApply=true]
"""


class Fleet:
    """A checkout, and a namespace for both its Applications and their objects."""

    def __init__(self, cluster, folder):
        self.cluster = cluster
        self.name = f"fleet-{secrets.token_hex(4)}"
        cluster.request("POST", "/api/v1/namespaces", {"metadata": {"name": self.name}})
        self.repository = GitOps(folder, {"README": "Manifests.\n"})
        self.repository.git("remote", "add", "origin", URL)
        self.shop = SHOP.format(namespace=self.name, url=URL)

    def application(self, name="shop", **spec):
        made = yaml.safe_load(self.shop.replace("shop", name))
        made["spec"] = {key: value for key, value in (made["spec"] | spec).items() if value}
        return made

    def put(self, manifest):
        manifest["metadata"].setdefault("namespace", self.name)
        address = self.cluster.collection(manifest)
        self.cluster.request("DELETE", f"{address}/{manifest['metadata']['name']}")
        reply = self.cluster.request("POST", f"{address}?fieldManager=argocd-controller", manifest)
        assert reply.ok, reply.body
        return f"{address}/{manifest['metadata']['name']}"

    def declare(self, application):
        """Puts it in the cluster, compared with the newest commit."""
        head = self.repository.git("rev-parse", "HEAD").strip()
        self.patch(f"{self.put(application)}/status", {"status": {"sync": {"revision": head}}})

    def patch(self, address, patch, manager="kubectl-edit"):
        address = f"{address}?fieldManager={manager}"
        assert self.cluster.request("PATCH", address, patch, "application/merge-patch+json").ok

    def sync(self, application, manifest):
        live = copy.deepcopy(manifest)
        name = live["metadata"]["name"]
        own = f"{live['apiVersion'].rpartition('/')[0]}/{live['kind']}:{self.name}/{name}"
        marks = {"argocd.argoproj.io/tracking-id": f"{application}:{own}"}
        live["metadata"] |= {"annotations": marks, "namespace": self.name}
        address = f"{self.cluster.collection(live)}/{name}"
        query = "?fieldManager=argocd-controller&force=true"
        assert self.cluster.request(
            "PATCH", address + query, live, "application/apply-patch+yaml"
        ).ok
        return address

    def deploy(self, files, application=None, objects=None):
        """Gives the address of the last object."""
        application = application or self.application()
        name = application["metadata"]["name"]
        objects = objects or [route(name)]
        self.repository.commit({f"{name}/all.yaml": objects} | files)
        self.declare(application)
        return [self.sync(name, each) for each in objects][-1]

    def run(self, *args, status=0, cwd="."):
        env = environment(**self.repository.env)
        command = ["kubectl-canon", "argocd", *args]
        return self.cluster.run(command, cwd=self.repository.path / cwd, env=env, status=status)

    def bytes(self, name):
        return (self.repository.path / name).read_bytes()

    def load(self, name):
        return yaml.safe_load(self.bytes(name))

    def is_untouched(self):
        return self.repository.git("status", "--porcelain") == ""


@pytest.fixture(scope="module")
def road_cluster():
    """It is not the shared one, since a rule in argocd-cm reaches every Application there is."""
    needs("git")
    with started() as cluster:
        install_crds(cluster)
        cluster.request("POST", cluster.collection(ROUTE_CRD), ROUTE_CRD)
        cluster.wait_for("/apis/road.example/v1/routes")
        yield cluster


@pytest.fixture
def fleet(road_cluster, tmp_path):
    made = Fleet(road_cluster, tmp_path)
    yield made
    road_cluster.request("DELETE", f"/apis/{API}/namespaces/{made.name}/applications")


def test_the_patch_applies_and_cures_and_a_second_run_adds_nothing(fleet, tmp_path):
    fleet.deploy({"apps/shop.yaml": fleet.shop})
    fleet.run("diff", "shop", status=1)
    result = fleet.run("fix", "shop")
    assert "in apps/shop.yaml, server-side diff turns 1 of 1 objects Synced" in result.stderr
    assert fleet.is_untouched()
    (tmp_path / "patch").write_text(result.stdout)
    fleet.repository.git("apply", tmp_path / "patch")
    added = "  annotations:\n    argocd.argoproj.io/compare-options: ServerSideDiff=true\n"
    assert fleet.bytes("apps/shop.yaml").decode() == fleet.shop.replace("\n\n", f"\n{added}\n")
    again = fleet.run("fix", "shop")
    assert again.stdout == ""
    assert "already" not in result.stderr
    assert "apps/shop.yaml has this cure already" in again.stderr
    fleet.declare(fleet.load("apps/shop.yaml"))
    fleet.run("diff", "shop")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_keeps_its_encoding_and_its_line_ends(fleet, encoding):
    saved = f"---\n{fleet.shop}---\n# Nothing.\n".replace("\n", "\r\n")
    fleet.deploy({"shop.yaml": saved.encode(encoding)})
    assert fleet.run("fix", "-A", "--write").stdout == ""
    added = "  annotations:\r\n    argocd.argoproj.io/compare-options: ServerSideDiff=true\r\n"
    assert fleet.bytes("shop.yaml") == saved.replace("\n\r\n", f"\n{added}\r\n").encode(encoding)


def test_rules_are_merged_across_names_and_an_edit_beside_one_still_shows(fleet):
    address = fleet.deploy({"shop.yaml": fleet.shop}, objects=[route("a"), route("b")])
    fleet.run("fix", "shop", "--cure=rules", "--write")
    assert fleet.load("shop.yaml") == fleet.application(ignoreDifferences=[RULE])
    fleet.declare(fleet.load("shop.yaml"))
    fleet.run("diff", "shop")
    fleet.patch(address, {"spec": {"backends": [{"name": "web", "weight": 5}]}})
    assert "weight" in fleet.run("diff", "shop", status=1).stdout


def test_a_rule_that_would_hide_edits_is_left_out_with_that_reason(fleet):
    role = {"apiVersion": "rbac.authorization.k8s.io/v1", "kind": "ClusterRole", "rules": []}
    role["metadata"] = {"name": fleet.name}
    role["aggregationRule"] = {"clusterRoleSelectors": [{"matchLabels": {"part-of": "shop"}}]}
    client_side = fleet.application(syncPolicy=None)
    address = fleet.deploy({"shop.yaml": client_side}, client_side, [role])
    rules = [{"apiGroups": [""], "resources": ["pods"], "verbs": ["get"]}]
    fleet.patch(address, {"rules": rules}, "clusterrole-aggregation-controller")
    said = fleet.run("fix", "shop", "--cure=rules", "--write", status=1).stderr
    assert "a rule is left out, since it would also hide edits by hand of .rules" in said
    assert fleet.is_untouched()


def test_a_real_change_gets_no_cure(fleet):
    address = fleet.deploy({"shop.yaml": fleet.shop}, objects=[config_map("a", level="git")])
    fleet.patch(address, {"data": {"level": "hand"}})
    assert "1 object stays OutOfSync" in fleet.run("fix", "shop", "--write", status=1).stderr
    assert fleet.is_untouched()


def test_an_object_that_only_argocd_finds_out_of_sync_is_not_passed_over(fleet):
    fleet.deploy({"shop.yaml": fleet.shop}, objects=[config_map("a", level="git")])
    fleet.run("fix", "shop")
    verdict = {"kind": "ConfigMap", "namespace": fleet.name, "name": "a", "status": "OutOfSync"}
    address = f"/apis/{API}/namespaces/{fleet.name}/applications/shop/status"
    fleet.patch(address, {"status": {"resources": [verdict]}})
    assert "does not call 1 object Synced" in fleet.run("fix", "shop", status=1).stderr


def test_server_side_diff_is_left_out_where_the_server_would_refuse_the_dry_run(fleet):
    sealed = config_map("sealed", level="old") | {"immutable": True}
    fleet.deploy({"shop.yaml": fleet.shop}, objects=[route("a"), sealed])
    fleet.repository.commit({"shop/all.yaml": [route("a"), sealed | {"data": {"level": "new"}}]})
    fleet.declare(fleet.application())
    result = fleet.run("fix", "shop", "--write", status=1)
    assert "server-side diff is left out, since Argo CD could no longer compare" in result.stderr
    assert "annotations" not in fleet.load("shop.yaml")["metadata"]
    assert fleet.load("shop.yaml")["spec"]["ignoreDifferences"][0]["name"] == "a"


def test_a_real_change_beside_a_stuck_object_still_shows(fleet):
    address = fleet.deploy({"shop.yaml": fleet.shop}, objects=[route("a"), route("b")])
    fleet.patch(address, {"spec": {"backends": [{"name": "web", "weight": 5}]}})
    result = fleet.run("fix", "shop", "--write", status=1)
    assert "turns 1 of 2 objects Synced" in result.stderr
    fleet.declare(fleet.load("shop.yaml"))
    report = json.loads(fleet.run("diff", "shop", "-ojson", status=1).stdout)
    assert [each["status"] for each in report["objects"]] == ["Synced", "OutOfSync"]


def test_other_compare_options_stay_and_an_opt_out_is_honoured(fleet):
    application = fleet.application()
    key = "argocd.argoproj.io/compare-options"
    application["metadata"]["annotations"] = {key: "ServerSideDiff=false,IgnoreExtraneous"}
    fleet.deploy({"shop.yaml": application}, application)
    assert "ServerSideDiff=true" not in fleet.run("fix", "shop").stdout
    fleet.run("fix", "shop", "--cure=server-side-diff", "--write")
    options = fleet.load("shop.yaml")["metadata"]["annotations"][key]
    assert options == "IgnoreExtraneous,ServerSideDiff=true"


def deploy_set(fleet, motto=None, **spec):
    """With a `motto`, each Application is of a chart that the template gives that as a value."""
    template = {"metadata": {"name": "{{name}}"}, "spec": fleet.application("{name}")["spec"]}
    template["spec"]["source"]["path"] = "{{name}}"
    if motto:
        template["spec"]["source"]["helm"] = {"valuesObject": {"motto": "{{motto}}"}}
    generators = [{"list": {"elements": [{"name": name, "motto": motto or ""} for name in "ab"]}}]
    spec |= {"generators": generators, "template": template}
    files = {"set.yaml": resource(API, "ApplicationSet", "all", fleet.name, spec=spec)}
    for name in "ab":
        application = fleet.application(name)
        owner = {"apiVersion": API, "kind": "ApplicationSet", "name": "all", "uid": "1"}
        application["metadata"]["ownerReferences"] = [owner]
        if motto:
            application["spec"]["source"]["helm"] = {"valuesObject": {"motto": motto}}
            files |= chart_files(name, {"motto": "{{ quote .Values.motto }}"})
        fleet.deploy(files, application)


def test_the_cure_for_one_application_of_a_set_goes_into_the_template_for_all(fleet):
    deploy_set(fleet)
    assert "turns 2 of 2" in fleet.run("fix", "a", "--cure=rules", "--write").stderr
    assert fleet.load("set.yaml")["spec"]["template"]["spec"]["ignoreDifferences"] == [RULE]


def test_a_cure_that_a_template_patch_would_undo_is_not_written(fleet):
    deploy_set(fleet, templatePatch="spec: {ignoreDifferences: []}")
    result = fleet.run("fix", "-A", "--cure=rules", "--write", status=1)
    assert "also decides spec.ignoreDifferences" in result.stderr
    assert fleet.is_untouched()


def test_a_chart_that_makes_the_application_is_named_with_the_lines(fleet):
    template = fleet.shop.replace("name: shop ", "name: {{ .Values.name }}")
    fleet.deploy({"root/templates/app.yaml": template, "root/values.yaml": "name: shop\n"})
    result = fleet.run("fix", "shop", "--write", status=1)
    assert "a template makes it, root/templates/app.yaml" in result.stderr
    lines = [line.partition("    ")[2] for line in result.stderr.splitlines()]
    assert yaml.safe_load("\n".join(lines)) == {"metadata": {"annotations": SERVER_SIDE_DIFF}}
    assert fleet.is_untouched()


def test_of_two_files_that_define_it_the_one_in_this_folder_is_taken(fleet):
    fleet.deploy({"east/shop.yaml": fleet.shop, "west/shop.yaml": fleet.shop})
    assert "each define it" in fleet.run("fix", "shop", "--write", status=1).stderr
    fleet.run("fix", "shop", "--write", cwd="west")
    assert fleet.repository.git("status", "--porcelain") == " M west/shop.yaml\n"


def test_an_edit_does_not_spread_through_an_alias(fleet):
    shared = fleet.shop.replace("\n\n", "\n  labels: &all {team: a}\n  annotations: *all\n")
    fleet.deploy({"shop.yaml": shared})
    fleet.run("fix", "shop", "--write")
    metadata = fleet.load("shop.yaml")["metadata"]
    assert metadata["labels"] == {"team": "a"}
    assert metadata["annotations"] == {"team": "a"} | SERVER_SIDE_DIFF


def test_the_patch_shows_no_secret_that_shares_the_file(fleet):
    login = "stringData: {word: hunter2}\nkind: Secret\napiVersion: v1\nmetadata: {name: login}\n"
    fleet.deploy({"shop.yaml": f"{fleet.shop}---\n{login}"})
    patch = fleet.run("fix", "shop", "--cure=rules").stdout
    assert WEIGHT in patch
    assert "hunter2" not in patch


def test_a_made_up_value_gets_a_rule_that_a_sync_respects(fleet):
    needs("helm")
    files = chart_files("shop", {"level": "quiet"}) | {"shop.yaml": fleet.shop}
    login = as_text(secret("login")).replace("{}", "{word: '{{ randAlpha 9 | b64enc }}'}")
    fleet.repository.commit(files | {"shop/templates/login.yaml": login})
    fleet.declare(fleet.application())
    fleet.sync("shop", config_map("shop-shop", level="quiet"))
    fleet.sync("shop", secret("login", word="hunter2hu"))
    assert "will see no change in 1 field" in fleet.run("fix", "shop", "--write").stderr
    spec = fleet.load("shop.yaml")["spec"]
    assert spec["syncPolicy"] == {
        "syncOptions": ["ServerSideApply=true", "RespectIgnoreDifferences=true"]
    }
    rule = {"kind": "Secret", "name": "login", "namespace": fleet.name}
    assert spec["ignoreDifferences"] == [rule | {"jqPathExpressions": [".data.word"]}]


@pytest.mark.parametrize("respects", [False, True])
def test_a_made_up_value_is_not_frozen_beside_a_hook_that_each_sync_renews(fleet, respects):
    needs("helm")
    made_up = "{{- $word := randAlpha 9 | b64enc }}\n"
    hook = secret("served")
    hook["metadata"]["annotations"] = {"helm.sh/hook": "pre-install,pre-upgrade"}
    both = made_up + as_text([hook, secret("trusted")]).replace("{}", "{word: '{{ $word }}'}")
    options = ["ServerSideApply=true"] + ["RespectIgnoreDifferences=true"] * respects
    application = fleet.application(syncPolicy={"syncOptions": options})
    files = chart_files("shop", {"level": "quiet"}) | {"shop.yaml": application}
    fleet.repository.commit(files | {"shop/templates/both.yaml": both})
    fleet.declare(application)
    fleet.sync("shop", config_map("shop-shop", level="quiet"))
    fleet.sync("shop", secret("trusted", word="hunter2hu"))
    advice = fleet.run("diff", "shop", status=1).stdout
    assert "with the sync option" not in advice
    assert ("may have to match a hook" in advice) != respects
    fleet.run("fix", "shop", "--write", status=int(respects))
    spec = fleet.load("shop.yaml")["spec"]
    assert spec["syncPolicy"]["syncOptions"] == options
    assert ("ignoreDifferences" in spec) != respects


def test_no_rule_is_written_that_would_keep_a_sync_from_changing_a_list(fleet):
    backend = {"name": "web", "share": "0.5"}
    policy = {"syncOptions": ["ServerSideApply=true", "RespectIgnoreDifferences=true"]}
    application = fleet.application(syncPolicy=policy)
    address = fleet.deploy({"shop.yaml": application}, application, [route("a", backend)])
    fleet.patch(address, {"spec": {"backends": [backend | {"share": "500m"}]}}, "argocd-controller")
    result = fleet.run("fix", "shop", "--cure=rules", "--write", status=1)
    assert "no sync would change that list" in result.stderr
    assert fleet.is_untouched()


def test_rules_go_into_argocd_cm_for_an_application_that_no_file_defines(fleet):
    key = "resource.customizations.ignoreDifferences.road.example_Route"
    settings = as_text(config_map("argocd-cm", fleet.name)).replace("data: {}\n", "")
    settings += f"data:\n  {key}: |\n    # Set by the mesh.\n    jsonPointers: [/spec/mesh]\n"
    fleet.deploy({"argocd-cm.yaml": settings})
    fleet.put(yaml.safe_load(settings))
    fleet.run("fix", "shop", "--cure=rules", "--write")
    assert fleet.bytes("argocd-cm.yaml").decode().startswith(settings)
    written = fleet.load("argocd-cm.yaml")
    assert yaml.safe_load(written["data"][key])["jqPathExpressions"] == [WEIGHT]
    fleet.put(written)
    fleet.run("diff", "shop")


def test_a_conversion_keeps_the_comments_of_values_and_renders_the_same(fleet):
    needs("helm")
    helm = "  source:\n    repoURL: %s\n    path: shop\n    targetRevision: main\n    helm:\n"
    helm += "      valuesObject:\n        # For the audit.\n        level: loud\n"
    lines = fleet.shop.splitlines(keepends=True)
    text = "".join(helm % URL if "source:" in line else line for line in lines)
    files = chart_files("shop", {"level": "{{ .Values.level }}"})
    fleet.repository.commit(files | {"shop.yaml": text})
    fleet.declare(yaml.safe_load(text))
    result = fleet.run("fix", "shop", "--cure=plugin", "--local", "--write")
    assert "with the plugin it renders the same 1 object\n" in result.stderr
    source = fleet.load("shop.yaml")["spec"]["source"]
    assert "helm" not in source
    assert {"name": "values", "string": "# For the audit.\nlevel: loud\n"} in source["plugin"][
        "parameters"
    ]
    assert fleet.run("fix", "shop", "--cure=plugin", "--local").stdout == ""


@pytest.mark.parametrize(("motto", "status"), [("be kind", 0), ("don't", 1)])
def test_a_template_is_converted_unless_its_parameters_would_break_the_values(fleet, motto, status):
    needs("helm")
    deploy_set(fleet, motto)
    result = fleet.run("fix", "a", "--cure=plugin", "--local", "--write", status=status)
    assert ("as a string" in result.stderr) == fleet.is_untouched() == bool(status)


def test_a_null_that_the_cluster_has_lost_keeps_an_application_from_conversion(fleet):
    needs("helm")
    written, live = fleet.application(), fleet.application()
    written["spec"]["source"]["helm"] = {"valuesObject": {"level": None, "other": 1}}
    live["spec"]["source"]["helm"] = {"valuesObject": {"other": 1}}
    files = chart_files("shop", {"level": "{{ quote .Values.level }}"})
    fleet.deploy(files | {"shop.yaml": written, "shop/values.yaml": "level: quiet\n"}, live)
    result = fleet.run("fix", "shop", "--cure=plugin", "--local", "--write", status=1)
    assert "it renders another ConfigMap" in result.stderr
    assert fleet.is_untouched()


def test_a_source_that_the_plugin_has_no_words_for_is_not_converted(fleet):
    needs("kustomize")
    source = fleet.application()["spec"]["source"] | {"kustomize": {"version": "v4"}}
    application = fleet.application(source=source)
    files = {"shop.yaml": application, "shop/kustomization.yaml": {"resources": ["all.yaml"]}}
    fleet.deploy(files, application)
    result = fleet.run("fix", "shop", "--cure=plugin", "--local", "--write", status=1)
    assert "not converted: the plugin has no parameter for kustomize.version" in result.stderr
    assert fleet.is_untouched()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["fix"], "the name of one Application"),
        (["fix", "shop", "--cure=magic"], "server-side-diff"),
        (["fix", "shop", "--mode=legacy"], "--mode goes with argocd diff"),
        (["diff", "shop", "--write"], "--write goes with argocd fix"),
        (["fix", "nothing"], "nothing"),
    ],
)
def test_bad_usage_is_an_error(fleet, words, message):
    assert message in fleet.run(*words, status=2).stderr
