"""Flux Kustomizations give the objects that the real `flux build` gives."""

import json
import subprocess

import pytest
from gitops import GitOps, config_map, flux_kustomization, resource
from harness import kubecanon, needs

pytestmark = pytest.mark.slow


def deployment(name, *containers):
    pod = {"containers": [{"name": each, "image": f"{each}:1"} for each in containers]}
    return resource("apps/v1", "Deployment", name, spec={"template": {"spec": pod}})


def widget(name, **spec):
    return resource("example.com/v1", "Widget", name, spec=spec)


def patch(content, **target):
    return {"patch": json.dumps(content)} | ({"target": target} if target else {})


EXPRESSIONS = r"""
    ${A} $A $${A} $$$${A} $$${A} a$ ${EMPTY} ${UNSET} ${A}${B} ${#A} ${#UNSET}
    ${UNSET:=x} ${UNSET=x} ${UNSET:-x} ${EMPTY:-x} ${A:-x} ${A:+x} ${UNSET:+x} ${UNSET:?x}
    ${UNSET:=} ${UNSET:=${A}} ${UNSET:=a${B}c} ${UNSET:=${EMPTY:=${B}}} ${UNSET:=$$}
    ${A^} ${A^^} ${B,} ${B,,} ${A:2} ${A:2:3} ${A:0:0} ${A:99} ${A:2:99} ${A:x}
    ${A:${N}} ${A:1:${N}}
    ${A/a/_} ${A//a/_} ${A//a/} ${A/#ba/_} ${A/#na/_} ${A/%na/_} ${A/%na/} ${A/${EMPTY}/_}
    ${A//${EMPTY}/_} ${P//\//_} ${P/\//\\} ${A/a/$$} ${A/a/${B}}
    ${P#*/} ${P##*/} ${P%/*} ${P%%/*} ${P#x} ${P%.*} ${P##?} ${P#[a-z]} ${A%na} ${A%%a*}
""".split()
VARIABLES = {"A": "banana", "B": "KIWI", "N": "2", "P": "usr/lib/x.tar.gz", "EMPTY": ""}
POD = {"apiVersion": "v1", "kind": "Pod", "spec": {"containers": [{"name": "a", "image": "a"}]}}
OTHER_POD = POD | {"spec": {"containers": [{"name": "b", "image": "b"}]}}
SIDECAR = deployment("_", "sidecar")

# Each is the spec of a Kustomization, and the files of its folder.
CASES = {
    "no-kustomization": (
        {},
        {
            "a.yaml": [config_map("a"), config_map("b")],
            "deep/er/c.yml": config_map("c"),
            "passed-over.json": json.dumps(config_map("json")),
            "built/kustomization.yaml": {"resources": ["d.yaml"], "namePrefix": "built-"},
            "built/d.yaml": config_map("d"),
            "built/unlisted.yaml": config_map("unlisted"),
            "empty.yaml": "# nothing\n",
            "crlf.yaml": "apiVersion: v1\r\nkind: ConfigMap\r\nmetadata: {name: crlf}\r\n",
        },
    ),
    "names": (
        {"targetNamespace": "shop", "namePrefix": "pre-", "nameSuffix": "-post"},
        {
            "kustomization.yml": {"resources": ["a.yaml"], "namespace": "x", "namePrefix": "y-"},
            "a.yaml": [config_map("a"), resource("v1", "PersistentVolume", "disk")],
        },
    ),
    "common-metadata": (
        {"commonMetadata": {"labels": {"team": "a"}, "annotations": {"note": "b"}}},
        {"a.yaml": deployment("web", "web")},
    ),
    "images": (
        {"images": [{"name": "a", "newTag": "3"}, {"name": "b", "digest": "sha256:12"}]},
        {
            "kustomization.yaml": {
                "resources": ["a.yaml"],
                "images": [{"name": "c", "newTag": "2"}],
            },
            "a.yaml": deployment("web", "a", "b", "c"),
        },
    ),
    "components": (
        {"components": ["extra", "absent"], "ignoreMissingComponents": True},
        {
            "kustomization.yaml": {"resources": ["a.yaml"], "notAField": 1},
            "a.yaml": config_map("a"),
            "extra/kustomization.yaml": {
                "apiVersion": "kustomize.config.k8s.io/v1alpha1",
                "kind": "Component",
                "resources": ["b.yaml"],
            },
            "extra/b.yaml": config_map("b"),
        },
    ),
    "generators": (
        {},
        {
            "kustomization.yaml": {
                "configMapGenerator": [
                    {"name": "a", "files": ["key=../shared.txt"], "envs": ["e"]}
                ],
            },
            "../shared.txt": "outside the folder\n",
            "e": "A=1\n",
        },
    ),
    "plugins": (
        {},
        {
            "kustomization.yaml": {"resources": ["a.yaml"], "transformers": ["more"]},
            "a.yaml": deployment("web", "web"),
            "more/kustomization.yaml": {"resources": ["patcher.yaml"]},
            "more/patcher.yaml": resource("builtin", "PatchTransformer", "p", path="patch.yaml"),
            "patch.yaml": deployment("web", "sidecar"),
        },
    ),
    "merge-built-in": (
        {"patches": [patch(SIDECAR, kind="Deployment")]},
        {"a.yaml": deployment("web", "web")},
    ),
    "merge-custom": (
        {"patches": [patch(widget("_", parts=[{"name": "b"}]), kind="Widget")]},
        {"a.yaml": [widget("w", parts=[{"name": "a"}]), deployment("web", "web")]},
    ),
    "merge-embedded": (
        {"patches": [patch(widget("w", pod=OTHER_POD))]},
        {"a.yaml": widget("w", pod=POD)},
    ),
    "merge-same-kind": (
        {"patches": [patch(SIDECAR | {"apiVersion": "example.com/v1"}, kind="Deployment")]},
        {"a.yaml": deployment("web", "web")},
    ),
    "json-patch": (
        {"patches": [patch([{"op": "add", "path": "/data/b", "value": "2"}], name="a")]},
        {"a.yaml": config_map("a", a="1")},
    ),
    "expressions": (
        {"postBuild": {"substitute": VARIABLES}},
        {"a.yaml": config_map("a", **{f"k{i}": f"<{each}>" for i, each in enumerate(EXPRESSIONS)})},
    ),
    "substituted-types": (
        {"postBuild": {"substitute": {"N": "3", "LINES": "a\nb", "NAME": "x"}}},
        {
            "a.yaml": "apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: 'w-${NAME}'}\n"
            "spec:\n  bare: ${N}\n  quoted: '${N}'\n  lines: ${LINES}\n  empty: ${UNSET}\n"
            "  script: |\n    echo ${N} $N\n",
            "b.yaml": "apiVersion: v1\nkind: ConfigMap\ndata: {a: '${N} ${'}\n"
            "metadata:\n  name: b\n"
            "  annotations: {kustomize.toolkit.fluxcd.io/substitute: disabled}\n",
        },
    ),
    "no-variables": ({"postBuild": {}}, {"a.yaml": config_map("a", a="${A:=x} $$")}),
    "sops": (
        {"decryption": {"provider": "sops"}, "targetNamespace": "shop"},
        {"a.yaml": config_map("a", a="ENC[AES256_GCM,data:x]") | {"sops": {"mac": "ENC[x]"}}},
    ),
}


def without_owner(item):
    """Flux's own labels say which Kustomization it is, and kubecanon leaves them out."""
    labels = item["metadata"]["labels"]
    owner = labels.pop("kustomize.toolkit.fluxcd.io/name")
    del labels["kustomize.toolkit.fluxcd.io/namespace"]
    if not labels:
        del item["metadata"]["labels"]
    return owner, item


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    needs("flux", "kustomize")
    files = {"cluster/root.yaml": flux_kustomization("root", "./definitions")}
    for name, (spec, own) in CASES.items():
        files[f"definitions/{name}.yaml"] = flux_kustomization(name, f"./apps/{name}", **spec)
        files |= {f"apps/{name}/{path}": content for path, content in own.items()}
    repo = GitOps(tmp_path_factory.mktemp("flux"), files)
    command = "flux build kustomization root --path definitions --dry-run --recursive"
    command += " --kustomization-file cluster/root.yaml"
    command += " --local-sources GitRepository/flux-system/flux-system=."
    output = subprocess.check_output(["unshare", "-rn", *command.split()], cwd=repo.path)
    lines = kubecanon("--skip=all", "-o", "json", stdin=output).stdout.splitlines()
    return repo, [without_owner(json.loads(line)) for line in lines]


def test_every_case_gives_what_flux_gives(built):
    repo, expected = built
    assert {owner for owner, _ in expected} == {"root", *CASES}
    ours = repo.objects("cluster")
    assert ours.pop(0)["metadata"]["name"] == "root"
    for owner, theirs in expected:
        assert theirs in ours, owner
        ours.remove(theirs)
    assert ours == []


def test_the_schema_is_skipped_only_for_custom_resources(built):
    repo, _ = built
    log = repo.path.parent / "schema.log"
    repo.wrap(
        "kustomize", f'grep -qs ^openapi "$2"/kustomization.yaml && echo "$2" >>{log}; "$real" "$@"'
    )
    repo.objects("cluster")
    tried = {"./apps/merge-custom", "./apps/merge-embedded", "./apps/merge-same-kind"}
    assert set(log.read_text().split()) == tried
