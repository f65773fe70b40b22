"""The shipped plugin.yaml in a real Argo CD. They are skipped without ARGOCD_BINARY."""

import json
import os
import sys

import pytest
import yaml
from chart_server import package
from cmp_server import DEPLOY, REPOSITORY, config_map, entries
from gitops import chart_files
from harness import kubecanon, needs
from real_argocd import own_object, running, verdicts

pytestmark = [pytest.mark.server, pytest.mark.once]
EXAMPLE = yaml.safe_load((DEPLOY / "application.yaml").read_text())
CHARTS_PORT = 8879
STAMP_RULE = EXAMPLE["spec"]["ignoreDifferences"]
# Serves a repository whose kustomization has a remote base, both behind one login.
PRIVATE_GIT = """
import pathlib, sys, gitops, source_server
folder = pathlib.Path(sys.argv[1])
server = source_server.SourceServer(folder)
files = {"kustomization.yaml": {"resources": ["a.yaml"]}, "a.yaml": gitops.config_map("base")}
base = server.repository("base", files)
own = server.repository("own", {"kustomization.yaml": {"resources": [base.url]}})
server.require_login("robot", "hunter2")
(folder / "url").write_text(own.url)
server.serve_forever()
"""


@pytest.fixture(scope="module")
def argocd(tmp_path_factory):
    """Its repository has no .kubecanon, so naming the plugin must be enough."""
    with running(tmp_path_factory.mktemp("argocd")) as server:
        needs("helm", "kustomize")
        server.start_plugin(DEPLOY / "plugin.yaml")
        files = (
            path for path in REPOSITORY.rglob("*") if path.is_file() and path.name != ".kubecanon"
        )
        server.commit({str(path.relative_to(REPOSITORY)): path.read_text() for path in files})
        yield server


def plugin(path, **parameters):
    return {"path": path, "plugin": {"name": "kubecanon", "parameters": entries(**parameters)}}


def verify(argocd, namespace, *flags, status):
    get = ["get", "deploy,svc,cm", "-n", namespace, "-oyaml", "--show-managed-fields"]
    live = argocd.cluster.kubectl(*get).stdout
    return kubecanon("verify", *flags, stdin=live, status=status).stdout


def stored(argocd, namespace, name):
    return argocd.cluster.get(f"/api/v1/namespaces/{namespace}/configmaps/{name}")


def errors(status):
    return " ".join(condition["message"] for condition in status.get("conditions", []))


@pytest.mark.parametrize("name", ["plain", "chart", "overlay"])
def test_an_edit_by_hand_is_seen_and_healed(argocd, name):
    argocd.create(name, plugin(f"apps/{name}"))
    status = argocd.sync(name)
    assert (status["sourceType"], status["sync"]["status"]) == ("Plugin", "Synced")
    assert ", 0 drifted" in verify(argocd, name, status=0)

    edited = next(item for item in verdicts(status) if item.startswith("Deployment"))
    argocd.cluster.kubectl(
        "set", "image", "-n", name, f"deploy/{edited.split('/')[-1]}", "*=hotfix"
    )
    argocd.wait(lambda: argocd.refresh(name)["sync"]["status"] == "OutOfSync", "the edit")
    assert [
        item for item, verdict in verdicts(argocd.refresh(name)).items() if verdict == "OutOfSync"
    ] == [edited]
    assert f"{edited}: drifted" in verify(argocd, name, status=1)

    argocd.change(name, {"spec": {"syncPolicy": {"automated": {"selfHeal": True}}}})
    argocd.wait(
        lambda: argocd.application(name)["status"]["sync"]["status"] == "Synced", "self-heal"
    )
    assert ", 0 drifted" in verify(argocd, name, status=0)
    argocd.delete(name)


def test_only_a_marked_directory_is_discovered(argocd):
    argocd.commit(
        {
            "marked/a.yaml": config_map("a"),
            "marked/.kubecanon": "",
            "unmarked/a.yaml": config_map("a"),
        }
    )
    for name, source_type in (("marked", "Plugin"), ("unmarked", "Directory")):
        argocd.create(name, {"path": name})
        assert argocd.refresh(name)["sourceType"] == source_type


def test_naming_the_plugin_is_enough_for_a_chart_from_a_helm_repository(argocd, tmp_path):
    argocd.cluster.run(["helm", "package", REPOSITORY / "charts/cache"], cwd=tmp_path)
    (tmp_path / "web-1.0.0.tgz").write_bytes(package(chart_files("web", {"a": "{{ .Values.a }}"})))
    argocd.cluster.run(["helm", "repo", "index", "."], cwd=tmp_path)
    serve = ["-m", "http.server", "--bind=127.0.0.1", f"--directory={tmp_path}", str(CHARTS_PORT)]
    argocd.cluster.start(sys.executable, *serve, name="charts")
    argocd.wait(lambda: argocd.cluster.listens(CHARTS_PORT), "the chart repository")
    chart = {"repoURL": f"http://127.0.0.1:{CHARTS_PORT}", "chart": "cache", "targetRevision": "*"}
    argocd.create("remote", {**chart, "plugin": {"name": "kubecanon"}})
    status = argocd.refresh("remote")
    assert list(verdicts(status)) == ["Service/remote/remote-cache"], errors(status)
    assert status["sourceType"] == "Plugin"

    argocd.commit({"env/sized.yaml": "a: from-git\n"})
    remote = {"chartRepoURL": chart["repoURL"], "chart": "web", "chartVersion": "1.0.0"}
    argocd.create("sized", plugin("env", valueFiles=["/env/sized.yaml"], **remote))
    assert argocd.sync("sized")["sync"]["status"] == "Synced"
    assert stored(argocd, "sized", "sized-web")["data"] == {"a": "from-git"}


def test_git_credentials_reach_the_plugin_only_if_asked_for(argocd, tmp_path):
    argocd.cluster.start(
        sys.executable,
        *("-c", PRIVATE_GIT, str(tmp_path)),
        name="git",
        env={"PYTHONPATH": os.pathsep.join(sys.path), "HOME": str(tmp_path)},
    )
    argocd.wait((tmp_path / "url").exists, "the git server")
    url = (tmp_path / "url").read_text()
    login = {"type": "git", "url": url, "username": "robot", "password": "hunter2"}
    secret = own_object("v1", "Secret", "private", stringData=login)
    secret["metadata"]["labels"]["argocd.argoproj.io/secret-type"] = "repository"
    argocd.post(secret)
    argocd.create("private", {**plugin("."), "repoURL": url, "targetRevision": "HEAD"})
    assert "could not read Username" in errors(argocd.refresh("private"))
    argocd.start_plugin(DEPLOY / "git-credentials/plugin.yaml")
    status = argocd.refresh("private")
    assert list(verdicts(status)) == ["ConfigMap/private/base"], errors(status)


def test_a_value_that_ends_in_blank_lines_is_deployed_whole(argocd):
    head = {"apiVersion": "v1", "kind": "PodTemplate", "metadata": {"name": "a"}}
    container = {"name": "a", "image": "a", "workingDir": "/a\n\n"}
    argocd.commit({"blank/a.yaml": [{**head, "template": {"spec": {"containers": [container]}}}]})
    argocd.create("blank", plugin("blank"))
    assert argocd.sync("blank")["sync"]["status"] == "Synced"
    live = argocd.cluster.get("/api/v1/namespaces/blank/podtemplates/a")
    assert live["template"]["spec"]["containers"][0]["workingDir"] == "/a\n\n"


def test_a_path_from_the_root_holds_in_a_part_of_the_repository(argocd):
    template = config_map("a") + "data: {from: {{ .Values.from }}}\n"
    argocd.commit(
        {
            "teams/a/chart/Chart.yaml": "{apiVersion: v2, name: a, version: 1.0.0}",
            "teams/a/chart/templates/a.yaml": template,
            "teams/a/values.yaml": "from: team",
            "values.yaml": "from: root",
        }
    )
    part = {"argocd.argoproj.io/manifest-generate-paths": ".;/teams/a/values.yaml"}
    argocd.create(
        "part", plugin("teams/a/chart", valueFiles=["/teams/a/values.yaml"]), annotations=part
    )
    argocd.sync("part")
    assert stored(argocd, "part", "a")["data"] == {"from": "team"}
    outside = plugin("teams/a/chart", valueFiles=["/values.yaml"], ignoreMissingValueFiles="true")
    argocd.change("part", {"spec": {"source": outside}})
    assert "was sent only teams/a" in errors(argocd.refresh("part"))


def test_a_kind_without_an_api_version_fails_with_the_plugin_as_without(argocd):
    argocd.commit(
        {"half/a.yaml": config_map("a"), "half/b.yaml": "kind: ConfigMap\nmetadata: {name: b}\n"}
    )
    argocd.create("half", {"path": "half"})
    assert argocd.sync("half", must_succeed=False)["operationState"]["phase"] != "Succeeded"
    argocd.change("half", {"spec": {"source": plugin("half")}})
    assert 'has no "apiVersion"' in errors(argocd.refresh("half"))


def test_an_argocd_source_file_gives_parameters_but_no_other_block(argocd):
    def override(block):
        argocd.commit({"override/.argocd-source.yaml": json.dumps(block)})

    argocd.commit(
        {"override/kustomization.yaml": "resources: [a.yaml]", "override/a.yaml": config_map("a")}
    )
    override({"plugin": {"parameters": entries(namePrefix="p-")}})
    argocd.create("override", plugin("override"))
    assert list(verdicts(argocd.refresh("override"))) == ["ConfigMap/override/p-a"]
    override({"kustomize": {"namePrefix": "k-"}})
    assert "multiple application sources" in errors(argocd.refresh("override"))


@pytest.mark.parametrize("cure", ["none", "ignore", "rules"])
def test_the_stamp_need_not_show_a_change_to_an_ignored_field(argocd, cure):
    name = f"stamp-{cure}"
    ignored = [{"kind": "ConfigMap", "jsonPointers": ["/data/size"]}]

    def commit(size, colour):
        manifest = config_map("a") + f"data: {{size: {size}, colour: {colour}}}\n"
        argocd.commit({f"{name}/a.yaml": manifest, "ignored.yaml": json.dumps({"rules": ignored})})

    commit("small", "teal")
    argocd.create(
        name,
        plugin(name, rules=["/ignored.yaml"] if cure == "rules" else []),
        options=["RespectIgnoreDifferences=true"] if cure == "rules" else [],
        ignoreDifferences=ignored + (STAMP_RULE if cure == "ignore" else []),
    )
    flags = ["--rules", argocd.repository / "ignored.yaml"] if cure == "rules" else []
    argocd.sync(name)
    commit("large", "teal")
    assert argocd.refresh(name)["sync"]["status"] == ("OutOfSync" if cure == "none" else "Synced")
    verify(argocd, name, *flags, status=0)
    commit("large", "rust")
    assert argocd.refresh(name)["sync"]["status"] == "OutOfSync"
    assert argocd.sync(name)["sync"]["status"] == "Synced"
    verify(argocd, name, *flags, status=0)
