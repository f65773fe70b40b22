"""What the plugin fetches: a chart that its parameters name, and a private remote base."""

import json

import pytest
from chart_server import serving
from cmp_server import Request, config_map, entries, names_in, objects_in, write
from gitops import GitOps, chart_files, resource
from harness import needs
from source_server import SourceServer

pytestmark = pytest.mark.slow
DATA = {"size": "{{ .Values.size }}", "version": '"{{ .Chart.Version }}"'}
FILES = {"apps/shop/own.yaml": "size: small\n", "env/prod.yaml": "size: large\n"}


@pytest.fixture
def server(tmp_path):
    needs("helm", "kustomize")
    with serving(SourceServer(tmp_path / "served")) as served:
        served.digests = [served.publish(chart_files("web", DATA, v)) for v in ("1.0.0", "1.1.0")]
        yield served


@pytest.fixture
def request_for(tmp_path):
    write(tmp_path / "repo", FILES)
    return lambda **parameters: Request("apps/shop", tmp_path / "repo", **parameters)


def remote(server, **more):
    return {"chartRepoURL": server.url, "chart": "web", "chartVersion": "1.0.0", **more}


def data(request):
    [rendered] = objects_in(request.generate())
    return rendered["data"]


def test_a_remote_chart_takes_its_values_from_git_and_nothing_is_kept(
    server, request_for, tmp_path
):
    sidecar = tmp_path / "sidecar"
    sidecar.mkdir()
    env = {"HOME": str(sidecar), "TMPDIR": str(sidecar), "XDG_CACHE_HOME": None}
    request = request_for(env=env, **remote(server, valueFiles=["own.yaml", "/env/prod.yaml"]))
    assert data(request) == {"size": "large", "version": "1.0.0"}
    assert list(sidecar.iterdir()) == []
    assert "valueFiles" in request.announcement()


def test_each_way_to_name_a_chart(server, request_for):
    for url, name, version, wanted in [
        (server.url, "web", "1.x", "1.1.0"),
        (server.registry.removeprefix("oci://"), "web", "1.0.0", "1.0.0"),
        (f"{server.registry}/web", "", server.digests[0], "1.0.0"),
    ]:
        request = request_for(chartRepoURL=url, chart=name, chartVersion=version)
        assert data(request)["version"] == wanted


def test_a_private_chart_takes_the_mounted_credentials(server, request_for, tmp_path):
    server.require_login("robot", "hunter2")
    assert "401" in request_for(**remote(server)).failure()
    entry = {"name": "own", "url": server.url, "username": "robot", "password": "hunter2"}
    write(tmp_path, {"repositories.yaml": json.dumps({"repositories": [entry]})})
    env = {"HELM_REPOSITORY_CONFIG": str(tmp_path / "repositories.yaml")}
    assert data(request_for(env=env, **remote(server)))["version"] == "1.0.0"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"chartVersion": ""}, "also needs the parameter chartVersion"),
        ({"chartRepoURL": ""}, "also needs the parameter chartRepoURL"),
        ({"chart": ""}, "also needs the parameter chart\n"),
        ({"chartVersion": "9.9.9"}, "9.9.9"),
        ({"chart": "../web"}, "is not the name of a chart"),
        ({"chartRepoURL": "file:///charts"}, "is not an http, https or oci URL"),
        ({"type": "kustomize"}, "but chartRepoURL names a chart"),
        ({"namePrefix": "a-"}, "is for the source type kustomize"),
    ],
)
def test_a_chart_that_is_named_wrongly_prints_nothing(server, request_for, change, message):
    assert message in request_for(**remote(server, **change)).failure()


def test_render_agrees_with_the_plugin(server, tmp_path):
    parameters = entries(**remote(server, valueFiles=["/env/prod.yaml"]))
    url = "https://git.example/apps.git"
    source = {"repoURL": url, "path": "apps/shop"}
    source["plugin"] = {"name": "kubecanon", "parameters": parameters}
    spec = {"source": source, "destination": {"name": "in-cluster", "namespace": "shop"}}
    application = resource("argoproj.io/v1alpha1", "Application", "shop", "argocd", spec=spec)
    repo = GitOps(tmp_path, {**FILES, "root/shop.yaml": application})
    paths = [f"--repo={url}=.", "root"]
    assert repo.data(*paths) == {"shop-web": {"size": "large", "version": "1.0.0"}}
    repo.edit({"env/prod.yaml": "size: huge\n"})
    assert "huge" in repo.diff(*paths, status=1)
    left_out = repo.diff("--charts=local", *paths, status=1)
    assert "env/prod.yaml" in left_out
    assert "web 1.0.0" in left_out


def test_a_private_base_is_cloned_only_with_what_argocd_provides(server, tmp_path):
    """With provideGitCreds, Argo CD has git ask the program `argocd`, and gives that a nonce."""
    base = {"kustomization.yaml": "resources: [a.yaml]", "a.yaml": config_map("private")}
    url = server.repository("base", base).url
    server.require_login("robot", "hunter2")
    asker = """#!/bin/sh
[ "$ARGOCD_GIT_ASKPASS_NONCE" = once ] || exit 1
case $1 in Username*) echo robot ;; *) echo hunter2 ;; esac
"""
    write(tmp_path, {"repo/app/kustomization.yaml": f"resources: ['{url}']", "argocd": asker})
    (tmp_path / "argocd").chmod(0o755)
    provided = {"GIT_ASKPASS": str(tmp_path / "argocd"), "ARGOCD_GIT_ASKPASS_NONCE": "once"}
    assert "Username" in Request("app", tmp_path / "repo").failure()
    assert names_in(Request("app", tmp_path / "repo", env=provided).generate()) == ["private"]
