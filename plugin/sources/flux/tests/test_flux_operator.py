"""The Flux Operator's ResourceSets and FluxInstance."""

import json
import zlib

import pytest
from gitops import GitOps, config_map, flux_kustomization, flux_source, resource, secret
from harness import needs
from sides import drift, live

API = "fluxcd.controlplane.io/v1"


@pytest.fixture(autouse=True)
def _tools():
    needs("helm", "kustomize")


def resource_set(**spec):
    return resource(API, "ResourceSet", "all-apps", "flux-system", spec=spec)


def provider(name, kind="Static", **values):
    spec = {"type": kind, "defaultValues": values}
    made = resource(API, "ResourceSetInputProvider", name, "flux-system", spec=spec)
    made["metadata"]["labels"] = {"team": "shop"}
    return made


def annotated(item, key, value):
    item["metadata"]["annotations"] = {f"fluxcd.controlplane.io/{key}": value}
    return item


def instance(**spec):
    sync = {"kind": "GitRepository", "url": "https://git.example/a", "ref": "refs/heads/main"}
    return resource(
        API, "FluxInstance", "flux", "flux-system", spec={"sync": sync | {"path": "own"}, **spec}
    )


@pytest.mark.oldest
def test_a_resource_is_filled_in_as_yaml_text(tmp_path):
    spec = {
        "count": "<< inputs.count >>",
        "two": "<< eq (index inputs.sizes 0) 2 >>",
        "text": "<< inputs.count | quote >>",
        "quoted": "n: << inputs.count >>",
        "slug": "<< inputs.branch | slugify >>",
        "long": '<< repeat 30 "ab-c" | slugify >>',
        "sizes": "<< inputs.sizes | toYaml | nindent 4 >>",
        "optional": '<< get inputs "absent" | default "none" >>',
        "braces": "a {{ .Values.x }} {<< inputs.provider.name >>}",
        "<< inputs.key >>": "line\n<< inputs.key >>\n",
    }
    inputs = [{"count": 1000000, "sizes": [2, 2.5], "branch": "Fix/R&D_1.x", "key": "k"}]
    thing = resource("example.com/v1", "Thing", "a", "shop", spec=spec)
    repo = GitOps(tmp_path, {"a.yaml": resource_set(inputs=inputs, resources=[thing])})
    [made] = [item for item in repo.objects("a.yaml") if item["kind"] == "Thing"]
    assert made["spec"] == {
        "count": 1000000,
        "two": True,
        "text": "1000000",
        "quoted": "n: 1000000",
        "slug": "fix-randd_1-x",
        "long": "ab-c" * 15 + "ab",
        "sizes": [2, 2.5],
        "optional": "none",
        "braces": "a {{ .Values.x }} {all-apps}",
        "k": "line\nk\n",
    }
    repo.write("a.yaml", resource_set(inputs=inputs, resources=[config_map("<< inputs.typo >>")]))
    assert 'no entry for key "typo"' in repo.error("a.yaml").replace("`", "")


def test_the_first_of_two_objects_stays_and_a_disabled_one_goes(tmp_path):
    template = (
        "<<- range $n := inputs.names >>\n---\napiVersion: v1\nkind: ConfigMap\n"
        "metadata: {name: << $n >>}\ndata: {from: template}\n<<- end >>"
    )
    resources = [
        config_map("shared", first="<< inputs.tenant >>"),
        annotated(config_map("<< inputs.tenant >>", a="b"), "reconcile", "<< inputs.state >>"),
    ]
    inputs = [
        {"tenant": "north", "state": "enabled", "names": ["shared", "more"]},
        {"tenant": "south", "state": "disabled", "names": []},
    ]
    step = {"resources": resources, "resourcesTemplate": template}
    repo = GitOps(tmp_path, {"a.yaml": ""})
    for spec in (step, {"steps": [{"name": "one", **step}]}):
        repo.write("a.yaml", resource_set(inputs=inputs, **spec))
        assert repo.data("a.yaml") == {
            "shared": {"first": "north"},
            "north": {"a": "b"},
            "more": {"from": "template"},
        }
    repo.write("a.yaml", resource_set(inputs=inputs, steps=[step, step]))
    assert "two steps have the ConfigMap shared" in repo.error("a.yaml")


def test_static_providers_are_flattened_or_permuted(tmp_path):
    providers = [provider("eu-west", zone="w"), provider("asia", zone="a")]
    flat = resource_set(
        inputs=[{"zone": "own"}],
        inputsFrom=[{"selector": {"matchLabels": {"team": "shop"}}}],
        resources=[config_map("<< inputs.zone >>", by="<< inputs.provider.name >>")],
    )
    repo = GitOps(tmp_path, {"c/a.yaml": flat, "c/b.yaml": providers})
    assert repo.data("c") == {
        "own": {"by": "all-apps"},
        "w": {"by": "eu-west"},
        "a": {"by": "asia"},
    }
    name = "<< inputs.all_apps.app >>-<< inputs.eu_west.zone >>"
    permuted = resource_set(
        inputStrategy={"name": "Permute"},
        inputs=[{"app": "web"}, {"app": "db"}],
        inputsFrom=[{"name": "eu-west"}],
        resources=[config_map(name, id="<< inputs.id | quote >>")],
    )
    repo.write("c/a.yaml", permuted)
    assert repo.data("c") == {
        "web-w": {"id": str(zlib.adler32(b"all_apps=0/eu_west=0"))},
        "db-w": {"id": str(zlib.adler32(b"all_apps=1/eu_west=0"))},
    }


def test_inputs_that_git_lacks_are_named_and_the_rest_is_compared(tmp_path):
    apps = resource_set(
        inputs=[{"id": "main"}],
        inputsFrom=[{"name": "pulls"}],
        resources=[flux_kustomization("<< inputs.id >>", "./apps/<< inputs.id >>")],
    )
    repo = GitOps(
        tmp_path,
        {
            "c/a.yaml": [apps, provider("pulls", "GitHubPullRequest")],
            "apps/main/a.yaml": config_map("web", level="quiet"),
            "apps/preview/a.yaml": config_map("web", level="quiet"),
        },
    )
    assert "ResourceSetInputProvider pulls" in repo.diff("c", status=0)
    repo.edit(
        {f"apps/{app}/a.yaml": config_map("web", level="loud") for app in ("main", "preview")}
    )
    report = json.loads(repo.diff("-o", "json", "c", status=1))
    assert {item["identity"]: item.get("unknownEffect", False) for item in report["objects"]} == {
        "ConfigMap/web": False,
        "apps/preview/a.yaml": True,
    }


def test_a_copied_config_map_gives_variables_and_an_unknown_one_is_named(tmp_path):
    copy = annotated(resource("v1", "ConfigMap", "vars", "flux-system"), "copyFrom", "other/info")
    app = flux_kustomization(
        "app", "./app", postBuild={"substituteFrom": [{"kind": "ConfigMap", "name": "vars"}]}
    )
    files = {
        "c/a.yaml": resource_set(resources=[copy, app]),
        "app/a.yaml": config_map("web", at="${AT}"),
    }
    repo = GitOps(tmp_path, files)
    said = repo.kubecanon("--render", "c").stderr
    assert "the ConfigMap other/info" in said
    assert "${AT}" in said
    repo.write("c/b.yaml", config_map("info", "other", AT="north"))
    assert repo.data("c")["web"] == {"at": "north"}


@pytest.mark.oldest
def test_what_a_template_makes_of_a_secret_is_hidden(tmp_path):
    post_build = {"substituteFrom": [{"kind": "Secret", "name": "vars"}]}
    made = config_map("web", token="<< inputs.token | sha1sum >>", own="<< `${TOKEN}` | upper >>")
    repo = GitOps(
        tmp_path,
        {
            "c/a.yaml": flux_kustomization("sets", "./sets", postBuild=post_build),
            "c/b.yaml": secret("vars", "flux-system", TOKEN="hunter2hunter2"),
            "sets/a.yaml": resource_set(inputs=[{"token": "${TOKEN}"}], resources=[made]),
        },
    )
    derived = repo.data("c")["web"]["token"]
    repo.write("c/b.yaml", secret("vars", "flux-system", TOKEN="another-token"))
    report = repo.diff("c", status=1)
    assert ".data.token" in report
    assert derived not in report
    assert "HUNTER" not in report
    assert derived in repo.diff("--show-secrets", "c", status=1)


def test_an_instance_syncs_its_path_with_its_patches(tmp_path):
    patches = [
        {
            "target": {"kind": "Kustomization", "name": "flux-system"},
            "patch": "- {op: add, path: /spec/postBuild, value: {substitute: {AT: north}}}",
        },
        {"patch": json.dumps(resource("apps/v1", "Deployment", "helm-controller"))},
    ]
    files = {"own/flux.yaml": instance(kustomize={"patches": patches})}
    repo = GitOps(tmp_path, files | {"own/a.yaml": config_map("web", at="${AT}")})
    for path in ("own", "own/flux.yaml"):
        made = {item["kind"]: item for item in repo.objects(path)}
        assert made["ConfigMap"]["data"] == {"at": "north"}
        assert made["GitRepository"]["spec"]["ref"] == {"name": "refs/heads/main"}


def test_an_instance_gives_way_to_the_kustomization_of_a_bootstrap(tmp_path):
    own = flux_kustomization("flux-system", "./own", targetNamespace="flux-system")
    repo = GitOps(tmp_path, {"own/flux.yaml": instance(), "own/sync.yaml": own})
    [found] = [item for item in repo.objects("own") if item["kind"] == "Kustomization"]
    assert found["spec"] == own["spec"]


def test_the_labels_of_the_operator_are_no_drift_but_others_are():
    made = config_map("web", "shop")
    labels = {f"resourceset.fluxcd.controlplane.io/{key}": "a" for key in ("name", "namespace")}
    source = flux_source("GitRepository", "flux-system")
    source["metadata"]["labels"] = {"app.kubernetes.io/managed-by": "flux-operator"}
    version = {"app.kubernetes.io/version": "v2.8.0"}

    def labelled(item, more):
        own = item["metadata"].get("labels", {})
        return [live(item | {"metadata": item["metadata"] | {"labels": own | more}})]

    assert drift([made], labelled(made, labels)) == []
    assert (
        drift([source], labelled(source, version | {"fluxcd.controlplane.io/name": "flux"})) == []
    )
    assert drift([made], labelled(made, labels | version)) != []
