"""What kustomize and Helm say of input that they cannot read shows no Secret's value."""

import json
import subprocess

import pytest
from harness import kubecanon, needs

pytestmark = pytest.mark.slow
SECRET = "apiVersion: v1\nkind: Secret\nmetadata: {name: db}\nstringData:\n  user: made-up\n"
JSON_PATCH = "patches: [{patch: '- {op: add, path: PATH, value: made-up}'}]"


def kustomization(more="", secret=SECRET, **files):
    return {"kustomization.yaml": f"resources: [secret]\n{more}", "secret": secret, **files}


def chart(secret):
    return {"Chart.yaml": "apiVersion: v2\nname: a\nversion: 1.0.0", "templates/a.yaml": secret}


FAULTS = {
    "unknown anchor": kustomization(secret=SECRET + "  password: *made-up"),
    "invalid map key": kustomization(secret=SECRET + "  password: {{made-up}}"),
    "cannot decode": kustomization(secret=SECRET + "  password: !!int made-up"),
    "expected key=value": kustomization("secretGenerator: [{name: a, literals: [b=c, made-up]}]"),
    "utf8": kustomization("secretGenerator: [{name: a, envs: [env]}]", env="a=made-up\xff"),
    "wrong node kind": kustomization("patches: [{path: a}]", a=SECRET.replace("  u", "- u")),
    "PatchTransformer": kustomization("patches: [{patch: 'stringData: {a: made-up}'}]"),
    "must specify a target": kustomization(JSON_PATCH.replace("PATH", "/data/a")),
    "trouble configuring": kustomization("patches: [{patch: 'data: {a: made-up}'}]"),
    "unsupported type": kustomization(secret=SECRET + "  1: a"),
    "unsupported value": kustomization(secret=SECRET + "  password: .nan"),
    "missing metadata.name": kustomization(
        secret="apiVersion: v1\nkind: Secret\nmetadata: {annotations: {password: made-up}}"
    ),
    "out of bounds": kustomization(
        "replacements:\n- targets: [{select: {kind: Secret}, fieldPaths: [type]}]\n"
        "  source: {kind: Secret, fieldPath: stringData.user, options: {delimiter: x, index: 5}}"
    ),
    "unsupported map key": chart(SECRET + "  null: made-up"),
    "a.yaml: error converting": chart(SECRET + "  password: *made-up"),
}


HOSTS = {"render": ("hash", "--render", "."), "plugin": ("argocd", "generate")}


def render(folder, files, command=HOSTS["render"]):
    needs("kustomize", "helm")
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text + "\n", encoding="latin-1")
    env = {"ARGOCD_APP_NAME": "a", "ARGOCD_APP_SOURCE_PATH": "."}
    return kubecanon(*command, cwd=folder, env=env, status=2).stderr


@pytest.mark.parametrize("host", HOSTS)
@pytest.mark.parametrize("cause", FAULTS)
def test_the_cause_is_named_and_the_value_is_hidden(tmp_path, cause, host):
    said = render(tmp_path, FAULTS[cause], HOSTS[host])
    assert cause in said
    assert "made-up" not in said
    assert " ".join(map(str, b"made-up")) not in said
    tool = ["helm", "template"] if "Chart.yaml" in FAULTS[cause] else ["kustomize", "build"]
    assert b"made-up" in subprocess.run([*tool, tmp_path], capture_output=True, check=False).stderr


def test_a_patch_of_another_kind_is_quoted(tmp_path):
    assert "/spec/a" in render(tmp_path, kustomization(JSON_PATCH.replace("PATH", "/spec/a")))


@pytest.mark.parametrize("host", HOSTS)
@pytest.mark.parametrize(
    "more",
    [
        "patches: [{patch: 'stringData: {a: LONG}'}]".replace("LONG", "made-up" * 500),
        "secretGenerator: [{name: a, literals: [LONG]}]".replace("LONG", "made-up" * 500),
    ],
    ids=["patch", "literal"],
)
def test_a_quotation_that_is_too_long_for_an_error_is_hidden_too(tmp_path, more, host):
    said = render(tmp_path, kustomization(more), HOSTS[host])
    assert "(hidden)" in said
    assert "made-up" not in said
    assert "trouble configuring" in said or "literal sources" in said


@pytest.mark.parametrize("host", HOSTS)
def test_the_cause_of_a_long_complaint_of_helm_is_kept(tmp_path, host):
    said = render(tmp_path, chart('{{ fail (print (repeat 400 "long ") "cause") }}'), HOSTS[host])
    assert "long cause" in said


@pytest.mark.parametrize("field", ["patchesStrategicMerge", "transformers", "resources"])
@pytest.mark.parametrize(
    "text",
    [SECRET + "  a: [", '{"stringData":{"a":"made-up"', "- a: made-up", "a: made-up" + "/.." * 40],
)
def test_inline_yaml_is_not_quoted_as_a_missing_file(tmp_path, field, text):
    said = render(tmp_path, {"kustomization.yaml": f"{field}:\n- {json.dumps(text)}"})
    assert "kustomization.yaml: the text on line 2 is neither a file" in said
    assert "made-up" not in said
