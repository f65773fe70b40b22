"""kustomize's generators, and the plugins that only a deploy tool can run."""

import json

import pytest
from chart_server import serving
from gitops import GitOps, chart_files, config_map, resource
from harness import needs

URL = "https://git.example/apps.git"
KSOPS = resource("viaduct.ai/v1", "ksops", "secrets", files=["token.enc.yaml"])
CHART = chart_files("app/charts/shop", {"level": "{{ .Values.level }}"}) | {
    "app/charts/shop/values.yaml": {"level": "quiet"}
}


@pytest.fixture(autouse=True)
def _tools():
    needs("helm", "kustomize")


def generator(**fields):
    return resource("builtin", "HelmChartInflationGenerator", "a", releaseName="a") | {
        "name": "shop",
        **fields,
    }


def changes(repo, *args):
    """Whether each change has an unknown effect, by its identity."""
    report = json.loads(repo.diff("-o", "json", *args, status=1))
    return {item["identity"]: item.get("unknownEffect", False) for item in report["objects"]}


@pytest.mark.oldest
def test_the_helm_generator_renders_as_helm_charts_does(tmp_path):
    files = {"app/chart.yaml": generator(valuesFile="v.yaml"), "app/v.yaml": {"level": "loud"}}
    repo = GitOps(
        tmp_path, CHART | files | {"app/kustomization.yaml": {"generators": ["chart.yaml"]}}
    )
    assert repo.data("app") == {"a-shop": {"level": "loud"}}
    with serving() as server:
        server.publish(chart_files("web", {"at": "far"}) | {"web/values.yaml": "{}"})
        repo.write("app/chart.yaml", generator(name="web", repo=server.url, version="1.0.0"))
        assert repo.data("--charts=local", "app") == {}
        assert server.requests == []
        assert repo.data("app") == {"a-web": {"at": "far"}}


def test_the_helm_generator_reaches_no_further_than_helm_charts(tmp_path):
    repo = GitOps(tmp_path, CHART | {"app/kustomization.yaml": {"generators": ["chart.yaml"]}})
    with serving() as server:
        for fields, message in (
            ({"configHome": "."}, "could run a program"),
            ({"releaseName": "--post-renderer=./run"}, "is a flag"),
            ({"chartHome": "../.."}, "leads out"),
            ({"valuesFile": "/etc/hostname"}, "leads out"),
            ({"valuesFile": f"{server.url}/v.yaml"}, "is remote"),
            ({"repo": server.url, "Version": "1.0.0"}, "under just that key"),
        ):
            repo.write("app/chart.yaml", generator(**fields))
            assert message in repo.error("app")
        assert server.requests == []


def test_a_local_chart_renders_whatever_its_repo_says(tmp_path):
    entry = {"name": "shop", "releaseName": "a", "repo": "./charts"}
    repo = GitOps(tmp_path, CHART | {"app/kustomization.yaml": {"helmCharts": [entry]}})
    assert repo.data("app") == {"a-shop": {"level": "quiet"}}
    repo.write("app/kustomization.yaml", {"helmCharts": [entry | {"name": "other"}]})
    assert "is not an http, https or oci URL" in repo.error("app")


def test_only_charts_need_the_flags_of_a_newer_kustomize(tmp_path):
    files = {"app/a.yaml": config_map("web"), "app/kustomization.yaml": {"resources": ["a.yaml"]}}
    repo = GitOps(tmp_path, files)
    log = repo.log_runs("kustomize")
    assert "web" in repo.data("--kube-version=1.30.0", "--api-versions=a/v1", "app")
    assert "--helm-" not in log.read_text()


@pytest.mark.parametrize("reference", ["secrets.yaml", json.dumps(KSOPS)])
def test_a_generator_plugin_is_left_out_between_revisions(tmp_path, reference):
    repo = GitOps(
        tmp_path,
        {
            "app/a.yaml": config_map("web", level="quiet"),
            "app/secrets.yaml": KSOPS,
            "app/token.enc.yaml": {"token": "one"},
            "app/kustomization.yaml": {"resources": ["a.yaml"], "generators": [reference]},
        },
    )
    assert "the plugin ksops in app/" in repo.diff("app", status=0)
    assert "would run a program" in repo.error("app")
    repo.edit(
        {"app/a.yaml": config_map("web", level="loud"), "app/token.enc.yaml": {"token": "two"}}
    )
    assert changes(repo, "app") == {"ConfigMap/web": False, "app/token.enc.yaml": True}


def test_an_edit_to_a_plugin_or_under_a_transformer_has_an_unknown_effect(tmp_path):
    kustomization = {"resources": ["a.yaml"], "generators": ["p.yaml"]}
    files = {"app/a.yaml": config_map("web", level="quiet"), "app/p.yaml": KSOPS}
    repo = GitOps(tmp_path, files | {"app/kustomization.yaml": kustomization})
    assert repo.data("--exclude=p.yaml", "app") == {"web": {"level": "quiet"}}
    repo.write("app/p.yaml", KSOPS | {"files": []})
    assert changes(repo, "app") == {"app/p.yaml": True}
    repo.commit({"app/kustomization.yaml": {"resources": ["a.yaml"], "transformers": ["p.yaml"]}})
    repo.write("app/a.yaml", config_map("web", level="loud"))
    assert repo.kubecanon("diff", "--render", "--base=HEAD", "-oname", "app", status=1).stdout == (
        "app/a.yaml\n"
    )


def test_what_only_argo_cd_can_run_fails_no_pull_request(tmp_path):
    def spec(path, **more):
        source = {"repoURL": URL, "path": path, **more}
        return {"project": "a", "destination": {"name": "in-cluster"}, "source": source}

    generators = [{"pullRequest": {"github": {}}}, {"list": {"elements": [{"name": "web"}]}}]
    template = {"metadata": {"name": "{{name}}"}, "spec": spec("{{name}}")}
    api = "argoproj.io/v1alpha1"
    roots = [
        resource(api, "ApplicationSet", "a", spec={"generators": generators, "template": template}),
        resource(api, "Application", "vault", spec=spec("vault", plugin={"name": "vault"})),
    ]
    files = {"root.yaml": roots, "web/a.yaml": config_map("web", level="quiet"), "vault/run": "1"}
    repo = GitOps(tmp_path, files)
    repo.git("remote", "add", "origin", URL)
    report = repo.diff("root.yaml", status=0)
    assert "the generator pullRequest" in report
    assert "the plugin vault" in report
    repo.edit({"web/a.yaml": config_map("web", level="loud"), "vault/run": "2"})
    assert changes(repo, "root.yaml") == {"ConfigMap/web": False, "vault/run": True}
