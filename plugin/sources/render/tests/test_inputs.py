"""An edit to any one input shows as just the objects that it changes. The expected objects are
model-labelled, from the sources of Flux, Argo CD and Helm."""

import json
import shutil

import pytest
from gitops import (
    GitOps,
    chart_files,
    config_map,
    flux_kustomization,
    flux_source,
    helm_release,
    resource,
    secret,
)
from harness import needs

pytestmark = pytest.mark.slow
URL = "https://git.example/shop.git"
VALUES = {"values": "{{ toJson .Values | quote }}"}
FILES = {"files": '{{ (.Files.Glob "files/*").AsConfig | quote }}'}
CRD = resource("apiextensions.k8s.io/v1", "CustomResourceDefinition", "a.example.com", spec={})


def application(name, *sources):
    sources = [{"repoURL": URL, **source} for source in sources]
    spec = {"destination": {"name": "in-cluster", "namespace": "shop"}, "sources": sources}
    return resource("argoproj.io/v1alpha1", "Application", name, "argocd", spec=spec)


def application_set(name, git, generated, path):
    template = application(generated, {"path": path})
    spec = {
        "generators": [{"git": {"repoURL": URL, **git}}],
        "template": {"metadata": {"name": generated}, "spec": template["spec"]},
    }
    return resource("argoproj.io/v1alpha1", "ApplicationSet", name, "argocd", spec=spec)


def checkout(tmp_path, files):
    needs("kustomize", "helm")
    repo = GitOps(tmp_path, files)
    repo.git("remote", "add", "origin", URL)
    return repo


def link(repo, name, target):
    (repo.path / name).unlink(missing_ok=True)
    (repo.path / name).symlink_to(target)


def changes(repo, *args):
    """What `diff --base` reports, as `+name`, `-name`, `~name`, or `?name` if that is unknown."""
    result = repo.kubecanon("diff", "--render", "--base=HEAD", "-ojson", *args, status=None)
    found = json.loads(result.stdout or pytest.fail(result.stderr))["objects"]
    assert result.returncode == bool(found), result.stderr
    signs = {"changed": "~", "removed": "-", "added": "+"}
    return {
        ("?" if item.get("unknownEffect") else signs[item["state"]])
        + item["identity"].rpartition("/")[2]
        for item in found
    }


def compares_nothing(repo, *args):
    return "Nothing was compared" in repo.diff(*args, status=2)


def rendered_changes(repo, *args):
    """The same from a full render of each side."""
    old, new = (
        {(o["kind"], o["metadata"]["name"]): o for o in repo.objects(*side, *args)}
        for side in (["--rev=HEAD"], [])
    )
    return {
        ("+" if key not in old else "-" if key not in new else "~") + key[1]
        for key in old.keys() | new.keys()
        if old.get(key) != new.get(key)
    }


def dependency(name, **more):
    return {"name": name, "version": "1.0.0", "repository": f"file://../{name}", **more}


def release_with_files():
    release = helm_release("r", "./web", valuesFrom=[{"kind": "Secret", "name": "values"}])
    release["spec"]["chart"]["spec"]["valuesFiles"] = ["web/values.yaml", "prod.yaml"]
    return release


CHART = {
    **chart_files("web", VALUES | FILES, dependencies=[dependency("db")]),
    **chart_files("db", FILES),
    "web/values.yaml": {"size": 1},
    "web/.helmignore": "# notes\n*.md\n/files/skip*\nci/\n",
    "web/files/a.txt": "a",
    "web/files/skipped.txt": "a",
    "db/.helmignore": "*.bak\n",
    "db/files/a.md": "a",
    "db/files/a.bak": "a",
}
CHART_EDITS = {
    "values": ({"web/values.yaml": {"size": 2}}, "~r-web"),
    "chart file": ({"web/files/a.txt": "b"}, "~r-web"),
    "ignored chart file": (
        {"web/files/skipped.txt": "b", "web/files/new.md": "b"},
        "?skipped.txt ?new.md",
    ),
    "helmignore": ({"web/.helmignore": "*.md\n"}, "~r-web"),
    "dependency's file that its parent ignores": ({"db/files/a.md": "b"}, "~r-db"),
    "file that the dependency ignores": ({"db/files/a.bak": "b"}, "?a.bak"),
    "dependency's helmignore": ({"db/.helmignore": "*.bak\nsettings.yaml\n"}, "-r-db"),
    "dependency's hidden template": ({"db/templates/.a.yaml": config_map("hidden")}, "?.a.yaml"),
    "chart's CRD": ({"web/crds/a.yaml": CRD}, "+a.example.com"),
}
FLUX = {
    **CHART,
    "cluster/sync.yaml": [
        flux_source("GitRepository", "flux-system", url=URL),
        flux_kustomization("flux-system", "./cluster"),
    ],
    "cluster/plain.yaml": flux_kustomization("plain", "./plain"),
    "cluster/built.yaml": flux_kustomization(
        "built",
        "./built",
        components=["../extra"],
        postBuild={"substituteFrom": [{"kind": "ConfigMap", "name": "vars"}]},
    ),
    "cluster/vars.yaml": config_map("vars", "flux-system", HOST="north"),
    "cluster/release.yaml": release_with_files(),
    "cluster/values.yaml": secret("values", "shop", **{"values.yaml": "a: 1"}),
    "prod.yaml": {"tier": "prod"},
    "plain/a.yaml": config_map("a", v="1"),
    "plain/deep/b.yml": config_map("b", v="1"),
    "built/kustomization.yaml": {
        "resources": ["c.yaml"],
        "patches": [{"path": "../patch.yaml"}],
        "configMapGenerator": [
            {"name": "env", "envs": ["env"], "options": {"disableNameSuffixHash": True}}
        ],
    },
    "built/c.yaml": config_map("c", host="${HOST}"),
    "built/env": "A=1\n",
    "patch.yaml": config_map("c", patched="1"),
    "extra/kustomization.yaml": {"kind": "Component", "resources": ["d.yaml"]},
    "extra/d.yaml": config_map("d", v="1"),
}
FLUX_EDITS = CHART_EDITS | {
    "file": ({"plain/deep/b.yml": config_map("b", v="2")}, "~b"),
    "new file": ({"plain/e.yaml": config_map("e")}, "+e"),
    "JSON file": ({"plain/e.json": json.dumps(config_map("e"))}, "?e.json"),
    "renamed file": ({"plain/a.yaml": None, "plain/z.yaml": config_map("a", v="1")}, ""),
    "new kustomization": ({"plain/kustomization.yaml": {"resources": ["a.yaml"]}}, "-b"),
    "unlisted file": ({"built/e.yaml": config_map("e")}, "?e.yaml"),
    "patch": ({"patch.yaml": config_map("c", patched="2")}, "~c"),
    "env file": ({"built/env": "A=2\n"}, "~env"),
    "component": ({"extra/d.yaml": config_map("d", v="2")}, "~d"),
    "variable": ({"cluster/vars.yaml": config_map("vars", "flux-system", HOST="s")}, "~vars ~c"),
    "values file": ({"prod.yaml": {"tier": "test"}}, "~r-web"),
    "valuesFrom": (
        {"cluster/values.yaml": secret("values", "shop", **{"values.yaml": "a: 2"})},
        "~values ~r-web",
    ),
    "sourceignore": ({"plain/.sourceignore": "deep/\n"}, "-b"),
    "sourceignore in the path": ({".sourceignore": "/cluster/plain.yaml\n"}, "-plain -a -b"),
    "deleted application": ({"cluster/plain.yaml": None}, "-plain -a -b"),
    "renamed application": (
        {"cluster/plain.yaml": flux_kustomization("other", "./plain")},
        "-plain +other",
    ),
    "mode": (lambda repo: (repo.path / "plain/a.yaml").chmod(0o755), ""),
    "file turned link": (
        lambda repo: (repo.git("mv", "plain/a.yaml", "."), link(repo, "plain/a.yaml", "../a.yaml")),
        "-a",
    ),
    "link to a folder": (lambda repo: link(repo, "plain/more", "../extra"), ""),
    "ignored by git": ({".gitignore": "e.yaml\na.yaml\n", "plain/e.yaml": config_map("e")}, ""),
}
ARGO = {
    **CHART,
    "cluster/root.yaml": application("root", {"path": "cluster"}),
    "cluster/plain.yaml": application(
        "plain", {"path": "plain", "directory": {"recurse": True, "exclude": "old/*"}}
    ),
    "cluster/any.yaml": application(
        "any", {"path": "any", "directory": {"disableExtensionFilter": True, "include": "*.k8s"}}
    ),
    "cluster/r.yaml": application(
        "r",
        {
            "path": "web",
            "helm": {
                "valueFiles": ["$git/values/*.yaml", "absent.yaml"],
                "ignoreMissingValueFiles": True,
                "fileParameters": [{"name": "text", "path": "../text"}],
            },
        },
        {"ref": "git"},
        {"path": "built"},
    ),
    "cluster/sets.yaml": [
        application_set(
            "folders", {"directories": [{"path": "teams/*"}]}, "{{path.basename}}", "{{path}}"
        ),
        application_set("files", {"files": [{"path": "envs/*.json"}]}, "env", "{{folder}}"),
    ],
    "plain/a.yaml": config_map("a", v="1"),
    "any/b.k8s": config_map("b", v="1"),
    "values/a.yaml": {"tier": "prod"},
    "text": "a",
    "built/kustomization.yaml": {"resources": ["c.yaml"]},
    "built/c.yaml": config_map("c", v="1"),
    "teams/red/d.yaml": config_map("d"),
    "envs/a.json": '{"folder": "one"}',
    "one/e.yaml": config_map("e", v="1"),
    "two/e.yaml": config_map("e", v="2"),
}
SKIP = "# +argocd:skip-file-rendering\n"
ARGO_EDITS = CHART_EDITS | {
    "JSON file": ({"plain/deep/f.json": json.dumps(config_map("f"))}, "+f"),
    "excluded file": ({"plain/old/f.yaml": config_map("f")}, "?f.yaml"),
    "file of any extension": ({"any/b.k8s": config_map("b", v="2")}, "~b"),
    "skip marker": ({"plain/a.yaml": SKIP + json.dumps(ARGO["plain/a.yaml"])}, "-a"),
    "skip marker in the path": (
        {"cluster/plain.yaml": SKIP + json.dumps(ARGO["cluster/plain.yaml"])},
        "-plain -a",
    ),
    "file that a pattern now matches": ({"values/b.yaml": {"tier": "test"}}, "~r-web"),
    "value file that was missing": ({"web/absent.yaml": {"more": 1}}, "~r-web"),
    "file parameter": ({"text": "b"}, "~r-web"),
    "second source": ({"built/c.yaml": config_map("c", v="2")}, "~c"),
    "override": ({"built/.argocd-source.yaml": {"kustomize": {"namePrefix": "x"}}}, "-c +xc"),
    "own override": ({"web/.argocd-source-r.yaml": {"helm": {"values": "a: 1"}}}, "~r-web"),
    "another's override": (
        {"built/.argocd-source-s.yaml": {"kustomize": {"namespace": "x"}}},
        "?.argocd-source-s.yaml",
    ),
    "generator's new folder": ({"teams/blue/f.yaml": config_map("f")}, "+blue +f"),
    "generator's emptied folder": ({"teams/red/d.yaml": None}, "-red -d"),
    "generator's file": ({"envs/a.json": '{"folder": "two"}'}, "~env ~e"),
    "deleted application": ({"cluster/plain.yaml": None}, "-plain -a"),
    "file turned link": (
        lambda repo: (repo.git("mv", "plain/a.yaml", "."), link(repo, "plain/a.yaml", "../a.yaml")),
        "",
    ),
    "link's target": (lambda repo: link(repo, "one/e.yaml", "../two/e.yaml"), "~e"),
}
CASES = {f"flux: {name}": (FLUX, *case) for name, case in FLUX_EDITS.items()} | {
    f"argo: {name}": (ARGO, *case) for name, case in ARGO_EDITS.items()
}


JSONNET = {
    "cluster/a.yaml": application(
        "a", {"path": "app", "directory": {"jsonnet": {"libs": ["lib"]}}}
    ),
    "app/a.jsonnet": "(import 'map.libsonnet') + {data: import '../data.json'}",
    "lib/map.libsonnet": "{apiVersion: 'v1', kind: 'ConfigMap', metadata: {name: importstr 'id'}}",
    "lib/id": "a",
    "data.json": '{"v": "1"}',
}
CASES |= {
    "jsonnet: import": (JSONNET, {"data.json": '{"v": "2"}'}, "~a"),
    "jsonnet: library's import": (JSONNET, {"lib/id": "b"}, "-a +b"),
    "jsonnet: nearer file": (JSONNET, {"app/map.libsonnet": json.dumps(config_map("b"))}, "-a +b"),
}


def apply(repo, edit):
    if callable(edit):
        edit(repo)
        return
    for name, content in edit.items():
        if content is None:
            (repo.path / name).unlink()
        else:
            repo.write(name, content)


@pytest.mark.once
@pytest.mark.parametrize("case", CASES)
def test_an_edit_to_one_input_shows_what_it_changes(tmp_path, case):
    files, edit, expected = CASES[case]
    if files is JSONNET:
        needs("jsonnet")
    repo = checkout(tmp_path, files)
    apply(repo, edit)
    assert changes(repo, "cluster") == set(expected.split())
    repo.git("add", "--all")
    repo.git("clean", "-dfX")
    assert rendered_changes(repo, "cluster") == {x for x in expected.split() if x[0] != "?"}


@pytest.mark.parametrize("case", ["dependency's helmignore", "helmignore", "values"])
def test_a_chart_has_the_files_that_helm_packs(tmp_path, case):
    repo = checkout(tmp_path, CHART | CHART_EDITS[case][0])
    copy = shutil.copytree(repo.path, tmp_path / "copy")
    repo.run("helm", "dependency", "build", "--skip-refresh", str(copy / "web"), env=repo.env)
    (tmp_path / "helm.yaml").write_text(repo.run("helm", "template", str(copy / "web")).stdout)
    assert repo.data("web") == repo.data(str(tmp_path / "helm.yaml"))


def test_a_dependencys_helmignore_with_an_exception_is_named(tmp_path):
    repo = checkout(tmp_path, CHART | {"db/.helmignore": "!a.md\n"})
    assert "db/.helmignore is not applied" in repo.kubecanon("--render", "web").stderr


def test_an_ignored_file_of_a_chart_that_is_left_out_is_no_change(tmp_path):
    remote = dependency("db", repository="https://charts.example")
    repo = checkout(tmp_path, CHART | chart_files("web", VALUES, dependencies=[remote]))
    repo.edit({"web/README.md": "Notes", "web/ci/values.yaml": {"a": 1}})
    assert compares_nothing(repo, "--charts=local", "web")
    repo.write("web/.helmignore", "*.md\nci/\n")
    assert changes(repo, "--charts=local", "web") == {"?web"}


def remote_release(**values):
    chart = {"chart": "web", "sourceRef": {"kind": "HelmRepository", "name": "charts"}}
    references = [{"kind": "ConfigMap", "name": "values"}]
    return helm_release("r", chart={"spec": chart}, valuesFrom=references, values=values)


LEFT_OUT = {
    "cluster/r.yaml": remote_release(),
    "cluster/s.yaml": application("r", {"repoURL": "https://charts.example", "chart": "web"}),
    "cluster/charts.yaml": flux_source("HelmRepository", "charts", "shop", url="https://a.example"),
    "cluster/values.yaml": config_map("values", "shop", **{"values.yaml": "a: 1"}),
    "cluster/other.yaml": config_map("other"),
}


@pytest.mark.parametrize("narrowing", ["--app=r", "--selector=tier=web"])
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("r", remote_release(size=2)),
        ("r", None),
        ("s", application("r", {"repoURL": "https://charts.example", "chart": "db"})),
        ("charts", flux_source("HelmRepository", "charts", "shop", url="https://b.example")),
        ("values", config_map("values", "shop", **{"values.yaml": "a: 2"})),
    ],
)
def test_narrowing_hides_no_change_to_a_chart_that_is_left_out(tmp_path, narrowing, name, content):
    repo = checkout(tmp_path, LEFT_OUT)
    repo.write("cluster/other.yaml", config_map("other", v="2"))
    assert compares_nothing(repo, "--charts=local", narrowing, "cluster")
    apply(repo, {f"cluster/{name}.yaml": content})
    assert changes(repo, "--charts=local", narrowing, "cluster") == {"?r"}


def target(path):
    return {"kind": "ConfigMap", "name": "v", "valuesKey": "one", "targetPath": path}


WHOLE = {"kind": "ConfigMap", "name": "v"}


@pytest.mark.parametrize(
    ("references", "own", "expected"),
    [
        ([WHOLE, target("a.b")], {}, {"a": {"b": "target"}}),
        ([target("a.b"), WHOLE], {}, {"a": {"b": "whole"}}),
        ([target("a")], {"a": "own"}, {"a": "own"}),
        ([target("a.b")], {"a": {"b": "own"}}, {"a": {"b": "target"}}),
        ([WHOLE, target("a.b")], {"a": {"b": "own"}}, {"a": {"b": "own"}}),
        (
            [target("a[1]"), target("b[0].c")],
            {"a": [1, 2]},
            {"a": [1, "target"], "b": [{"c": "target"}]},
        ),
        ([target("a\\.b")], {"a": {"b": "own"}}, {"a": {"b": "own"}, "a.b": "target"}),
    ],
)
def test_a_target_path_wins_only_where_it_does_in_flux(tmp_path, references, own, expected):
    values = config_map("v", "shop", one="target", **{"values.yaml": "a: {b: whole}"})
    release = helm_release("r", "./web", valuesFrom=references, values=own)
    repo = checkout(tmp_path, chart_files("web", VALUES) | {"cluster/a.yaml": [values, release]})
    assert json.loads(repo.data("cluster")["r-web"]["values"]) == expected


def test_crds_follow_the_policy_of_upgrades_and_get_no_common_metadata(tmp_path):
    def labels(**spec):
        common = {"labels": {"team": "red"}}
        release = helm_release(
            "r", "./web", install={"crds": "Skip"}, commonMetadata=common, **spec
        )
        repo.write("cluster/a.yaml", release)
        return {o["kind"]: o["metadata"].get("labels") for o in repo.objects("--app=r", "cluster")}

    repo = checkout(tmp_path, chart_files("web", VALUES) | {"web/crds/a.yaml": CRD})
    assert labels() == {"ConfigMap": {"team": "red"}}
    assert labels(upgrade={"crds": "CreateReplace"}) == {
        "ConfigMap": {"team": "red"},
        "CustomResourceDefinition": None,
    }


def test_options_of_a_release_that_cannot_be_followed_are_named(tmp_path):
    release = helm_release("r", "./web", upgrade={"preserveValues": True})
    repo = checkout(tmp_path, chart_files("web", VALUES) | {"cluster/a.yaml": release})
    assert "upgrade.preserveValues" in repo.kubecanon("--render", "cluster").stderr
    release["spec"]["chart"]["spec"]["valuesFile"] = "a.yaml"
    repo.write("cluster/a.yaml", release)
    assert "valuesFile is not supported" in repo.error("cluster")
    pin = {"semver": "1.x", "semverFilter": "rc"}
    source = flux_source("OCIRepository", "web", "shop", url="oci://127.0.0.1:1/web", ref=pin)
    release = helm_release("r", chartRef={"kind": "OCIRepository", "name": "web"})
    repo.write("cluster/a.yaml", [source, release])
    assert "semverFilter" in repo.error("cluster")


def test_a_sparse_checkout_holds_only_its_folders(tmp_path):
    source = flux_source("GitRepository", "flux-system", url=URL, sparseCheckout=["./apps/a"])
    repo = checkout(
        tmp_path,
        {
            "cluster/a.yaml": [source, flux_kustomization("apps", "./apps")],
            "apps/a/a.yaml": config_map("a"),
            "apps/b/b.yaml": config_map("b"),
            ".sourceignore": "a.yaml\n",
        },
    )
    assert set(repo.data("cluster")) == {"a"}
    repo.write("cluster/a.yaml", [source, flux_kustomization("apps", "./apps/b")])
    assert "sparseCheckout" in repo.error("cluster")


def test_a_link_that_a_flux_kustomization_names_is_an_error(tmp_path):
    repo = checkout(tmp_path, FLUX)
    link(repo, "built/c.yaml", "../patch.yaml")
    assert "built/c.yaml: is a symbolic link, which Flux leaves out" in repo.error("cluster")


def test_a_link_in_a_plain_folder_is_named_and_may_not_lead_out(tmp_path):
    files = {"cluster/a.yaml": flux_kustomization("app", "./app"), "app/a.yaml": config_map("a")}
    repo = checkout(tmp_path, files | {"other/b.yaml": config_map("b")})
    for name, target in {"b.yaml": "../other/b.yaml", "more": "../other", "log": "/"}.items():
        link(repo, f"app/{name}", target)
    assert set(repo.data("cluster")) == {"a"}
    warnings = repo.kubecanon("hash", "--render", "cluster").stderr.splitlines()
    assert [line.partition(" is a symbolic link")[0].split()[-1] for line in warnings] == [
        "app/b.yaml",
        "app/more",
    ]
    link(repo, "app/b.yaml", "../../b.yaml")
    assert "leads out of the repository" in repo.error("cluster")


def test_a_tag_prefix_chooses_among_the_tags(tmp_path):
    source = {"path": "app", "targetRevision": "1.*", "tagPrefix": "web/"}
    repo = checkout(tmp_path, {"cluster/a.yaml": application("a", source)})
    for tag in ("web/1.0.0", "web/1.1.0", "db/1.2.0", "1.3.0"):
        repo.commit({"app/a.yaml": config_map("a", tag=tag)})
        repo.git("tag", tag)
    assert repo.data("cluster") == {"a": {"tag": "web/1.1.0"}}
    repo.write("cluster/a.yaml", application("a", source | {"targetRevision": "1.0.0"}))
    assert repo.data("cluster") == {"a": {"tag": "web/1.0.0"}}


def with_submodule(tmp_path, root):
    inner = GitOps(tmp_path, {"a.yaml": config_map("inner")}, "inner")
    repo = checkout(tmp_path, {"cluster/a.yaml": root, "app/a.yaml": config_map("own")})
    repo.git("-c", "protocol.file.allow=always", "submodule", "add", str(inner.path), "app/inner")
    repo.commit({})
    return repo


@pytest.mark.parametrize("recurses", [False, True])
def test_flux_reads_a_submodule_only_if_it_is_asked_to(tmp_path, recurses):
    source = flux_source("GitRepository", "flux-system", url=URL, recurseSubmodules=recurses)
    repo = with_submodule(tmp_path, [source, flux_kustomization("app", "./app")])
    assert ("inner" in repo.data("cluster")) == recurses


@pytest.mark.parametrize(
    ("root", "path"),
    [
        (flux_kustomization("app", "./app"), "cluster"),
        (flux_kustomization("app", "./app/inner"), "cluster"),
        (application("app", {"path": "app", "directory": {"recurse": True}}), "cluster"),
        (application("app", {"path": "app/inner"}), "cluster"),
        (application_set("s", {"directories": [{"path": "app/*"}]}, "a", "app"), "cluster"),
        ("", "app"),
        ("", "app/inner"),
    ],
)
def test_a_submodule_that_is_not_checked_out_is_not_taken_for_empty(tmp_path, root, path):
    repo = with_submodule(tmp_path, root)
    repo.git("submodule", "deinit", "app/inner")
    for revision in ([], ["--rev=HEAD"]):
        assert "app/inner: the submodule is not checked out" in repo.error(*revision, path)
    repo.diff("--exclude=app/inner", path, status=2 if path == "app/inner" else 0)


@pytest.mark.parametrize(
    "root",
    [
        application("app", {"path": "app/inner"}),
        application("app", {"path": "app", "plugin": {"name": "mill"}}),
    ],
)
def test_a_new_commit_of_a_submodule_that_is_not_checked_out_is_no_silence(tmp_path, root):
    repo = with_submodule(tmp_path, root)
    repo.git("submodule", "deinit", "app/inner")
    plan = "plan", "--offline", "cluster"
    repo.kubecanon(*plan, "--base=HEAD", status=0)
    repo.git("update-index", "--cacheinfo", f"160000,{'1' * 40},app/inner")
    results = [repo.kubecanon(*plan, "--base=HEAD", status=None)]
    repo.git("commit", "-m", "Move the submodule")
    results.append(repo.kubecanon(*plan, "--base=HEAD~", "--rev=HEAD", status=None))
    for result in results:
        assert result.returncode in {1, 2}
        assert "the new commit of a submodule" in result.stdout
    repo.kubecanon(*plan, "--base=HEAD~", "--exclude=app/inner", status=0)


def test_what_a_submodule_ignores_is_no_change(tmp_path):
    repo = with_submodule(tmp_path, "")
    repo.edit({"app/inner/.gitignore": "b.yaml\n", "app/inner/b.yaml": config_map("b")})
    repo.write("app/inner/c.yaml", config_map("c"))
    assert changes(repo, "app") == {"+c"}


def test_a_second_kustomization_file_is_an_error_as_for_kustomize(tmp_path):
    repo = checkout(tmp_path, FLUX | {"extra/kustomization.yml": {"kind": "Component"}})
    assert "has a kustomization.yml too" in repo.error("cluster")
    assert "multiple" in repo.run("kustomize", "build", "extra", status=1).stderr
