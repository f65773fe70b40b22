"""`kubectl canon drift` against a real server."""

import shutil

import pytest
from harness import environment
from shop import MANIFESTS, edited, manifest, reveals


def drift(shop, *flags, status, stdin=MANIFESTS, **env):
    return shop.kubectl("canon", "drift", "-f", "-", *flags, stdin=stdin, status=status, **env)


def test_an_edit_by_hand_is_named(own_shop):
    assert "6 objects in sync" in drift(own_shop, status=0).stdout
    own_shop.kubectl("set", "env", "deployment/web", "DEBUG=1")
    report = drift(own_shop, status=1).stdout
    assert "DEBUG" in report
    assert "kubectl-set" in report


def test_a_field_of_a_later_release_is_named_as_one_that_this_server_drops(shop):
    later = edited(
        "      containers:", "      schedulingGroup: {podGroupName: g}\n      containers:"
    )
    assert "the server will drop it" in drift(shop, stdin=later, status=1).stdout


def test_a_changed_secret_is_drift_and_is_not_shown(shop):
    result = drift(shop, stdin=edited("first-password", "second-password"), status=1)
    assert not reveals(result, "first-password")
    assert not reveals(result, "second-password")


def test_directories_pipes_and_kustomizations_mix(shop, tmp_path):
    (tmp_path / "plain/deep").mkdir(parents=True)
    (tmp_path / "plain/deep/shop.yaml").write_text(MANIFESTS, encoding="utf-16")
    (tmp_path / "-k").mkdir()
    (tmp_path / "-k/role.yaml").write_text(manifest("v1", "ServiceAccount", "clerk"))
    (tmp_path / "-k/kustomization.yaml").write_text("resources: [role.yaml]\nnamePrefix: a-\n")
    script = "kubectl canon drift -n $0 -o name -Rf plain --kustomize=-k -f <(cat)"
    result = shop.cluster.run(
        ["bash", "-c", script, shop.namespace],
        stdin=manifest("v1", "ConfigMap", "piped"),
        env=environment(),
        cwd=tmp_path,
        status=1,
    )
    assert result.stdout.split() == [
        f"ConfigMap/{shop.namespace}/piped",
        f"ServiceAccount/{shop.namespace}/a-clerk",
    ]


def test_the_contexts_namespace_is_the_default(shop, tmp_path):
    config = shutil.copy(shop.cluster.kubeconfig, tmp_path / "config")
    context = ("shop", "--cluster=local", "--user=admin", f"--namespace={shop.namespace}")
    shop.cluster.kubectl("--kubeconfig", config, "config", "set-context", *context)
    command = ("canon", "drift", "-f", "-", "--kubeconfig", config)
    shop.cluster.kubectl(*command, "--context", "shop", stdin=MANIFESTS, env=environment())
    elsewhere = shop.cluster.kubectl(*command, stdin=MANIFESTS, env=environment(), status=1)
    assert "ConfigMap/default/settings" in elsewhere.stdout


MISSING = {
    "ConfigMap/NS/none": manifest("v1", "ConfigMap", "none"),
    "ConfigMap/nowhere/settings": manifest("v1", "ConfigMap", "settings", namespace="nowhere"),
    "ConfigMap/NS/--all": manifest("v1", "ConfigMap", "--all"),
    "ConfigMap/--context=x/a": manifest("v1", "ConfigMap", "a", namespace="--context=x"),
    "ConfigMap/NS/../secrets/password": manifest("v1", "ConfigMap", "../secrets/password"),
    "ConfigMap/NS/settings?a": manifest("v1", "ConfigMap", "settings?a"),
    "Gadget/NS/a": manifest("v1", "Gadget", "a"),
    "Gadget.till.example/NS/a": manifest("till.example/v1", "Gadget", "a"),
    "--watch.--raw/NS/a": manifest("--raw/v1", "--watch", "a"),
    "Job.batch/NS/run-*": manifest("batch/v1", "Job", "", generateName="run-"),
    "Namespace/nowhere": manifest("v1", "Namespace", "nowhere"),
}


@pytest.mark.parametrize("others", ["", MANIFESTS], ids=["alone", "among others"])
def test_a_missing_object_kind_or_namespace_is_drift(shop, others):
    result = drift(shop, "-o", "name", stdin=others + "".join(MISSING.values()), status=1)
    assert sorted(result.stdout.split()) == sorted(k.replace("NS", shop.namespace) for k in MISSING)
    assert result.stderr == ""


def test_an_object_is_fetched_in_its_own_version_or_else_the_preferred_one(shop):
    drift(shop, stdin=edited("till.example/v1", "till.example/v1beta1"), status=0)
    report = drift(shop, stdin=edited("till.example/v1", "till.example/v1alpha1"), status=1).stdout
    assert "1 changed" in report
    assert "till.example/v1alpha1" in report


def test_permission_to_get_is_enough_and_less_is_an_error(own_shop):
    user = f"--as={own_shop.namespace}"
    refused = drift(own_shop, user, status=2)
    assert "forbidden" in refused.stderr
    assert refused.stdout == ""

    kinds = "--resource=deployments,services,configmaps,secrets,persistentvolumeclaims,tills"
    own_shop.kubectl("create", "role", "reader", "--verb=get", kinds)
    own_shop.kubectl("create", "rolebinding", "reader", "--role=reader", f"--user={user[5:]}")
    without_crds = drift(own_shop, user, "-v", status=0)
    assert "warning: cannot read the CRDs" in without_crds.stderr
    assert ".spec.currency, assigned by the cluster" in without_crds.stdout


def test_a_cluster_that_does_not_answer_is_an_error(shop):
    """The cluster's network namespace has nothing on this port."""
    result = drift(shop, "--server", "https://127.0.0.1:1", status=2)
    assert "cannot read /apis" in result.stderr
    assert result.stdout == ""


def test_an_api_that_is_down_matters_only_to_its_own_kinds(shop):
    spec = {
        "group": "down.example",
        "version": "v1",
        "groupPriorityMinimum": 9,
        "versionPriority": 9,
    }
    spec["service"] = {"name": "none", "namespace": shop.namespace}
    path = "/apis/apiregistration.k8s.io/v1/apiservices"
    service = {"metadata": {"name": "v1.down.example"}, "spec": spec}
    assert shop.cluster.request("POST", path, service).ok
    try:
        shop.kubectl("wait", "--for=condition=Available=False", "apiservice/v1.down.example")
        drift(shop, status=0)
        result = drift(shop, stdin=manifest("down.example/v1", "Thing", "a"), status=2)
        assert "cannot read /apis/down.example/v1" in result.stderr
    finally:
        shop.cluster.request("DELETE", f"{path}/v1.down.example")


def test_it_only_reads_and_runs_kubectl_once(shop, tmp_path):
    spy = tmp_path / "kubectl"
    # Without exec, the real kubectl would outlive the script and keep standard error open.
    spy.write_text(f'#!/bin/sh\necho "$1" >>"$0.log"\n{shutil.which("kubectl")} "$@"\n')
    spy.chmod(0o755)
    many = MANIFESTS + "".join(manifest("v1", "ConfigMap", f"c{n}") for n in range(100))
    command = ["kubectl-canon", "drift", "-f", "-", "-n", shop.namespace, "--v=6"]
    env = {"PATH": f"{tmp_path}:{environment()['PATH']}"}
    result = shop.cluster.run(command, stdin=many, env=env, status=1)
    assert (tmp_path / "kubectl.log").read_text().split() == ["proxy"]
    assert result.stderr.count('verb="GET"') == result.stderr.count('verb="') > 0


@pytest.mark.parametrize(
    ("flags", "stdin", "message"),
    [
        ((), "# nothing\n", "there are no objects"),
        ((), MANIFESTS + "a: [\n", "<stdin>:"),
        ((), manifest("kustomize.config.k8s.io/v1beta1", "Kustomization", "a"), "-k, not -f"),
        (("-k", "none"), MANIFESTS, "none: cannot build"),
        (("more.yaml",), MANIFESTS, "'more.yaml' has neither"),
        (("--force",), MANIFESTS, "unknown option '--force'"),
    ],
    ids=range(6),
)
def test_bad_input_is_an_error(shop, flags, stdin, message):
    result = drift(shop, *flags, stdin=stdin, status=2)
    assert message in result.stderr
    assert result.stdout == ""


def test_an_error_of_kustomize_shows_no_value_of_a_secret(shop, tmp_path):
    settings = tmp_path / "kustomization.yaml"
    settings.write_text("secretGenerator: [{name: a, literals: [made-up]}]\n")
    said = drift(shop, "-k", tmp_path, status=2).stderr
    assert "expected key=value" in said
    assert "made-up" not in said
    settings.write_text("commonLabels: {a: b}\nsecretGenerator: [{name: a, literals: [b=c]}]\n")
    assert "'commonLabels' is deprecated" in drift(shop, "-k", tmp_path, status=1).stderr
