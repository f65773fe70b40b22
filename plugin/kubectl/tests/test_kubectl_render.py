"""`drift --render`, `--decrypt` and `--prune`, against a real server."""

import json
import secrets

import pytest
from checkout import SOURCE, application, config_map, declare, drifts, install_crds, make_checkout
from harness import environment, json_lines, needs
from real_argocd import definition
from shop import reveals
from sops_keys import Sops

pytestmark = pytest.mark.slow
COMPARE_OPTIONS = "argocd.argoproj.io/compare-options"
CHART = {
    "chart/Chart.yaml": "{apiVersion: v2, name: chart, version: 1.0.0}",
    "chart/templates/settings.yaml": """\
apiVersion: v1
kind: ConfigMap
metadata: {name: from-chart}
data:
  size: {{ .Values.size | quote }}
  minor: {{ .Capabilities.KubeVersion.Minor | quote }}
  flux: {{ .Capabilities.APIVersions.Has "helm.toolkit.fluxcd.io/v2/HelmRelease" | quote }}
""",
    "chart/templates/hook.yaml": """\
apiVersion: v1
kind: ConfigMap
metadata: {name: hook, annotations: {helm.sh/hook: test}}
""",
}


@pytest.fixture(scope="module")
def gitops_cluster(cluster):
    needs("kustomize", "helm")
    install_crds(cluster)
    return cluster


class Site:
    """A checkout, a namespace for its declarations, and another for what they deploy."""

    def __init__(self, cluster, folder):
        self.cluster, self.folder = cluster, folder
        self.system, self.apps = (f"{each}-{secrets.token_hex(4)}" for each in ("system", "apps"))
        for name in (self.system, self.apps):
            cluster.request("POST", "/api/v1/namespaces", {"metadata": {"name": name}})

    def create(self, *objects, namespace=None):
        for item in objects:
            placed = {**item, "metadata": {"namespace": namespace or self.apps, **item["metadata"]}}
            path = f"{self.cluster.collection(placed)}?fieldManager=kubectl-create"
            reply = self.cluster.request("POST", path, placed)
            assert reply.ok, reply.body

    def set_inventory(self, declaration, *ids):
        path = f"{self.cluster.collection(declaration)}/{declaration['metadata']['name']}/status"
        status = {"status": {"inventory": {"entries": [{"id": each, "v": "v1"} for each in ids]}}}
        assert self.cluster.request("PATCH", path, status, "application/merge-patch+json").ok

    def drift(self, *args, status, stdin="", **env):
        command = ["kubectl-canon", "drift", "-o", "json", *args]
        return self.cluster.run(
            command, stdin=stdin, cwd=self.folder, env=environment(**env), status=status
        )

    def kustomization(self, **spec):
        spec |= {"path": "./web", "sourceRef": SOURCE, "targetNamespace": self.apps}
        return declare("Kustomization", "web", self.system, **spec)

    def release(self, path="./chart", **spec):
        chart = {"spec": {"chart": path, "sourceRef": SOURCE}}
        spec |= {"chart": chart, "targetNamespace": self.apps, "releaseName": "chart"}
        return declare("HelmRelease", "chart", self.system, **spec)

    def from_chart(self, size, **metadata):
        minor = self.cluster.get("/version")["minor"]
        return config_map("from-chart", {"size": size, "minor": minor, "flux": "true"}, **metadata)


@pytest.fixture
def site(gitops_cluster, tmp_path):
    return Site(gitops_cluster, tmp_path)


def secret(name, **data):
    return {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": name}, "stringData": data}


RENDER = ("--render", "-f", "cluster")


def test_variables_values_and_capabilities_come_from_the_cluster(site):
    sources = [{"kind": "ConfigMap", "name": "vars"}, {"kind": "Secret", "name": "vars"}]
    declarations = [
        site.kustomization(postBuild={"substituteFrom": sources}),
        site.release(valuesFrom=[{"kind": "ConfigMap", "name": "vars"}]),
    ]
    web = config_map("web", {"zone": "in-${ZONE}", "url": "db://${PASSWORD}"}, labels={"a": "b"})
    make_checkout(site.folder, {"cluster/all.yaml": declarations, "web/web.yaml": [web], **CHART})
    site.create(*declarations)
    assert "vars" in site.drift(*RENDER, status=2).stderr

    variables = config_map("vars", {"ZONE": "eu", "values.yaml": "size: large"})
    site.create(variables, secret("vars", PASSWORD="first-password"), namespace=site.system)
    site.create({**web, "data": {"zone": "in-eu", "url": "db://old"}}, site.from_chart("large"))
    result = site.drift(*RENDER, "--v=6", status=1)
    (drift,) = json.loads(result.stdout)["objects"]
    assert drift["application"] == f"Kustomization/{site.system}/web"
    assert [change["path"] for change in drift["changes"]] == [".data.url"]
    assert not reveals(result, "first-password")
    assert result.stderr.count('verb="GET"') == result.stderr.count('verb="') > 0
    site.drift(*RENDER, "--app", "chart", status=0)
    site.drift(*RENDER, "-l", "a!=b", status=0)


def test_keep_going_reports_the_rest_and_prunes_nothing_of_a_failure(site):
    declarations = [site.kustomization(), site.release(values={"size": "small"})]
    make_checkout(site.folder, {"cluster/all.yaml": declarations, "web/web.yaml": "a: [", **CHART})
    site.create(*declarations, config_map("web"), site.from_chart("large"))
    site.set_inventory(declarations[0], f"{site.apps}_web__ConfigMap")
    assert site.drift(*RENDER, status=2).stdout == ""
    result = site.drift(*RENDER, "--keep-going", "--prune", status=2)
    assert drifts(result) == {"from-chart": "changed"}
    assert f"Kustomization/{site.system}/web" in result.stdout


def test_prune_reads_fluxs_inventory_and_helms_marks(site):
    declarations = [site.kustomization(), site.release(values={"size": "small"})]
    files = {"cluster/all.yaml": declarations, "web/web.yaml": [config_map("web")], **CHART}
    make_checkout(site.folder, files)
    role = {"apiVersion": "rbac.authorization.k8s.io/v1", "kind": "ClusterRole"}
    role["metadata"] = {"name": f"{site.apps}:old"}
    helms = {
        "labels": {"app.kubernetes.io/managed-by": "Helm"},
        "annotations": {
            "meta.helm.sh/release-name": "chart",
            "meta.helm.sh/release-namespace": site.apps,
        },
    }
    others = {**helms, "annotations": {**helms["annotations"], "meta.helm.sh/release-name": "b"}}
    site.create(*declarations, role, site.from_chart("small", **helms))
    site.create(*(config_map(name) for name in ("web", "old", "untracked")))
    site.create(config_map("old-of-chart", **helms), config_map("of-other-release", **others))
    site.set_inventory(
        declarations[0],
        *(f"{site.apps}_{name}__ConfigMap" for name in ("web", "old", "gone", "from-chart")),
        f"_{site.apps}__old_rbac.authorization.k8s.io_ClusterRole",
        f"{site.apps}_a_no-such.example_Kind",
        "nonsense",
    )
    site.drift(*RENDER, status=0)
    expected = dict.fromkeys(["old", f"{site.apps}:old", "old-of-chart"], "removed")
    assert drifts(site.drift(*RENDER, "--prune", status=1)) == expected

    site.set_inventory(declarations[1], f"{site.apps}_untracked__ConfigMap")
    assert drifts(site.drift(*RENDER, "--prune", "--app=chart", status=1)) == {
        "untracked": "removed"
    }


def test_prune_says_when_no_tool_tracks_the_objects(site):
    make_checkout(site.folder, {"web.yaml": [config_map("web")]})
    site.create(config_map("web"))
    words = "-f", "web.yaml", "-n", site.apps, "--prune"
    assert "--prune can find nothing" in site.drift(*words, status=0).stderr
    marks = {"meta.helm.sh/release-name": "web", "meta.helm.sh/release-namespace": site.apps}
    labels = {"app.kubernetes.io/managed-by": "Helm"}
    patch = json.dumps({"metadata": {"annotations": marks, "labels": labels}})
    site.cluster.kubectl("patch", "cm", "web", "-n", site.apps, "-p", patch, "--field-manager=helm")
    assert site.drift(*words, status=0).stderr == ""


def test_prune_passes_over_a_listed_crd_that_is_no_part_of_the_release(site):
    release = site.release(values={"size": "small"}, install={"crds": "Skip"})
    make_checkout(site.folder, {"cluster/all.yaml": [release], **CHART})
    site.create(release, site.from_chart("small"))
    owners = {"skipped": None, "others": "other", "templated": "chart"}
    for plural, owner in owners.items():
        crd = definition(plural.title().removesuffix("s"))
        crd["spec"]["group"] = f"{site.apps}.example"
        crd["spec"]["names"]["plural"] = plural
        crd["metadata"] = {"name": f"{plural}.{site.apps}.example"}
        if owner:
            crd["metadata"]["labels"] = {"helm.toolkit.fluxcd.io/name": owner}
            crd["metadata"]["annotations"] = {"meta.helm.sh/release-name": owner}
        site.create(crd)
    kind = "apiextensions.k8s.io_CustomResourceDefinition"
    site.set_inventory(release, *(f"_{plural}.{site.apps}.example_{kind}" for plural in owners))
    result = site.drift(*RENDER, "--prune", status=1)
    assert drifts(result) == {f"templated.{site.apps}.example": "removed"}


ASKS_FOR_APIS = """\
apiVersion: v1
kind: ConfigMap
metadata: {name: {{ .Chart.Name }}}
data:
  version: {{ .Capabilities.KubeVersion.GitVersion | quote }}
  has: "{{ range .Values.global.apis }}{{ $.Capabilities.APIVersions.Has . }} {{ end }}"
"""


@pytest.mark.parametrize("is_packaged", [False, True])
def test_a_release_and_its_dependencies_see_what_an_install_sees(site, is_packaged):
    apis = ["v1", "v1/Pod", "policy/v1beta1", "policy/v1", "autoscaling/v1/HorizontalPodAutoscaler"]
    files = {
        "cluster/all.yaml": [site.release("./chart-1.0.0.tgz" if is_packaged else "./chart")],
        "chart/Chart.yaml": CHART["chart/Chart.yaml"],
        "chart/values.yaml": json.dumps({"global": {"apis": apis}}),
        "chart/templates/apis.yaml": ASKS_FOR_APIS,
        "chart/charts/inner/Chart.yaml": "{apiVersion: v2, name: inner, version: 1.0.0}",
        "chart/charts/inner/templates/deep/apis.yaml": ASKS_FOR_APIS,
    }
    make_checkout(site.folder, files)
    site.cluster.run(["helm", "package", "./chart"], cwd=site.folder)
    site.cluster.run(["helm", "install", "chart", "./chart", "-n", site.apps], cwd=site.folder)
    site.drift(*RENDER, "--app=chart", status=0)
    result = site.drift(*RENDER, "--app=chart", "--api-versions=a/v1,policy/v1beta1", status=1)
    assert drifts(result) == {"chart": "changed", "inner": "changed"}


def tracked(site, app, name, named=None, **metadata):
    mark = f"{app}:/ConfigMap:{site.apps}/{named or name}"
    annotations = {"argocd.argoproj.io/tracking-id": mark, **metadata.pop("annotations", {})}
    return config_map(name, annotations=annotations, **metadata)


def test_prune_reads_argo_cds_annotation_or_label(site):
    by_note, by_label = (f"{each}-{site.apps}" for each in ("note", "label"))
    local = {"server": "https://kubernetes.default.svc", "namespace": site.apps}
    declarations = [application(name, site.system, **local) for name in (by_note, by_label)]
    label, other_label = ({"app.kubernetes.io/instance": name} for name in (by_label, by_note))
    owner = {"apiVersion": "v1", "kind": "ConfigMap", "name": "a", "uid": "1"}
    files = {
        "cluster/all.yaml": declarations,
        f"{by_note}/a.yaml": [config_map("a")],
        f"{by_label}/b.yaml": [config_map("b", labels=label)],
    }
    make_checkout(site.folder, files)
    site.create(
        *declarations,
        tracked(site, by_note, "a"),
        tracked(site, by_note, "old-a", annotations={COMPARE_OPTIONS: "ServerSideDiff=true"}),
        tracked(site, f"{site.system}_{by_note}", "old-qualified"),
        tracked(site, by_note, "copied-annotation", named="a"),
        tracked(site, by_note, "owned", ownerReferences=[owner]),
        tracked(site, by_note, "hook", annotations={"argocd.argoproj.io/hook": "Sync"}),
        tracked(site, by_note, "extraneous", annotations={COMPARE_OPTIONS: "A, IgnoreExtraneous"}),
        tracked(site, "another", "of-another", labels=label),
        config_map("label-proves-nothing", labels=other_label),
        config_map("b", labels=label),
        config_map("old-b", labels=label),
    )
    site.drift(*RENDER, status=0)
    result = site.drift(*RENDER, "--prune", status=1)
    assert drifts(result) == dict.fromkeys(["old-a", "old-qualified", "old-b"], "removed")
    assert result.stderr == ""
    plain = site.drift("-f", by_note, "-n", site.apps, "--prune", status=1)
    assert drifts(plain) == {"old-a": "removed"}


def test_the_clusters_argocd_cm_says_which_label_tracks(site):
    name = f"own-{site.apps}"
    local = {"server": "https://kubernetes.default.svc", "namespace": site.apps}
    declaration = application(name, site.system, **local)
    make_checkout(
        site.folder, {"cluster/a.yaml": [declaration], f"{name}/a.yaml": [config_map("a")]}
    )
    label = {"example.com/app": name}
    site.create(declaration, config_map("a", labels=label), config_map("old", labels=label))
    command = ("--render", "-f", "cluster", "--prune")
    assert drifts(site.drift(*command, status=1)) == {"a": "changed"}
    settings = {
        "application.resourceTrackingMethod": "label",
        "application.instanceLabelKey": "example.com/app",
    }
    site.create(config_map("argocd-cm", settings), namespace=site.system)
    assert drifts(site.drift(*command, status=1)) == {"old": "removed"}


def test_a_search_that_is_forbidden_is_an_error(site):
    site.create(tracked(site, "app", "a"))
    role = ("create", "role", "reader", "--verb=get", "--resource=configmaps")
    site.cluster.kubectl(*role, "-n", site.apps)
    site.cluster.kubectl("create", "rolebinding", "r", "--role=reader", "--user=r", "-n", site.apps)
    command = ("-f", "-", "-n", site.apps, "--as=r")
    site.drift(*command, stdin=json_lines(config_map("a")), status=0)
    result = site.drift(*command, "--prune", stdin=json_lines(config_map("a")), status=2)
    assert "cannot search the cluster for --prune" in result.stderr
    assert result.stdout == ""


def test_decrypt_compares_what_kustomize_has_moved_and_reordered(site, tmp_path_factory):
    sops = Sops(tmp_path_factory.mktemp("sops"))
    declaration = site.kustomization(decryption={"provider": "sops"})
    files = {
        f"web/{name}.yaml": sops.encrypt(json.dumps(secret(name, z="1", a="first-password")))
        for name in ("same", "changed")
    }
    make_checkout(site.folder, {"cluster/all.yaml": [declaration], **files})
    site.create(declaration, secret("same", z="1", a="first-password"))
    site.create(secret("changed", z="1", a="second-password"))
    assert "encrypted" in site.drift(*RENDER, status=0).stdout
    result = site.drift(*RENDER, "--decrypt", status=1, **sops.env)
    assert drifts(result) == {"changed": "changed"}
    assert "encrypted" not in result.stdout
    assert not reveals(result, "first-password")
