"""`drift` and `argocd diff` from the cluster alone. No deploy tool runs, so the tests write each
status as the tool would. A stand-in for ssh serves the repository."""

import json
import re
import secrets

import pytest
from checkout import application, declare, drifts, install_crds
from gitops import GitOps, chart_files, config_map, secret
from harness import environment, needs

pytestmark = pytest.mark.slow
URL = "ssh://git.example/fleet.git"
HERE = "https://kubernetes.default.svc"
SSH = """#!/bin/sh
[ "$1" = -G ] && exit 0
echo asked >>"$SERVED.log"
exec git upload-pack "$SERVED"
"""


class Site:
    """A namespace with applications and their objects, and a repository that has moved on."""

    def __init__(self, cluster, folder):
        self.cluster, self.folder = cluster, folder
        self.name = f"site-{secrets.token_hex(4)}"
        cluster.request("POST", "/api/v1/namespaces", {"metadata": {"name": self.name}})
        self.repository = GitOps(folder, {"README": "Manifests.\n"})
        self.elsewhere = folder / "elsewhere"
        self.elsewhere.mkdir()
        self.program("ssh", SSH)

    def program(self, name, text):
        path = self.folder / "bin" / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
        path.chmod(0o755)

    def commit(self, files):
        self.repository.commit(files)
        return self.repository.git("rev-parse", "HEAD").strip()

    def level(self, name, value):
        return {f"{name}/all.yaml": config_map(name, self.name, level=value)}

    def superseded(self, name):
        """Gives the commit that has the level `deployed`."""
        commit = self.commit(self.level(name, "deployed"))
        self.commit(self.level(name, "newer"))
        return commit

    def apply(self, manifest, manager="argocd-controller", **status):
        address = f"{self.cluster.collection(manifest)}/{manifest['metadata']['name']}"
        for part in ["", "/status"] if status else [""]:
            reply = self.cluster.request(
                "PATCH",
                f"{address}{part}?fieldManager={manager}&force=true",
                manifest | ({"status": status} if part else {}),
                "application/apply-patch+yaml",
            )
            assert reply.ok, reply.body

    def tracked(self, name, manifest):
        own = f"{manifest['kind']}:{self.name}/{manifest['metadata']['name']}"
        manifest["metadata"]["annotations"] = {"argocd.argoproj.io/tracking-id": f"{name}:/{own}"}
        self.apply(manifest)

    def argocd(self, name, sync, **spec):
        self.tracked(name, config_map(name, self.name, level="deployed"))
        declared = application(name, self.name, server=HERE, namespace=self.name)
        declared["spec"]["source"] |= {"repoURL": URL, "targetRevision": "main"}
        declared["spec"] = {k: v for k, v in (declared["spec"] | spec).items() if v}
        self.apply(declared, sync=sync)

    def flux(self, kind, name, spec, **status):
        head = f"main@sha1:{self.repository.git('rev-parse', 'HEAD').strip()}"
        source = declare("GitRepository", "flux-system", self.name, url=URL, ref={"branch": "main"})
        self.apply(source, artifact={"revision": head})
        self.apply(declare(kind, name, self.name, **spec), **status)

    def kustomization(self, name, commit):
        self.apply(config_map(name, self.name, level="deployed"), "kustomize-controller")
        spec = {"path": name, "sourceRef": {"kind": "GitRepository", "name": "flux-system"}}
        self.flux("Kustomization", name, spec, lastAppliedRevision=f"main@sha1:{commit}")

    def release(self, version, strategy, **spec):
        source = {"kind": "GitRepository", "name": "flux-system"}
        chart = {"chart": "web", "sourceRef": source, "reconcileStrategy": strategy}
        history = [
            {"chartVersion": "9.0.0", "status": "failed"},
            {"chartVersion": version, "status": "deployed"},
        ]
        self.flux("HelmRelease", "a", {"chart": {"spec": chart}, **spec}, history=history)

    def edit(self, name):
        patch = json.dumps({"data": {"byhand": "yes"}})
        self.cluster.kubectl("patch", "configmap", name, "-n", self.name, "-p", patch)

    def run(self, *args, status, cwd=None):
        env = environment(SERVED=str(self.repository.path), **self.repository.env)
        env["PATH"] = f"{self.folder / 'bin'}:{env['PATH']}"
        command = ["kubectl-canon", *args, "-n", self.name]
        return self.cluster.run(command, cwd=cwd or self.elsewhere, env=env, status=status)

    def drift(self, *args, status, **options):
        return self.run("drift", "-o", "json", *args, status=status, **options)

    def has_fetched(self):
        return self.repository.path.with_suffix(".log").exists()


@pytest.fixture
def site(cluster, tmp_path):
    needs("git")
    install_crds(cluster)
    return Site(cluster, tmp_path)


def test_each_application_is_checked_at_its_own_revision(site):
    needs("kustomize")
    site.argocd("a", {"revision": site.superseded("a")})
    site.kustomization("b", site.superseded("b"))
    assert json.loads(site.drift(status=0).stdout)["summary"]["inSync"] == 2
    site.edit("a")
    site.edit("b")
    assert drifts(site.drift(status=1)) == {"a": "changed", "b": "changed"}
    assert drifts(site.drift("--app", "Kustomization/*/*", status=1)) == {"b": "changed"}


def test_a_checkout_that_has_the_commit_spares_the_fetch_and_local_takes_its_files(site):
    site.argocd("a", {"revision": site.superseded("a")})
    here = site.repository.path
    site.run("argocd", "diff", "a", status=0, cwd=here)
    assert not site.has_fetched()
    site.repository.git("remote", "add", "origin", URL)
    assert "newer" in site.run("argocd", "diff", "a", "--local", status=1, cwd=here).stdout
    assert drifts(site.drift("--local", status=1, cwd=here)) == {"a": "changed"}
    assert "takes no -f" in site.drift("--local", "-f", ".", status=2).stderr


def test_an_application_that_app_leaves_out_is_not_fetched(site):
    site.argocd("a", {"revision": site.superseded("a")})
    site.argocd("b", {"revision": "0" * 40})
    site.drift("--app", "a", status=0, cwd=site.repository.path)
    assert not site.has_fetched()
    report = json.loads(site.drift(status=2).stdout)
    assert report["summary"]["inSync"] == 1
    assert [each["application"] for each in report["notCompared"]] == [f"Application/{site.name}/b"]


def test_each_source_has_its_revision_and_a_spec_that_was_edited_since_is_not_used(site):
    revisions = [site.superseded("a"), site.superseded("b")]
    sources = [{"repoURL": URL, "path": path, "targetRevision": "main"} for path in "ab"]
    site.argocd("a", {"revisions": revisions, "comparedTo": {"sources": sources}})
    site.tracked("a", config_map("b", site.name, level="deployed"))
    assert site.run("argocd", "diff", "a", status=0).stdout.endswith("2 Synced.\n")


def test_the_hydrated_branch_is_compared_and_not_the_dry_one(site):
    site.commit({"dry/all.yaml": config_map("a", site.name, level="dry")})
    site.repository.git("switch", "-c", "hydrated")
    commit = site.superseded("a")
    site.repository.git("switch", "main")
    hydrator = {
        "drySource": {"repoURL": URL, "path": "dry", "targetRevision": "main"},
        "syncSource": {"path": "a", "targetBranch": "hydrated"},
    }
    site.argocd("a", {"revision": commit}, source=None, sourceHydrator=hydrator)
    site.run("argocd", "diff", "a", status=0)


def test_what_was_never_compared_is_taken_from_the_remote_and_not_from_a_stale_checkout(site):
    site.commit(site.level("a", "stale"))
    site.repository.git("clone", ".", str(site.folder / "clone"))
    site.repository.git("-C", str(site.folder / "clone"), "remote", "set-url", "origin", URL)
    site.commit(site.level("a", "deployed"))
    site.argocd("a", {"status": "Unknown"})
    site.drift(status=0, cwd=site.folder / "clone")


def test_a_release_is_rendered_at_the_commit_and_with_the_version_that_it_has_deployed(site):
    needs("helm")
    commit = site.commit(chart_files("web", {"level": "deployed", "of": "v{{ .Chart.Version }}"}))
    site.commit(chart_files("web", {"level": "newer"}))
    version = f"1.0.0+{commit[:12]}"
    site.release(version, "Revision")
    site.apply(config_map("a-web", site.name, level="deployed", of=f"v{version}"), "helm")
    assert json.loads(site.drift(status=0).stdout)["notCompared"] == []


def test_a_chart_that_its_source_no_longer_has_is_not_compared(site):
    needs("helm")
    site.commit(chart_files("web", {"level": "newer"}, "2.0.0"))
    site.release("1.0.0", "ChartVersion")
    assert "version 1.0.0 of its chart is deployed" in site.drift(status=2).stdout


def test_without_permission_for_secrets_or_releases_the_rest_is_reported(site):
    site.commit({"a/secret.yaml": secret("hidden", site.name, key="value")})
    site.argocd("a", {"revision": site.superseded("a")})
    site.edit("a")
    kubectl, name = site.cluster.kubectl, site.name
    kinds = "--resource=configmaps,applications,kustomizations"
    kubectl("create", "role", name, "-n", name, "--verb=get,list", kinds)
    kubectl("create", "rolebinding", name, "-n", name, f"--role={name}", f"--user={name}")
    result = site.drift(f"--as={name}", status=2)
    assert drifts(result) == {"a": "changed"}
    unread = {each["identity"].split("/")[0] for each in json.loads(result.stdout)["notCompared"]}
    assert unread == {"Secret", "HelmRelease.helm.toolkit.fluxcd.io"}


def test_a_selection_that_matches_nothing_is_an_error(site):
    assert "has no Application, Kustomization or HelmRelease" in site.drift(status=2).stderr
    site.argocd("a", {"revision": site.superseded("a")})
    assert "no application has such a name" in site.drift("--app", "b", status=2).stderr
    assert "holds no objects" in site.drift("-l", "tier=none", status=2).stderr


def test_drift_that_an_older_build_of_the_chart_would_explain_gets_a_hint(site):
    needs("helm")
    site.commit(chart_files("web", {"level": "deployed"}))
    site.release("1.0.0", "ChartVersion")
    site.apply(config_map("a-web", site.name, level="deployed"), "helm-controller")
    site.edit("a-web")
    assert "older chart" not in site.drift(status=1).stdout
    site.commit(chart_files("web", {"level": "newer"}))
    site.release("1.0.0", "ChartVersion")
    assert f"HelmRelease/{site.name}/a may run an older chart" in site.drift(status=1).stdout
    site.release("1.0.0", "Revision")
    assert "older chart" not in site.drift(status=1).stdout


def test_values_that_are_gone_are_told_from_a_key_that_is(site):
    needs("helm")
    site.commit(chart_files("web", {"level": "deployed"}))
    site.release("1.0.0", "ChartVersion", valuesFrom=[{"kind": "ConfigMap", "name": "values"}])
    assert f"there is no ConfigMap {site.name}/values" in site.drift(status=2).stdout
    site.apply(config_map("values", site.name, other="key"))
    assert "there is no values.yaml of the ConfigMap" in site.drift(status=2).stdout


def test_applications_that_fail_alike_are_named_once_above_one_message(site):
    for name in "ab":
        site.argocd(name, {"revision": "0" * 40})
    assert site.run("drift", status=2).stdout.splitlines()[1:] == [
        f"  Application/{site.name}/a (in the cluster)",
        f"  Application/{site.name}/b (in the cluster)",
        f"    {URL} {'0' * 40}: the repository has no such commit",
        "",
        "Incomplete: 2 sources failed. Nothing was compared.",
    ]
    assert site.run("drift", "-o", "name", status=2).stderr.count(f"{site.name}/a") == 1


def test_an_application_that_fails_has_a_row_and_all_gauges_spell_names_alike(site):
    site.argocd("a", {"revision": site.superseded("a")})
    site.argocd("b", {"revision": "0" * 40})
    site.edit("a")
    assert site.run("argocd", "diff", "-A", status=2).stdout.splitlines()[1:3] == [
        "a             Synced            1   drift that Argo CD overlooks",
        "b             Unknown           -   a source was not rendered",
    ]
    names = {f"Application/{site.name}/{name}" for name in "ab"}
    for command in (["drift"], ["argocd", "diff"]):
        page = site.run(*command, "-A", "-o", "prometheus", status=2).stdout
        assert set(re.findall(r'application="(.*?)"', page)) == names
    assert "takes no -f" in site.drift("-A", "-f", ".", status=2).stderr
