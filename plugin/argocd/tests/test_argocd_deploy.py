"""The shipped manifests, and the plugin's output on a real API server."""

import json
import re
import shutil
import subprocess

import pytest
import yaml
from cmp_server import DEPLOY, PLUGIN, REVISION, Request, need, objects_in, write
from harness import ROOT, TESTDATA, kubecanon


def shipped(name):
    return yaml.safe_load((DEPLOY / name).read_text())


def test_only_a_marked_application_is_discovered():
    assert (PLUGIN["kind"], PLUGIN["metadata"]["name"]) == ("ConfigManagementPlugin", "kubecanon")
    paths = ["apps/plain", "apps/chart", "apps/overlay", "apps", "base", "charts/cache", "."]
    no_plugin_block = {"ARGOCD_APP_PARAMETERS": None}
    assert [p for p in paths if Request(p, env=no_plugin_block).is_discovered()] == paths[:3]


def test_a_plugin_block_is_taken_unless_it_may_be_meant_for_another_plugin(tmp_path):
    env = {"ARGOCD_PLUGINSOCKFILEPATH": str(tmp_path)}
    write(tmp_path, {"avp.sock": "", "kubecanon.sock": ""})
    assert Request("charts/cache", env=env).is_discovered()
    write(tmp_path, {"tanka.sock": ""})
    assert not Request("charts/cache", env=env, values="a: b").is_discovered()
    assert Request("charts/cache", env=env, stamp="true").is_discovered()
    assert Request("apps/chart", env=env).is_discovered()


def test_the_example_application_renders():
    need("helm")
    source = shipped("application.yaml")["spec"]["source"]
    assert source["plugin"]["name"] == PLUGIN["metadata"]["name"]
    assert "version" not in PLUGIN["spec"]
    env = {"ARGOCD_APP_PARAMETERS": json.dumps(source["plugin"]["parameters"])}
    output = Request(source["path"], env=env).generate()
    assert "replicas: 3" in output
    assert f"shop/web:{REVISION[:7]}" in output


def test_the_patch_and_the_chart_values_add_the_same_sidecar():
    pod = shipped("repo-server-patch.yaml")["spec"]["template"]["spec"]
    values = shipped("helm-values.yaml")["repoServer"]
    assert values == {"extraContainers": pod["containers"][1:], "volumes": pod["volumes"]}


def test_the_containerfile_fits_the_repository_and_the_sidecar():
    text = (DEPLOY / "Containerfile").read_text()
    (sidecar,) = shipped("helm-values.yaml")["repoServer"]["extraContainers"]
    copies = dict(re.findall(r"^COPY ([^-\s]\S*) (\S+)$", text, re.MULTILINE))
    assert [source for source in copies if not (ROOT / source).exists()] == []
    assert (
        copies["plugin/argocd/deploy/plugin.yaml"] == "/home/argocd/cmp-server/config/plugin.yaml"
    )
    assert f"\nUSER {sidecar['securityContext']['runAsUser']}\n" in text
    assert sidecar["command"] == ["/var/run/argocd/argocd-cmp-server"]
    assert "\nENV PATH=$PATH:/var/run/argocd\n" in text, "Argo CD sets GIT_ASKPASS=argocd"


def test_git_credentials_are_the_only_difference_and_off_by_default():
    assert "provideGitCreds" not in PLUGIN["spec"]
    asked = {**PLUGIN, "spec": {**PLUGIN["spec"], "provideGitCreds": True}}
    assert shipped("git-credentials/plugin.yaml") == asked


@pytest.mark.parametrize("components", [[], ["git-credentials"]])
def test_the_server_takes_the_patched_repo_server_as_a_restricted_pod(
    cluster, tmp_path, components
):
    need("kustomize")
    shutil.copy(DEPLOY / "repo-server-patch.yaml", tmp_path)
    shutil.copy(TESTDATA / "argocd/repo-server.yaml", tmp_path)
    shutil.copytree(DEPLOY / "git-credentials", tmp_path / "git-credentials")
    patching = "resources: [repo-server.yaml]\npatches: [{path: repo-server-patch.yaml}]\n"
    write(tmp_path, {"kustomization.yaml": f"{patching}components: {components}\n"})
    built = subprocess.check_output(["kustomize", "build", tmp_path], text=True)
    namespace = f"argocd-sidecar-{len(components)}"
    cluster.kubectl("create", "namespace", namespace)
    cluster.kubectl("label", "ns", namespace, "pod-security.kubernetes.io/warn=restricted")
    flags = ["-n", namespace, "--validate=strict", "--warnings-as-errors"]
    cluster.kubectl("create", "-f-", *flags, stdin=built)
    stored = cluster.get(f"/apis/apps/v1/namespaces/{namespace}/deployments/argocd-repo-server")
    containers = stored["spec"]["template"]["spec"]["containers"]
    assert [container["name"] for container in containers] == ["argocd-repo-server", "kubecanon"]
    mounts = [{mount["mountPath"] for mount in c.get("volumeMounts", [])} for c in containers]
    assert set.intersection(*mounts) == ({"/var/run/ask-pass"} if components else set())


def native(path, folder):
    """What Argo CD's own source type would render."""
    shutil.copytree(Request(path).repository, folder)
    folder /= path
    if path == "apps/plain":
        return "---\n".join((folder / name).read_text() for name in ("web.yaml", "jobs/report.yml"))
    if path == "apps/overlay":
        return subprocess.check_output(["kustomize", "build"], cwd=folder, text=True)
    helm = "helm template shop . -n store --kube-version 1.34.3 -a monitoring.example/v1"
    subprocess.check_output(["helm", "dependency", "build"], cwd=folder)
    return subprocess.check_output([*helm.split(), "--include-crds"], cwd=folder, text=True)


def as_stored(cluster, namespace, manifests):
    """What the server would store, less what differs between any two requests."""
    flags = ["-f-", "-n", namespace, "--dry-run=server", "-oyaml"]
    stored = objects_in(cluster.kubectl("create", *flags, stdin=manifests).stdout)
    for item in stored:
        for key in ("uid", "creationTimestamp"):
            del item["metadata"][key]
        annotations = item["metadata"].setdefault("annotations", {})
        annotations.pop("kubecanon/hash", None)
    return {(item["kind"], item["metadata"]["name"]): item for item in stored}


@pytest.mark.parametrize(
    ("path", "parameters"),
    [
        ("apps/plain", {"recurse": "true", "exclude": "*.json"}),
        ("apps/chart", {}),
        ("apps/overlay", {}),
    ],
)
def test_the_output_stores_what_the_original_does(cluster, tmp_path, path, parameters):
    need("helm")
    need("kustomize")
    namespace = "argocd-" + path.removeprefix("apps/")
    cluster.kubectl("create", "namespace", namespace)
    output = Request(path, **parameters).generate()
    original = as_stored(cluster, namespace, native(path, tmp_path / "copy"))
    assert as_stored(cluster, namespace, output) == original

    cluster.kubectl("apply", "-f-", "-n", namespace, stdin=output)
    flags = ["-f-", "-n", namespace, "-oyaml", "--show-managed-fields"]
    report = kubecanon("verify", stdin=cluster.kubectl("get", *flags, stdin=output).stdout).stdout
    assert report.startswith(f"{sum(kind != 'Secret' for kind, _ in original)} in sync, 0 drifted")
