"""A secret that names something, or that a Go template encodes, is in no output, argv or file."""

import pytest
from chart_server import serving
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
from harness import needs

pytestmark = [pytest.mark.slow, pytest.mark.once]
WORD = "planted"
STAND_IN = "qmboufe"  # the next letters, from which the word can be read
URL = "https://git.example/a.git"
SPY = """echo "$*" >>"{log}"; find "{folder}" -type f -exec cat {{}} + >>"{log}" 2>/dev/null
exec "$real" "$@"
"""


def argo_spec(destination="in-cluster", **source):
    return {
        "destination": {"name": destination, "namespace": "shop"},
        "source": {"repoURL": URL, "path": "web", **source},
    }


def application_set(name, value):
    helm = {"parameters": [{"name": "word", "value": value}]}
    generator = {"list": {"elements": [{"word": "${WORD}"}]}}
    template = {"metadata": {"name": name}, "spec": argo_spec(helm=helm)}
    spec = {"goTemplate": True, "generators": [generator], "template": template}
    return resource("argoproj.io/v1alpha1", "ApplicationSet", name, "argocd", spec=spec)


def templates():
    release = helm_release("r", "./web", values={"word": "<< inputs.word | upper >>"})
    inline = config_map("c", "shop", a='<< "${WORD}" | upper >>')
    spec = {"inputs": [{"word": "${WORD}"}], "resources": [release, inline]}
    return [
        application_set("a", "{{ .word | upper }}"),
        application_set("b", '{{ "${WORD}" | upper }}'),
        resource("fluxcd.controlplane.io/v1", "ResourceSet", "set", "shop", spec=spec),
    ]


def names():
    lacking = {"substituteFrom": [{"kind": "ConfigMap", "name": "only-there"}]}
    return [
        helm_release("${WORD}", "./web"),
        helm_release("r", "./web", targetNamespace="${WORD}"),
        flux_kustomization("${WORD}", "./plain", postBuild=lacking),
        resource("argoproj.io/v1alpha1", "Application", "a", "argocd", spec=argo_spec("${WORD}")),
    ]


def edited(zone):
    line = " {{ .Values.word }} {{ upper .Release.Name }} {{ upper .Release.Namespace }}"
    typo = config_map("plain", "shop", a="${OTHER}") | {"daat": zone}
    return chart_files("web", {"a": zone + line}) | {
        "plain/a.yaml": typo,
        "plain/unread.json": f'{{"a": "{zone}"}}',
    }


def spied(tmp_path, objects):
    needs("helm", "kustomize")
    settings = {"substituteFrom": [{"kind": "Secret", "name": "s"}]}
    root = flux_kustomization("app", "./app", postBuild=settings)
    files = {"cluster/a.yaml": [root, secret("s", "flux-system", WORD=WORD)], "app/a.yaml": objects}
    repo = GitOps(tmp_path, files | edited("north"))
    repo.git("remote", "add", "origin", URL)
    repo.edit(edited("south"))
    for tool in ("helm", "kustomize"):
        repo.wrap(tool, SPY.format(log=tmp_path / "spied", folder=repo.temporary))
    return repo


def said(repo, *args):
    result = repo.kubecanon(*args, "--render", "--keep-going", "cluster", status=None)
    return result.stdout + result.stderr


def assert_hidden(tmp_path, outputs):
    kept = [tmp_path / "spied", *tmp_path.glob("cache/kubecanon/results/*")]
    for output in outputs + [path.read_text(errors="replace") for path in kept]:
        lines = output.lower().splitlines()
        assert [line for line in lines if WORD in line or STAND_IN in line] == []


@pytest.mark.parametrize(
    ("objects", "values"),
    [
        (templates, ["PLANTED A SHOP", "PLANTED B SHOP", "PLANTED R SHOP"]),
        (names, ["PLANTED SHOP", "PLANTED-R PLANTED", "Kustomization/flux-system/planted"]),
    ],
)
def test_what_is_made_of_a_secret(tmp_path, objects, values):
    repo = spied(tmp_path, objects())
    shown = said(repo, "diff", "--base=HEAD", "--show-secrets")
    assert [value for value in values if value not in shown] == []
    report = said(repo, "diff", "--base=HEAD", "-v")
    assert "new: south" in report
    assert_hidden(tmp_path, [report, said(repo, "lint"), said(repo, "explain")])


def test_an_application_that_fails_and_a_password_in_a_url(tmp_path):
    chart = {"chart": "c", "version": "1.0.0", "sourceRef": {"kind": "HelmRepository", "name": "h"}}
    objects = [
        flux_kustomization("${WORD}", "./missing"),
        flux_source("HelmRepository", "h", "shop", url="http://me:${WORD}@127.0.0.1:1"),
        helm_release("r", chart={"spec": chart}),
    ]
    repo = spied(tmp_path, objects)
    report = said(repo, "diff", "--base=HEAD")
    assert "Kustomization/flux-system/(hidden)" in report
    assert "HelmRelease/shop/r" in report
    assert_hidden(tmp_path, [report])

    objects[1]["spec"]["url"] = "http://me:written@127.0.0.1:1"
    repo.write("app/a.yaml", objects[1:])
    error = repo.error("cluster")
    assert "@127.0.0.1:1" in error
    assert "written" not in error


def test_a_chart_comes_from_an_address_that_holds_a_secret(tmp_path):
    chart = {"chart": "c", "version": "1.0.0", "sourceRef": {"kind": "HelmRepository", "name": "h"}}
    with serving() as server:
        server.require_login("me", WORD)
        server.publish(chart_files("c", {"a": "downloaded"}))
        source = flux_source(
            "HelmRepository", "h", "shop", url=server.url.replace("//", "//me:${WORD}@")
        )
        repo = spied(tmp_path, [source, helm_release("r", chart={"spec": chart})])
        assert repo.data("cluster") == {"r-c": {"a": "downloaded"}}
    assert_hidden(tmp_path, [])


def from_index(name="c", version="1.0.0", url="http://127.0.0.1:1", **more):
    chart = {
        "chart": name,
        "version": version,
        "sourceRef": {"kind": "HelmRepository", "name": "h"},
    }
    source = flux_source("HelmRepository", "h", "shop", url=url)
    return [source, helm_release("r", chart={"spec": chart}, **more)]


def from_registry(url="oci://127.0.0.1:1/c", tag="1.0.0"):
    source = flux_source("OCIRepository", "o", "shop", url=url, ref={"tag": tag})
    release = helm_release("r", chartRef={"kind": "OCIRepository", "name": "o"})
    return [source, release]


def from_argocd():
    source = {"repoURL": "127.0.0.1:1/${WORD}", "chart": "c", "targetRevision": "1.0.0"}
    spec = argo_spec() | {"source": source}
    return [resource("argoproj.io/v1alpha1", "Application", "a", "argocd", spec=spec)]


@pytest.mark.parametrize(
    "objects",
    [
        from_index(name="${WORD}"),
        from_index(version="1.0.0-${WORD}"),
        from_registry(url="oci://127.0.0.1:1/${WORD}"),
        from_registry(tag="1.0.0_${WORD}"),
        from_argocd(),
    ],
)
def test_a_chart_that_helm_would_be_told_a_secret_for_is_left_out(tmp_path, objects):
    result = spied(tmp_path, objects).kubecanon("hash", "--render", "cluster", status=None)
    assert_hidden(tmp_path, [result.stdout, result.stderr])
    assert "the address, name or version holds a secret" in result.stderr


def test_a_chart_that_only_shares_its_name_with_a_secret_is_rendered(tmp_path):
    with serving() as server:
        server.publish(chart_files(WORD, {"a": "downloaded"}))
        repo = spied(tmp_path, from_index(WORD, url=server.url, values={"user": "${WORD}"}))
        assert repo.data("cluster") == {f"r-{WORD}": {"a": "downloaded"}}


def test_a_hash_list_hides_names_and_still_checks_them(tmp_path):
    repo = spied(tmp_path, [config_map("${WORD}", "shop", a="1"), config_map("b", "${WORD}")])

    def hashed(*args):
        return repo.kubecanon("hash", "--render", "cluster", *args, status=None)

    hidden, shown = hashed().stdout, hashed("--show-secrets").stdout
    assert "ConfigMap/shop/(hidden)" in hidden
    assert f"ConfigMap/shop/{WORD}" in shown
    assert_hidden(tmp_path, [hidden, hashed("-ojson").stdout])
    lists = [tmp_path / "hidden.txt", tmp_path / "shown.txt"]
    lists[0].write_text(hidden)
    lists[1].write_text(shown)
    assert hashed(f"--check={lists[0]}", "--show-secrets").returncode == 0

    repo.write("app/a.yaml", [config_map("${WORD}", "shop", a="2"), config_map("b", "${WORD}")])
    for path in lists:
        assert hashed(f"--check={path}").stdout == "changed  ConfigMap/shop/(hidden)\n"
