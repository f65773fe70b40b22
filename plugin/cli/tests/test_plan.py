"""`plan`: where it starts, how it exits, and what .kubecanon.yaml can and cannot do."""

import shutil

import pytest
from gitops import GitOps, chart_files, config_map, flux_kustomization, flux_source, resource
from harness import kubecanon, needs
from planning import SETTINGS, URL, Checkout, application

QUIET = {"web/web.yaml": config_map("web", level="quiet")}
LOUD = {"web/web.yaml": config_map("web", level="loud")}
WEB_CHANGED = [("web", "changed", "ConfigMap/web")]
CHART = chart_files("shop", {"level": "{{ .Values.level | toJson | quote }}"})
BROKEN = "apiVersion: v1\nkind: ConfigMap\nmetadata: [\n"
IGNORE_LEVEL = {"rules": [{"kind": "ConfigMap", "ignore": [".data.level"]}]}


def settings(*targets, **options):
    return {SETTINGS: {"targets": list(targets or [{"path": "web"}]), **options}}


@pytest.fixture
def repo(tmp_path):
    return Checkout(tmp_path, QUIET | settings())


@pytest.fixture
def charts(tmp_path):
    needs("helm")
    return Checkout(tmp_path, CHART | {"env/north.yaml": {"level": "quiet"}})


class TestBase:
    def diverge(self, repo):
        repo.git("switch", "-c", "topic")
        repo.commit(LOUD)
        repo.git("switch", "main")
        repo.commit({"web/merged.yaml": config_map("merged")})
        repo.git("switch", "topic")

    def test_what_was_merged_since_is_not_the_branchs(self, repo):
        self.diverge(repo)
        assert repo.changes() == repo.changes("--base", "main") == WEB_CHANGED
        assert "merged" in repo.kubecanon("diff", "--base=main", "web", status=1).stdout

    def test_rev_stands_for_the_work_tree(self, repo):
        self.diverge(repo)
        repo.git("switch", "main")
        assert repo.changes("--rev", "topic") == WEB_CHANGED

    def test_origins_head_comes_before_main_and_master(self, repo):
        repo.git("update-ref", "refs/remotes/origin/trunk", "HEAD")
        repo.commit(LOUD)
        repo.plan(status=0)
        repo.git("branch", "-m", "master")
        repo.plan(status=0)
        repo.git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/trunk")
        assert repo.changes() == WEB_CHANGED

    def test_no_default_branch_and_an_unknown_one_are_errors(self, repo):
        repo.git("branch", "-m", "trunk")
        assert "name the branch with --base" in repo.refusal()
        assert "git knows no revision '--all'" in repo.refusal("--base=--all")
        assert "--base needs the name" in repo.refusal("--base=")

    @pytest.mark.parametrize("branches", ["--single-branch", "--no-single-branch"])
    def test_a_shallow_clone_gets_a_cure_that_works(self, repo, tmp_path, branches):
        self.diverge(repo)
        repo.git("clone", "--depth=1", branches, f"file://{repo.path}", "../shallow")
        repo.path = tmp_path / "shallow"
        repo.git("remote", "set-head", "origin", "--delete")
        message = repo.refusal()
        assert "shallow" in message and "fetch-depth: 0" in message
        repo.run("sh", "-c", message.split("`")[1])
        assert repo.changes() == WEB_CHANGED

    def test_outside_git(self, tmp_path):
        assert "not in a git repository" in kubecanon("plan", cwd=tmp_path, status=2).stderr


class TestFailures:
    @pytest.fixture
    def broken(self, tmp_path):
        apps = [application("web", "web"), application("old", "old")]
        return Checkout(tmp_path, QUIET | {"apps/all.yaml": apps, "old/a.yaml": BROKEN})

    def test_one_that_was_broken_and_is_untouched_is_named_and_fails_nothing(self, broken):
        assert "argocd/old" in broken.plan(status=0).stdout
        broken.edit(LOUD)
        report = broken.plan(status=1).stdout
        assert "argocd/old" in report and "loud" in report
        assert "the exit status ignores it" in report and report.count("argocd/old") == 1
        broken.diff("--keep-going", "apps", status=2)

    def test_touching_it_fails(self, broken):
        broken.edit({"old/b.yaml": config_map("b")})
        broken.plan(status=2)

    def test_repairing_it_is_a_change(self, broken):
        broken.edit({"old/a.yaml": config_map("a")})
        broken.plan(status=1)

    def test_breaking_another_fails(self, broken):
        broken.edit({"web/web.yaml": BROKEN})
        assert "argocd/web" in broken.plan(status=2).stdout

    @pytest.mark.parametrize("marker", ["Chart.yaml", "kustomization.yaml"])
    def test_a_program_that_is_not_installed_is_never_forgiven(self, repo, tmp_path, marker):
        targets = settings({"path": "web"}, {"path": "db"})
        repo.commit({f"db/{marker}": {"namespace": "db"}, "db/values.yaml": "a: b\n", **targets})
        repo.wrap("git", 'exec "$real" "$@"')
        repo.env["PATH"] = str(tmp_path / "bin")
        assert "not installed" in repo.plan(status=2).stdout

    def test_an_error_about_a_variable_names_var(self, tmp_path):
        needs("kustomize")
        unknown = {"substituteFrom": [{"kind": "Secret", "name": "cluster"}]}
        files = {
            "flux/a.yaml": flux_kustomization("a", "teams", postBuild=unknown),
            "teams/b.yaml": flux_kustomization("b", "${TEAM}"),
        }
        repo = Checkout(tmp_path, QUIET | files)
        assert "--var" in repo.error("flux")
        assert "web" in repo.data("--var", "TEAM=web", "flux")


class TestTargets:
    def test_paths_take_the_place_of_the_targets_but_not_of_the_options(self, repo):
        repo.commit({"db/db.yaml": config_map("db"), **settings(title="Ours")})
        repo.edit(LOUD)
        assert repo.report("db", status=0)["title"] == "Ours"

    @pytest.mark.parametrize(
        ("name", "status"), [("conf/web.conf", 1), (".helmignore", 1), ("LICENSE", 0)]
    )
    def test_a_chart_that_no_target_renders_may_take_any_file(self, repo, name, status):
        repo.commit(CHART | {f"shop/{name}": "tests\n"})
        repo.edit({f"shop/{name}": "templates\n"})
        assert ("unknown effect" in repo.plan(status=status).stdout) == bool(status)

    def test_one_chart_is_many_environments(self, charts):
        north = {"name": "north", "path": "shop", "values": ["env/north.yaml"], "namespace": "eu"}
        south = {"name": "south", "path": "shop", "set": {"level": "1"}}
        charts.commit(settings(north, south))
        charts.edit({"env/north.yaml": {"level": "loud"}})
        assert charts.changes() == [("north", "changed", "ConfigMap/eu/release-name-shop")]

    @pytest.mark.parametrize(("value", "json"), [("1", '"1"'), (1, "1"), ("a,b", '"a,b"')])
    def test_a_set_value_keeps_its_type(self, charts, value, json):
        charts.commit(settings({"path": "shop", "set": {"level": value}}))
        charts.edit(chart_files("shop", {"level": f"'{json}'"}))
        charts.plan(status=0)

    def test_an_environment_comes_and_goes_with_its_values_file(self, charts):
        north, south = (
            {"name": n, "path": "shop", "values": f"env/{n}.yaml"} for n in ("north", "south")
        )
        charts.commit(settings(north))
        charts.git("mv", "env/north.yaml", "env/south.yaml")
        assert "env/north.yaml: no such file" in charts.plan(status=2).stdout
        charts.edit(settings(south))
        assert [change[:2] for change in charts.changes()] == [
            ("north", "removed"),
            ("south", "added"),
        ]

    def test_a_path_that_is_nowhere_fails_until_the_target_is_dropped(self, repo):
        repo.commit(settings({"path": "web"}, {"path": "wbe"}))
        assert "its path, wbe, is in neither revision" in repo.refusal()
        repo.edit(settings())
        repo.plan(status=0)

    def test_values_need_a_chart(self, repo):
        assert "for a PATH that is a chart" in repo.refusal("--set", "a=b")
        repo.commit(settings({"path": "web", "set": {"a": "b"}}))
        assert "web is no chart" in repo.refusal()

    def test_values_and_set_on_the_command_line(self, charts, tmp_path):
        name = "release-name-shop"
        assert charts.data("shop", "--values=env/north.yaml")[name] == {"level": '"quiet"'}
        assert charts.data("shop", "--values=env/north.yaml", "--set=level=3")[name] == {
            "level": "3"
        }
        charts.edit({"env/north.yaml": {"level": "loud"}})
        assert "loud" in charts.diff("shop", "--values=env/north.yaml", status=1)
        shutil.copy(charts.path / "env/north.yaml", tmp_path)
        charts.diff("shop", "--values=../north.yaml", status=0)
        assert "gone.yaml" in charts.error("shop", "--values=gone.yaml")

    def test_a_flux_root_in_another_repository(self, tmp_path):
        needs("kustomize")
        shop = {"kind": "GitRepository", "name": "shop"}
        tenant = [
            flux_source("GitRepository", "shop", url=URL),
            flux_kustomization("web", "web", sourceRef=shop),
        ]
        fleet = {"eu/a.yaml": flux_kustomization("tenants", "tenants"), "tenants/a.yaml": tenant}
        GitOps(tmp_path, fleet, "fleet")
        root = {"repo": "https://git.example/fleet.git", "path": "eu"}
        repo = Checkout(tmp_path, QUIET | settings(root))
        repo.edit(LOUD)
        given = ("--repo", f"{root['repo']}=../fleet")
        assert repo.changes(*given) == [("eu", "changed", "ConfigMap/web")]
        assert "web/web.yaml" in repo.plan("--exclude", "git.example", status=1).stdout


class TestCommands:
    @pytest.fixture
    def site(self, tmp_path):
        script = f"#!/bin/sh\ntouch {tmp_path}/ran\ncat web.txt\n"
        files = {"site/web.txt": config_map("web", level="quiet"), "site/render": script}
        return Checkout(tmp_path, files | settings({"path": "site", "command": ["./render"]}))

    def test_one_runs_only_if_allowed_and_its_files_count_anyway(self, site, tmp_path):
        site.edit({"site/web.txt": config_map("web", level="loud")})
        report = site.plan(status=1).stdout
        assert "site/web.txt" in report and "--allow-commands" in report
        assert not (tmp_path / "ran").exists()
        assert site.changes("--allow-commands") == [("site", "changed", "ConfigMap/web")]

    def test_its_script_is_the_bases(self, site, tmp_path):
        site.edit({"site/render": f"#!/bin/sh\ntouch {tmp_path}/stranger\n"})
        assert "site/render" in site.plan("--allow-commands", status=1).stdout
        assert not (tmp_path / "stranger").exists()

    def test_a_pull_request_cannot_bring_its_own(self, site, tmp_path):
        site.edit(settings({"path": "site", "command": ["touch", f"{tmp_path}/stranger"]}))
        site.edit({"site/web.txt": config_map("web", level="loud")})
        report = site.plan("--allow-commands", status=1).stdout
        assert "new: loud" in report and "once the base revision names it" in report
        assert not (tmp_path / "stranger").exists()

    def test_nor_with_a_new_file_unless_that_is_the_users_own(self, tmp_path):
        repo = Checkout(tmp_path, QUIET)
        repo.git("switch", "-c", "topic")
        repo.edit(LOUD | settings({"path": "web", "command": ["cat", "web.yaml"]}))
        assert repo.changes("--allow-commands") == WEB_CHANGED
        repo.commit({})
        assert "did not run" in repo.plan("--allow-commands", status=1).stdout

    def test_it_cannot_change_the_work_tree_and_its_failure_is_named(self, repo):
        command = ["sh", "-c", "cat web.yaml; grep -q quiet web.yaml && rm web.yaml"]
        repo.commit(settings({"path": "web", "command": command}))
        repo.plan("--allow-commands", status=0)
        assert repo.git("status", "--short") == ""
        repo.edit(LOUD)
        assert "Incomplete" in repo.plan("--allow-commands", status=2).stdout

    def test_an_edit_still_counts_where_it_fails_on_both_sides(self, site):
        site.commit({"site/render": "#!/bin/sh\nexit 1\n"})
        site.edit({"site/web.txt": config_map("web", level="loud")})
        assert "site/web.txt" in site.plan("--allow-commands", status=1).stdout

    def test_it_does_not_vouch_for_a_manifest_outside_its_folder(self, site):
        site.edit(LOUD)
        assert "web/web.yaml" in site.plan("--allow-commands", status=1).stdout

    def test_what_it_makes_up_is_no_change(self, site):
        site.commit({"site/render": '#!/bin/sh\nsed "s/quiet/pid$$/" web.txt\n'})
        assert "random value" in site.plan("--allow-commands", status=0).stdout

    @pytest.mark.slow
    def test_helmfile(self, charts):
        needs("helmfile")
        release = {"name": "web", "chart": "../shop", "values": ["../env/north.yaml"]}
        charts.commit({"deploy/helmfile.yaml": {"releases": [release]}})
        charts.commit(settings({"path": "deploy", "command": ["helmfile", "template"]}))
        charts.plan("--allow-commands", status=0)
        charts.edit({"env/north.yaml": {"level": "loud"}})
        assert charts.changes("--allow-commands") == [("deploy", "changed", "ConfigMap/web-shop")]


class TestNoExcuse:
    @pytest.mark.parametrize(
        "options",
        [
            {"ignore": [".data.level"]},
            {"exclude": "web.yaml"},
            {"selector": "a=b"},
            {"rules": "rules.yaml"},
            {"targets": [{"path": "db"}]},
            {"targets": []},
        ],
    )
    def test_an_edit_to_the_file_counts_only_once_it_is_merged(self, repo, options):
        labelled = config_map("db")
        labelled["metadata"]["labels"] = {"a": "b"}
        files = {"rules.yaml": IGNORE_LEVEL, "web/db.yaml": labelled, "db/db.yaml": labelled}
        repo.commit(files)
        repo.edit(LOUD | settings(**options))
        assert repo.changes() == WEB_CHANGED
        if "targets" not in options:
            assert "are the base's" in repo.plan(status=1).stdout
            repo.commit(QUIET)
            repo.edit(LOUD)
            repo.plan(status=0)

    def test_nor_can_it_delete_the_file(self, repo):
        repo.git("rm", SETTINGS)
        repo.edit(LOUD)
        assert repo.changes() == WEB_CHANGED

    def test_an_edited_target_stands_beside_the_bases(self, charts):
        north = {"name": "north", "path": "shop", "values": ["env/north.yaml"]}
        charts.commit(settings(north))
        charts.edit(
            {"env/north.yaml": {"level": "loud"}, **settings(north | {"set": {"level": 1}})}
        )
        assert charts.report(status=1)["targets"] == ["north", "north (new)"]
        assert [change[:2] for change in charts.changes()] == [("north", "changed")]

    @pytest.mark.parametrize("named", ["rules/a.yaml", "rules"])
    def test_rule_files_are_the_bases(self, repo, named):
        repo.commit({"rules/a.yaml": {"rules": []}, **settings(rules=[named])})
        repo.edit(LOUD | {"rules/a.yaml": IGNORE_LEVEL, "rules/b.yaml": IGNORE_LEVEL})
        assert repo.changes() == WEB_CHANGED

    def test_argo_cds_clusters_are_the_bases(self, tmp_path):
        cluster = resource("v1", "Secret", "north", stringData={"name": "north", "server": "a"})
        cluster["metadata"]["labels"] = {"argocd.argoproj.io/secret-type": "cluster"}
        template = {"metadata": {"name": "web-{{name}}"}, "spec": application("web", "web")["spec"]}
        generator = {"clusters": {"selector": {"matchLabels": cluster["metadata"]["labels"]}}}
        spec = {"generators": [generator], "template": template}
        root = resource("argoproj.io/v1alpha1", "ApplicationSet", "all", "argocd", spec=spec)
        files = {"root.yaml": root, "clusters.yaml": cluster}
        repo = Checkout(tmp_path, QUIET | files | {SETTINGS: {"clusters": "clusters.yaml"}})
        repo.edit(LOUD | {"clusters.yaml": ""})
        assert ("root.yaml", "changed", "ConfigMap/shop/web") in repo.changes()

    def test_crds_are_the_bases(self, repo):
        def crd(default):
            size = {"type": "object", "properties": {"size": {"type": "integer", **default}}}
            schema = {"openAPIV3Schema": {"type": "object", "properties": {"spec": size}}}
            spec = {"group": "a.example", "names": {"kind": "A"}, "scope": "Cluster"}
            spec["versions"] = [{"name": "v1", "schema": schema}]
            return resource("apiextensions.k8s.io/v1", "CustomResourceDefinition", "a", spec=spec)

        before, after = (resource("a.example/v1", "A", "a", spec=s) for s in ({}, {"size": 3}))
        repo.commit({"crd.yaml": crd({}), "web/a.yaml": before, **settings(crds="crd.yaml")})
        repo.edit({"crd.yaml": crd({"default": 3}), "web/a.yaml": after})
        assert ("web", "changed", "A.a.example/a") in repo.changes()
        repo.commit({"web/a.yaml": before})
        repo.edit({"web/a.yaml": after})
        repo.plan(status=0)

    def test_a_new_file_gives_only_targets_which_replace_and_add_to_entry_points(self, charts):
        charts.commit(QUIET | chart_files("db", {"level": "quiet"}))
        north = {"name": "north", "path": "shop", "values": ["env/north.yaml"]}
        charts.edit(LOUD | settings(north, {"path": "web"}, ignore=".data.level"))
        assert charts.report(status=1)["targets"] == ["db", "north", "web"]
        assert "only its targets count" in charts.plan(status=1).stdout

    @pytest.mark.parametrize(
        "key",
        ["showSecrets", "decrypt", "fetch", "base", "rev", "outDir", "jsonOut", "allowCommands"],
    )
    def test_what_no_file_can_set(self, repo, key):
        repo.edit(settings(**{key: True}))
        assert f"no file can set `{key}`" in repo.refusal()
        repo.commit({})
        assert f"no file can set `{key}`" in repo.refusal()


class TestJsonOut:
    def test_one_run_gives_both_reports(self, repo, tmp_path):
        saved = tmp_path / "report.json"
        saved.write_text("an older and longer report " * 1000)
        printed = repo.plan("-o", "markdown", "--json-out", saved, status=0).stdout
        assert printed == repo.plan("-o", "markdown", status=0).stdout
        assert saved.read_text() == repo.plan("-o", "json", status=0).stdout

    def test_a_file_that_cannot_be_written_is_an_error(self, repo, tmp_path):
        assert "gone/report.json" in repo.refusal("--json-out", tmp_path / "gone/report.json")


class TestFile:
    @pytest.mark.parametrize(
        ("text", "message"),
        [
            ("targets: []\nkubeVerison: v1\n", ":2:1: unknown key 'kubeVerison'"),
            ("kube-version: v1\n", "did you mean 'kubeVersion'"),
            ("title: a\ntarget:\n- path: web\n", ":2:1: unknown key 'target'; did you mean"),
            ("targets:\n- path: web\n  value: a\n", ":3:3: unknown key 'value'; did you mean"),
            ("targets:\n- name: a\n", ":2:3: a target needs a `path`"),
            ("targets: [web]\n", "takes maps such as {path: apps}"),
            ("targets: [{path: web}, {path: ./web}]\n", "two targets are called 'web'"),
            ("targets: [{path: ../web}]\n", "leads out of the repository"),
            ("targets: [{path: /etc}]\n", "starts at the top of the checkout"),
            ("targets: [{path: web, values: ../a}]\n", "leads out of the repository"),
            ("targets: [{path: web, command: a b}]\n", "a list of words"),
            ("targets: [{path: web, set: {tag: 1.10}}]\n", "put it in quotes"),
            ("rules: ../rules.yaml\n", "leads out of the repository"),
            ("rules: gone.yaml\n", ":1:8: gone.yaml: no such file"),
            ("repo: {url: ..}\n", "leads out of the repository"),
            ("repo: {url: out}\n", "leads out of the repository"),
            ("kubeVersion: 1.30\n", "put it in quotes"),
            ("output: jsno\n", "did you mean 'json'"),
            ("strict: always\n", "takes true or false"),
            ("- path: web\n", "takes one map"),
            ("title: a\n---\ntitle: b\n", ":3:1: it takes one map"),
        ],
    )
    def test_a_mistake_is_named_with_its_place(self, repo, text, message):
        (repo.path / "out").symlink_to("..")
        repo.write(SETTINGS, text)
        refusal = repo.refusal()
        assert refusal.startswith(f"{SETTINGS}:") and message in refusal

    def test_a_broken_file_can_be_repaired(self, repo):
        repo.commit({SETTINGS: "tragets: []\n"})
        repo.edit(LOUD | settings())
        assert "the base's file is passed over" in repo.plan(status=1).stdout

    def test_so_can_a_broken_rule_file_and_breaking_one_fails(self, repo):
        repo.commit({"rules.yaml": IGNORE_LEVEL, **settings(rules="rules.yaml")})
        repo.edit({"rules.yaml": {"rules": [{"ignroe": []}]}})
        assert repo.refusal().startswith("rules.yaml:")
        repo.commit({})
        repo.edit({"rules.yaml": IGNORE_LEVEL})
        assert "the base's file is passed over" in repo.plan(status=0).stdout

    def test_the_command_line_wins(self, repo):
        repo.commit(settings(title="File", verbose=False, var={"A": "b"}, jobs=2))
        assert repo.report("--title=Mine", status=0)["title"] == "Mine"

    @pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
    def test_as_windows_saves_it(self, repo, encoding):
        text = "# Ours\r\n---\r\ntargets:\r\n- path: ./web/\r\n---\r\n"
        repo.commit({SETTINGS: text.encode(encoding)})
        assert repo.targets() == ["web"]


def test_what_the_change_does_not_touch_takes_one_line(tmp_path):
    needs("kustomize")
    remote = {
        "resources": ["https://git.example/base.git//app?ref=v1"],
        "patches": [{"path": "patch.yaml"}],
    }
    files = {"far/kustomization.yaml": remote, "far/patch.yaml": config_map("far", a="b")}
    repo = Checkout(tmp_path, QUIET | files | settings({"path": "web"}, {"path": "far"}))
    repo.edit(LOUD)
    line = "\nNot compared: 1 source that was not fetched (untouched by the change; see -v)\n"
    for form in ("text", "markdown"):
        result = repo.plan("--offline", "-o", form, status=1)
        assert line in result.stdout and "base.git" not in result.stdout
        assert result.stderr == ""
    assert "base.git" in repo.plan("--offline", "-v", status=1).stdout
    repo.edit({"far/patch.yaml": config_map("far", a="c")})
    result = repo.plan("--offline", status=1)
    assert "base.git" in result.stdout and "cannot be built" in result.stderr


def test_an_unread_edit_has_no_application_and_no_map_looks_emptied(tmp_path):
    files = QUIET | settings({"path": "web"}, {"path": "db"}) | {"db/a.yaml": config_map("db")}
    repo = Checkout(tmp_path, files | {"x/a.yaml": config_map("a", first="old", second="old")})
    repo.edit({"x/a.yaml": config_map("a", first="old", second="old", third="new")})
    report = repo.plan(status=1).stdout
    assert "== (no application)" in report
    assert "first: …" in report and "+  third: new" in report
    assert "data: {}" not in report and ": old" not in report


def test_a_mistyped_class_is_refused_before_anything_is_rendered(tmp_path):
    assert "did you mean 'destroy'" in Checkout(tmp_path, QUIET).refusal("--fail-on=destory")
