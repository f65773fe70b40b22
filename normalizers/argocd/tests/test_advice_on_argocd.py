"""The advice of `argocd diff`, followed with a real Argo CD. Skipped without ARGOCD_BINARY."""

import json

import pytest
from gitops import as_text, chart_files, config_map, resource, secret
from harness import environment, needs
from real_argocd import running, verdicts
from sides import wheel, wheel_crd

pytestmark = [pytest.mark.server, pytest.mark.once]
RESPECT = "RespectIgnoreDifferences=true"
ON_SERVER = "ServerSideApply=true"


@pytest.fixture(scope="module")
def argocd(tmp_path_factory):
    with running(tmp_path_factory.mktemp("argocd")) as server:
        yield server


def deploy(argocd, name, files, **options):
    argocd.commit(files)
    argocd.create(name, {"path": name}, **options)
    return argocd.sync(name, must_succeed=False)


def diff(argocd, name, *flags, status=1, **env):
    argocd.refresh(name)
    env = environment(XDG_CACHE_HOME=str(argocd.repository.with_name("cache")), **env)
    command = ["kubectl-canon", "argocd", "diff", name, "-o", "json", *flags]
    return json.loads(
        argocd.cluster.run(command, cwd=argocd.repository, env=env, status=status).stdout
    )


def advice(argocd, name):
    objects = diff(argocd, name)["objects"]
    return {each["identity"].rpartition("/")[2]: each for each in objects}


def follow_rule(argocd, name, entry, options):
    assert entry["respectIgnoreDifferences"]
    policy = {"syncOptions": [*options, RESPECT]}
    spec = {"ignoreDifferences": [entry["ignoreDifferences"]], "syncPolicy": policy}
    argocd.change(name, {"spec": spec})


def ends_synced(argocd, name):
    argocd.sync(name)
    argocd.wait(lambda: argocd.refresh(name)["sync"]["status"] == "Synced", f"{name} to be Synced")
    diff(argocd, name, status=0)


def has_failed(status):
    return status["operationState"]["phase"] == "Failed"


@pytest.mark.parametrize(("name", "options"), [("gate", []), ("gate-ssa", [ON_SERVER])])
def test_a_filled_bundle_survives_a_sync_only_if_that_respects_the_rule(argocd, name, options):
    def files(timeout):
        client = {"url": "https://127.0.0.1:9", "caBundle": ""}
        hook = {"name": "gate.shop.example", "clientConfig": client, "timeoutSeconds": timeout}
        hook |= {"sideEffects": "None", "admissionReviewVersions": ["v1"]}
        api = "admissionregistration.k8s.io/v1"
        return {f"{name}/a.yaml": [resource(api, kind, name, webhooks=[hook])]}

    def live():
        found = json.loads(argocd.cluster.kubectl("get", kind, name, "-o=json").stdout)
        (hook,) = found["webhooks"]
        return hook["clientConfig"].get("caBundle"), hook["timeoutSeconds"]

    kind = "MutatingWebhookConfiguration"
    deploy(argocd, name, files(5), options=options)
    patch = '[{"op": "add", "path": "/webhooks/0/clientConfig/caBundle", "value": "Y2E="}]'
    argocd.cluster.kubectl("patch", kind, name, "--type=json", "--field-manager=gate", "-p", patch)
    argocd.commit(files(7))
    entry = advice(argocd, name)[name]
    assert "sync" not in [cure["text"] for field in entry["fields"] for cure in field["cures"]]
    follow_rule(argocd, name, entry, options)
    ends_synced(argocd, name)
    assert live() == ("Y2E=", 7)
    argocd.change(name, {"spec": {"syncPolicy": {"syncOptions": options}}})
    argocd.sync(name)
    assert live() == (None, 7)


def test_a_large_object_syncs_on_the_servers_side(argocd):
    assert has_failed(deploy(argocd, "big", {"big/a.yaml": [config_map("a", k="x" * 2**18)]}))
    assert ON_SERVER in advice(argocd, "big")["a"]["obstacle"]["cure"]
    argocd.change("big", {"spec": {"syncPolicy": {"syncOptions": [ON_SERVER]}}})
    assert advice(argocd, "big")["a"]["cure"] == "sync"
    ends_synced(argocd, "big")


def test_an_immutable_object_syncs_once_it_is_deleted(argocd):
    def files(value):
        return {"firm/a.yaml": [config_map("a", k=value) | {"immutable": True}]}

    deploy(argocd, "firm", files("old"))
    argocd.commit(files("new"))
    assert advice(argocd, "firm")["a"]["obstacle"]["cause"] == "immutable"
    assert has_failed(argocd.sync("firm", must_succeed=False))
    argocd.cluster.kubectl("delete", "configmap", "a", "-n", "firm")
    assert advice(argocd, "firm")["a"]["cure"] == "sync"
    ends_synced(argocd, "firm")


def test_a_custom_resource_syncs_once_its_crd_is_there(argocd):
    assert has_failed(deploy(argocd, "mill", {"mill/a.yaml": [wheel(size=1), config_map("a")]}))
    found = advice(argocd, "mill")
    assert found["north"]["obstacle"]["cause"] == "missing-crd"
    assert "selective sync" in found["a"]["cure"]
    argocd.post(wheel_crd(size={"type": "integer"}))
    argocd.cluster.wait_for("/apis/mill.example/v1/wheels")
    argocd.restart_controller()
    assert [each["cure"] for each in advice(argocd, "mill").values()] == ["sync", "sync"]
    ends_synced(argocd, "mill")


def test_any_other_failure_is_quoted(argocd):
    assert has_failed(deploy(argocd, "odd", {"odd/a.yaml": [config_map("a", **{"a b": "c"})]}))
    assert "a valid config key" in advice(argocd, "odd")["a"]["obstacle"]["explanation"]


@pytest.mark.parametrize("name", ["data", "string-data"])
def test_a_made_up_password_is_kept_by_the_rule_and_by_the_key(argocd, name):
    needs("helm")
    word = ".Values.auth.word | default (randAlpha 9)"
    field, word = ("data", f"{word} | b64enc") if name == "data" else ("stringData", word)
    files = chart_files(name, {"level": "quiet"}) | {
        f"{name}/values.yaml": {"auth": {"word": ""}},
        f"{name}/templates/login.yaml": "apiVersion: v1\nkind: Secret\nmetadata: {name: login}\n"
        f"{field}:\n  word: {{{{ {word} }}}}\n",
    }
    status = deploy(argocd, name, {path: as_text(each) for path, each in files.items()})
    assert verdicts(status)[f"Secret/{name}/login"] == "OutOfSync"
    address = f"/api/v1/namespaces/{name}/secrets/login"
    before = argocd.cluster.get(address)["data"]
    entry = advice(argocd, name)["login"]
    follow_rule(argocd, name, entry, [])
    ends_synced(argocd, name)
    assert argocd.cluster.get(address)["data"] == before

    pin = {"name": entry["fields"][0]["pinnedBy"], "value": "fixed"}
    spec = {"ignoreDifferences": None, "source": {"helm": {"parameters": [pin]}}}
    argocd.change(name, {"spec": spec})
    ends_synced(argocd, name)


def test_a_secret_that_argocd_masks_is_not_compared(argocd):
    deploy(argocd, "asked", {"asked/a.yaml": [secret("login", word="hunter2"), config_map("a")]})
    argocd.start_api()
    report = diff(argocd, "asked", "--ask-argocd", status=0, **argocd.cli_environment())
    assert [each["reason"] for each in report["notCompared"]] == ["masked"]
    assert report["summary"]["synced"] == 1
