"""--rev and --base, the options that narrow a run, and the shortcut that renders once."""

import json
import random
import shutil

import pytest
from gitops import GitOps, chart_files, config_map, flux_kustomization, helm_release, resource
from harness import kubecanon, needs


def names(result):
    return [line.rpartition("/")[2] for line in result.stdout.splitlines()]


def labelled(name, **labels):
    return config_map(name) | {"metadata": {"name": name, "labels": labels}}


def test_a_revision_is_read_without_the_work_tree(tmp_path):
    repo = GitOps(tmp_path, {"app/a.yaml": config_map("old"), "app/notes.txt": "x"})
    shutil.rmtree(repo.path / "app")
    repo.commit({"other/a.yaml": config_map("new")})
    assert names(repo.kubecanon("hash", "--rev=HEAD~", "app")) == ["old"]
    assert names(kubecanon("hash", "--rev=HEAD~", "../app/a.yaml", cwd=repo.path / "other")) == [
        "old"
    ]
    assert names(kubecanon("hash", "--rev=HEAD", repo.path)) == ["new"]
    assert "app: cannot open" in repo.kubecanon("hash", "--rev=HEAD", "app", status=2).stderr
    assert "no revision 'nowhere'" in repo.kubecanon("hash", "--rev=nowhere", ".", status=2).stderr
    assert "not in a git repository" in kubecanon("hash", "--rev=HEAD", tmp_path, status=2).stderr


def test_each_path_is_a_cluster_that_may_be_new_or_gone(tmp_path):
    repo = GitOps(
        tmp_path, {"a/x.yaml": config_map("x", v="1"), "b/x.yaml": config_map("x", v="2")}
    )
    repo.kubecanon("diff", "--base=HEAD", "a", "b")
    (repo.path / "b").rename(repo.path / "c")
    report = repo.kubecanon("diff", "--base=HEAD", "a", "b", "c", status=1).stdout
    assert "1 added, 1 removed, 1 unchanged" in report
    assert "neither revision" in repo.kubecanon("diff", "--base=HEAD", "d", status=2).stderr
    repo.kubecanon("diff", "--base=HEAD", "--rev=HEAD", "a", "b")


def test_what_git_ignores_is_no_change_but_a_new_file_is(tmp_path):
    repo = GitOps(tmp_path, {"a/x.yaml": config_map("x"), ".gitignore": "local*\n"})
    repo.edit({"a/local.yaml": config_map("y"), "a/local/deep.yaml": "{"})
    repo.kubecanon("diff", "--base=HEAD", "a")
    repo.write("a/new.yaml", config_map("z"))
    assert repo.kubecanon("diff", "--base=HEAD", "-o", "name", "a", status=1).stdout.split() == [
        "ConfigMap/z"
    ]


def test_an_exported_object_in_git_is_not_taken_for_a_live_one(tmp_path):
    def exported(**spec):
        metadata = {"name": "web", "uid": "1", "resourceVersion": "2"}
        return {"apiVersion": "v1", "kind": "Service", "metadata": metadata, "spec": spec}

    repo = GitOps(tmp_path, {"a.yaml": exported()})
    repo.write("a.yaml", exported(clusterIP="10.0.0.1"))
    assert "clusterIP" in repo.kubecanon("diff", "--base=HEAD", "a.yaml", status=1).stdout


def test_a_live_application_is_not_rendered(tmp_path):
    live = flux_kustomization("app", "./absent")
    live["metadata"]["uid"] = "1"
    repo = GitOps(tmp_path, {"README": ""})
    assert names(repo.kubecanon("hash", "--render", stdin=json.dumps(live))) == ["app"]


def test_a_submodule_is_read_at_the_commit_that_the_revision_pins(tmp_path):
    inner = GitOps(tmp_path, {"a.yaml": config_map("x", v="old")}, "inner")
    repo = GitOps(tmp_path, {"README": ""})
    repo.git("-c", "protocol.file.allow=always", "submodule", "add", str(inner.path), "app/inner")
    repo.commit({})
    repo.kubecanon("diff", "--base=HEAD", "app")
    repo.write("app/inner/a.yaml", config_map("x", v="new"))
    assert "old" in repo.kubecanon("diff", "--base=HEAD", "app", status=1).stdout


@pytest.mark.parametrize("how", [(), ("--rev=HEAD",), ("--render",)])
def test_labels_and_file_patterns_narrow_a_run(tmp_path, how):
    repo = GitOps(
        tmp_path,
        {
            "app/a.yaml": [labelled("a", tier="web"), labelled("b", tier="db")],
            "app/tests/c.yaml": labelled("c", tier="web"),
            "app/deep/values.yaml": "{",
        },
    )

    def selected(*flags):
        return names(repo.kubecanon("hash", *how, "app", *flags))

    assert selected("--exclude=values.yaml") == ["a", "b", "c"]
    assert selected("--exclude=**/deep/*", "--exclude=app/tests/") == ["a", "b"]
    assert selected("--exclude=deep", "-l", "tier in (web)") == ["a", "c"]
    result = repo.kubecanon("hash", *how, "--keep-going", "app", status=2)
    assert names(result) == ["a", "b", "c"]
    assert "app/deep/values.yaml:" in result.stderr


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--app=x"], "--app goes with --render"),
        (["--render", "--charts=some"], "--charts: unknown value"),
        (["--render", "--repo=x"], "--repo takes URL=DIR"),
        (["--render", "--var=a b=c"], "--var takes NAME=VALUE"),
        (["--render", "--app=absent"], "no application has such a name"),
        (["--rev="], "--rev needs the name of a revision"),
        (["-l", "a in"], "--selector: "),
    ],
)
def test_a_wrong_option_is_named(tmp_path, flags, message):
    assert message in kubecanon("hash", *flags, tmp_path, status=2).stderr


@pytest.fixture
def two_apps(tmp_path):
    needs("kustomize")
    return GitOps(
        tmp_path,
        {
            "cluster/a.yaml": flux_kustomization("all", "./all"),
            "all/a.yaml": [flux_kustomization(name, f"./{name}") for name in ("web", "db")],
            "web/a.yaml": config_map("web", v="teal"),
            "db/a.yaml": config_map("db", v="plum"),
        },
    )


@pytest.mark.slow
def test_a_failure_is_never_a_removal(two_apps):
    two_apps.edit({"web/a.yaml": config_map("web", v="rust"), "db/a.yaml": "kind: ["})
    assert two_apps.diff("cluster", status=2) == ""
    report = two_apps.diff("--keep-going", "cluster", status=2)
    assert "rust" in report
    assert "Kustomization/flux-system/db" in report
    assert "plum" not in report
    assert "rust" in two_apps.diff("--app=web", "cluster", status=1)
    two_apps.write("all/a.yaml", "kind: [")
    assert two_apps.diff("--app=web", "cluster", status=2) == ""


@pytest.mark.slow
def test_an_object_that_moves_between_applications_is_no_change(two_apps):
    two_apps.edit(
        {"web/a.yaml": config_map("db", v="plum"), "db/a.yaml": config_map("web", v="teal")}
    )
    assert "moved" in two_apps.diff("cluster", status=0).lower()


@pytest.mark.slow
def test_only_what_an_edit_reaches_is_rendered_again(two_apps):
    log = two_apps.log_runs("kustomize")
    two_apps.write("web/a.yaml", config_map("web", v="rust"))
    assert ".data.v" in two_apps.diff("cluster", status=1)
    built = sorted(line.split()[1] for line in log.read_text().splitlines() if line != "version")
    assert built == ["./all", "./db", "./web", "./web"]


@pytest.mark.slow
def test_two_clusters_under_one_path_are_an_error_and_not_half_a_result(two_apps):
    two_apps.commit(
        {f"clusters/{name}/a.yaml": flux_kustomization("apps", name) for name in ("web", "db")}
    )
    two_apps.write("web/a.yaml", config_map("web", v="rust"))
    result = two_apps.kubecanon("diff", "--render", "--base=HEAD", "--by-dir", "clusters", status=2)
    assert "clusters/db/a.yaml defines it too" in result.stderr
    assert "rust" in two_apps.diff("clusters/web", "clusters/db", status=1)


def test_a_forgotten_render_is_pointed_out(tmp_path):
    repo = GitOps(
        tmp_path,
        {
            "overlay/kustomization.yaml": {"resources": ["../plain"]},
            "cluster/a.yaml": flux_kustomization("app", "./plain"),
            "plain/a.yaml": config_map("a"),
        },
    )
    for path, warnings, status in (("overlay", 1, 2), ("cluster", 1, 0), ("plain", 0, 0)):
        result = repo.kubecanon("diff", "--base=HEAD", path, status=status)
        assert result.stderr.count("without --render") == warnings


def files_for(words):
    """A repository in which each word reaches the objects in a way of its own."""
    word = iter(words).__next__
    post_build = {
        "substitute": {"A": word()},
        "substituteFrom": [{"kind": "ConfigMap", "name": "v"}],
    }
    values_from = [{"kind": "ConfigMap", "name": "values"}]
    dependency = {"name": "lib", "version": "*", "repository": "file://../lib"}
    return {
        "cluster/a.yaml": flux_kustomization("a", "./a", postBuild=post_build, components=["../c"]),
        "cluster/b.yaml": flux_kustomization("b", "./b", nameSuffix=f"-{word()}"),
        "cluster/v.yaml": config_map("v", "flux-system", B=word()),
        "cluster/h.yaml": helm_release("h", "./web", values={"a": word()}, valuesFrom=values_from),
        "a/kustomization.yaml": {
            "resources": ["../base", "../linked.yaml"],
            "patches": [{"path": "p"}],
        },
        "a/p": config_map("base", patched=word()),
        "linked.yaml": config_map("values", "shop", **{"values.yaml": f"b: {word()}"}),
        "base/kustomization.yaml": {"resources": ["x.yaml"], "commonAnnotations": {"a": word()}},
        "base/x.yaml": config_map("base", own=word(), variables="${A} ${B}"),
        "c/kustomization.yaml": {
            "kind": "Component",
            "configMapGenerator": [{"name": "g", "files": ["f"]}],
        },
        "c/f": word(),
        **{f"b/{name}.yaml": config_map(name) for name in WORDS},
        ".sourceignore": f"{word()}.yaml\n",
        **chart_files(
            "web",
            {"a": "{{ .Values.a }}{{ .Values.b }}{{ .Values.c }}", "f": '{{ .Files.Get "f" }}'},
            dependencies=[dependency],
        ),
        "web/values.yaml": {"c": word()},
        "web/f": word(),
        **chart_files("lib", {"a": word()}),
    }


WORDS = ("teal", "plum", "rust")
WORD_COUNT = 13


@pytest.mark.slow
@pytest.mark.once
def test_the_shortcut_agrees_with_a_full_render_of_each_side(tmp_path):
    needs("kustomize", "helm")
    rng = random.Random(1)
    words = [WORDS[0]] * WORD_COUNT
    repo = GitOps(tmp_path, files_for(words))

    def render():
        return repo.kubecanon("--render", "cluster").stdout

    (tmp_path / "old.yaml").write_text(render())
    for index in rng.sample(range(WORD_COUNT), WORD_COUNT):
        words[index] = rng.choice(WORDS[1:])
        repo.edit(files_for(words))
        (tmp_path / "new.yaml").write_text(render())
        full = kubecanon(
            "diff", "-o", "name", "old.yaml", "new.yaml", cwd=tmp_path, status=1
        ).stdout
        shared = repo.diff("-o", "name", "cluster", status=1)
        # Only the report of a repository pairs a generated ConfigMap with its old self.
        assert set(shared.split()) <= set(full.split())
        assert all(
            name.startswith("ConfigMap/g-") for name in set(full.split()) - set(shared.split())
        )
        repo.commit({})
        (tmp_path / "new.yaml").rename(tmp_path / "old.yaml")


def test_a_source_in_a_subfolder_moves_with_the_revision(tmp_path):
    artifact = {"kind": "OCIRepository", "name": "flux-system"}
    files = {
        "deploy/cluster/a.yaml": flux_kustomization("app", "./app", sourceRef=artifact),
        "deploy/app/a.yaml": config_map("web", colour="teal"),
        ".gitignore": "scratch.yaml\n",
    }
    repo = GitOps(tmp_path, files)
    assert "or a subfolder, pass --repo flux-system=DIR" in repo.error("deploy/cluster")
    given = ("--repo=flux-system=./deploy", "deploy/cluster")
    repo.write("deploy/app/scratch.yaml", config_map("scratch"))
    repo.diff(*given, status=0)
    repo.write("deploy/app/a.yaml", config_map("web", colour="rust"))
    assert "(deploy/app/a.yaml)\n  .data.colour\n    old: teal" in repo.diff(*given, status=1)


@pytest.mark.parametrize("is_submodule", [True, False])
def test_a_repository_within_the_checkout_moves_only_as_a_submodule(tmp_path, is_submodule):
    source = {"kind": "GitRepository", "name": "team"}
    repo = GitOps(tmp_path, {"cluster/a.yaml": flux_kustomization("app", ".", sourceRef=source)})
    team = GitOps(tmp_path, {"a.yaml": config_map("web", colour="teal")}, name="team")
    team.path = team.path.rename(repo.path / "team")
    if is_submodule:
        repo.commit({})
    team.commit({"a.yaml": config_map("web", colour="rust")})
    report = repo.diff("--repo=team=team", "cluster", status=int(is_submodule))
    assert ("old: teal" in report) == is_submodule


def test_a_failure_on_both_sides_is_not_laid_at_the_base(tmp_path):
    repo = GitOps(tmp_path, {"cluster/a.yaml": flux_kustomization("app", "./app")})
    command = ("diff", "--render", "--base=HEAD", "cluster")
    assert repo.kubecanon(*command, status=2).stderr.startswith("Kustomization/flux-system/app")
    repo.write("app/a.yaml", config_map("web"))
    report = repo.kubecanon(*command, status=1).stdout
    assert "this repairs what was broken at HEAD: Kustomization/" in report
    assert "ConfigMap/web is added" in report


def test_a_damaged_tree_is_an_error_and_not_a_shorter_folder(tmp_path):
    repo = GitOps(tmp_path, {"a.yaml": config_map("a")})
    blob = bytes.fromhex(repo.git("rev-parse", "HEAD:a.yaml").strip())
    (tmp_path / "tree").write_bytes(b"100644 a.yaml\0" + blob + b"100644 b.yaml\0" + blob[:-1])
    tree = repo.git(
        "hash-object", "-w", "-t", "tree", "--literally", str(tmp_path / "tree")
    ).strip()
    assert f"git's tree {tree} is damaged" in repo.error(f"--rev={tree}", ".")


@pytest.fixture
def overlays(tmp_path):
    files = {
        "all/base/kustomization.yaml": {"resources": ["a.yaml"]},
        "all/base/a.yaml": config_map("web", colour="teal"),
        "all/prod/kustomization.yaml": {"resources": ["../base"]},
        "all/test/kustomization.yaml": {"resources": ["../base"], "commonAnnotations": {"a": "b"}},
        "all/plain.yaml": config_map("plain"),
    }
    return GitOps(tmp_path, files)


def test_overlays_under_one_path_are_clusters_of_their_own(overlays):
    overlays.diff("all", status=0)
    error = overlays.kubecanon("diff", "--render", "all", "all", status=2).stderr
    assert "<rendered all/base/a.yaml for all/test>" in error
    overlays.write("all/prod/kustomization.yaml", {"resources": []})
    assert overlays.diff("-o", "name", "all", status=1) == "all/prod: ConfigMap/web\n"


def test_a_kustomization_that_fails_hides_no_removal_beside_it(overlays):
    overlays.commit({"all/own/kustomization.yaml": {"configMapGenerator": [{"name": "own"}]}})
    overlays.write("all/own/kustomization.yaml", {"resources": ["gone.yaml"]})
    (overlays.path / "all/plain.yaml").unlink()
    assert overlays.diff("--keep-going", "-o", "name", "all", status=2) == "all: ConfigMap/plain\n"


@pytest.mark.parametrize("branch", ["heads/v1.2.3", "remotes/origin/v1.2.3", "heads/20240101"])
def test_a_branch_may_be_named_like_a_version_or_a_commit(tmp_path, branch):
    url = "https://git.example/shop.git"
    source = {"repoURL": url, "path": "app", "targetRevision": branch.rpartition("/")[2]}
    spec = {"destination": {"name": "prod"}, "source": source}
    root = resource("argoproj.io/v1alpha1", "Application", "shop", spec=spec)
    repo = GitOps(tmp_path, {"root/a.yaml": root, "app/a.yaml": config_map("a")})
    repo.git("remote", "add", "origin", url)
    assert "fetch it" in repo.error("root")
    repo.commit({"app/b.yaml": config_map("b")})
    repo.git("update-ref", f"refs/{branch}", "HEAD")
    repo.git("reset", "--hard", "HEAD^")
    assert set(repo.data("root")) == {"a", "b"}


def test_a_warning_that_both_revisions_give_is_said_once(tmp_path):
    repo = GitOps(tmp_path, {"app/a.yaml": config_map("a"), "app/values.yaml": {"replicas": 1}})
    repo.write("app/more.yaml", {"replicas": 2})
    warnings = repo.kubecanon("diff", "--base=HEAD", "app", status=1).stderr.splitlines()
    assert [line.partition(":")[0] for line in warnings] == ["app/values.yaml", "app/more.yaml"]


def test_a_tool_gets_our_environment_less_what_is_unset_or_replaced(tmp_path):
    repo = GitOps(tmp_path, {"a.yaml": config_map("a")})
    log = tmp_path / "environment"
    repo.wrap("git", f'env >>"{log}"; exec "$real" "$@"')
    repo.env |= {"GIT_DIR": str(tmp_path), "GIT_DIRT": "kept", "GIT_OPTIONAL_LOCKS": "1"}
    repo.diff(".", status=0)
    names = ("GIT_DIR", "GIT_OPTIONAL_LOCKS")
    seen = {line for line in log.read_text().splitlines() if line.startswith(names)}
    assert seen == {"GIT_DIRT=kept", "GIT_OPTIONAL_LOCKS=0"}
