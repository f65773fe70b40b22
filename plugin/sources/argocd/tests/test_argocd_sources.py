"""`--render` makes of Applications and ApplicationSets what Argo CD does."""

import json

import pytest
from argocd_cases import CASES, LOCAL, RECORDING, URL, application, application_set, cluster_secrets
from chart_server import serving
from gitops import GitOps, chart_files, config_map
from harness import canonical, json_lines, needs

pytestmark = pytest.mark.slow
RECORDED = json.loads(RECORDING.read_text())
CAUSES = {
    "bad-no-kind": 'no-kind/a.yaml:5:1: the mapping has no "kind"',
    "bad-path": "absent: no such folder",
    "bad-two-types": "both `helm` and `kustomize`",
    "bad-jsonnet": "jsonnet/main.jsonnet: ",
    "bad-missing-values": "valueFiles: absent.yaml",
    "bad-values-outside": "valueFiles: ../../a.yaml",
    "bad-annotation-is-set": "sets owner already",
    "bad-component": "absent",
    "bad-image": "images: 'a' is not",
    "bad-list-number": "`n1` must be a string",
    "bad-missing-key": 'map has no entry for key "absent"',
    "bad-syntax": "the Go template `{{ .a ` fails",
    "bad-matrix-conflict": "disagree on `a`",
    "bad-merge-twice": 'the mergeKeys "b" twice',
}


class ArgoRepository(GitOps):
    def render(self, *objects, flags=()):
        """The canonical forms of all that the objects lead to, less themselves."""
        self.write("root/root.json", json_lines(*objects))
        output = self.kubecanon("--render", "-o", "json", *flags, "root").stdout
        own = canonical(objects)
        return in_order(item for item in map(json.loads, output.splitlines()) if item not in own)

    def failure(self, *objects, flags=()):
        self.write("root/root.json", json_lines(*objects))
        return self.error(*flags, "root")


def in_order(objects):
    return sorted(objects, key=lambda item: (item["kind"], item["metadata"]["name"]))


def names(objects):
    return [item["metadata"]["name"] for item in objects]


@pytest.fixture
def repository(tmp_path):
    needs("git", "helm", "kustomize", "jsonnet")
    checkout = ArgoRepository(tmp_path, CASES["files"])
    checkout.git("remote", "add", "origin", URL)
    return checkout


@pytest.mark.parametrize("name", CASES["applications"])
def test_an_application_renders_as_in_argo_cd(repository, name):
    manifest = application(name, CASES["applications"][name])
    if RECORDED[name] is None:
        failure = repository.failure(manifest)
        assert f"Application/argocd/{name}" in failure
        assert CAUSES[name] in failure
    else:
        assert repository.render(manifest) == in_order(canonical(RECORDED[name], "-n", "shop"))


@pytest.mark.parametrize("name", CASES["sets"])
def test_an_application_set_generates_as_in_argo_cd(repository, name):
    objects = [application_set(name, CASES["sets"][name]), *cluster_secrets()]
    if RECORDED[f"set {name}"] is None:
        assert CAUSES[name] in repository.failure(*objects)
    else:
        assert repository.render(*objects) == canonical(RECORDED[f"set {name}"], "-n", "argocd")


@pytest.mark.parametrize(
    "generator", ["pullRequest", "scmProvider", "plugin", "clusterDecisionResource"]
)
def test_a_generator_that_needs_a_server_is_named(repository, generator):
    nested = {"matrix": {"generators": [{"list": {"elements": [{"a": "b"}]}}, {generator: {}}]}}
    failure = repository.failure(application_set("web", {"name": "x", "generators": [nested]}))
    assert (
        f"ApplicationSet/argocd/web (root/root.json): the generator `{generator}` cannot" in failure
    )


def test_cluster_secrets_come_from_a_file_where_git_has_none(repository, tmp_path):
    manifest = application_set("clusters", CASES["sets"]["clusters"])
    assert "give them with --clusters" in repository.failure(manifest)
    secrets = tmp_path / "clusters.json"
    secrets.write_text(json_lines(*canonical(cluster_secrets())))
    found = repository.render(manifest, flags=["--clusters", secrets])
    assert names(found) == ["in-cluster", "prod-eu", "test"]
    secrets.write_text("")
    assert names(repository.render(manifest, flags=["--clusters", secrets])) == ["in-cluster"]
    secrets.write_text(json_lines(manifest))
    assert "is not a cluster Secret" in repository.failure(manifest, flags=["--clusters", secrets])


@pytest.mark.parametrize(
    ("case", "cause"),
    [
        ({"name": "{{other}}"}, "'{{other}}', which is no name"),
        ({"name": "same"}, "two Applications called same"),
        ({"name": "{{a}}", "templatePatch": "- a"}, "templatePatch gives a list"),
    ],
)
def test_a_set_that_generates_no_valid_application_fails(repository, case, cause):
    generators = [{"list": {"elements": [{"a": "x"}, {"a": "y"}]}}]
    assert cause in repository.failure(application_set("web", {"generators": generators, **case}))


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (
            {"path": "chart", "helm": {"valueFiles": "first.yaml"}},
            "helm.valueFiles is a string, not a list",
        ),
        ({"path": "plain", "directory": {"recurse": "true"}}, "directory.recurse is a string"),
        ({"path": "plain", "targetRevision": 1.2}, "targetRevision is a"),
        (
            {"path": "plain", "plugin": {"name": "vault"}},
            "the plugin `vault` cannot be run offline",
        ),
        ({"path": "plain", "plugin": {}}, "no plugin but kubecanon"),
        ({"path": "chart", "helm": {"valueFiles": ["https://a.example/v.yaml"]}}, "not at a URL"),
        ({"path": "/plain"}, "cannot be absolute"),
        ({"path": "../plain"}, "leads out of the repository"),
        ({}, "neither a `path` nor a `chart`"),
    ],
)
def test_a_source_that_cannot_be_rendered_says_why(repository, source, cause):
    assert cause in repository.failure(application("web", source))


def test_an_application_of_the_plugin_renders_as_its_parameters_say(repository):
    parameters = [{"name": "images", "array": ["a:9"]}, {"name": "stamp", "string": "false"}]
    plugin = {"path": "overlay", "plugin": {"name": "kubecanon", "parameters": parameters}}
    [web] = repository.render(application("web", plugin))
    assert web["spec"]["template"]["spec"]["containers"][0]["image"] == "a:9"


def test_the_last_source_overrides_an_object(repository):
    repository.edit({"late/a.yaml": CASES["files"]["plain/a.yaml"].replace("plain", "late")})
    found = repository.render(application("web", [{"path": "plain"}, {"path": "late"}]))
    assert [item.get("data") for item in found] == [{"from": "late"}, None, None]


@pytest.mark.parametrize(
    "code",
    [
        "importstr '../../secret.txt'",
        "importstr /* a */ # b\n 'OUTSIDE'",
        "importstr '\\u002e./../secret.txt'",
        "importstr @'../../secret.txt'",
        "importstr 'link.txt'",
        "import 'inner.libsonnet'",
        "|||\n  '\n||| + importstr 'OUTSIDE'",
        "@'\\' + importstr 'OUTSIDE'",
        "std.extVar('code')",
    ],
)
def test_jsonnet_reads_nothing_outside_the_repository(repository, tmp_path, code):
    outside = tmp_path / "secret.txt"
    outside.write_text("private")
    reading = f"importstr '{outside}'"
    main = f"error ({code.replace('OUTSIDE', str(outside))})"
    repository.edit({"code/main.jsonnet": main, "code/inner.libsonnet": reading})
    (repository.path / "code/link.txt").symlink_to(outside)
    variables = [{"name": "code", "value": reading, "code": True}] if "extVar" in code else []
    source = {"path": "code", "directory": {"jsonnet": {"extVars": variables}}}
    failure = repository.failure(application("web", source))
    assert "cannot import" in failure
    assert "private" not in failure


def test_a_pinned_revision_is_read_from_git(repository):
    commit = repository.git("rev-parse", "HEAD").strip()
    repository.edit({"chart/values.yaml": "a: edited"})
    helm = {
        "skipCrds": True,
        "skipTests": True,
        "parameters": [{"name": "at", "value": "r$ARGOCD_APP_REVISION_SHORT"}],
    }

    def values(revision):
        source = {"path": "chart", "targetRevision": revision, "helm": helm}
        found = json.loads(repository.render(application("web", source))[0]["data"]["values"])
        return found["a"], found["at"]

    assert values(commit) == ("chart", f"r{commit[:7]}")
    assert values("main") == ("edited", "r0000000")


def test_a_destination_is_one_cluster_by_name_or_by_server(repository):
    def deploy_to(**destination):
        web = application("web", {"path": "plain"}, {"namespace": "shop", **destination})
        repository.edit({"root/root.json": json_lines(web, *cluster_secrets())})

    def changes():
        return repository.diff("-o", "name", "root", status=1)

    deploy_to(name="test")
    repository.commit({})
    deploy_to(server="https://127.0.0.1:2/")
    assert "ConfigMap" not in changes()
    deploy_to(**LOCAL)
    assert "ConfigMap/shop/a" in changes()


@pytest.mark.parametrize("form", ["repository", "registry", "oci", "digest"])
def test_a_downloaded_chart_takes_its_own_value_files_and_those_of_git(repository, form):
    data = {"found": "{{ .Chart.Version }} {{ .Values.a }} {{ .Values.b }}"}
    with serving() as server:
        digests = [
            server.publish(
                chart_files("web", data, version) | {"web/large.yaml": "{a: large, b: large}"}
            )
            for version in ("1.0.0", "1.1.0", "2.0.0")
        ]
        whole = {"repoURL": f"{server.registry}/web", "path": "."}
        chart = {
            "repository": {"repoURL": server.url, "chart": "web", "targetRevision": "1.*"},
            "registry": {
                "repoURL": server.registry.removeprefix("oci://"),
                "chart": "web",
                "targetRevision": "1.1.0",
            },
            "oci": {**whole, "targetRevision": "1.1.0"},
            "digest": {**whole, "targetRevision": digests[1]},
        }[form]
        helm = {"valueFiles": ["large.yaml", "$git/values/helm-files.yaml"]}
        manifest = application("web", [{**chart, "helm": helm}, {"ref": "git"}])
        assert repository.render(manifest, flags=["--charts=local"]) == []
        assert server.requests == []
        [found] = repository.render(manifest)
    assert found["data"] == {"found": "1.1.0 large by-name"}


def test_a_change_under_an_app_of_apps_is_reported_for_the_innermost(repository):
    generators = [{"git": {"repoURL": URL, "directories": [{"path": "teams/*"}]}}]
    teams = application_set("teams", {"name": "{{path.basename}}", "generators": generators})
    teams["spec"]["template"]["spec"]["source"]["path"] = "{{path}}"
    root = application("root", {"path": "sets"}, {**LOCAL, "namespace": "argocd"})
    repository.commit(
        {
            "root/root.yaml": root,
            "sets/teams.yaml": teams,
            "teams/a/a.yaml": config_map("a", size="1"),
        }
    )
    repository.diff("root", status=0)
    repository.edit(
        {"teams/a/a.yaml": config_map("a", size="2"), "teams/b/b.yaml": config_map("b")}
    )
    report = repository.diff("root", status=1)
    assert "== Application/argocd/a\n\n~ ConfigMap/shop/a  (teams/a/a.yaml)" in report
    assert "+ Application.argoproj.io/argocd/b" in report
    assert "+ ConfigMap/shop/b" in report


def test_the_hydrators_dry_source_is_rendered(repository):
    manifest = application("web", {"path": "plain"})
    hydrated = {"targetBranch": "deploy", "path": "absent"}
    manifest["spec"]["sourceHydrator"] = {
        "drySource": manifest["spec"].pop("source"),
        "syncSource": hydrated,
    }
    assert names(repository.render(manifest)) == ["a", "b", "hidden"]


def test_charts_that_kustomize_inflates_see_the_applications_cluster(repository):
    inflating = {
        "helmGlobals": {"chartHome": ".."},
        "helmCharts": [
            {
                "name": "chart",
                "valuesInline": {"cluster": True},
                "releaseName": "a",
                "skipTests": True,
            }
        ],
    }
    repository.write("inflating/kustomization.yaml", inflating)
    kustomize = {"kubeVersion": "v1.29.1-gke.2", "apiVersions": ["mesh.example/v1"]}
    manifest = application("web", {"path": "inflating", "kustomize": kustomize})
    [found] = repository.render(manifest, flags=["--kube-version=1.33.0"])
    assert (found["data"]["version"], found["data"]["mesh"]) == ("v1.29.1", "true")


def test_a_source_that_needs_another_plugin_can_be_excluded(repository):
    foreign = application("foreign", {"path": "lib/a", "plugin": {"name": "vault"}})
    own = application("own", {"path": "plain"})
    assert "--exclude lib/a leaves its source out" in repository.failure(foreign, own)
    result = repository.kubecanon("hash", "--render", "--exclude=lib", "root")
    assert "ConfigMap/shop/a" in result.stdout
    assert "Application/argocd/foreign: its source lib/a is excluded" in result.stderr


def test_an_application_that_fails_alike_on_both_sides_is_counted_once(repository):
    repository.commit({"root/web.yaml": application("web", {"path": "absent"})})
    assert "Incomplete: 1 source failed" in repository.diff("--keep-going", "root", status=2)
    repository.write("root/web.yaml", application("web", {"path": "elsewhere"}))
    assert "Incomplete: 2 sources failed" in repository.diff("--keep-going", "root", status=2)
