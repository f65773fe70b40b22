"""jqPathExpressions remove what they remove in Argo CD."""

import json
from collections import Counter

import pytest
from harness import TESTDATA, canonical, json_lines, kubecanon

RECORDED = json.loads((TESTDATA / "argocd/jq.json").read_text())
WIDGET = RECORDED["object"]


def leaves(value, path=""):
    if isinstance(value, dict):
        return sum((leaves(item, f"{path}.{key}") for key, item in value.items()), Counter())
    if isinstance(value, list):
        return sum((leaves(item, f"{path}[]") for item in value), Counter())
    return Counter([] if value is None else [f"{path}={json.dumps(value, ensure_ascii=False)}"])


def rule_flags(folder, expressions, in_application=True, kind="Widget"):
    """Rules that give the object `wN` the Nth expression."""
    entries = [
        {"group": "*", "kind": kind, "name": f"w{i}", "jqPathExpressions": [expression]}
        for i, expression in enumerate(expressions)
    ]
    application = {
        "apiVersion": "argoproj.io/v1alpha1",
        "kind": "Application",
        "metadata": {"name": "shop"},
        "spec": {"ignoreDifferences": entries},
    }
    path = folder / "rules.json"
    path.write_text(json.dumps(application if in_application else {"rules": entries}))
    return "--rules", path


def widgets(count):
    return [{**WIDGET, "metadata": {"name": f"w{i}"}} for i in range(count)]


def removed(folder, expressions, **options):
    forms = canonical(widgets(len(expressions)), *rule_flags(folder, expressions, **options))
    return {
        expression: sorted((leaves(WIDGET["spec"]) - leaves(form.get("spec"))).elements())
        for expression, form in zip(expressions, forms, strict=True)
    }


def test_expressions_remove_what_argo_cd_removes(tmp_path):
    assert removed(tmp_path, list(RECORDED["removed"])) == RECORDED["removed"]


def test_a_rule_file_keeps_what_only_libjq_can_do(tmp_path):
    expressions = [
        '.spec.pods[] | select(.name | test("^(?!web|log)")) | .port',
        '.spec.pods[] | select(.name | test("^ISTIO"; "ix")) | .port',
        '.spec.pods[] | select(.image | ltrimstr("r.io/") == "proxy:2") | .port',
    ]
    picked = removed(tmp_path, expressions, in_application=False)
    assert list(picked.values()) == [['.pods[].port="http"']] * 3
    assert list(removed(tmp_path, expressions).values()) == [[]] * 3


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        (".spec.weight, .spec.replicas[]", "Cannot iterate over number"),
        (".spec.replicas + 1", "Invalid path expression"),
        (".spec | select(now > 0)", "`now` is not available"),
        ("input", "`input` is not available"),
        ("halt", "`halt` is not available"),
    ],
)
def test_an_expression_that_fails_is_skipped_with_one_warning(tmp_path, expression, cause):
    objects = json_lines(*widgets(1) * 3)
    result = kubecanon("hash", *rule_flags(tmp_path, [expression]), stdin=objects)
    assert result.stdout == kubecanon("hash", stdin=objects).stdout
    [warning] = result.stderr.splitlines()
    assert f"`{expression}` is skipped where it fails, as on Widget.example.com/w0" in warning
    assert cause in warning


def test_a_warning_never_quotes_a_secret(tmp_path):
    secret = {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "w0"}}
    flags = rule_flags(tmp_path, [".data.pin[]"], kind="Secret")
    result = kubecanon("hash", *flags, stdin=json_lines({**secret, "data": {"pin": "MTIzNA=="}}))
    assert "is skipped" in result.stderr
    assert "MTIz" not in result.stderr


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        (".a) | del(.b", "its brackets do not match"),
        ('.["a]', "a string is not closed"),
        ("if .a then .b", "an `if` has no `end`"),
        ("(" * 500 + ")" * 500, "nested too deeply"),
    ],
    ids=["brackets", "string", "if", "depth"],
)
def test_a_malformed_expression_is_named(tmp_path, expression, cause):
    assert cause in kubecanon("hash", *rule_flags(tmp_path, [expression]), status=2).stderr
