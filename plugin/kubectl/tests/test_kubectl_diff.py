"""The diff wrapper and `kubectl canon diff`, under real kubectl against a real server."""

import json

import pytest
from harness import kubecanon
from shop import MANIFESTS, edited, manifest, reveals

MORE_CPU = edited("cpu: 0.5", "cpu: 0.75")
CPU_PATH = ".spec.template.spec.containers[name=web].resources.requests.cpu"


def diff(shop, manifests, *flags, status, wrapper="kubecanon", **env):
    return shop.kubectl(
        "diff",
        "-f",
        "-",
        *flags,
        stdin=manifests,
        status=status,
        KUBECTL_EXTERNAL_DIFF=wrapper,
        **env,
    )


def changes(result):
    report = json.loads(result.stdout)
    return [change for drift in report["objects"] for change in drift["changes"]]


@pytest.mark.parametrize("wrapper", ["kubecanon", "kubecanon diff", "kubectl-canon"])
def test_no_change_is_silent_and_a_change_shows_from_live_to_merged(shop, wrapper):
    assert diff(shop, MANIFESTS, status=0, wrapper=wrapper).stdout == ""
    report = diff(shop, MORE_CPU, status=1, wrapper=wrapper).stdout
    assert report.index("500m") < report.index("750m")
    assert "generation" not in report


@pytest.mark.parametrize(
    "flags", [(), ("--server-side", "--force-conflicts", "--show-managed-fields")]
)
def test_only_the_change_is_reported(shop, flags):
    found = changes(diff(shop, MORE_CPU, *flags, status=1, wrapper="kubecanon -o json"))
    assert [change["path"] for change in found] == [CPU_PATH]


RESTARTED = "annotations: {kubectl.kubernetes.io/restartedAt: now}\n      labels: {app: web}\n"


@pytest.mark.parametrize(
    ("old", "new", "shown"),
    [
        ("  labels: {app.kubernetes.io/managed-by: Helm}\n", "", "managed-by"),
        (
            "{name: settings}",
            "{name: settings, annotations: {meta.helm.sh/release-name: a}}",
            "helm",
        ),
        (
            "{name: settings}",
            "{name: settings, labels: {helm.toolkit.fluxcd.io/name: a}}",
            "fluxcd",
        ),
        ("labels: {app: web}\n", RESTARTED, "restartedAt"),
        ("  replicas: 2\n", "", "replicas"),
        ("image: web:1", "image: web:latest\n        imagePullPolicy: Always", "imagePullPolicy"),
        ("1024Mi", "'1073741824'", "memory"),
        ("{port: 80}", "{port: 80, nodePort: 30001}", "nodePort"),
        (
            "{name: data}",
            "{name: data, annotations: {pv.kubernetes.io/bind-completed: 'y'}}",
            "bind",
        ),
        ("{lanes: 2}", "{lanes: 2, cards: []}", "cards"),
        ("{open: true}", "{open: false}", "open"),
    ],
)
def test_what_the_compare_form_would_hide_is_still_a_change(shop, old, new, shown):
    assert shown in diff(shop, edited(old, new), status=1).stdout


def test_new_objects_are_added(shop):
    secret = manifest("v1", "Secret", "new").replace(
        "}}", '}, "stringData": {"k": "new-password"}}'
    )
    new = manifest("v1", "ConfigMap", "new.yaml") + secret
    result = diff(shop, new, status=1, wrapper="kubecanon -o unified")
    assert {"+kind: ConfigMap", "+kind: Secret"} <= set(result.stdout.splitlines())
    assert "uid" not in result.stdout
    assert not reveals(result, "new-password")


@pytest.mark.parametrize("output", ["text", "unified", "markdown", "json"])
def test_a_changed_secret_is_a_change_and_is_not_shown(shop, output):
    changed = edited("first-password", "second-password")
    flags = ("--server-side", "--force-conflicts")  # which rewrites the unmasked last-applied copy
    result = diff(shop, changed, *flags, status=1, wrapper=f"kubecanon --output={output}")
    assert "password" in result.stdout
    assert not reveals(result, "first-password")
    assert not reveals(result, "second-password")


@pytest.mark.parametrize("output", ["text", "unified", "markdown", "json"])
def test_a_pruned_secret_is_removed_and_is_not_shown(shop, output):
    kept = manifest("v1", "ConfigMap", "other", labels={"part": "db"})
    flags = ("--prune", "-l", "part=db", "--prune-allowlist=core/v1/Secret")
    result = diff(shop, kept, *flags, status=1, wrapper=f"kubecanon -o {output}")
    assert f"Secret/{shop.namespace}/db" in result.stdout
    assert not reveals(result, "first-password")


def test_what_kubectl_quotes_of_a_secret_is_not_shown(shop):
    broken = "apiVersion: v1\nkind: Secret\nmetadata: {name: db}\nstringData: {a: made-up, b: 1}"
    assert "made-up" in shop.kubectl("diff", "-f", "-", stdin=broken, status=2).stderr
    said = shop.kubectl("canon", "diff", "-f", "-", stdin=broken, status=2).stderr
    assert "The request is invalid" in said
    assert "made-up" not in said


def test_options_that_kubectl_drops_get_through(shop, tmp_path):
    rules = tmp_path / "my rules.yaml"
    rules.write_text("[{group: apps, kind: Deployment, jsonPointers: [/spec/replicas]}]")
    scaled = edited("replicas: 2", "replicas: 3")
    diff(shop, scaled, status=0, wrapper="kubecanon diff --ignore .spec.replicas -o name")
    diff(shop, scaled, status=0, KUBECANON_RULES=str(rules))
    diff(shop, scaled, status=0, KUBECANON_DIFF_ARGUMENTS=f"--rules\n{rules}")
    shop.kubectl("canon", "diff", "-f", "-", "--rules", rules, stdin=scaled)


def test_a_script_may_stand_between(shop, tmp_path):
    script = tmp_path / "script"
    script.write_text('#!/bin/sh\nexec kubecanon diff -o name "$2" "$1"\n')
    script.chmod(0o755)
    result = diff(shop, MORE_CPU, status=1, wrapper=str(script))
    assert result.stdout == f"Deployment.apps/{shop.namespace}/web\n"


def test_a_mistake_in_the_variable_is_an_error(shop):
    assert "'hash' is neither" in diff(shop, MORE_CPU, status=2, wrapper="kubecanon hash").stderr


def test_canon_diff_sets_the_wrapper_and_sorts_the_flags(shop):
    command = ("canon", "--context", "local", "diff", "-ojson", "-Rf", "-", "--concurrency", "2")
    result = shop.kubectl(*command, stdin=MORE_CPU, status=1, KUBECTL_EXTERNAL_DIFF="false")
    assert [change["path"] for change in changes(result)] == [CPU_PATH]
    shop.kubectl("canon", "diff", "-f", "-", "--context", "none", status=2)
    shop.kubectl("canon", "diff", "-f", "-", "--no-such-flag", status=2)


@pytest.mark.parametrize("names", [("a", "b"), ("LIVE-1", "MERGED-2")])
def test_a_users_own_directories_are_not_mistaken_for_kubectls(tmp_path, names):
    for name, mode in zip(names, ("fast", "slow"), strict=True):
        (tmp_path / name).mkdir()
        (tmp_path / name / "shop.yaml").write_text(edited("fast", mode))
    options = {"cwd": tmp_path, "env": {"KUBECTL_EXTERNAL_DIFF": "kubecanon"}}
    assert kubecanon(*names, **options).stdout.count("kind: ConfigMap") == 2
    assert "old" in kubecanon("diff", *names, status=1, **options).stdout
