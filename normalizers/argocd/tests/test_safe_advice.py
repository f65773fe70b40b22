"""No advice of `argocd diff` is a sync that would fail or undo a value. The messages in a status
are worded as Argo CD 3.5.1 wrote them; test_advice_on_argocd.py follows the advice there."""

import copy
import json

import pytest
from harness import json_lines, kubecanon

LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration"
RESPECT = {"syncOptions": ["RespectIgnoreDifferences=true"]}
BUNDLE_PATH = '.webhooks[]? | select(.name == "gate.shop.example") | .clientConfig.caBundle'
TOO_LONG = (
    'ConfigMap "a" is invalid: metadata.annotations: Too long: may not be more than 262144 bytes'
)
IMMUTABLE = 'ConfigMap "a" is invalid: data: Forbidden: field is immutable when `immutable` is set'
NO_CRD = "The Kubernetes API could not find /ConfigMap for requested resource shop/a."
DENIED = 'admission webhook "gate.shop.example" denied the request: no owner label'


def manifest(kind="ConfigMap", name="a", api_version="v1", **fields):
    metadata = {"name": name, "namespace": "shop"}
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata, **fields}


def synced(desired, **fields):
    """As a client-side sync leaves it, with other `fields`."""
    group, metadata = desired["apiVersion"].rpartition("/")[0], desired["metadata"]
    tracking = f"shop:{group}/{desired['kind']}:shop/{metadata['name']}"
    live = copy.deepcopy(desired)
    live["metadata"]["annotations"] = {"argocd.argoproj.io/tracking-id": tracking}
    live["metadata"]["annotations"][LAST_APPLIED] = json.dumps(live, separators=(",", ":"))
    live["metadata"]["uid"] = "1"
    return live | fields


def written_by(manager, live, fields):
    entry = {"manager": manager, "operation": "Update", "apiVersion": live["apiVersion"]}
    live["metadata"]["managedFields"] = [entry | {"fieldsType": "FieldsV1", "fieldsV1": fields}]
    return live


def webhook(**client):
    hook = {"name": "gate.shop.example", "clientConfig": {"url": "https://gate.example", **client}}
    api = "admissionregistration.k8s.io/v1"
    made = manifest("MutatingWebhookConfiguration", "gate", api, webhooks=[hook])
    del made["metadata"]["namespace"]
    return made


def filled(blank="", manager="gate-k8s"):
    live = synced(webhook(caBundle=blank), webhooks=webhook(caBundle="Y2E=")["webhooks"])
    fields = {'k:{"name":"gate.shop.example"}': {"f:clientConfig": {"f:caBundle": {}}}}
    return written_by(manager, live, {"f:webhooks": fields}) if manager else live


def application(status=None, **spec):
    spec["destination"] = {"name": "in-cluster", "namespace": "shop"}
    return manifest("Application", "shop", "argoproj.io/v1alpha1", spec=spec, status=status or {})


def failed(message, name="a", kind="ConfigMap", revision="1", phase="Failed"):
    entry = {"kind": kind, "namespace": "shop", "name": name, "status": "SyncFailed"}
    result = {"revision": revision, "resources": [entry | {"message": message}]}
    whole = f"one or more objects failed to apply, reason: {message}"
    state = {"phase": phase, "message": whole, "syncResult": result}
    return {"sync": {"revision": "1"}, "operationState": state}


@pytest.fixture
def run(tmp_path):
    def run(desired, live, *flags, rules=None, status=1, action="diff"):
        files = {"desired": desired, "live": live, "rules": rules or [application()]}
        for name, objects in files.items():
            (tmp_path / name).write_text(json_lines(*objects))
        words = ["argocd", action, "--rules", "rules", *flags, "desired", "live"]
        return kubecanon(*words, cwd=tmp_path, status=status).stdout

    return run


@pytest.fixture
def objects(run):
    def objects(*args, **options):
        report = json.loads(run(*args, "-o", "json", **options))
        return {each["identity"].rpartition("/")[2]: each for each in report["objects"]}

    return objects


def cures(entry):
    return [cure["kind"] for field in entry["fields"] for cure in field["cures"]]


CHANGED = manifest(data={"k": "new"})
BEHIND = synced(manifest(data={"k": "old"}))


@pytest.mark.parametrize("manager", ["gate-k8s", "cert-manager-cainjector", None])
@pytest.mark.parametrize("blank", ["", "Cg==", None])
def test_a_filled_blank_is_cured_by_a_rule_that_a_sync_respects(objects, blank, manager):
    desired, live = [webhook(caBundle=blank)], [filled(blank, manager)]
    entry = objects(desired, live)["gate"]
    assert cures(entry) == ["ignore", "manifest"]
    assert entry["ignoreDifferences"]["jqPathExpressions"] == [BUNDLE_PATH]
    assert entry["respectIgnoreDifferences"]
    objects(
        desired, live, rules=[application(ignoreDifferences=[entry["ignoreDifferences"]])], status=0
    )


def test_a_blank_that_git_has_dropped_is_still_emptied_by_a_client_side_sync(objects):
    assert cures(objects([webhook()], [filled()])["gate"]) == ["ignore"]


def test_a_bundle_that_git_has_is_a_real_change_for_a_sync_to_undo(objects):
    entry = objects([webhook(caBundle="b3du")], [filled("b3du")])["gate"]
    assert cures(entry) == ["sync", "manifest"]
    assert "ignoreDifferences" not in entry


@pytest.mark.parametrize(
    ("manager", "kinds"),
    [("rotator", ["ignore", "manifest"]), ("kubectl-edit", ["sync", "manifest"])],
)
def test_a_blank_in_a_secret_gets_a_rule_only_if_a_program_filled_it(run, objects, manager, kinds):
    desired = manifest("Secret", data={"key": ""})
    live = written_by(
        manager, synced(desired, data={"key": "aHVudGVyMg=="}), {"f:data": {"f:key": {}}}
    )
    assert cures(objects([desired], [live])["a"]) == kinds
    assert "aHVudGVyMg" not in run([desired], [live]) + run(
        [desired], [live], "-o", "ignore-differences"
    )


def test_a_bundle_that_kubectl_patched_in_gets_neither_a_sync_nor_a_rule(objects):
    assert cures(objects([webhook(caBundle="")], [filled(manager="kubectl-patch")])["gate"]) == [
        "manifest"
    ]


@pytest.mark.parametrize(
    ("has_rule", "policy", "is_safe"),
    [(False, {}, False), (True, {}, False), (False, RESPECT, False), (True, RESPECT, True)],
)
def test_a_sync_for_another_object_must_not_empty_it_either(run, has_rule, policy, is_safe):
    rule = {"group": "*", "kind": "*", "jqPathExpressions": [BUNDLE_PATH]}
    rules = [application(ignoreDifferences=[rule] * has_rule, syncPolicy=policy)]
    text = run(
        [webhook(caBundle=""), CHANGED, manifest(name="new")], [filled(), BEHIND], rules=rules
    )
    assert text.count("cure: sync") == 2 * is_safe
    assert text.count("a full one overwrites .webhooks[name=gate.shop.example]") == 2 * (
        not is_safe
    )


def test_nor_must_a_sync_for_another_field(run):
    desired = webhook(caBundle="", url="https://new.example")
    text = run([desired], [filled()])
    assert "cure: first ignore .webhooks" in text
    assert "cure: sync" not in text


@pytest.mark.parametrize("mode", ["server-side-apply", "server-side-diff"])
def test_nor_must_it_where_argo_cd_does_not_see_the_blank(run, objects, mode):
    desired = webhook(caBundle="", url="https://new.example")
    rules = [application(syncPolicy={"syncOptions": ["ServerSideApply=true"]})]
    entry = objects([desired], [filled()], "--mode", mode, rules=rules)["gate"]
    assert entry["ignoreDifferences"]["jqPathExpressions"] == [BUNDLE_PATH]
    assert "cure: sync" not in run([desired], [filled()], "--mode", mode, rules=rules)
    for blank, is_safe in (({"caBundle": ""}, False), ({}, True)):
        text = run([webhook(**blank), CHANGED], [filled(), BEHIND], "--mode", mode, rules=rules)
        assert ("cure: sync" in text) == is_safe


@pytest.mark.parametrize("exists", [False, True])
def test_an_object_that_is_too_large_needs_server_side_apply(run, exists):
    desired, live = [manifest(data={"k": "x" * 2**18})], [BEHIND] * exists
    text = run(desired, live)
    assert "cure: add the sync option ServerSideApply=true" in text
    assert "cure: sync" not in text
    on_server = application(syncPolicy={"syncOptions": ["ServerSideApply=true"]})
    assert "cure: sync" in run(desired, live, rules=[on_server])


def test_an_immutable_field_holds_up_the_other_fields_too(run):
    desired = manifest("Secret", type="b", data={"k": "Yg=="})
    text = run([desired], [synced(manifest("Secret", type="a", data={"k": "YQ=="}))])
    assert "cure: put the live value back in git; or delete the object" in text
    assert "cure: sync" not in text


def test_nobody_is_told_to_delete_a_claim(run):
    claims = [manifest("PersistentVolumeClaim", spec={"storageClassName": name}) for name in "ab"]
    text = run(claims[:1], [synced(claims[1])])
    assert "would lose what it holds" in text
    assert "delete the object" not in text


@pytest.mark.parametrize(
    ("message", "live", "cause"),
    [
        (TOO_LONG, [BEHIND], "too-large"),
        (IMMUTABLE, [BEHIND], "immutable"),
        (NO_CRD, [], "missing-crd"),
        (DENIED, [], "sync-failed"),
    ],
)
def test_the_last_operation_says_what_a_sync_fails_at(run, objects, message, live, cause):
    desired, rules = [CHANGED, manifest(name="b")], [application(failed(message))]
    found = objects(desired, live, rules=rules)
    assert found["a"]["obstacle"]["cause"] == cause
    assert found["b"]["cure"].endswith("a full one fails at ConfigMap/shop/a")
    assert "cure: sync" not in run(desired, live, rules=rules)

    condition = {"type": "SyncError", "message": f"Failed last sync attempt to [1]: {message}"}
    rules = [application({"conditions": [condition]})]
    assert "cure: sync" not in run(desired, live, rules=rules)
    (whole,) = json.loads(run(desired, live, "-o", "json", rules=rules))["applications"]
    assert whole["obstacle"]["cause"] == cause


@pytest.mark.parametrize(
    ("declared", "live"),
    [
        (application(failed(DENIED, revision="0")), [BEHIND]),
        (application(failed(DENIED, phase="Succeeded")), [BEHIND]),
        (application(failed(TOO_LONG), syncPolicy={"syncOptions": ["ServerSideApply=true"]}), []),
        (application(failed(NO_CRD)), [BEHIND]),
        (application(failed(IMMUTABLE)), []),
    ],
)
def test_a_failure_that_is_past_holds_nothing_up(run, declared, live):
    text = run([CHANGED], live, rules=[declared])
    assert "cure: sync" in text
    assert "cannot succeed" not in text


@pytest.mark.parametrize(
    ("own", "options", "is_pruned"),
    [("Prune=false", [], False), ("", ["Prune=false"], False), ("", [], True)],
)
def test_a_sync_is_no_cure_for_what_it_may_not_prune(objects, own, options, is_pruned):
    left = synced(manifest(name="left"))
    left["metadata"]["annotations"]["argocd.argoproj.io/sync-options"] = own
    rules = [application(syncPolicy={"syncOptions": options})]
    cure = objects([CHANGED], [BEHIND, left], rules=rules)["left"]["cure"]
    assert cure.startswith("sync with pruning" if is_pruned else "delete it yourself")


@pytest.mark.parametrize("kind", ["InvalidSpecError", "ComparisonError"])
def test_a_condition_that_stops_every_sync_is_quoted(run, kind):
    rules = [application({"conditions": [{"type": kind, "message": "project \x1b[2J is gone"}]})]
    text = run([CHANGED], [BEHIND], rules=rules)
    assert "is gone" in text
    assert "\x1b" not in text
    assert "cure: sync" not in text


@pytest.mark.parametrize("name", ["a", "another"])
def test_a_message_that_may_quote_a_secret_stays_out(run, name):
    rules = [application(failed("denied: hunter2 is weak", name, "Secret"))]
    desired = [manifest("Secret", stringData={"key": "hunter2"})]
    assert "hunter2" not in run(desired, [], rules=rules) + run(
        desired, [], "-o", "json", rules=rules
    )
    assert "hunter2 is weak" in run(desired, [], "--show-secrets", rules=rules)


def test_a_masked_value_is_not_compared_but_its_key_is(run, objects):
    live = [synced(manifest("Secret", data={"k": "YQ=="}))]
    masked = [manifest("Secret", data={"k": "++++++++"})]
    assert "Synced in the rest" in run(masked, live, status=0)
    report = json.loads(run(masked, live, "-o", "json", status=0))
    assert [each["reason"] for each in report["notCompared"]] == ["masked"]
    assert report["objects"][0]["status"] == "LeftOut"
    more = [manifest("Secret", data={"k": "++++++++", "new": "++++++++"})]
    assert [field["path"] for field in objects(more, live)["a"]["fields"]] == [".data.new"]
    assert objects([manifest(data={"k": "++++++++"})], [BEHIND])["a"]["status"] == "OutOfSync"


@pytest.mark.parametrize("action", ["diff", "audit"])
def test_a_selection_that_holds_nothing_is_an_error(run, action):
    text = run([CHANGED], [BEHIND], "-l", "tier=none", status=2, action=action)
    assert text == "Nothing was compared: the selection holds no objects.\n"


@pytest.mark.parametrize(
    ("said", "version", "is_named"),
    [
        ("Synced", "v2.14.3", True),
        ("Synced", "v3.5.9", False),
        ("Synced", "v3.50.0", True),
        ("OutOfSync", "v2.14.3", False),
    ],
)
def test_another_verdict_of_argo_cds_is_shown_with_its_version(run, said, version, is_named):
    resource = {"kind": "ConfigMap", "namespace": "shop", "name": "a", "status": said}
    settings = manifest(name="argocd-cm")
    settings["metadata"]["labels"] = {"app.kubernetes.io/version": version}
    text = run([CHANGED], [BEHIND], rules=[application({"resources": [resource]}), settings])
    assert ("! Argo CD itself says Synced" in text) == (said == "Synced")
    assert (version in text) == is_named
