"""What --charts local and --exclude leave unrendered hides no change, and none of the rest."""

import json

import pytest
from gitops import (
    GitOps,
    chart_files,
    config_map,
    flux_kustomization,
    flux_source,
    helm_release,
    resource,
)

URL = "https://git.example/shop.git"
CHARTS = "https://charts.example"
INFLATED = {"name": "web", "repo": CHARTS, "version": "1.0.0", "valuesFile": "values.yaml"}
DEPENDENCY = {"name": "web", "repository": CHARTS, "version": "1.0.0"}
LEFT_OUT = "it goes into what is left out:"


def application(*sources):
    sources = [{"repoURL": URL, **source} for source in sources]
    spec = {"destination": {"name": "prod", "namespace": "shop"}, "sources": sources}
    return resource("argoproj.io/v1alpha1", "Application", "shop", "argocd", spec=spec)


def checkout(tmp_path, files):
    repo = GitOps(tmp_path, files)
    repo.git("remote", "add", "origin", URL)
    return repo


def findings(repo, *args):
    """The state or else the remark of each finding, by identity."""
    report = json.loads(repo.diff("--charts=local", "-o", "json", *args, status=1))
    return {item["identity"]: item.get("remark", item["state"]) for item in report["objects"]}


def inflating(**more):
    return {"helmCharts": [INFLATED], "resources": ["own.yaml"], **more}


@pytest.fixture
def inflated(tmp_path):
    files = {
        "apps/web/kustomization.yaml": inflating(),
        "apps/web/values.yaml": {"size": 1},
        "apps/web/own.yaml": config_map("own", colour="teal"),
        "apps/plain.yaml": config_map("plain"),
    }
    return checkout(tmp_path, files)


def test_a_kustomization_is_built_without_its_chart(inflated):
    assert set(inflated.data("--charts=local", "apps")) == {"own", "plain"}
    inflated.write("apps/web/own.yaml", config_map("own", colour="rust"))
    assert findings(inflated, "apps") == {"ConfigMap/own": "changed"}


def test_objects_beside_a_chart_are_still_added_and_removed(inflated):
    (inflated.path / "apps/plain.yaml").unlink()
    inflated.write("apps/web/new.yaml", config_map("new"))
    inflated.write("apps/web/kustomization.yaml", inflating(resources=["new.yaml"]))
    assert findings(inflated, "apps") == {
        "ConfigMap/new": "added",
        "ConfigMap/own": "removed",
        "ConfigMap/plain": "removed",
    }


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("values.yaml", {"size": 2}),
        ("kustomization.yaml", inflating(helmCharts=[INFLATED | {"version": "2.0.0"}])),
        ("kustomization.yaml", inflating(helmCharts=[INFLATED | {"valuesInline": {"a": 1}}])),
        ("kustomization.yaml", inflating(images=[{"name": "web", "newTag": "2"}])),
    ],
)
def test_a_change_to_what_goes_into_an_inflated_chart_is_a_change(inflated, name, content):
    inflated.write(f"apps/web/{name}", content)
    assert findings(inflated, "apps")[f"apps/web/{name}"].startswith(f"{LEFT_OUT} the chart web")
    for form in ("text", "markdown", "unified"):
        assert LEFT_OUT in inflated.diff("--charts=local", "-o", form, "apps", status=1)


def test_a_comment_in_the_values_is_no_change(inflated):
    inflated.write("apps/web/values.yaml", "# Enough for now.\n{size: 1}\n")
    assert "1 chart that would be downloaded" in inflated.diff("--charts=local", "apps", status=0)


def test_objects_that_give_way_to_a_chart_are_not_called_removed(inflated):
    inflated.commit({"apps/web/kustomization.yaml": {"resources": ["own.yaml"]}})
    inflated.write("apps/web/kustomization.yaml", {"helmCharts": [INFLATED]})
    assert list(findings(inflated, "apps")) == ["apps/web/kustomization.yaml"]


def test_a_patch_for_the_chart_leaves_only_the_files_to_compare(inflated):
    patches = [{"patch": json.dumps(config_map("of-the-chart", a="b"))}]
    inflated.commit({"apps/web/kustomization.yaml": inflating(patches=patches)})
    result = inflated.kubecanon("diff", "--render", "--charts=local", "--base=HEAD", "apps")
    assert "apps/web/kustomization.yaml cannot be built without what is left out" in result.stderr
    inflated.write("apps/web/own.yaml", config_map("own", colour="rust"))
    assert findings(inflated, "apps")["apps/web/own.yaml"].startswith(LEFT_OUT)


def test_the_other_sources_of_an_application_are_rendered(tmp_path):
    helm = {"valueFiles": ["in-the-chart.yaml", "$git/values/*.yaml"]}
    chart = {"repoURL": CHARTS, "chart": "web", "targetRevision": "1.0.0", "helm": helm}
    files = {
        "root/app.yaml": application(chart, {"ref": "git"}, {"path": "more"}),
        "values/web.yaml": {"size": 1},
        "more/a.yaml": config_map("a"),
        "more/b.yaml": config_map("b"),
    }
    repo = checkout(tmp_path, files)
    repo.diff("--charts=local", "root", status=0)
    (repo.path / "more/b.yaml").unlink()
    repo.write("values/web.yaml", {"size": 2})
    assert findings(repo, "root") == {
        "values/web.yaml": f"{LEFT_OUT} the chart web 1.0.0",
        "ConfigMap/shop/b": "removed",
    }


@pytest.mark.parametrize(
    "root", [application({"path": "app"}), helm_release("web", "app")], ids=["argocd", "flux"]
)
@pytest.mark.parametrize("name", ["app/values.yaml", "app/templates/new.yaml", "lib/values.yaml"])
def test_a_change_to_a_chart_that_lacks_a_dependency_is_a_change(tmp_path, root, name):
    local = {"name": "lib", "version": "*", "repository": "file://../lib"}
    charts = chart_files("app", {}, dependencies=[DEPENDENCY, local]) | chart_files("lib", {})
    repo = checkout(tmp_path, {"root/app.yaml": root, **charts})
    repo.diff("--charts=local", "root", status=0)
    repo.write(name, {"size": 2})
    assert findings(repo, "root") == {name: f"{LEFT_OUT} the chart web 1.0.0"}


def test_a_value_file_outside_such_a_chart_counts_too(tmp_path):
    files = {
        "root/app.yaml": application({"path": "app", "helm": {"valueFiles": ["../prod.yaml"]}}),
        "prod.yaml": {"size": 1},
    }
    repo = checkout(tmp_path, files | chart_files("app", {}, dependencies=[DEPENDENCY]))
    repo.write("prod.yaml", {"size": 2})
    assert findings(repo, "root") == {"prod.yaml": f"{LEFT_OUT} the chart web 1.0.0"}


def test_other_value_files_show_as_a_change_of_the_application_alone(tmp_path):
    def using(name):
        return application({"path": "app", "helm": {"valueFiles": [f"../{name}"]}})

    files = {"root/app.yaml": using("a.yaml"), "a.yaml": {"size": 1}, "b.yaml": {"size": 2}}
    repo = checkout(tmp_path, files | chart_files("app", {}, dependencies=[DEPENDENCY]))
    repo.write("root/app.yaml", using("b.yaml"))
    assert findings(repo, "root") == {"Application.argoproj.io/argocd/shop": "changed"}


def test_a_base_that_takes_in_a_left_out_one_is_a_change(tmp_path):
    files = {
        "app/kustomization.yaml": {"resources": ["own.yaml"]},
        "app/own.yaml": config_map("own"),
        "more/kustomization.yaml": {"resources": ["https://files.example/all.yaml"]},
    }
    repo = GitOps(tmp_path, files)
    repo.write("app/kustomization.yaml", {"resources": ["own.yaml", "../more"]})
    assert "files.example/all.yaml" in str(findings(repo, "--exclude=files.example", "app"))


def test_a_remote_base_is_left_out_on_request(tmp_path):
    def based_on(version):
        return {"resources": [f"https://me:made-up@files.example/{version}/all.yaml", "own.yaml"]}

    repo = GitOps(
        tmp_path, {"app/kustomization.yaml": based_on(1), "app/own.yaml": config_map("own")}
    )
    assert "leave it out with --exclude files.example" in repo.error("app")
    assert "made-up" not in repo.error("app")
    assert set(repo.data("--exclude=files.example", "app")) == {"own"}
    report = repo.diff("--exclude=files.example", "app", status=0)
    assert "1 source that --exclude leaves out\n  app: files.example/1/all.yaml" in report
    repo.write("app/kustomization.yaml", based_on(2))
    assert findings(repo, "--exclude=files.example", "app") == {
        "app/kustomization.yaml": f"{LEFT_OUT} files.example/2/all.yaml"
    }


def test_another_repository_is_left_out_on_request(tmp_path):
    other = "https://git.example/crds.git"
    source = {"kind": "GitRepository", "name": "crds"}
    files = {
        "root/flux.yaml": flux_kustomization("crds", ".", sourceRef=source),
        "root/source.yaml": flux_source("GitRepository", "crds", url=other),
        "root/app.yaml": application({"repoURL": other, "path": "."}, {"path": "more"}),
        "more/a.yaml": config_map("a", colour="teal"),
    }
    repo = checkout(tmp_path, files)
    assert f"--exclude {other} (and 1 more failed, which --keep-going lists)" in repo.error("root")
    repo.write("more/a.yaml", config_map("a", colour="rust"))
    # The checkout's own URL matches as well, and is not left out.
    report = json.loads(repo.diff("--exclude=git.example", "-o", "json", "root", status=1))
    assert [item["identity"] for item in report["objects"]] == ["ConfigMap/shop/a"]
    assert [item["excluded"] for item in report["notCompared"]] == [other, other]
    assert set(repo.data(f"--exclude={other}", "root")) == {"a"}


@pytest.mark.parametrize("tool", ["flux", "argocd"])
def test_a_live_file_loses_only_what_an_unrendered_chart_deployed(tmp_path, tool):
    chart = {
        "chart": "web",
        "version": "1.0.0",
        "sourceRef": {"kind": "HelmRepository", "name": "a"},
    }
    git = {
        "flux": [
            flux_source("HelmRepository", "a", "shop", url=CHARTS),
            helm_release("shop", chart={"spec": chart}),
        ],
        "argocd": [application({"repoURL": CHARTS, "chart": "web", "targetRevision": "1.0.0"})],
    }[tool]

    def deployed(owner):
        notes = {
            "flux": {"meta.helm.sh/release-name": owner, "meta.helm.sh/release-namespace": "shop"},
            "argocd": {"argocd.argoproj.io/tracking-id": f"{owner}:/ConfigMap:shop/{owner}"},
        }[tool]
        item = config_map(owner)
        item["metadata"] |= {"namespace": "shop", "annotations": notes}
        return item

    live = [*git, deployed("shop"), deployed("gone")]
    live = [item | {"metadata": item["metadata"] | {"uid": "1"}} for item in live]
    files = {f"root/{i}.yaml": item for i, item in enumerate(git)}
    repo = checkout(tmp_path, files | {"live.json": "\n".join(map(json.dumps, live))})
    flags = "--render", "--charts=local", "-o", "json"
    report = json.loads(repo.kubecanon("diff", *flags, "root", "live.json", status=1).stdout)
    assert [item["identity"] for item in report["objects"]] == ["ConfigMap/shop/gone"]
    assert [note["reason"] for note in report["notCompared"]] == ["chart"]
