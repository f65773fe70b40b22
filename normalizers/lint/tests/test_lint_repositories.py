"""`lint` on folders as repositories have them: overlays, charts, applications and other files."""

import json
import shutil
import subprocess

import pytest
from harness import json_lines, kubecanon, needs
from sides import config_map, manifest

WEB = """\
# the shop
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
      - name: web
        image: web:1
"""
TYPO = "        imagePulPolicy: Always\n"
PINNED = WEB + "  replicas: 2\n"
SETTINGS = json_lines(config_map())
SCALER = json_lines(
    manifest(
        "autoscaling/v2",
        "HorizontalPodAutoscaler",
        "web",
        namespace=None,
        spec={"maxReplicas": 3, "scaleTargetRef": {"kind": "Deployment", "name": "web"}},
    )
)
CHART = "apiVersion: v2\nname: shop\nversion: 1.0.0\n"
URL = "https://git.example/shop.git"


def application(**spec):
    source = {"repoURL": URL, "path": "app"}
    destination = {"server": "https://kubernetes.default.svc", "namespace": "shop"}
    spec |= {"source": source, "destination": destination}
    return json_lines(manifest("argoproj.io/v1alpha1", "Application", "shop", spec=spec))


class Repository:
    def __init__(self, folder):
        self.folder = folder
        self.git("init", "--quiet")
        self.git("remote", "add", "origin", URL)

    def git(self, *arguments):
        user = ("-c", "user.name=a", "-c", "user.email=a@example.com")
        subprocess.run(["git", *user, *arguments], cwd=self.folder, check=True)

    def write(self, files):
        for name, text in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text(text)

    def run(self, *arguments, status=None):
        return kubecanon("lint", *arguments, cwd=self.folder, status=status)

    def findings(self, *arguments):
        result = self.run("-o", "json", *arguments)
        found = [json.loads(line) for line in result.stdout.splitlines()]
        assert result.returncode == int(bool(found)), result.stderr
        return found

    def places(self, *arguments):
        return [(it["check"], it["file"], it.get("line")) for it in self.findings(*arguments)]


@pytest.fixture
def repository(tmp_path):
    return Repository(tmp_path)


@pytest.fixture
def overlay(repository):
    needs("kustomize")
    repository.write(
        {
            "base/kustomization.yaml": "resources: [web.yaml]\n",
            "base/web.yaml": WEB + TYPO,
            "prod/kustomization.yaml": "resources: [../base]\nnamePrefix: prod-\nnamespace: shop\n",
        }
    )
    return repository


def test_a_rendered_value_has_its_source_line_in_every_format(overlay):
    assert overlay.places("--render", "prod") == [("unknown-field", "base/web.yaml", 14)]
    assert overlay.run("--render", "prod").stdout.startswith("base/web.yaml:14:9: ")
    annotation = overlay.run("--render", "prod", "-o", "github").stdout
    assert annotation.startswith("::error file=base/web.yaml,line=14,col=9,")


def test_the_line_is_that_of_the_right_object_and_item(overlay):
    proxy = {"op": "add", "path": "/spec/template/spec/containers/0", "value": {"name": "proxy"}}
    patches = [{"target": {"kind": "Deployment"}, "patch": json.dumps([proxy])}]
    overlay.write(
        {
            "base/web.yaml": WEB + TYPO + "---\n" + WEB.replace("web\n", "web-api\n") + TYPO,
            "prod/kustomization.yaml": json.dumps({"resources": ["../base"], "patches": patches}),
        }
    )
    found = {it["identity"]: it["line"] for it in overlay.findings("--render", "prod")}
    assert found == {"Deployment.apps/web": 14, "Deployment.apps/web-api": 29}


def test_a_value_that_a_patch_sets_has_no_line(overlay):
    overlay.write(
        {
            "prod/web.yaml": WEB + TYPO.replace("Always", "Never"),
            "prod/kustomization.yaml": "resources: [../base]\npatches: [{path: web.yaml}]\n",
        }
    )
    (found,) = overlay.findings("--render", "prod")
    assert "line" not in found
    assert "a patch or an override sets it" in found["problem"]


def test_a_folder_outside_git_has_lines_too(overlay):
    shutil.rmtree(overlay.folder / ".git")
    assert [it["line"] for it in overlay.findings("--render", "prod")] == [14]


def test_overlays_name_a_fault_of_their_base_once(overlay):
    overlay.write({"prod/kustomization.yaml": "resources: [../base]\n"})
    assert overlay.places("--render", ".") == [("unknown-field", "base/web.yaml", 14)]


@pytest.mark.parametrize("flags", [(), ("--render",)])
@pytest.mark.parametrize(
    ("more", "count"),
    [
        ("args: [a, on, b]", 0),
        ("workingDir: No # true", 0),
        ("args: [on, true]", 1),
        ("workingDir: true # on", 1),
    ],
)
def test_kustomize_takes_old_booleans_for_text(overlay, flags, more, count):
    overlay.write({"base/web.yaml": f"{WEB}        {more}\n"})
    assert overlay.places(*flags, "base") == [("wrong-type", "base/web.yaml", 14)] * count


def test_an_old_boolean_counts_for_kubectl_and_not_for_kustomize(overlay):
    overlay.write(
        {"base/web.yaml": WEB + "        tty: yes\n", "a.yaml": WEB + "        args: [on]"}
    )
    assert overlay.places("--render", "base") == [("wrong-type", "base/web.yaml", 14)]
    assert overlay.places("a.yaml") == [("wrong-type", "a.yaml", 14)]


def test_the_line_is_that_of_the_revision(overlay):
    overlay.git("add", ".")
    overlay.git("commit", "--quiet", "-m", "a")
    overlay.write({"base/web.yaml": "\n\n" + WEB + TYPO})
    assert overlay.places("--render", "prod")[0][2] == 16
    assert overlay.places("--render", "--rev", "HEAD", "prod")[0][2] == 14


def test_a_template_has_no_line_and_its_metadata_is_checked(repository):
    needs("helm")
    template = WEB.replace("  name: web\n", "  name: web\n  labels:\n    v: {{ 1.5 }}\n", 1)
    repository.write({"shop/Chart.yaml": CHART, "shop/templates/web.yaml": template})
    expected = [("wrong-type", "shop/templates/web.yaml", None)]
    assert repository.places("--render", "shop") == expected
    assert "chart templates were skipped: 1" in repository.run("shop", status=0).stderr


@pytest.mark.parametrize("flags", [("--keep-going",), ("--render",), ("--render", "--keep-going")])
def test_a_plain_file_keeps_its_findings_and_lines(repository, flags):
    repository.write({"a.yaml": WEB.replace("web\nspec", "web\n  labels: {v: 1}\nspec")})
    assert repository.places(*flags, "a.yaml") == [("wrong-type", "a.yaml", 6)]


@pytest.mark.parametrize("paths", [(".",), ("base", "prod")])
def test_overlays_are_not_one_cluster(overlay, paths):
    overlay.write(
        {
            "base/web.yaml": PINNED,
            "prod/scaler.json": SCALER,
            "prod/kustomization.yaml": "resources: [../base, scaler.json]\n",
        }
    )
    (found,) = overlay.findings("--render", *paths)
    assert (found["check"], found["line"]) == ("autoscaled-replicas", 14)


@pytest.mark.parametrize("paths", [(".",), ("app/a.json", "app/b.json")])
@pytest.mark.parametrize(
    ("kustomization", "count"),
    [
        ("resources: [a.json, ./b.json]", 1),
        ("resources: [a.json]", 0),
        ("resources: [a.json]\npatches: [{path: b.json}]", 0),
    ],
)
def test_only_files_that_a_kustomization_lists_repeat(repository, paths, kustomization, count):
    repository.write(
        {"app/a.json": SETTINGS, "app/b.json": SETTINGS, "app/kustomization.yaml": kustomization}
    )
    assert len(repository.findings(*paths)) == count


def test_files_that_other_folders_pick_from_do_not_repeat(repository):
    repository.write({f"app/{name}.json": SETTINGS for name in ("dev", "prod", "unused")})
    assert len(repository.findings(".")) == 2
    for name in ("dev", "prod"):
        repository.write({f"{name}/kustomization.yaml": f"resources: [../app/{name}.json]"})
    assert not repository.findings(".")


def test_a_listed_patch_may_delete_with_null(repository):
    repository.write({"app/a.json": json_lines(config_map() | {"data": {"a": None}})})
    assert repository.places(".") == [("unsent-null", "./app/a.json", 1)]
    assert repository.run(".", "-o", "github").stdout.startswith("::error file=app/a.json,")
    repository.write({"prod/kustomization.yaml": "patches: [{path: ../app/a.json}]"})
    assert not repository.findings(".")


def test_flux_sends_nulls_and_picks_folders(repository):
    null = json_lines(config_map() | {"data": {"a": None}})
    repository.write({"dev/a.json": null, "prod/a.json": null})
    assert len(repository.findings(".")) == 3
    sync = manifest("kustomize.toolkit.fluxcd.io/v1", "Kustomization", "a")
    repository.write({"sync.json": json_lines(sync)})
    assert not repository.findings(".")
    repository.write({"prod/b.json": SETTINGS})
    assert repository.places(".") == [("repeated-object", "./prod/b.json", 1)]


def test_other_files_are_counted_and_a_broken_manifest_is_an_error(repository):
    others = {"ops.yaml": "- op: remove\n", "values.yaml": "kind: Job\n", "Chart.yaml": CHART}
    repository.write(others | {"web.yaml": WEB})
    for paths in (["."], [*others, "web.yaml"]):
        said = repository.run(*paths, status=0).stderr
        assert said == "files that hold no manifest were skipped: 3\n"
    repository.write({"web.yaml": WEB.replace("apiVersion", "apiVerison")})
    assert "apiVersion" in repository.run(".", status=2).stderr


@pytest.mark.parametrize(
    ("rule", "options", "count"),
    [
        ({"jsonPointers": ["/spec/replicas"]}, ["RespectIgnoreDifferences=true"], 0),
        (
            {"managedFieldsManagers": ["kube-controller-manager"]},
            ["RespectIgnoreDifferences=true"],
            0,
        ),
        ({"jsonPointers": ["/spec/paused"]}, ["RespectIgnoreDifferences=true"], 1),
        ({"jsonPointers": ["/spec/replicas"]}, [], 1),
    ],
)
def test_replicas_that_a_sync_leaves_alone_are_not_named(repository, rule, options, count):
    rules = [{"group": "apps", "kind": "Deployment"} | rule]
    root = application(ignoreDifferences=rules, syncPolicy={"syncOptions": options})
    repository.write({"root.json": root, "app/web.yaml": PINNED, "app/scaler.json": SCALER})
    expected = [("autoscaled-replicas", "app/web.yaml", 14)] * count
    assert repository.places("--render", "root.json") == expected


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("argocd-cmd-params-cm", {"controller.diff.server.side": "true"}),
        (
            "argocd-cm",
            {"resource.customizations.ignoreDifferences.all": "jsonPointers: [/spec/parentRefs]"},
        ),
    ],
)
def test_the_settings_of_argo_cd_in_the_repository_hold(repository, name, data):
    spec = {"parentRefs": [{"name": "a", "kind": "Gateway"}]}
    route = manifest("gateway.networking.k8s.io/v1", "HTTPRoute", "a", spec=spec)
    root = application(syncPolicy={"syncOptions": ["ServerSideApply=true"]})
    repository.write({"root.json": root, "app/route.json": json_lines(route)})
    assert name in repository.run("--render", "root.json", status=1).stderr.split()
    repository.write({"app/argo.json": json_lines(manifest("v1", "ConfigMap", name, data=data))})
    assert not repository.findings("--render", "root.json")
