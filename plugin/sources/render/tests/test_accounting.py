"""Between two revisions every edited file is shown, has no effect, or has an unknown one."""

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
    secret,
)

URL = "https://git.example/shop.git"


def application(path, revision="main", name="shop", **source):
    source = {"repoURL": URL, "path": path, "targetRevision": revision, **source}
    spec = {"destination": {"name": "in-cluster", "namespace": "shop"}, "source": source}
    return resource("argoproj.io/v1alpha1", "Application", name, "argocd", spec=spec)


def checkout(tmp_path, files):
    repo = GitOps(tmp_path, files)
    repo.git("remote", "add", "origin", URL)
    return repo


def unknown(repo, *args, status=1):
    """The reason and the edit of each unknown effect, by its name."""
    report = json.loads(repo.diff("-o", "json", *args, status=status))
    assert report["drift"] == (status == 1)
    found = [item for item in report["objects"] if item.get("unknownEffect")]
    return {item["identity"]: f"{item['remark']}\n{item.get('edit', '')}" for item in found}


@pytest.fixture
def overlay(tmp_path):
    files = {
        "base/kustomization.yaml": {"resources": ["web.yaml"]},
        "base/web.yaml": config_map("web", level="quiet"),
        "prod/kustomization.yaml": {"resources": ["../base"]},
        "prod/spare.yaml": {"size": {"web": 1, "db": 7}},
        "other/web.yaml": config_map("other"),
    }
    return checkout(tmp_path, files)


@pytest.mark.parametrize("name", ["prod/a.yaml", "base/a.json", "prod/lib/a.libsonnet"])
def test_configuration_that_nothing_reads_has_an_unknown_effect(overlay, name):
    overlay.write(name, '{"a": 1}')
    assert list(unknown(overlay, "prod")) == [name]
    overlay.diff(f"--exclude={name}", "prod", status=0)


@pytest.mark.parametrize("name", ["prod/README.md", "prod/run.sh", "other/web.yaml"])
def test_any_other_edit_is_passed_over(overlay, name):
    overlay.write(name, "a: 1\n")
    overlay.diff("prod", status=0)


def test_a_file_without_an_extension_is_told_by_its_content(overlay):
    overlay.commit({"prod/web": "tag: v2\n", "prod/notes": "Later.\n", "prod/OWNERS": "team: a\n"})
    assert list(unknown(overlay, "--base=HEAD^", "prod")) == ["prod/web"]


def test_the_same_values_in_other_words_are_no_edit(overlay):
    overlay.write("prod/spare.yaml", "\ufeff# Sizes.\r\n{size: {db: 7, web: 1}}\r\n")
    overlay.diff("prod", status=0)


def test_a_refactoring_is_no_change(overlay):
    overlay.git("mv", "base", "common")
    overlay.write("prod/kustomization.yaml", {"resources": ["../common"]})
    overlay.diff("prod", status=0)


@pytest.mark.parametrize("form", ["text", "markdown", "unified", "json", "name"])
def test_every_format_has_the_file_the_reason_and_the_edit(overlay, form):
    overlay.write("prod/spare.yaml", {"size": {"web": "\x1b[2Jmany", "db": 7}})
    report = overlay.diff("-o", form, "prod", status=1)
    assert "prod/spare.yaml" in report
    assert "\x1b" not in report
    assert "db" not in report
    if form != "name":
        assert all(part in report for part in ("nothing that was rendered", "web: 1", "many"))


def test_two_commits_are_accounted_for_like_a_work_tree(overlay):
    overlay.commit({"prod/spare.yaml": {"size": 2}})
    overlay.write("prod/later.yaml", {"size": 3})
    assert list(unknown(overlay, "--base=HEAD^", "--rev=HEAD", "prod")) == ["prod/spare.yaml"]


def test_a_file_that_git_cannot_give_does_not_pass_for_unchanged(overlay):
    overlay.commit({"prod/spare.yaml": {"size": 2}})
    for name in overlay.git("rev-parse", "HEAD:prod/spare.yaml", "HEAD^:prod/spare.yaml").split():
        (overlay.path / ".git/objects" / name[:2] / name[2:]).unlink()
    found = unknown(overlay, "--base=HEAD^", "--rev=HEAD", "prod")
    assert "git lacks the object" in found["prod/spare.yaml"]


def test_without_render_the_whole_checkout_is_accounted_for(overlay):
    generator = [{"name": "web", "files": ["web.conf"]}]
    overlay.commit({"base/kustomization.yaml": {"configMapGenerator": generator}})
    overlay.edit({"base/web.conf": "listen 80\n", "base/notes.txt": "Later.\n"})
    result = overlay.kubecanon("diff", "--base=HEAD", "-o", "name", "prod", status=1)
    assert result.stdout == "base/web.conf\n"


def test_without_render_a_patch_that_spells_out_a_default_is_a_change(tmp_path):
    def patch(**spec):
        return resource("apps/v1", "Deployment", "web", spec={"paused": True, **spec})

    files = {"app/kustomization.yaml": {"patches": [{"path": "p.yaml"}]}, "app/p.yaml": patch()}
    repo = GitOps(tmp_path, files)
    repo.write("app/p.yaml", patch(revisionHistoryLimit=10))
    assert "revisionHistoryLimit" in repo.kubecanon("diff", "--base=HEAD", "app", status=1).stdout


EMPTY_SET = {
    "generators": [{"git": {"repoURL": URL, "directories": [{"path": "teams/*"}]}}],
    "template": {"metadata": {"name": "a"}, "spec": application("a")["spec"]},
}
TERRAFORM = {"path": "./other", "sourceRef": {"kind": "GitRepository", "name": "flux-system"}}


@pytest.mark.parametrize(
    "root",
    [
        resource("argoproj.io/v1alpha1", "ApplicationSet", "teams", spec=EMPTY_SET),
        resource("fleet.cattle.io/v1alpha1", "GitRepo", "all", spec={"repo": URL}),
        resource("infra.example/v1", "Stack", "all", spec=TERRAFORM),
        resource("infra.example/v1", "Wrapper", "all", spec={"holds": [application("other")]}),
    ],
    ids=lambda root: root["kind"],
)
def test_what_is_not_expanded_may_deploy_any_file(overlay, root):
    overlay.commit({"root/a.yaml": root})
    overlay.edit({"README.md": "Shop.\n", ".github/workflows/ci.yaml": {"on": "push"}})
    overlay.diff("root", status=0)
    overlay.write("other/web.yaml", config_map("other", level="loud"))
    assert root["metadata"]["name"] in unknown(overlay, "root")["other/web.yaml"]


@pytest.mark.parametrize(("path", "status"), [("/healthz", 0), ("/other", 1), ("/o*", 1), ("a", 1)])
def test_the_path_of_a_probe_names_no_folder(overlay, path, status):
    spec = {"repo": URL, "path": path}
    overlay.commit({"root/a.yaml": resource("infra.example/v1", "App", "a", spec=spec)})
    overlay.commit({"other/old.yaml": config_map("old")})
    overlay.write("other/web.yaml", config_map("other", level="loud"))
    overlay.diff("root", status=status)


@pytest.mark.parametrize(("path", "status"), [("./root", 0), ("other", 1)])
def test_what_syncs_the_path_itself_is_followed_already(overlay, path, status):
    values = {"instance": {"sync": {"url": URL, "path": path}}}
    chart = {"spec": {"chart": "flux", "sourceRef": {"kind": "HelmRepository", "name": "flux"}}}
    overlay.commit({"root/a.yaml": helm_release("flux", chart=chart, values=values)})
    overlay.write("other/web.yaml", config_map("other", level="loud"))
    overlay.diff("--charts=local", "root", status=status)


def test_an_application_that_app_leaves_out_still_reads_its_files(tmp_path):
    files = {
        "root/a.yaml": [application("root/a", name="a"), application("b", name="b")],
        "root/a/web.yaml": config_map("a"),
        "b/web.yaml": config_map("b"),
    }
    repo = checkout(tmp_path, files)
    repo.write("root/a/web.yaml", config_map("a", level="loud"))
    repo.diff("--app=b", "root", status=0)


def test_a_file_that_is_only_copied_into_an_artifact_is_not_read(tmp_path):
    include = [{"repository": {"name": "flux-system"}, "fromPath": "app", "toPath": "copy"}]
    files = {
        "root/a.yaml": [
            flux_source("GitRepository", "all", url=URL, include=include),
            flux_kustomization("a", "./copy", sourceRef={"kind": "GitRepository", "name": "all"}),
        ],
        "app/kustomization.yaml": {"resources": ["web.yaml"]},
        "app/web.yaml": config_map("web"),
    }
    repo = checkout(tmp_path, files)
    repo.edit({"app/web.yaml": config_map("web", a="b"), "app/lost.yaml": config_map("lost")})
    assert list(unknown(repo, "root")) == ["app/lost.yaml"]


def test_a_component_that_nothing_takes_in_is_not_read(overlay):
    overlay.commit({"other/more/kustomization.yaml": {"kind": "Component", "namePrefix": "a"}})
    overlay.write("other/more/kustomization.yaml", {"kind": "Component", "namePrefix": "b"})
    assert list(unknown(overlay, "other")) == ["other/more/kustomization.yaml"]


def test_a_selection_without_objects_is_reported_and_an_error(overlay):
    assert "Nothing was compared" in overlay.diff("-l", "team=nobody", "prod", status=2)
    assert json.loads(overlay.diff("-l", "a=b", "-o", "json", "prod", status=2))["incomplete"]


# Secrets


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.yaml", "kind: Secret\napiVersion: v1\nmetadata: {name: a}\nstringData: {door: VALUE}"),
        ("a.yaml", "door: {adminPassword: VALUE}"),
        ("a.yaml", "secret: {name: door, extra: {hook: VALUE}}"),
        ("a.yaml", "secretEnv: [{name: door, value: VALUE}]"),
        ("a.yaml", "door: {credentials: {id: VALUE}}"),
        ("a.yaml", "door: {ENCRYPTION_KEY: VALUE}"),
        ("a.yaml", "door: [--password=VALUE]"),
        ("a.yaml", "door: |\n  [db]\n  password = VALUE"),
        ("a.yaml", "door: https://me:VALUE@db.example"),
        ("a.yaml", "secretGenerator: [{name: door, literals: [a=VALUE]}]"),
        ("a.tpl", "kind: Secret\n{{ if .a }}\nstringData:\n  door: VALUE\n{{ end }}"),
        ("a.yaml", "- {op: add, path: /data, value: {door: VALUE}}"),
        ("a.env", "# Was VALUE.\ndoor=VALUE"),
        ("generated.json", '{"door": "VALUE"}'),
        ("filtered.yaml", "door: VALUE"),
    ],
)
def test_an_edit_is_shown_without_its_secrets(overlay, name, text):
    generator = [{"name": "a", "files": ["key=../prod/generated.json"]}]
    overlay.commit(
        {
            ".gitattributes": "filtered.yaml filter=crypt\n",
            "other/kustomization.yaml": {"secretGenerator": generator},
            f"prod/{name}": text.replace("VALUE", "sesame-1"),
        }
    )
    overlay.write(f"prod/{name}", text.replace("VALUE", "sesame-2"))
    for form in ("text", "markdown", "unified", "json"):
        report = overlay.diff("-o", form, "prod", status=1)
        assert "door" in report
        assert "sesame" not in report
    assert "sesame-2" in overlay.diff("--show-secrets", "prod", status=1)


def test_of_an_untracked_file_only_the_keys_are_shown(overlay):
    overlay.write("prod/mine.yaml", {"door": "sesame"})
    edit = unknown(overlay, "prod")["prod/mine.yaml"]
    assert "door" in edit
    assert "sesame" not in edit


# Charts

VALUES = {"shown": "a", "hidden": "a", "unused": "a", "switch": False}
GATED = (
    "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: gated}\ndata: {a: {{ .Values.hidden }}}\n"
)


def chart(tmp_path, templates, **spec):
    files = chart_files("chart", {"shown": "{{ .Values.shown }}"})
    files |= {f"chart/templates/{name}": text for name, text in templates.items()}
    files |= {"chart/values.yaml": VALUES, "root/a.yaml": helm_release("web", "chart", **spec)}
    return GitOps(tmp_path, files)


def gated(condition, before=""):
    return {"gated.yaml": f"{before}{{{{- if {condition} }}}}\n{GATED}{{{{- end }}}}\n"}


@pytest.mark.parametrize(
    "templates",
    [
        gated('.Capabilities.APIVersions.Has "orchard.example/v1"'),
        gated('semverCompare "<1.10" $.Capabilities.KubeVersion.Version'),
        gated('lookup "v1" "Secret" "shop" "}}"'),
        gated("false }}{{ else if .Release.IsUpgrade"),
        gated("$again", "{{ $again := gt .Release.Revision 1 }}"),
        gated("$on", "{{ $on := false }}{{ if .Release.IsUpgrade }}{{ $on = true }}{{ end }}"),
        gated('include "again" .')
        | {"_a.tpl": '{{ define "again" }}{{ if .Release.IsUpgrade }}y{{ end }}{{ end }}'},
        {
            "gated.yaml": '{{ if .Release.IsUpgrade }}{{ include "body" . }}{{ end }}',
            "_a.tpl": f'{{{{ define "body" }}}}\n{GATED}{{{{ end }}}}',
        },
    ],
)
def test_an_edit_behind_what_a_chart_asks_of_the_cluster_is_unknown(tmp_path, templates):
    repo = chart(tmp_path, templates)
    repo.write("chart/values.yaml", VALUES | {"unused": "b"})
    repo.diff("root", status=0)
    repo.write("chart/values.yaml", VALUES | {"hidden": "b"})
    assert "+hidden: b" in unknown(repo, "root")["chart/values.yaml"]
    repo.git("checkout", ".")
    name, text = next(item for item in templates.items() if "name: gated" in item[1])
    repo.write(f"chart/templates/{name}", text.replace("name: gated", "name: other"))
    assert list(unknown(repo, "root")) == [f"chart/templates/{name}"]


@pytest.mark.parametrize(
    ("action", "text"),
    [
        ("if .Release.IsUpgrade }}{{ tpl .Values.text . }}{{ end", "{{ .Values.hidden }}"),
        ("tpl .Values.text .", "{{ if .Release.IsUpgrade }}{{ .Values.hidden }}{{ end }}"),
    ],
)
def test_a_template_among_the_values_is_followed(tmp_path, action, text):
    repo = chart(
        tmp_path, {"a.yaml": GATED.replace("{{ .Values.hidden }}", f"x{{{{ {action} }}}}")}
    )
    values = VALUES | {"text": text}
    repo.commit({"chart/values.yaml": values})
    repo.write("chart/values.yaml", values | {"unused": "b"})
    repo.diff("root", status=0)
    repo.write("chart/values.yaml", values | {"hidden": "b"})
    assert list(unknown(repo, "root")) == ["chart/values.yaml"]


def test_each_value_is_judged_alone(tmp_path):
    both = GATED.replace("}}}", "}}, b: {{ .Values.shown }}}")
    repo = chart(tmp_path, {"a.yaml": "{{ if .Release.IsUpgrade }}\n" + both + "{{ end }}"})
    repo.write("chart/values.yaml", VALUES | {"shown": "b"})
    assert unknown(repo, "root") == {}
    repo.write("chart/values.yaml", VALUES | {"shown": "b", "hidden": "b"})
    edit = unknown(repo, "root")["chart/values.yaml"]
    assert "hidden: b" in edit
    assert "shown" not in edit


def test_each_hunk_is_judged_alone(tmp_path):
    def template(first, second):
        head = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata:\n"
        return f"{head}{{{{ if .Release.IsInstall }}}}\n  a: {first}\n{{{{ else }}}}\n  b: {second}\n{{{{ end }}}}"  # noqa: E501

    repo = chart(tmp_path, {"a.yaml": template("one", "two")})
    repo.write("chart/templates/a.yaml", template("uno", "two"))
    assert unknown(repo, "root") == {}
    repo.write("chart/templates/a.yaml", template("uno", "dos"))
    edit = unknown(repo, "root")["chart/templates/a.yaml"]
    assert "+  b: dos" in edit
    assert "+  a: uno" not in edit


def test_a_refactoring_beside_an_unknown_is_no_change(tmp_path):
    repo = chart(tmp_path, gated(".Release.IsUpgrade"))
    repo.edit(chart_files("chart", {"shown": '{{ include "shown" . }}'}))
    repo.write("chart/templates/_a.tpl", '{{ define "shown" }}{{ .Values.shown }}{{ end }}')
    repo.git("mv", "chart/templates/gated.yaml", "chart/templates/upgrade.yaml")
    repo.edit(
        {"chart/README.md": "Web.\n", "chart/ci/a.yaml": VALUES, "chart/tests/a.yaml": VALUES}
    )
    repo.diff("root", status=0)


def test_a_branch_that_only_values_in_the_cluster_can_take_is_unknown(tmp_path):
    def edited(folder, **spec):
        (tmp_path / folder).mkdir()
        repo = chart(tmp_path / folder, gated(".Values.switch"), **spec)
        repo.write("chart/values.yaml", VALUES | {"hidden": "b"})
        return repo

    edited("known").diff("root", status=0)
    repo = edited("unknown", valuesFrom=[{"kind": "Secret", "name": "more"}])
    assert "only the cluster knows" in unknown(repo, "root")["chart/values.yaml"]


def test_a_dependency_that_an_unknown_value_may_turn_on_is_unknown(tmp_path):
    repo = chart(tmp_path, {}, valuesFrom=[{"kind": "Secret", "name": "more"}])
    dependencies = [{"name": "db", "version": "*", "condition": "switch"}]
    files = chart_files("chart", {}, dependencies=dependencies)
    repo.commit(files | chart_files("chart/charts/db", {"size": "small"}))
    repo.edit(chart_files("chart/charts/db", {"size": "large"}))
    assert list(unknown(repo, "root")) == ["chart/charts/db/templates/settings.yaml"]


def test_a_file_in_a_chart_counts_as_read_only_if_its_edit_shows(tmp_path):
    repo = chart(tmp_path, {"a.yaml": GATED.replace(".Values.hidden", '.Files.Get "a.json"')})
    repo.commit({"chart/a.json": "one", "chart/values-prod.yaml": VALUES})
    repo.edit({"chart/a.json": "two", "chart/values-prod.yaml": VALUES | {"shown": "b"}})
    assert list(unknown(repo, "root")) == ["chart/values-prod.yaml"]


def test_a_file_of_any_name_may_be_for_a_chart_that_reads_files(tmp_path):
    reading = GATED.replace(".Values.hidden", '.Files.Get (print "tags/" .Values.shown)')
    repo = chart(tmp_path, {"a.yaml": reading})
    repo.commit({"chart/tags/a": "v1", "chart/tags/b": "v1", "chart/LICENSE": "Free."})
    repo.edit({"chart/tags/b": "v2", "chart/LICENSE": "Very free."})
    assert list(unknown(repo, "root")) == ["chart/tags/b"]


def test_a_chart_sees_the_crds_of_its_cluster_but_not_those_of_its_own_templates(tmp_path):
    names = {"kind": "Grove", "plural": "groves"}
    spec = {
        "group": "orchard.example",
        "names": names,
        "versions": [{"name": "v1", "served": True}],
    }
    crd = resource("apiextensions.k8s.io/v1", "CustomResourceDefinition", "groves", spec=spec)
    has = '.Capabilities.APIVersions.Has "orchard.example/v1/Grove"'
    repo = chart(tmp_path, gated(has))
    assert "gated" not in repo.data("root")
    repo.write(
        "chart/templates/crd.yaml", f"{{{{ if not ({has}) }}}}\n{json.dumps(crd)}\n{{{{ end }}}}"
    )
    assert "gated" not in repo.data("root")
    repo.edit({"root/b.yaml": flux_kustomization("crds", "./crds"), "crds/a.yaml": crd})
    assert "gated" in repo.data("root")


# Variables


def substituting(tmp_path, value, *sources):
    references = [{"kind": "Secret", "name": name} for name in sources]
    files = {
        "root/a.yaml": flux_kustomization("app", "./app", postBuild={"substituteFrom": references}),
        "root/known.yaml": secret("known", "flux-system", A="north"),
        "app/web.yaml": config_map("web", host=value, level="quiet"),
    }
    return GitOps(tmp_path, files)


@pytest.mark.parametrize(
    ("older", "newer", "sources", "is_hidden"),
    [
        ("${B:=north}", "${C:=north}", ["lacking"], True),
        ("north", "${B:=north}", ["lacking"], True),
        ("$${B}", "${B}", ["lacking"], True),
        ("${A}", "north", ["known", "lacking"], True),
        ("${A}", "north", ["lacking", "known"], False),
        ("${B:=north}", "north", ["known"], False),
    ],
)
def test_an_edit_behind_an_unknown_variable_is_unknown(tmp_path, older, newer, sources, is_hidden):
    repo = substituting(tmp_path, older, *sources)
    repo.write("app/web.yaml", config_map("web", host=older, level="loud"))
    assert unknown(repo, "root") == {}
    repo.write("app/web.yaml", config_map("web", host=newer, level="loud"))
    assert list(unknown(repo, "root")) == ["app/web.yaml"] * is_hidden
    repo.write("app/web.yaml", config_map("web", host=newer, level="quiet"))
    repo.diff("root", status=int(is_hidden))


def test_a_variable_that_flux_refuses_stands_in_the_report(tmp_path):
    repo = substituting(tmp_path, "web", "known")
    repo.write("app/web.yaml", config_map("web", host="web${TYPO}", level="quiet"))
    assert "${TYPO} is not set anywhere" in repo.diff("-o", "markdown", "root", status=1)
    repo.git("checkout", ".")
    repo.write("root/known.yaml", secret("known", "flux-system", **{"my-host": "north"}))
    assert "'my-host' is no valid name" in repo.diff("--fail-on=refuse", "root", status=3)
    repo.commit({})
    repo.write("root/known.yaml", secret("known", "flux-system", **{"my-host": "south"}))
    repo.diff("--fail-on=refuse", "root", status=1)


# Branches and checkouts


@pytest.fixture
def staged(tmp_path):
    files = {"root/a.yaml": application("app", "stage"), "app/a.yaml": config_map("a", on="main")}
    repo = checkout(tmp_path, files)
    repo.git("switch", "--create", "stage")
    repo.commit({"app/a.yaml": config_map("a", on="stage")})
    repo.git("switch", "main")
    return repo


def test_another_branch_is_read_at_its_tip(staged):
    staged.write("app/a.yaml", config_map("a", on="edited"))
    assert staged.data("root") == {"a": {"on": "stage"}}
    staged.diff("root", status=0)
    reason = unknown(staged, ".")["app/a.yaml"]
    wanted = "Application/argocd/shop deploys it from another branch, a tag or a commit: stage\n"
    assert reason.startswith(wanted)
    assert wanted in staged.kubecanon("plan", status=1).stdout


@pytest.mark.parametrize("base", ["stage", "stage~0", "HEAD", "commit"])
def test_the_sides_stand_for_the_branch_of_the_base(staged, base):
    staged.git("switch", "--detach", "stage")
    base = staged.git("rev-parse", "stage").strip() if base == "commit" else base
    staged.write("app/a.yaml", config_map("a", on="edited"))
    assert "new: edited" in staged.diff(f"--base={base}", "root", status=1)


def test_flux_reads_another_branch_at_its_tip_too(staged):
    source = flux_source("GitRepository", "flux-system", url=URL, ref={"branch": "stage"})
    staged.write("root/a.yaml", [source, flux_kustomization("app", "./app")])
    assert staged.data("root") == {"a": {"on": "stage"}}


def test_a_switch_to_a_branch_that_the_checkout_lacks_is_named(staged):
    staged.write("root/a.yaml", application("app", "trial"))
    assert "1 source on a branch that the checkout lacks" in staged.diff("root", status=1)


def test_the_current_repository_moves_when_the_path_is_in_another(tmp_path):
    GitOps(tmp_path, {"root/a.yaml": application("app")}, name="fleet")
    shop = GitOps(tmp_path, {"app/a.yaml": config_map("a", level="quiet")})
    base = shop.git("rev-parse", "HEAD").strip()
    shop.commit({"app/a.yaml": config_map("a", level="loud"), "app/values.yaml": {"a": 1}})
    report = shop.diff(f"--base={base}", f"--repo={URL}=.", "../fleet/root", status=1)
    assert "new: loud" in report
    assert "values.yaml has an edit of unknown effect" in report


@pytest.mark.parametrize("command", [["clone", ".", "../copy"], ["worktree", "add", "../copy"]])
def test_every_checkout_of_the_current_repository_moves(tmp_path, command):
    repo = checkout(tmp_path, {"root/a.yaml": application("app"), "app/a.yaml": config_map("a")})
    repo.git(*command)
    repo.git("-C", "../copy", "remote", "set-url", "origin", URL)
    repo.write("../copy/app/a.yaml", config_map("a", level="loud"))
    assert "loud" in repo.diff(f"--repo={URL}=../copy", "root", status=1)


def test_a_failure_in_both_revisions_counts_once(tmp_path):
    repo = checkout(tmp_path, {"root/a.yaml": application("gone")})
    repo.commit({"README.md": "Shop.\n"})
    report = repo.diff("--base=HEAD^", "--rev=HEAD", "--keep-going", "root", status=2)
    assert "Incomplete: 1 source failed" in report
