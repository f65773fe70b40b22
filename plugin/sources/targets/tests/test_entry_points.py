"""What `plan` and `init` find in a checkout that has no .kubecanon.yaml."""

import pytest
import yaml
from gitops import chart_files, config_map, flux_kustomization, flux_source, helm_release, resource
from harness import needs
from planning import SETTINGS, URL, Checkout, application

OTHER_YAML = {
    ".github/labels.yaml": "- {name: bug}\n",
    "ansible/site.yaml": "- hosts: {{ group }}\n  tasks: [\n",
    "mkdocs.yml": "site_name: Shop\n",
}
TO_SOUTH = {
    "target": {"kind": "Application"},
    "patch": "- {op: replace, path: /spec/source/path, value: south}",
}
WEB = {"web/web.yaml": config_map("web", level="quiet")}


def overlay(folder, *resources, **more):
    return {f"{folder}/kustomization.yaml": {"resources": list(resources), **more}}


def flux_instance(path):
    sync = {"kind": "GitRepository", "url": URL, "path": path}
    return resource("fluxcd.controlplane.io/v1", "FluxInstance", "flux", spec={"sync": sync})


def application_set(name, pattern):
    template = application("{{path.basename}}", "{{path}}")
    generator = {"git": {"repoURL": URL, "directories": [{"path": pattern}]}}
    spec = {
        "generators": [generator],
        "template": {"metadata": {"name": "{{path.basename}}"}, "spec": template["spec"]},
    }
    return resource("argoproj.io/v1alpha1", "ApplicationSet", name, "argocd", spec=spec)


def root_chart(folder, path):
    return {
        f"{folder}/Chart.yaml": {"apiVersion": "v2", "name": "root", "version": "1.0.0"},
        f"{folder}/templates/web.yaml": application("web", path),
    }


LAYOUTS = {
    "sync Kustomizations": (
        ["live/north", "live/south"],
        {
            "live/north/flux-system/gotk-sync.yaml": flux_kustomization(
                "flux-system", "./live/north"
            ),
            "live/south/sync.yaml": flux_kustomization("flux-system", "./live/south"),
            "live/south/web.yaml": flux_kustomization("web", "./web"),
            "disabled/old.yaml": flux_kustomization("old", "./web"),
            **overlay("unused", "../web/web.yaml"),
        },
    ),
    "a sync Kustomization that each cluster patches": (
        ["live/north"],
        {
            "flux/sync.yaml": flux_kustomization("flux-system", "./live/${REGION}"),
            "flux/web.yaml": flux_kustomization("web", "./web"),
            "patches/north.yaml": flux_kustomization("flux-system", "./live/north"),
            "patches/unused.yaml": flux_kustomization("flux-system", "./flux"),
            **overlay("flux", "sync.yaml", "web.yaml"),
            **overlay("live/north", "../../flux", patches=[{"path": "../../patches/north.yaml"}]),
        },
    ),
    "a FluxInstance": (
        ["live"],
        {"setup/flux.yaml": flux_instance("live"), "live/a.yaml": flux_kustomization("a", "web")},
    ),
    "a FluxInstance in its chart's values": (
        ["live"],
        {
            "setup/flux.yaml": helm_release(
                "flux", values={"instance": flux_instance("live")["spec"]}
            ),
            "live/a.yaml": flux_kustomization("a", "web"),
        },
    ),
    "a cluster that git does not sync, beside one that it does": (
        ["clusters/north", "clusters/south"],
        {
            "clusters/north/flux.yaml": flux_kustomization("flux-system", "clusters/north"),
            "clusters/south/apps/a.yaml": flux_kustomization("a", "web"),
        },
    ),
    "Kustomizations that nothing syncs": (
        ["flux"],
        {
            "flux/a.yaml": flux_kustomization("a", "teams"),
            "teams/b.yaml": flux_kustomization("b", "web"),
        },
    ),
    "Kustomizations that are applied by hand, beside a Flux that syncs only itself": (
        ["flux-system", "web/sync.yaml"],
        {
            "flux-system/gotk-sync.yaml": flux_kustomization("flux-system", "./flux-system"),
            "web/sync.yaml": flux_kustomization("web", "./web"),
            **overlay("web", "web.yaml"),
        },
    ),
    "a Kustomization that its own folder leaves out": (
        ["web/sync.yaml"],
        {"web/sync.yaml": flux_kustomization("web", "./web"), **overlay("web", "web.yaml")},
    ),
    "an app of apps at the top": (
        ["root.yaml"],
        {"root.yaml": application("root", "apps"), "apps/web.yaml": application("web", "web")},
    ),
    "a root that its own applications deploy": (
        ["apps"],
        {"apps/root.yaml": application("root", "apps"), "apps/a.yaml": application("a", "web")},
    ),
    "applications that are applied by hand": (
        ["apps"],
        {"apps/a.yaml": application("a", "web"), "apps/b.yaml": application("b", "web")},
    ),
    "a root for each installation": (
        ["roots/north.yaml", "roots/south.yaml"],
        {
            "roots/north.yaml": application("root", "web"),
            "roots/south.yaml": application("root", "web", targetRevision="HEAD"),
        },
    ),
    "a root beside other YAML": (
        ["ansible/root.yaml"],
        {"ansible/root.yaml": application("root", "web")},
    ),
    "a folder that a root does not recurse into": (
        ["apps/extra", "root.yaml"],
        {
            "root.yaml": application("root", "apps"),
            "apps/a.yaml": application("a", "web"),
            "apps/extra/b.yaml": application("b", "web"),
        },
    ),
    "an ApplicationSet of folders with applications": (
        ["sets"],
        {"sets/a.yaml": application_set("a", "teams/*"), "teams/x/a.yaml": application("a", "web")},
    ),
    "overlays of applications, with one turned off": (
        ["argocd/north"],
        {
            "argocd/base/a.yaml": application("a", "web"),
            "argocd/base/off.yaml": application("off", "web"),
            **overlay("argocd/base", "a.yaml"),
            **overlay("argocd/north", "../base"),
        },
    ),
    "an overlay that sends a root elsewhere": (
        ["roots/south"],
        {
            "roots/base/root.yaml": application("root", "north"),
            **overlay("roots/base", "root.yaml"),
            **overlay("roots/south", "../base", patches=[TO_SOUTH]),
            "south/a.yaml": application("a", "web"),
            "unused/patch.yaml": application("a", "web") | {"spec": {"project": "other"}},
        },
    ),
    "a root chart": (["root"], root_chart("root", "web") | chart_files("unused", {"a": "b"})),
    "a root chart that an application defines": (
        ["root.yaml"],
        {"root.yaml": application("root", "chart"), **root_chart("chart", "web")},
    ),
    "an application in UTF-16": (
        ["apps"],
        {"apps/a.yaml": yaml.safe_dump(application("a", "web")).encode("utf-16")},
    ),
    "kustomizations and charts that nothing includes": (
        ["charts/shop", "north", "south"],
        {
            **overlay("web", "web.yaml"),
            **overlay("north", "../web"),
            **overlay("south", "../web"),
            **overlay("debug", kind="Component"),
            **chart_files("charts/helpers", {}, type="library"),
            **chart_files("charts/db", {"a": "b"}),
            **chart_files(
                "charts/shop",
                {"a": "b"},
                dependencies=[{"name": "db", "version": "1.0.0", "repository": "file://../db"}],
            ),
        },
    ),
}


@pytest.fixture(autouse=True)
def tools():
    needs("kustomize", "helm")


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_entry_points_are_found_and_lead_to_the_edit(tmp_path, layout):
    targets, files = LAYOUTS[layout]
    repo = Checkout(tmp_path, files | WEB | OTHER_YAML)
    repo.edit({"web/web.yaml": config_map("web", level="loud"), "mkdocs.yml": "site_name: Ours\n"})
    report = repo.report(status=1)
    assert report["targets"] == targets
    assert not report.get("incomplete")
    assert {item["identity"].rpartition("/")[2] for item in report["objects"]} == {"web"}


def test_an_artifact_that_is_packed_from_a_folder_is_read_there(tmp_path):
    instance = flux_instance("./live")
    instance["spec"]["sync"] |= {"kind": "OCIRepository", "url": "oci://registry.example/fleet"}
    web = flux_kustomization("web", "./web")
    web["spec"]["sourceRef"]["kind"] = "OCIRepository"
    files = {"k8s/live/flux.yaml": instance, "k8s/live/web.yaml": web}
    repo = Checkout(tmp_path, files | {"k8s/web/web.yaml": config_map("web", level="quiet")})
    edit = {"k8s/web/web.yaml": config_map("web", level="loud")}
    repo.edit(edit)
    changes = repo.changes("--offline")
    assert [(cluster, state) for cluster, state, _ in changes] == [("k8s/live", "changed")]
    repo.git("checkout", ".")
    assert "repo: {flux-system: k8s}" in repo.kubecanon("init").stdout
    repo.commit({})
    repo.edit(edit)
    assert repo.changes("--offline") == changes


def from_source(source, name, path):
    return flux_kustomization(name, path, sourceRef={"kind": "GitRepository", "name": source})


OWN_SOURCE = WEB | {"clusters/north/web.yaml": from_source("fleet", "web", "./web")}
LOUD = {"web/web.yaml": config_map("web", level="loud")}


def test_a_source_that_git_lacks_is_the_checkout_if_that_has_its_folders(tmp_path):
    repo = Checkout(tmp_path, OWN_SOURCE)
    repo.edit(LOUD)
    assert "the source fleet was taken to hold this checkout" in repo.plan(status=1).stdout
    assert repo.changes() == [("clusters/north", "changed", "ConfigMap/web")]
    repo.git("checkout", ".")
    assert yaml.safe_load(repo.kubecanon("init").stdout)["repo"] == {"fleet": "."}
    repo.commit({})
    repo.edit(LOUD)
    assert repo.changes() == [("clusters/north", "changed", "ConfigMap/web")]
    repo.edit({"clusters/north/web.yaml": from_source("fleet", "web", "./typo")})
    assert "typo" in repo.plan(status=2).stdout


def test_a_source_with_a_folder_that_the_checkout_lacks_is_another_repository(tmp_path):
    repo = Checkout(
        tmp_path, OWN_SOURCE | {"clusters/north/db.yaml": from_source("fleet", "db", "db")}
    )
    repo.edit(LOUD)
    report = repo.plan(status=1).stdout
    assert "pass --repo fleet=DIR" in report and "web/web.yaml has an edit of unknown" in report


def test_the_checkout_stands_for_no_source_that_the_base_defines(tmp_path):
    source = {"clusters/north/git.yaml": flux_source("GitRepository", "fleet", url=URL)}
    repo = Checkout(tmp_path, OWN_SOURCE | source)
    repo.git("rm", "clusters/north/git.yaml")
    assert "is not among the rendered objects" in repo.plan(status=2).stdout


def test_the_report_names_them_from_any_folder(tmp_path):
    repo = Checkout(tmp_path, WEB | overlay("web", "web.yaml"))
    repo.path /= "web"
    for form in ("text", "markdown"):
        assert "Targets: web\n" in repo.plan("-o", form, status=0).stdout


def test_an_entry_point_of_either_revision_counts(tmp_path):
    repo = Checkout(tmp_path, WEB | overlay("web", "web.yaml") | overlay("north", "../web"))
    repo.git("mv", "north", "south")
    assert repo.changes() == [
        ("north", "removed", "ConfigMap/web"),
        ("south", "added", "ConfigMap/web"),
    ]


def test_a_manifest_that_no_entry_point_reads_is_accounted_for(tmp_path):
    repo = Checkout(tmp_path, WEB | overlay("web", "web.yaml") | {"x/a.yaml": config_map("a")})
    repo.edit(
        {
            "notes.yaml": "a: b\n",
            "README.md": "Shop\n",
            ".tool.yml": "apiVersion: a/v1\nkind: Config\n",
        }
    )
    assert "3 other edited files: .tool.yml, README.md, notes.yaml" in repo.plan(status=0).stdout
    repo.edit({"run.sh": "true\n"})
    assert "passed over 4 other edited files, which -v shows" in repo.plan(status=0).stdout
    assert "notes.yaml, run.sh" in repo.plan("-v", status=0).stdout
    repo.edit({"x/a.yaml": config_map("a", level="loud")})
    assert "x/a.yaml" in repo.plan(status=1).stdout
    repo.plan("web", status=0)


def test_exclude_keeps_a_folder_from_being_an_entry_point(tmp_path):
    repo = Checkout(tmp_path, WEB | overlay("web", "web.yaml") | overlay("examples/a", "gone"))
    assert repo.targets("--exclude", "examples") == ["web"]


def test_each_values_file_beside_a_chart_is_an_environment(tmp_path):
    chart = chart_files("shop", {"level": '{{ required "a level" .Values.level }}'})
    levels = {f"shop/values-{name}.yaml": {"level": "quiet"} for name in ("north", "south")}
    repo = Checkout(tmp_path, chart | levels)
    repo.edit({"shop/values-south.yaml": {"level": "loud"}})
    assert repo.changes() == [("shop/values-south.yaml", "changed", "ConfigMap/release-name-shop")]
    repo.edit({"shop/templates/settings.yaml": "{{ fail `broken` }}"})
    repo.plan(status=2)


def test_a_root_chart_that_lacks_its_values_hides_no_edit(tmp_path):
    root = root_chart("root", "shop") | {"root/values.yaml": "stage:\n"}
    helm = {"valueFiles": ["values-{{ .Values.stage }}.yaml"]}
    root["root/templates/web.yaml"] = application("web", "shop", helm=helm)
    shop = chart_files("shop", {"tag": '{{ .Files.Get "tags/web" }}'})
    repo = Checkout(
        tmp_path, root | shop | {"shop/values-eu.yaml": "a: b\n", "shop/tags/web": "v1"}
    )
    assert "kubecanon init" in repo.plan(status=0).stdout
    repo.edit({"shop/tags/web": "v2"})
    assert "shop/tags/web has an edit of unknown effect" in repo.plan(status=1).stdout
    repo.edit({SETTINGS: {"targets": [{"path": "root", "set": {"stage": "eu"}}]}})
    assert repo.changes() == [("root", "changed", "ConfigMap/shop/web-shop")]


def test_nor_does_any_other_chart_that_lacks_them(tmp_path):
    chart = chart_files("shop", {"level": '{{ required "a level" .Values.level }}'})
    repo = Checkout(tmp_path, chart | {"shop/values.yaml": "level:\n"})
    repo.edit(chart_files("shop", {"mode": '{{ required "a level" .Values.level }}'}))
    assert "settings.yaml has an edit of unknown effect" in repo.plan(status=1).stdout


def test_a_fork_is_told_to_add_the_remote(tmp_path):
    upstream = "https://git.example/upstream.git"
    repo = Checkout(tmp_path, WEB | {"root.yaml": application("root", "web", upstream)})
    report = repo.plan("--exclude", "git.example", status=0).stdout
    assert f"git remote add upstream {upstream}" in report


def test_where_it_cannot_tell_it_says_what_it_found(tmp_path):
    repo = Checkout(tmp_path, OTHER_YAML)
    assert "`targets: [{path: FOLDER}]`" in repo.refusal()
    assert "found no manifest" in repo.kubecanon("init", status=2).stderr
    repo.commit(WEB | {"web/more/a.yaml": config_map("a"), "old/helmfile.yaml": "releases: []\n"})
    repo.commit({"sites/eu.yaml": {"releases": [{"name": "a", "chart": "b"}]}})
    wanted = (
        "[{path: old, command: [helmfile, template]}, "
        "{path: sites, name: sites/eu.yaml, command: [helmfile, -f, eu.yaml, template]}, "
        "{path: web}]"
    )
    assert f"in {SETTINGS}: `targets: {wanted}`" in repo.refusal()
    repo.kubecanon("init")
    assert yaml.safe_load((repo.path / SETTINGS).read_text())["targets"] == yaml.safe_load(wanted)


def test_init_writes_what_plan_then_reads_and_overwrites_nothing(tmp_path):
    odd = "a: [b], #c"
    files = WEB | overlay("web", "web.yaml") | overlay(odd, "../web") | overlay("no", "../web")
    repo = Checkout(tmp_path, files | chart_files("shop", {}) | {"shop/values-eu.yaml": "a: b\n"})
    written = repo.kubecanon("init").stdout
    assert (repo.path / SETTINGS).read_text() == written
    repo.commit({})
    assert repo.targets() == [odd, "no", "shop/values-eu.yaml"]
    repo.write(SETTINGS, "# mine\n")
    assert "exists already" in repo.kubecanon("init", status=2).stderr
    assert (repo.path / SETTINGS).read_text() == "# mine\n"
