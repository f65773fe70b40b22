"""Installs in each way that the manual offers, and uses the result away from any checkout."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml
from harness import ROOT, TESTDATA, kubecanon, needs, unavailable
from repository import Repository

pytestmark = [pytest.mark.slow, pytest.mark.once]

SETTINGS = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: grüße}\ndata: {mood: 🙂, tmp-1: x}\n"
JQ_RULE = """
rules:
- kind: ConfigMap
  jqPathExpressions: ['.data[.data | keys[] | select(test("^tmp-[0-9]+$"))]']
"""


def run(*argv, status=0, **options):
    result = subprocess.run(argv, capture_output=True, text=True, check=False, **options)
    assert result.returncode == status, result.stdout + result.stderr
    return result.stdout


def run_installed(prefix, *argv, status=0):
    path = f"{prefix}/bin{os.pathsep}{os.defpath}"
    return run(*argv, status=status, cwd=prefix, env={"PATH": path})


@pytest.fixture(scope="module")
def from_source(tmp_path_factory):
    """Built from a clone of the tree under test, with its uncommitted edits. The packages are
    optimized, so this one is not: it builds sooner, and hashes are compared across both."""
    folder = tmp_path_factory.mktemp("source")
    copy, prefix = folder / "a copy", folder / "prefix"
    origin = Repository(folder / "origin")
    origin.git(f"--work-tree={ROOT}", "add", "--all")
    origin.git("commit", "--message=Start")
    origin.git("clone", origin.path.as_uri(), copy)
    run("cmake", "-S", copy, "-B", copy / "build", "-DCMAKE_BUILD_TYPE=None")
    run("cmake", "--build", copy / "build", "--parallel", str(os.cpu_count()))
    run("cmake", "--install", copy / "build", "--prefix", prefix)
    shutil.rmtree(copy)
    return prefix


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    if not Path("/etc/debian_version").exists() or not shutil.which("micromamba"):
        unavailable("packaging takes Debian and micromamba")
    folder = tmp_path_factory.mktemp("packages")
    run(ROOT / "dev", "package", folder)
    return folder


@pytest.fixture(scope="module")
def from_deb(packages, tmp_path_factory):
    folder = tmp_path_factory.mktemp("deb")
    run("dpkg-deb", "--extract", *packages.glob("kubecanon_*.deb"), folder)
    return folder / "usr"


@pytest.fixture(scope="module")
def from_tarball(packages, tmp_path_factory):
    folder = tmp_path_factory.mktemp("tarball")
    [tarball] = packages.glob("*.tar.gz")
    assert re.fullmatch(r"kubecanon-[\d.]+-linux-(x86_64|arm64)\.tar\.gz", tarball.name)
    run("tar", "-xf", tarball, "-C", folder, "--strip-components=1")
    return folder


@pytest.fixture(params=["from_source", "from_deb", "from_tarball"])
def prefix(request):
    return request.getfixturevalue(request.param)


def check_utf16_and_jq(folder, *command):
    """Both need more of their libraries than a plain run does."""
    (folder / "utf16.yaml").write_text(SETTINGS, encoding="utf-16")
    (folder / "rules.yaml").write_text(JQ_RULE)
    printed = run_installed(folder, *command, "hash", "--rules", "rules.yaml", "utf16.yaml")
    assert printed == kubecanon("hash", stdin=SETTINGS.replace(", tmp-1: x", "")).stdout


def test_every_part_is_installed(prefix):
    for pattern in (
        "share/man/man1/kubecanon.1",
        "share/bash-completion/completions/kubecanon",
        "share/zsh/*/_kubecanon",
        "share/fish/vendor_completions.d/kubecanon.fish",
        "share/kubecanon/argocd/deploy/plugin.yaml",
        "share/kubecanon/ci/common.sh",
        "share/kubecanon/ci/gitlab.sh",
        "share/doc/kubecanon/install.md",
        "share/doc/kubecanon/LICENSE",
    ):
        assert [path for path in prefix.glob(pattern) if path.stat().st_size], pattern


@pytest.mark.parametrize("installation", ["from_source", "from_deb"])
def test_the_monitor_is_installed(installation, request):
    prefix = request.getfixturevalue(installation)
    assert run_installed(prefix, "kubecanon-monitor", "--version").startswith("kubecanon-monitor ")
    assert (prefix / "share/kubecanon/monitor/deploy/alerts.yaml").exists()


def test_the_main_job(prefix):
    sides = [shutil.copy(TESTDATA / "example" / n, prefix) for n in ("desired.yaml", "live.yaml")]
    built = kubecanon("diff", *sides, status=None)
    assert built.returncode in (0, 1)
    for program in ("kubecanon", "kubectl-canon"):
        printed = run_installed(prefix, program, "diff", *sides, status=built.returncode)
        assert printed == built.stdout


REPOSITORY = {
    "kustomization.yaml": "resources: [apps.yaml]\n",
    "apps.yaml": """
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: base, namespace: flux-system}
spec: {path: ./base, sourceRef: {kind: GitRepository, name: flux-system}}
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: chart, namespace: flux-system}
spec: {chart: {spec: {chart: ./chart, sourceRef: {kind: GitRepository, name: flux-system}}}}
""",
    "base/kustomization.yaml": "configMapGenerator: [{name: built, literals: [mode=fast]}]\n",
    "chart/Chart.yaml": "{apiVersion: v2, name: chart, version: 1.0.0}\n",
    "chart/values.yaml": "mode: fast\n",
    "chart/templates/a.yaml": (
        "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: templated}\n"
        "data:\n  mode: {{ .Values.mode }}\n"
    ),
}


def test_a_pull_request_is_rendered(prefix, tmp_path):
    needs("helm", "kustomize")
    git = ["git", "-C", tmp_path, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for name, text in REPOSITORY.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    for words in (["init"], ["add", "."], ["commit", "--message=Start"]):
        run(*git, *words)
    for name in ("base/kustomization.yaml", "chart/values.yaml"):
        (tmp_path / name).write_text(REPOSITORY[name].replace("fast", "slow"))
    tools = [Path(shutil.which(tool)).parent for tool in ("helm", "kustomize")]
    env = {"PATH": os.pathsep.join(map(str, [prefix / "bin", *tools, os.defpath]))}
    report = run("kubecanon", "plan", "--base=HEAD", ".", status=1, cwd=tmp_path, env=env)
    assert "built" in report
    assert "templated" in report
    assert report.count("slow") == 2


def test_kubectl_finds_the_plugin_and_drift_finds_an_edit(prefix, cluster, tmp_path):
    manifest = tmp_path / "settings.yaml"
    manifest.write_text(SETTINGS.replace("grüße", "installed"))
    tools = Path(shutil.which("kubectl")).parent
    options = {"env": {"PATH": f"{prefix}/bin:{tools}:{os.environ['PATH']}"}, "cwd": tmp_path}
    drift = ["kubectl", "canon", "drift", "-f", manifest]
    cluster.kubectl("apply", "-f", manifest)
    assert "in sync" in cluster.run(drift, **options).stdout
    cluster.kubectl("patch", "configmap/installed", "-p", '{"data": {"mood": "edited"}}')
    assert "edited" in cluster.run(drift, status=1, **options).stdout


def test_the_argocd_plugin_runs_as_its_installed_manifest_says(prefix, tmp_path):
    plugin = yaml.safe_load((prefix / "share/kubecanon/argocd/deploy/plugin.yaml").read_text())
    (tmp_path / "settings.yaml").write_text(SETTINGS)
    env = {"PATH": f"{prefix}/bin:{os.defpath}", "ARGOCD_APP_SOURCE_PATH": "."}
    printed = run(*plugin["spec"]["generate"]["command"], cwd=tmp_path, env=env)
    assert "kubecanon/hash" in yaml.safe_load(printed)["metadata"]["annotations"]


def test_hashes_do_not_depend_on_the_build(prefix):
    printed = run_installed(prefix, "kubecanon", "hash", TESTDATA / "server")
    assert printed == kubecanon("hash", TESTDATA / "server").stdout != ""


def test_kubectl_can_complete_the_plugin(prefix):
    assert run_installed(prefix, "kubectl_complete-canon", "dri").startswith("drift")


def test_utf16_and_jq(prefix):
    check_utf16_and_jq(prefix, "kubecanon")


def test_the_static_binary_needs_no_other_file(from_tarball, tmp_path):
    alone = ["unshare", *(["--map-root-user"] if os.geteuid() else []), f"--root={tmp_path}"]
    if subprocess.run([*alone[:-1], "--root=/", "true"], check=False).returncode:
        unavailable("cannot change the root folder")
    shutil.copy(from_tarball / "bin/kubecanon", tmp_path)
    check_utf16_and_jq(tmp_path, *alone, "/kubecanon")


def test_the_tarball_has_the_notices_of_what_it_links(from_tarball):
    notices = (from_tarball / "share/doc/kubecanon/third-party").iterdir()
    linked = {
        "jq",
        "libc6",
        "libiconv",
        "libjansson",
        "libxxhash",
        "libyaml",
        "nettle",
        "oniguruma",
    }
    assert {path.stem for path in notices if "Copyright" in path.read_text()} == linked


def test_the_deb_names_the_libraries_that_it_needs(packages):
    depends = run("dpkg-deb", "--field", *packages.glob("*.deb"), "Depends")
    for library in ("libyaml", "libjansson", "libxxhash", "libnettle", "libjq", "libmicrohttpd"):
        assert library in depends


def test_the_deb_recommends_what_render_runs(packages):
    recommends = run("dpkg-deb", "--field", *packages.glob("*.deb"), "Recommends")
    assert {"git", "helm", "kustomize", "jsonnet"} <= set(re.findall(r"[\w-]+", recommends))


def test_the_deb_has_its_licence_where_debian_looks(from_deb):
    assert "Apache License" in (from_deb / "share/doc/kubecanon/copyright").read_text()
