"""What each role of a manager excuses, with no pack, and the real change beside each excuse."""

import json

import pytest
from harness import hashes, json_lines, kubecanon
from sides import config_map, deployment, diff, drift, live, manifest, report, wheel, wheel_crd

LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration"
TRACKING_ID = "argocd.argoproj.io/tracking-id"
FLUX = "kustomize-controller"


def entry(manager, *paths, operation="Update", **more):
    """An entry of managedFields. A path's keys are joined by spaces."""
    fields = {}
    for path in paths:
        node = fields
        for key in path.split():
            node = node.setdefault(key if key == "." or key[1:2] == ":" else f"f:{key}", {})
    return {"manager": manager, "operation": operation, "fieldsV1": fields, **more}


def applied(*paths):
    return entry(FLUX, *paths, operation="Apply")


def status_by(manager):
    return entry(manager, "status ready", subresource="status")


def owned(item, *entries, **metadata):
    return live(item, managedFields=list(entries), **metadata)


def synced(item, sent, *paths, others=()):
    """A live object whose last client-side apply sent `sent`, and still owns `paths`."""
    sync = entry("argocd-controller", f"metadata annotations {LAST_APPLIED}", *paths)
    return owned(item, sync, *others, annotations={LAST_APPLIED: json.dumps(sent)})


def differs(git, actual, *flags):
    return drift([git], [actual], *flags)


@pytest.mark.parametrize(
    ("manager", "writes_status", "is_drift"),
    [
        ("mill-operator", False, False),
        ("millwright", True, False),
        ("millwright", False, True),
        ("app", False, True),
        ("webhook", False, True),
        ("kubectl-patch", True, True),
        ("helm", True, True),
        ("Terraform", False, True),
    ],
)
def test_only_a_controller_may_add_a_field(manager, writes_status, is_drift):
    entries = [applied("spec a"), entry(manager, "spec b"), *[status_by(manager)] * writes_status]
    assert differs(wheel(a=1), owned(wheel(a=1, b=2), *entries)) == [".spec.b"] * is_drift


@pytest.mark.parametrize(("manager", "is_drift"), [("app", False), ("node-fetch", True)])
def test_a_generic_name_is_an_operators_if_it_holds_a_finalizer(manager, is_drift):
    holder = entry(manager, 'metadata finalizers v:"mill.example/a"')
    actual = owned(wheel(a=1), applied("spec a"), holder, finalizers=["mill.example/a"])
    assert differs(wheel(a=1), actual) == [".metadata.finalizers"] * is_drift


def test_each_excuse_gives_its_reason():
    entries = applied("spec a"), entry("millwright", "spec b"), status_by("millwright")
    sides = [wheel(a=1)], [owned(wheel(a=1, b=2, c=3), *entries)]
    reasons = {note["path"]: note["reason"] for note in report(*sides, status=0)["excused"]}
    assert reasons == {
        ".spec.b": "a controller, since it writes the status",
        ".spec.c": "nobody owns it, so admission added it",
    }
    text = diff(*sides, "-v", status=0).stdout
    assert all(f"({reason})" in text for reason in reasons.values())
    assert drift(*sides, "--strict") == list(reasons)


@pytest.mark.parametrize(
    "spec",
    [
        {"suspend": True},
        {"serviceAccountName": "admin"},
        {"pod": {"hostNetwork": True}},
        {"pod": {"runAsUser": 0}},
        {"pod": {"capabilities": {"add": ["SYS_ADMIN"]}}},
    ],
)
def test_a_privilege_takes_more_than_a_name(spec):
    (key,) = spec
    actual, writer = wheel(a=1, **spec), entry("mill-operator", f"spec {key}")
    assert differs(wheel(a=1), owned(actual, applied("spec a"))) == [f".spec.{key}"]
    assert differs(wheel(a=1), owned(actual, applied("spec a"), writer)) == [f".spec.{key}"]
    proven = owned(actual, applied("spec a"), writer, status_by("mill-operator"))
    assert not differs(wheel(a=1), proven)


def binding(**fields):
    role = {"kind": "Role", "name": "admin"}
    return manifest("rbac.authorization.k8s.io/v1", "RoleBinding", "a", roleRef=role, **fields)


def test_a_name_grants_no_access():
    granted = binding(subjects=[{"kind": "User", "name": "eve"}])
    actual = owned(granted, applied("roleRef"), entry("manager", "subjects"))
    assert differs(binding(), actual) == [".subjects[name=eve]"]
    extra = owned(granted, entry("manager", "roleRef", "subjects"))
    assert len(drift([config_map()], [live(config_map()), extra])) == 1


@pytest.mark.parametrize(
    ("editor", "is_drift"),
    [
        ("kubectl-annotate", True),
        ("kubectl-replace", True),
        ("node-fetch", True),
        ("Terraform", True),
        ("HashiCorp", True),
        ("argocd-controller", False),
    ],
)
@pytest.mark.parametrize("key", [TRACKING_ID, "deployment.kubernetes.io/revision"])
def test_bookkeeping_that_a_person_wrote_is_drift(editor, is_drift, key):
    entries = applied("spec template"), entry(editor, f"metadata annotations {key}")
    actual = owned(deployment(), *entries, annotations={key: "7"})
    assert differs(deployment(), actual) == [f'.metadata.annotations["{key}"]'] * is_drift
    for version in "123":
        assert len(set(hashes([deployment(), actual], "--hash-version", version))) == 1 + is_drift


@pytest.mark.parametrize("tool", ["gitops", "Terraform", "pulumi-kubernetes-1a2b"])
def test_the_bookkeeping_of_any_deploy_tool_is_dropped(tool):
    writer = entry(tool, "data a", f"metadata annotations {TRACKING_ID}")
    actual = owned(config_map(a="1"), writer, annotations={TRACKING_ID: "7"})
    assert not differs(config_map(a="1"), actual)
    assert len(set(hashes([config_map(a="1"), actual]))) == 1


def test_a_restart_may_be_anyones():
    restarted = deployment()
    key = "kubectl.kubernetes.io/restartedAt"
    restarted["spec"]["template"]["metadata"] = {"annotations": {key: "noon"}}
    restart = entry("kubectl-rollout", f"spec template metadata annotations {key}")
    main = 'spec template spec containers k:{"name":"main"}'
    sync = applied(f"{main} name", f"{main} image")
    assert not differs(deployment(), owned(restarted, sync, restart))


@pytest.mark.parametrize(("writer", "is_drift"), [(FLUX, False), ("Lens", True)])
def test_an_encrypted_value_that_a_person_wrote_is_drift(writer, is_drift):
    sealed = "ENC[AES256_GCM,data:AAAA,iv:AAAA,tag:AAAA,type:str]"
    git = manifest("v1", "Secret", "a", stringData={"a": sealed}, sops={"mac": sealed})
    actual = manifest("v1", "Secret", "a", data={"a": "YQ=="})
    assert differs(git, owned(actual, applied("type"), entry(writer, "data a"))) == (
        [".data.a"] * is_drift
    )


@pytest.mark.parametrize(
    ("writer", "status"), [("kubectl-client-side-apply", 1), ("argocd-controller", 2)]
)
def test_an_apply_by_hand_that_removed_a_stamp_is_drift(writer, status):
    sync = entry("argocd-controller", "data b", time="1")
    later = entry(writer, "data a", f"metadata annotations {LAST_APPLIED}", time="2")
    actual = owned(config_map(a="1", b="2"), sync, later)
    result = kubecanon("verify", stdin=json_lines(actual), status=status)
    assert (".data.a" in result.stdout) == (status == 1)


def test_a_value_with_no_owner_is_admissions_unless_it_may_be_anyones():
    git, added = wheel(a=1), wheel(a=1, b=2)
    assert not differs(git, owned(added, applied("spec a")))
    assert differs(git, live(added)) == [".spec.b"]
    assert differs(git, owned(added, status_by("millwright"))) == [".spec.b"]
    assert differs(git, synced(added, added, "spec a")) == [".spec.b"]
    older = applied("spec a") | {"apiVersion": "mill.example/v1beta1"}
    assert differs(git, owned(added, older)) == [".spec.b"]
    assert differs(git, owned(wheel(a=1, replicas=0), applied("spec a"))) == [".spec.replicas"]
    doomed = owned(git, applied("spec a"), deletionTimestamp="2026-01-01T00:00:00Z")
    assert differs(git, doomed) == [".metadata.deletionTimestamp"]
    assert differs(config_map(a="1"), owned(config_map(a="1", b="2"), applied("data a"))) == [
        ".data.b"
    ]


def test_the_last_applied_manifest_shows_what_admission_put_into_a_list():
    git, stored = wheel(ways=[{"to": "a"}]), wheel(ways=[{"to": "a", "toll": 1}])
    assert not differs(git, synced(stored, git, "spec ways"))
    for actual in (
        synced(stored, stored, "spec ways"),
        synced(stored, git, others=[entry("kubectl-edit", "spec ways")]),
        owned(stored, applied("spec ways")),
    ):
        assert differs(git, actual) == [".spec.ways[0].toll"]


def written_back(item, *paths):
    return owned(item, applied("spec a"), entry("mill-operator", *paths))


@pytest.mark.parametrize(
    ("added", "is_drift"),
    [
        ({"limits": {}}, False),
        ({"pod": {"metadata": {"creationTimestamp": None}}}, False),
        ({"toll": 0}, True),
        ({"emptyDir": {}}, True),
        ({"namespaceSelector": {}}, True),
        ({"pod": {"open": True, "metadata": {}}}, True),
    ],
)
def test_the_empty_structs_of_a_controllers_write(added, is_drift):
    git, stored = wheel(a=1, ways=[{"to": "a"}]), wheel(a=1, ways=[{"to": "a", **added}])
    path = f".spec.ways[0].{next(iter(added))}"
    assert differs(git, written_back(stored, "spec ways")) == [path] * is_drift
    assert differs(git, owned(stored, applied("spec a", "spec ways"))) == [path]


@pytest.mark.parametrize("value", [[{"to": "a", "limits": {}}], "1h0m0s"])
def test_a_controller_is_not_the_author_of_what_it_only_wrote_back(value):
    assert differs(wheel(a=1), written_back(wheel(a=1, b=value), "spec b")) == [".spec.b"]
    made = written_back(wheel(a=1, c={"b": value}), "spec c .", "spec c b")
    assert not differs(wheel(a=1), made)


@pytest.mark.parametrize(
    ("wanted", "actual", "is_drift"),
    [
        ("90m", "1h30m0s", False),
        ("2048Mi", "2Gi", False),
        ("1h", "2h0m0s", True),
        ("1.0", "1", True),
    ],
)
def test_a_controllers_spelling(wanted, actual, is_drift):
    git, stored = wheel(a=1, b=wanted), wheel(a=1, b=actual)
    assert differs(git, written_back(stored, "spec b")) == [".spec.b"] * is_drift
    assert differs(git, owned(stored, applied("spec a", "spec b"))) == [".spec.b"]


def test_a_webhooks_spelling_needs_the_last_applied_manifest():
    git, stored = wheel(b="90m"), wheel(b="1h30m0s")
    assert not differs(git, synced(stored, git, "spec b"))
    for actual in (
        synced(stored, stored, "spec b"),
        synced(wheel(b="2h0m0s"), git, "spec b"),
        synced(stored, git, others=[entry("kubectl-edit", "spec b")]),
    ):
        assert differs(git, actual) == [".spec.b"]


def differs_under(crd, git, actual):
    return drift([crd, git], [live(crd), actual])


@pytest.mark.parametrize(
    ("actual", "added", "editor", "is_drift"),
    [
        ("1h30m0s", {"c": 1}, None, False),
        ("2h0m0s", {"c": 1}, None, True),
        ("1h30m0s", {"c": 1}, "kubectl-edit", True),
        ("1h30m0s", {"d": 7}, None, True),
        ("1h30m0s", {}, None, True),
    ],
)
def test_a_webhook_that_added_a_value_also_respells_durations(actual, added, editor, is_drift):
    number = {"type": "integer"}
    crd = wheel_crd(a=number, b={"type": "string"}, c=number, d=number | {"default": 7})
    writer = entry(editor, "spec b") if editor else applied("spec b")
    stored = owned(wheel(a=1, b=actual, **added), applied("spec a"), writer)
    assert differs_under(crd, wheel(a=1, b="90m"), stored) == [".spec.b"] * is_drift


@pytest.mark.parametrize(
    ("scale_path", "added", "is_drift"),
    [
        (None, {"ui": {"replicas": 1}}, False),
        (".spec.hands", {"ui": {"replicas": 1}}, False),
        (".spec.ui.replicas", {"ui": {"replicas": 0}}, True),
        (".spec.hands", {"hands": 0}, True),
        (None, {"replicas": 0}, True),
    ],
)
def test_the_crd_says_which_count_may_be_scaled_with_no_owner(scale_path, added, is_drift):
    number = {"type": "integer"}
    ui = {"type": "object", "properties": {"replicas": number}}
    crd = wheel_crd(a=number, hands=number, replicas=number, ui=ui)
    if scale_path:
        crd["spec"]["versions"][0]["subresources"] = {"scale": {"specReplicasPath": scale_path}}
    stored = owned(wheel(a=1, **added), applied("spec a"))
    assert differs_under(crd, wheel(a=1), stored) == [f".spec.{key}" for key in added] * is_drift


def hook(bundle):
    hooks = [{"name": "a.mill.example", "clientConfig": {"caBundle": bundle}}]
    group = "admissionregistration.k8s.io/v1"
    return manifest(group, "MutatingWebhookConfiguration", "a", None, webhooks=hooks)


def injected(writer):
    item = 'webhooks k:{"name":"a.mill.example"}'
    bundle = entry(writer, f"{item} clientConfig caBundle")
    return owned(hook("bmV3"), applied(f"{item} .", f"{item} name"), bundle)


@pytest.mark.parametrize(
    ("wanted", "writer", "is_drift"),
    [
        ("Cg==", "manager", False),
        ("", "manager", False),
        ("b2xk", "manager", True),
        ("Cg==", "kubectl-edit", True),
        ("Cg==", FLUX, True),
        ("", "millwright", True),
        ("", "webhook", False),
        ("", "mill-webhook", False),
        ("", "controller", False),
        ("b2xk", "webhook", True),
    ],
)
def test_a_controller_may_fill_in_a_placeholder_for_a_certificate(wanted, writer, is_drift):
    path = [".webhooks[name=a.mill.example].clientConfig.caBundle"]
    assert differs(hook(wanted), injected(writer)) == path * is_drift
    assert differs(hook(wanted), injected(writer), "--strict") == path


@pytest.mark.parametrize(("key", "is_drift"), [("tls.crt", False), ("password", True)])
def test_only_a_certificate_has_a_placeholder_in_a_secret(key, is_drift):
    git, stored = (manifest("v1", "Secret", "a", data={key: text}) for text in ("", "bmV3"))
    actual = owned(
        stored, applied("type"), entry("cert-manager-certificates-issuing", f"data {key}")
    )
    assert differs(git, actual) == [f".data.{key}"] * is_drift


def test_a_hint_names_the_rule_for_an_unknown_operator(tmp_path):
    git = [hook("")]
    assert "`controllers`" in diff(git, [injected("millwright")]).stdout
    assert "`controllers`" not in diff(git, [injected("kubectl-edit")]).stdout
    (tmp_path / "rules.yaml").write_text("[{group: '*', kind: '*', controllers: [millwright]}]")
    diff(git, [injected("millwright")], "--rules", tmp_path / "rules.yaml", status=0)


def test_a_dropped_false_is_drift_with_a_hint_at_the_rule(tmp_path):
    git, stored = [wheel(a=1, b=False)], [written_back(wheel(a=1), "metadata finalizers")]
    assert drift(git, stored) == [".spec.b"]
    assert "`omitted`" in diff(git, stored).stdout
    assert "`omitted`" not in diff(git, [owned(wheel(a=1), applied("spec a"))]).stdout
    (tmp_path / "rules.yaml").write_text("[{group: '*', kind: Wheel, omitted: [.spec.b]}]")
    diff(git, stored, "--rules", tmp_path / "rules.yaml", status=0)


def test_a_controllers_order_needs_the_last_applied_manifest():
    git, turned = wheel(a=1, ways=["a", "b"]), wheel(a=1, ways=["b", "a"])
    operator = [entry("mill-operator", "spec ways")]
    assert not differs(git, synced(turned, git, "spec a", others=operator))
    for actual in (
        synced(turned, turned, "spec a", others=operator),
        synced(turned, git, "spec a", others=[entry("k9s", "spec ways")]),
        written_back(turned, "spec ways"),
    ):
        assert differs(git, actual) == [".spec.ways"]


@pytest.mark.parametrize(("writer", "is_drift"), [("mill-operator", False), ("k9s", True)])
def test_an_empty_list_that_a_person_removed(writer, is_drift):
    git, stored = wheel(a=1, ways=[{"to": "a", "from": []}]), wheel(a=1, ways=[{"to": "a"}])
    actual = owned(stored, applied("spec a"), entry(writer, "spec ways"))
    assert differs(git, actual) == [".spec.ways[0].from"] * is_drift


def test_an_object_that_only_controllers_wrote_is_generated():
    def extra(*entries, deployer=FLUX):
        kept = owned(config_map(a="1"), entry(deployer, "data a"))
        return drift([config_map(a="1")], [kept, owned(config_map("bran", a="1"), *entries)])

    made, found = entry("mill-operator", "data a"), ["removed ConfigMap/mill/bran"]
    assert not extra(made)
    assert extra(made, entry("kubectl-edit", "data b")) == found
    assert extra(entry("node-fetch", "data a")) == found
    assert extra(made, deployer="mill-operator") == found


def test_each_generated_object_gives_its_reason():
    owner = {"apiVersion": "mill.example/v1", "kind": "Wheel", "name": "a", "controller": True}
    extras = {
        "only controllers wrote it": owned(config_map("a"), entry("mill-operator", "data")),
        "a controller is its owner": live(config_map("b"), ownerReferences=[owner]),
        "Kubernetes makes it": live(config_map("kube-root-ca.crt")),
    }
    found = report([config_map()], [live(config_map()), *extras.values()], status=0)
    assert [note["reason"] for note in found["generated"]] == list(extras)


def autoscaler(target="grinder", namespace="mill"):
    spec = {"scaleTargetRef": {"kind": "Deployment", "name": target}, "maxReplicas": 5}
    return manifest("autoscaling/v2", "HorizontalPodAutoscaler", "a", namespace, spec=spec)


KEDA = manifest(
    "keda.sh/v1alpha1", "ScaledObject", "a", spec={"scaleTargetRef": {"name": "grinder"}}
)


@pytest.mark.parametrize(
    ("scaler", "replicas", "others", "is_drift"),
    [
        (autoscaler(), 3, [], False),
        (KEDA, 0, [], False),
        (autoscaler(), 0, [], True),
        (autoscaler(), 3, [entry("kubectl", "spec replicas", subresource="scale")], True),
        (autoscaler("other"), 3, [], True),
        (autoscaler(namespace="barn"), 3, [], True),
    ],
)
@pytest.mark.parametrize("is_in_git", [True, False])
def test_replicas_under_an_autoscaler(scaler, replicas, others, is_drift, is_in_git):
    scaled = deployment()
    scaled["spec"]["replicas"] = replicas
    actual = [owned(scaled, applied("spec template"), *others), live(scaler)]
    found = drift([deployment(), *[scaler] * is_in_git], actual)
    assert (".spec.replicas" in found) == is_drift


def test_replicas_that_git_sets_are_compared_under_an_autoscaler():
    pinned, scaled = deployment(), deployment()
    pinned["spec"]["replicas"], scaled["spec"]["replicas"] = 2, 3
    actual = [owned(scaled, applied("spec template")), live(autoscaler())]
    assert drift([pinned, autoscaler()], actual) == [".spec.replicas"]


def test_a_manager_that_a_rule_names_also_shuts_out_the_deploy_tool(tmp_path):
    rule = {"group": "*", "kind": "*", "appended": {".spec.ways": ["b"]}, "alsoBy": ["millwright"]}
    (tmp_path / "rules.yaml").write_text(json.dumps([rule]))
    git, stored = wheel(a=1, ways=["a"]), wheel(a=1, ways=["a", "b"])
    for writer, found in (
        ("millwright", []),
        (FLUX, [".spec.ways[1]"]),
        ("Lens", [".spec.ways[1]"]),
    ):
        actual = owned(stored, applied("spec a"), entry(writer, "spec ways"))
        assert differs(git, actual, "--rules", tmp_path / "rules.yaml") == found


def test_an_object_by_a_controller_that_a_rule_names_is_generated(tmp_path):
    (tmp_path / "rules.yaml").write_text("[{kind: ConfigMap, controllers: [millwright]}]")
    sides = (
        [config_map()],
        [live(config_map()), owned(config_map("b"), entry("millwright", "data"))],
    )
    assert drift(*sides) == ["removed ConfigMap/mill/b"]
    assert not drift(*sides, "--rules", tmp_path / "rules.yaml")
    assert drift(*sides, "--rules", tmp_path / "rules.yaml", "--strict") == drift(*sides)
