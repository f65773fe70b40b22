"""HelmReleases, charts that are downloaded, and charts that make values up."""

import base64
import hashlib
import json

import pytest
from chart_server import package, serving
from gitops import GitOps, chart_files, config_map, flux_source, helm_release, secret
from harness import needs

pytestmark = pytest.mark.slow
VALUES = {"values": "{{ toJson .Values | quote }}"}
VERSION = {"version": "{{ .Chart.Version | quote }}"}


@pytest.fixture(autouse=True)
def _tools():
    needs("helm", "kustomize")


@pytest.fixture
def server():
    with serving() as running:
        running.digests = [
            running.publish(chart_files("web", VERSION, version) | {"web/values.yaml": "{}"})
            for version in ("1.0.0", "1.1.0", "2.0.0")
        ]
        yield running


def from_repository(url, version, **spec):
    source = {"kind": "HelmRepository", "name": "charts"}
    chart = {"spec": {"chart": "web", "version": version, "sourceRef": source}}
    return [
        helm_release("a", chart=chart),
        flux_source("HelmRepository", "charts", "shop", url=url, **spec),
    ]


def from_registry(server, **ref):
    url = f"{server.registry}/web"
    return [
        helm_release("a", chartRef={"kind": "OCIRepository", "name": "web"}),
        flux_source("OCIRepository", "web", "shop", url=url, ref=ref, insecure=True),
    ]


@pytest.mark.oldest
def test_values_are_merged_in_the_order_of_helm_controller(tmp_path):
    references = [
        {"kind": "ConfigMap", "name": "first"},
        {"kind": "Secret", "name": "second", "valuesKey": "more"},
        {"kind": "Secret", "name": "second", "valuesKey": "one", "targetPath": "deep.set"},
        {"kind": "Secret", "name": "second", "valuesKey": "number", "targetPath": "number"},
        {"kind": "ConfigMap", "name": "first", "valuesKey": "absent", "optional": True},
    ]
    values = {"deep": {"c": "inline"}, "dropped": None}
    repo = GitOps(
        tmp_path,
        {
            **chart_files("web", VALUES),
            "web/values.yaml": {"deep": {"own": "chart"}, "dropped": 1},
            "cluster/a.yaml": helm_release("a", "./web", values=values, valuesFrom=references),
            "cluster/b.yaml": config_map(
                "first", "shop", **{"values.yaml": "deep: {a: first, b: first}"}
            ),
            "cluster/c.yaml": secret(
                "second", "shop", more="deep: {b: second, c: second}", one="hunter2", number="7"
            ),
        },
    )
    log = repo.log_runs("helm")
    deep = {"own": "chart", "a": "first", "b": "second", "c": "inline", "set": "hunter2"}
    assert json.loads(repo.data("cluster")["a-web"]["values"]) == {"deep": deep, "number": 7}
    assert "hunter2" not in log.read_text()
    (repo.path / "cluster/c.yaml").unlink()
    assert (
        "only the cluster knows more of the Secret shop/second"
        in repo.kubecanon("--render", "cluster").stderr
    )


def test_values_files_replace_the_charts_own(tmp_path):
    release = helm_release("a", "./web")
    release["spec"]["chart"]["spec"] |= {"valuesFiles": ["web/a.yaml", "b.yaml", "c.yaml"]}
    files = {"web/values.yaml": {"own": 1}, "web/a.yaml": {"a": 1, "b": 1}, "b.yaml": {"b": 2}}
    repo = GitOps(tmp_path, {**chart_files("web", VALUES), **files, "cluster/a.yaml": release})
    assert "valuesFiles: c.yaml: no such file" in repo.error("cluster")
    release["spec"]["chart"]["spec"]["ignoreMissingValuesFiles"] = True
    repo.write("cluster/a.yaml", release)
    assert json.loads(repo.data("cluster")["a-web"]["values"]) == {"a": 1, "b": 2}


def test_a_release_is_named_and_placed_as_by_flux(tmp_path):
    long = "x" * 60
    files = chart_files("web", {"where": "{{ .Release.Namespace }}"})
    repo = GitOps(
        tmp_path,
        {
            **files,
            "web.tgz": package(files),
            "cluster/a.yaml": helm_release("a", "./web", targetNamespace="other"),
            "cluster/b.yaml": helm_release("b", "./web.tgz", releaseName=long),
        },
    )
    short = f"{long[:40]}-{hashlib.sha256(long.encode()).hexdigest()[:12]}"
    assert repo.data("cluster") == {
        "other-a-web": {"where": "other"},
        f"{short}-web": {"where": "shop"},
    }
    assert "ConfigMap/other/other-a-web" in repo.kubecanon("hash", "--render", "cluster").stdout


def test_post_renderers_patch_and_objects_keep_their_template(tmp_path):
    patch = {
        "target": {"kind": "ConfigMap"},
        "patch": '[{"op": "add", "path": "/data/b", "value": "2"}]',
    }
    spec = {
        "postRenderers": [{"kustomize": {"patches": [patch]}}],
        "commonMetadata": {"labels": {"c": "3"}},
    }
    repo = GitOps(
        tmp_path,
        {
            **chart_files("charts/web", {"a": "one"}),
            "cluster/a.yaml": helm_release("a", "charts/web", **spec),
        },
    )
    _, item = repo.objects("cluster")
    assert item["data"] == {"a": "one", "b": "2"}
    assert item["metadata"] == {"name": "a-web", "labels": {"c": "3"}}
    repo.edit(chart_files("charts/web", {"a": "two"}))
    assert "charts/web/templates/settings.yaml" in repo.diff("cluster", status=1)


def test_an_error_has_the_application_the_file_and_helms_message(tmp_path):
    files = chart_files("web", {"a": '{{ fail "no colour" }}'})
    message = GitOps(tmp_path, {**files, "cluster/a.yaml": helm_release("a", "web")}).error(
        "cluster"
    )
    assert message.startswith("HelmRelease/shop/a (cluster/a.yaml): helm failed")
    assert "web/templates/settings.yaml" in message
    assert "no colour" in message


@pytest.mark.oldest
@pytest.mark.parametrize("is_oci", [False, True])
def test_a_pinned_chart_is_downloaded_once_and_a_range_each_time(tmp_path, server, is_oci):
    url = server.registry if is_oci else server.url
    repo = GitOps(tmp_path, {"cluster/a.yaml": from_repository(url, "1.0.0")})
    assert repo.data("cluster")["a-web"] == {"version": "1.0.0"}
    server.requests.clear()
    assert repo.data("cluster")["a-web"] == {"version": "1.0.0"}
    assert server.requests == []

    (cached,) = (tmp_path / "cache/kubecanon/charts").iterdir()
    cached.write_bytes(cached.read_bytes().replace(b"1.0.0", b"6.6.6"))
    assert repo.data("cluster")["a-web"] == {"version": "1.0.0"}

    repo.write("cluster/a.yaml", from_repository(url, "1.x"))
    assert "1.1.0" in repo.diff("cluster", status=1)
    server.publish(chart_files("web", VERSION, "1.2.0"))
    assert repo.data("cluster")["a-web"] == {"version": "1.2.0"}
    repo.write("cluster/a.yaml", from_repository(url, "9.0.0"))
    assert "chart web 9.0.0: helm failed" in repo.error("cluster")


def test_an_oci_repository_gives_the_version_its_digest(tmp_path, server):
    repo = GitOps(tmp_path, {"README": ""})
    one, minor, two = (digest.removeprefix("sha256:")[:12] for digest in server.digests)
    for ref, version in (
        ({"tag": "1.0.0"}, f"1.0.0+{one}"),
        ({"semver": "<2"}, f"1.1.0+{minor}"),
        ({"tag": "2.0.0"}, f"2.0.0+{two}"),
        ({"digest": server.digests[1], "tag": "1.0.0"}, f"1.1.0+{minor}"),
    ):
        repo.write("cluster/a.yaml", from_registry(server, **ref))
        assert repo.data("cluster")["a-web"] == {"version": version}
    server.requests.clear()
    assert repo.data("cluster")["a-web"] == {"version": f"1.1.0+{minor}"}
    assert server.requests == []
    repo.write("cluster/a.yaml", from_registry(server))
    assert "not by the tag 'latest'" in repo.error("cluster")


def test_charts_local_downloads_nothing_and_still_shows_the_release(tmp_path, server):
    repo = GitOps(tmp_path, {"cluster/a.yaml": from_repository(server.url, "1.0.0")})
    repo.write("cluster/a.yaml", from_repository(server.url, "2.0.0"))
    report = repo.diff("--charts=local", "cluster", status=1)
    assert "2.0.0" in report
    assert "1 chart that would be downloaded" in report
    assert server.requests == []


@pytest.mark.oldest
def test_the_repositories_that_helm_has_added_give_their_credentials(tmp_path, server):
    repo = GitOps(tmp_path, {"cluster/a.yaml": from_repository(server.url, "1.0.0")})
    entry = {"name": "other", "url": f"{server.url}/other"}
    repo.write("../config/helm/repositories.yaml", {"repositories": [entry]})
    assert repo.data("cluster")["a-web"] == {"version": "1.0.0"}
    server.require_login("user", "made-up")
    repo.write("cluster/a.yaml", from_repository(server.url, "2.0.0"))
    assert "401" in repo.error("cluster")
    entry = {"name": "own", "url": server.url, "username": "user", "password": "made-up"}
    repo.write("../config/helm/repositories.yaml", {"repositories": [entry]})
    assert repo.data("cluster")["a-web"] == {"version": "2.0.0"}


def test_dependencies_are_supplied_without_touching_the_chart(tmp_path, server):
    def umbrella(version):
        remote = {"name": "web", "version": version, "repository": server.url}
        local = {"name": "lib", "version": "*", "repository": "file://../lib"}
        return chart_files("app", {"a": "b"}, dependencies=[remote, local])

    lock = {
        "dependencies": [{"name": "web", "version": "1.0.0"}, {"name": "lib", "version": "1.0.0"}]
    }
    repo = GitOps(
        tmp_path, {**umbrella("1.x"), **chart_files("lib", {"c": "d"}), "app/Chart.lock": lock}
    )
    data = repo.data("app")
    assert data["release-name-web"] == {"version": "1.0.0"}
    assert data["release-name-lib"] == {"c": "d"}
    assert repo.git("status", "--porcelain", "--ignored") == ""
    repo.edit(umbrella("2.0.0"))
    assert repo.data("app")["release-name-web"] == {"version": "2.0.0"}


@pytest.mark.oldest
def test_a_kustomization_inflates_a_chart_from_the_cache(tmp_path, server):
    chart = {"name": "web", "repo": server.url, "version": "1.1.0", "releaseName": "a"}
    repo = GitOps(tmp_path, {"app/kustomization.yaml": {"helmCharts": [chart]}})
    assert repo.data("app") == {"a-web": {"version": "1.1.0"}}
    server.requests.clear()
    repo.diff("app", status=0)
    assert server.requests == []


MADE_UP = """\
{{ $ca := genCA "ca" 1 }}
apiVersion: v1
kind: Secret
metadata:
  name: db
  annotations: {rolled: {{ now | unixEpoch | quote }}, id: {{ uuidv4 }}}
data:
  password: {{ .Values.password | default (randAlphaNum 20) | b64enc }}
  ca.crt: {{ $ca.Cert | b64enc }}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: db}
data:
  url: "db://{{ .Values.user }}:{{ randAlpha 20 }}@{{ .Values.host }}"
  file: |
    mode = {{ .Values.mode }}
    token = {{ randAlpha 20 }}
"""


def test_what_a_chart_makes_up_is_no_change_and_hides_none(tmp_path):
    values = {"user": "ann", "host": "north", "mode": "fast"}
    files = {**chart_files("web", {"a": "b"}), "web/templates/db.yaml": MADE_UP}
    repo = GitOps(tmp_path, {**files, "web/values.yaml": values})
    repo.write("web/values.yaml", values | {"unused": 1})
    report = repo.diff("web", status=0)
    assert "ca.crt" in report
    assert "makes up" in report

    repo.write(
        "web/values.yaml", {"user": "bob", "host": "south", "mode": "slow", "password": "fixed"}
    )
    report = repo.diff("--show-secrets", "web", status=1)
    assert all(word in report for word in ("bob", "south", "slow", "fixed"))

    applied = next(item for item in repo.objects("--for=apply", "web") if item["kind"] == "Secret")
    assert base64.b64decode(applied["data"]["ca.crt"]).startswith(b"-----BEGIN CERTIFICATE-----")
