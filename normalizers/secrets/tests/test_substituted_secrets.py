"""What Flux takes from a Secret into another object shows in no report."""

import pytest
import yaml
from gitops import GitOps, flux_kustomization, resource, secret
from harness import json_lines, needs

pytestmark = pytest.mark.slow
FROM_SECRET = {"substituteFrom": [{"kind": "Secret", "name": "vars"}]}
SETTINGS = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: app, namespace: shop}\ndata:\n  a: "


def repository(tmp_path, manifest, **variables):
    needs("kustomize")
    cluster = [
        flux_kustomization("app", "./app", postBuild=FROM_SECRET),
        secret("vars", "flux-system", **variables),
    ]
    return GitOps(tmp_path, {"cluster/a.yaml": cluster, "app/a.yaml": manifest})


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("${X^^}", "made-up"),
        ("at-${X,,}", "MADE-UP"),
        ("${X:2}", "a-made-up"),
        ("${X#*:}", "user:made-up"),
        ("${X%@*}", "made-up@host"),
        ("${X//_/-}", "made_up"),
        ("${Y:-${X^}}", "made-up"),
        ("${X}", '"made-up"'),
        ("${X}", "made-up # a comment"),
        ("${X}", "[made-up]"),
        ("'@${X}'", "made-up''s"),
        ("${X}", "7_654_321"),
    ],
)
def test_a_value_is_hidden_whatever_is_made_of_it(tmp_path, expression, value):
    repo = repository(tmp_path, SETTINGS + "plain", X=value)
    repo.write("app/a.yaml", SETTINGS + expression)
    for output in ("text", "json", "unified", "markdown"):
        report = repo.diff("cluster", "-o", output, status=1).lower()
        assert "(hidden" in report
        assert "made-up" not in report
        assert "7654321" not in report
    asked = repo.diff("cluster", "--show-secrets", status=1).lower()
    assert "made-up" in asked or "7654321" in asked


def test_a_default_from_git_is_shown(tmp_path):
    repo = repository(tmp_path, SETTINGS + "plain", X="")
    repo.write("app/a.yaml", SETTINGS + "${X:-from-git}")
    assert "from-git" in repo.diff("cluster", status=1)


def quota(name, key, amount, note):
    item = resource("v1", "ResourceQuota", name, "shop", spec={"hard": {key: amount}, key: 1})
    item["metadata"] |= {"annotations": {"note": note}, "selfLink": note}
    return item


@pytest.mark.parametrize("place", ["value", "key", "name"])
def test_no_other_command_shows_it(tmp_path, place):
    name = "${X}" if place == "name" else "limit"
    key = "${X}" if place == "key" else "cpu"
    desired = yaml.safe_dump(quota(name, key, "${CPU}", "${X}"))
    repo = repository(tmp_path, desired, X="made-up", CPU="7654000m")
    live = quota(name, key, "7654", "made-up-before")
    live["metadata"]["uid"] = "1"
    (tmp_path / "live.json").write_text(json_lines(live).replace("${X}", "made-up"))
    (tmp_path / "rules.yaml").write_text("[{kind: ResourceQuota, jsonPointers: [/spec/hard]}]")
    sides = ("cluster", tmp_path / "live.json")
    for command in (
        ("explain", "cluster"),
        ("lint", "cluster"),
        ("diff", "-v", "--ignore", ".spec.hard[]", *sides),
        ("argocd", "diff", *sides),
        ("argocd", "diff", "-o", "json", *sides),
        ("argocd", "diff", "-o", "ignore-differences", *sides),
        ("argocd", "audit", "--rules", tmp_path / "rules.yaml", *sides),
    ):
        result = repo.kubecanon(*command, "--render", status=None)
        said = result.stdout + result.stderr
        assert result.returncode in (0, 1), said
        assert "ResourceQuota" in said or {"ignore-differences", "audit"} & set(command)
        assert "made-up" not in said
        assert "7654" not in said
