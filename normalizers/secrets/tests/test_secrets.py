"""No report shows a Secret's value unasked, wherever it stands."""

import pytest
from harness import kubecanon

HEAD = "apiVersion: v1\nkind: Secret\nmetadata:\n  name: db\n"
RELEASE = "apiVersion: mill.example/v1\nkind: Release\nmetadata: {name: web}\nspec:\n"
INNER = "{apiVersion: v1, kind: Secret, metadata: {name: db}, data: {password: VALUE}}"
PATCH = RELEASE + "  patches:\n  - "
OPERATION = "[{op: add, path: /data/password, value: VALUE}]"
PLACES = {
    "in place": HEAD + "stringData: {password: VALUE}",
    "under metadata": HEAD + "  stringData:\n    password: VALUE",
    "beside the name": HEAD + "  password: VALUE",
    "among the annotations": HEAD + "  annotations:\n    stringData:\n    password: VALUE",
    "at the top": HEAD + "stringData:\npassword: VALUE",
    "under the type": HEAD + "type:\n  password: VALUE",
    "misspelt field": HEAD + "stringdata: {password: VALUE}",
    "no space": HEAD + "stringData: {password:VALUE}",
    "after a comma": HEAD + "stringData: {password: a,VALUE}",
    "in braces": HEAD + "stringData:\n  password: {VALUE}\n  user: VALUE",
    "as a key in braces": HEAD + "data:\n  password: {VALUE: a}",
    "as a template": HEAD + "stringData:\n  password: [VALUE]",
    "as a list": HEAD + "stringData:\n- name: VALUE",
    "in a copy": HEAD + """  annotations: {kapp/original: '{"data": {"a": "VALUE"}}'}""",
    "in a gzip copy": HEAD + "  annotations: {objectset.rio.cattle.io/applied: H4sIVALUE}",
    "in a zip copy": HEAD + "  annotations: {mill.example/last-applied: UEsDBVALUE}",
    "in a patch": RELEASE + "  patches: [{target: {kind: Secret}, patch: '[{value: VALUE}]'}]",
    "in a generator": RELEASE + "  secretGenerator: [{name: db, literals: [password=VALUE]}]",
    "core group": HEAD.replace("v1", "core/v1") + "data: {password: VALUE}",
    "capital version": HEAD.replace("v1", "V1") + "data: {password: VALUE}",
    "lower-case kind": HEAD.replace("Secret", "secret") + "data: {password: VALUE}",
    "plural kind": HEAD.replace("Secret", "Secrets") + "stringData: {password: VALUE}",
    "padded kind": HEAD.replace("Secret", "'Secret '") + "data: {password: VALUE}",
    "in a ClusterSecret": HEAD.replace("v1", "clustersecret.io/v1").replace(
        "Secret", "ClusterSecret"
    )
    + "data: {password: VALUE}",
    "in a typed list": RELEASE + "  more: {kind: SecretList, items: [{data: {password: VALUE}}]}",
    "in a list of objects": RELEASE + f"  extraObjects: [{INNER}]",
    "in a map of objects": RELEASE + f"  objects: {{db: {INNER}}}",
    "in a string": RELEASE + f"  extraObjects: ['{INNER}']",
    "in an escaped string": RELEASE + r"""  more: '"a: b\nkind: secret\ndata: {a: VALUE}"'""",
    "in a string with no kind": RELEASE + "  values: 'db: {stringData: {a: VALUE}}'",
    "in a patch by name": PATCH + "{target: {name: db}, patch: 'data: {a: VALUE}'}",
    "in a patch of any kind": PATCH + "{target: {name: db}, patch: '{kind: a, data: {a: VALUE}}'}",
    "in a patch with no target": PATCH + "{patch: 'stringData: {a: VALUE}'}",
    "in a broken patch": PATCH + "{patch: 'data: {a: VALUE'}",
    "in an operation by label": PATCH + f"{{target: {{labelSelector: a}}, patch: '{OPERATION}'}}",
    "in an operation by pattern": PATCH + f"{{target: {{kind: Sec.*}}, patch: '{OPERATION}'}}",
    "in an operation as a tree": PATCH + f"{{target: {{name: db}}, patch: {OPERATION}}}",
    "beside the target": PATCH + f"{{target: null, kind: Secret, patch: '{OPERATION}'}}",
    "in a list of patches": RELEASE + "  patchesStrategicMerge: ['data: {a: VALUE}']",
    "in a transformer": RELEASE + f"  target: {{kind: Secret}}\n  jsonOp: '{OPERATION}'",
    "in a misspelt generator": RELEASE + "  secretGenerator: [{name: db, literal: [a=VALUE]}]",
    "beside a generator": RELEASE + "  secretGenerator: [{name: db, literals: null}, a=VALUE]",
    "in a generator's plugin": RELEASE + "  more: {kind: SecretGenerator, literals: [a=VALUE]}",
    "in a replacement": RELEASE + "  a: {sourceValue: VALUE, targets: [select: {kind: Secret}]}",
    "folded into the name": HEAD + "    VALUE",
    "folded into the namespace": HEAD + "  namespace: mill\n    password=VALUE",
    "folded into the type": HEAD + "type: Opaque\n  VALUE",
    "as the type": HEAD + "type:\n  password:VALUE",
    "folded into the kind": HEAD.replace("Secret", "Secret\n  VALUE"),
    "folded into the version": HEAD.replace("v1", "v1\n  VALUE"),
    "folded into a label": HEAD + "  labels:\n    tier: db\n      VALUE",
    "in an open quotation": HEAD + 'type: "Opaque\nstringData:\n  password: VALUE"',
    "folded into a nested name": RELEASE + "  a: {kind: Secret, metadata: {name: db VALUE}}",
    "among the finalizers": HEAD + "  finalizers: [a, password: VALUE]",
    "in an owner": HEAD + "  ownerReferences: [{name: a, uid: b, password: VALUE}]",
    "misspelt kind": HEAD.replace("Secret", "Secert") + "type: Opaque\ndata: {password: VALUE}",
    "with no separator": HEAD + "data: {password: VALUE}\nkind: Service",
    "in a block": RELEASE + "  patch: |\n    kind: Secret\n    data:\n      password: VALUE\n",
}
FORMATS = ("text", "json", "unified", "markdown")


def write(folder, name, text, value):
    (folder / name).write_text(text.replace("VALUE", value) + "\n")


@pytest.mark.parametrize("place", PLACES)
def test_a_value_stays_hidden_and_its_change_is_reported(tmp_path, place):
    text = PLACES[place]
    write(tmp_path, "old.yaml", text, "made-up-8")
    write(tmp_path, "new.yaml", text, "made-up-9")
    write(tmp_path, "bare.yaml", "\n".join(text.split("\n")[: 3 if "Release" in text else 4]), "")
    write(tmp_path, "other.yaml", HEAD.replace("db", "other"), "")
    for before in ("old.yaml", "bare.yaml", "other.yaml"):
        for output in FORMATS:
            flags = ("diff", "-v", "-o", output, before, "new.yaml")
            result = kubecanon(*flags, cwd=tmp_path, status=1)
            assert "made-up" not in result.stdout + result.stderr
    for output in ("text", "json"):
        assert "made-up" not in kubecanon("explain", "-o", output, "new.yaml", cwd=tmp_path).stdout
    for command in (("lint",), ("argocd", "diff", "other.yaml"), ("argocd", "diff", "old.yaml")):
        result = kubecanon(*command, "new.yaml", cwd=tmp_path, status=None)
        assert "made-up" not in result.stdout + result.stderr
    asked = ("diff", "--show-secrets", "-o", "unified", "--skip", "all", "old.yaml", "new.yaml")
    assert "made-up-9" in kubecanon(*asked, cwd=tmp_path, status=1).stdout


@pytest.mark.parametrize(
    "text",
    [
        RELEASE + "  valuesFrom: [{kind: Secret, name: VALUE}]",
        RELEASE + f"  extraObjects: [{INNER.replace('VALUE', 'a').replace('db', 'VALUE')}]",
        RELEASE + "  patch: 'kind: SecretStore, metadata: VALUE'",
        RELEASE.replace("Release", "Secret") + "  region: VALUE",
        RELEASE + "  patches: [{target: {kind: Service}, patch: '[{value: VALUE}]'}]",
        RELEASE + "  configMapGenerator: [{name: db, literals: [host=VALUE]}]",
        PATCH + f"{{target: {{kind: ConfigMap}}, patch: '{OPERATION}'}}",
        PATCH + "{patch: '{kind: ConfigMap, data: {a: VALUE}}'}",
        PATCH + "{target: {name: db}, patch: 'spec: {volumes: {data: VALUE}}'}",
        PATCH + f"{{target: {{name: db}}, patch: '{OPERATION.replace('/data', '/spec/data')}'}}",
        RELEASE + "  secretGenerator: [{name: db, envs: [VALUE]}]",
        HEAD + "type: mill.example/VALUE",
        HEAD.replace("db", "${APP:=a b}-VALUE"),
        HEAD + "  annotations: {note: 'see also: VALUE'}",
        HEAD + "  ownerReferences: [{name: 'a:VALUE', uid: b}]",
        HEAD + "  labels: {tier: VALUE}",
        HEAD + "stringData: {VALUE: a}",
    ],
)
def test_what_is_no_secret_value_is_shown(tmp_path, text):
    write(tmp_path, "old.yaml", text, "plain-8")
    write(tmp_path, "new.yaml", text, "plain-9")
    for output in FORMATS:
        result = kubecanon("diff", "-o", output, "old.yaml", "new.yaml", cwd=tmp_path, status=1)
        assert "plain-9" in result.stdout


@pytest.mark.parametrize("mode", ["legacy", "server-side-apply", "server-side-diff"])
def test_no_cure_for_argo_cd_quotes_a_copy_of_the_secret(tmp_path, mode):
    copy = """kubectl.kubernetes.io/last-applied-configuration: '{"data": {"a": "VALUE"}}'"""
    write(tmp_path, "git.yaml", HEAD + f"  annotations: {{{copy}}}\ndata: {{a: YQ==}}", "made-up")
    write(tmp_path, "live.yaml", HEAD + "  uid: VALUE", "a")
    for output in ("text", "json", "ignore-differences"):
        flags = ("argocd", "diff", "--mode", mode, "-o", output, "git.yaml", "live.yaml")
        assert "made-up" not in kubecanon(*flags, cwd=tmp_path, status=1).stdout


def test_an_error_about_a_type_does_not_quote_a_folded_name(tmp_path):
    write(tmp_path, "db.yaml", HEAD + "    VALUE\n  labels: {tier: 1}", "made-up")
    error = kubecanon("hash", "db.yaml", cwd=tmp_path, status=2).stderr
    assert "db.yaml:6:" in error
    assert "one of .metadata.labels is a number" in error
    assert "made-up" not in error


def test_a_jq_path_that_fails_in_an_audit_does_not_quote_a_nested_secret(tmp_path):
    rule = "{group: mill.example, kind: Release, jqPathExpressions: ['.spec.a.data.password[]']}"
    write(tmp_path, "rules.yaml", f"- {rule}", "")
    write(tmp_path, "git.yaml", RELEASE + f"  a: {INNER}", "made-up")
    arguments = ("argocd", "audit", "--rules", "rules.yaml", "git.yaml", "git.yaml")
    result = kubecanon(*arguments, cwd=tmp_path, status=1)
    assert "warning" in result.stderr
    assert "made-up" not in result.stdout + result.stderr
