"""A live value is excused only on evidence that the cluster or a controller put it there."""

import copy

import pytest
from harness import hashes, json_lines, kubecanon
from sides import (
    changes,
    config_map,
    diff,
    differences,
    drift,
    live,
    manifest,
    report,
    wheel,
    wheel_crd,
)

LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration"


def entry(manager, fields, operation="Update", **more):
    return {"manager": manager, "operation": operation, "fieldsV1": fields, **more}


def data_keys(*keys):
    return {"f:data": {f"f:{key}": {} for key in keys}}


def with_spec(item, **spec):
    return item | {"spec": item.get("spec", {}) | spec}


def with_metadata(item, **metadata):
    return item | {"metadata": item["metadata"] | metadata}


INGRESS = manifest("networking.k8s.io/v1", "Ingress", "door", spec={"rules": [{"host": "a"}]})
CLAIM = manifest("v1", "PersistentVolumeClaim", "silo", spec={"accessModes": ["ReadWriteOnce"]})
VOLUME = manifest("v1", "PersistentVolume", "disk", None, spec={"hostPath": {"path": "/a"}})
TOKEN = manifest("v1", "Secret", "key", type="kubernetes.io/service-account-token")
SERVICE = manifest("v1", "Service", "door", spec={"type": "NodePort", "ports": [{"port": 80}]})
POD = manifest("v1", "Pod", "hand", spec={"containers": [{"name": "a", "image": "a:1"}]})
OWNER = {"apiVersion": "mill.example/v1", "kind": "Wheel", "name": "a", "controller": True}
NODE_ANNOTATION = {"volume.kubernetes.io/selected-node": "north"}
REFERENCE = {"name": "a", "namespace": "b"}
RESERVED = with_spec(VOLUME, claimRef=REFERENCE)
BOUND = {"pv.kubernetes.io/bound-by-controller": "yes"}
SET = manifest("apps/v1", "ReplicaSet", "hands", spec={"replicas": 2})
REPLICA_SET = OWNER | {"apiVersion": "apps/v1", "kind": "ReplicaSet", "blockOwnerDeletion": True}
DEPLOYMENT = REPLICA_SET | {"kind": "Deployment"}
BINDING = REFERENCE | {"uid": "1", "resourceVersion": "2"}

OWNERS = ".metadata.ownerReferences"

# An object, the same with one more value, and the path of that value.
EDITABLE = {
    "ingress class": (
        INGRESS,
        with_spec(INGRESS, ingressClassName="public"),
        ".spec.ingressClassName",
    ),
    "reserved volume": (VOLUME, with_spec(VOLUME, claimRef=REFERENCE), ".spec.claimRef"),
    "volume that was reserved again": (
        VOLUME,
        with_metadata(with_spec(VOLUME, claimRef=REFERENCE), annotations=BOUND),
        ".spec.claimRef",
    ),
    "claim's identity": (
        RESERVED,
        with_spec(VOLUME, claimRef=REFERENCE | {"uid": "1"}),
        ".spec.claimRef.uid",
    ),
    "owner that adopts no pods": (POD, with_metadata(POD, ownerReferences=[DEPLOYMENT]), OWNERS),
    "owner that adopts no sets": (SET, with_metadata(SET, ownerReferences=[REPLICA_SET]), OWNERS),
    "owner that no controller wrote": (
        POD,
        with_metadata(POD, ownerReferences=[REPLICA_SET | {"blockOwnerDeletion": False}]),
        OWNERS,
    ),
    "selected node": (
        CLAIM,
        with_metadata(CLAIM, annotations=NODE_ANNOTATION),
        '.metadata.annotations["volume.kubernetes.io/selected-node"]',
    ),
    "token": (TOKEN, TOKEN | {"data": {"token": "YQ=="}}, ".data.token"),
    "owner": (config_map(), with_metadata(config_map(), ownerReferences=[OWNER]), OWNERS),
    "owner of a pod": (POD, with_metadata(POD, ownerReferences=[OWNER]), OWNERS),
}
FIXED = {
    "storage class": (CLAIM, with_spec(CLAIM, storageClassName="slow"), ".spec.storageClassName"),
    "volume": (CLAIM, with_spec(CLAIM, volumeName="disk"), ".spec.volumeName"),
    "address": (SERVICE, with_spec(SERVICE, clusterIP="10.0.0.7"), ".spec.clusterIP"),
    "node port": (
        SERVICE,
        with_spec(SERVICE, ports=[{"port": 80, "nodePort": 30080}]),
        ".spec.ports[port=80].nodePort",
    ),
    "binding": (
        VOLUME,
        with_metadata(with_spec(VOLUME, claimRef=BINDING), annotations=BOUND),
        ".spec.claimRef",
    ),
    "adopted pod": (POD, with_metadata(POD, ownerReferences=[REPLICA_SET]), OWNERS),
    "adopted set": (SET, with_metadata(SET, ownerReferences=[DEPLOYMENT]), OWNERS),
    "node": (POD, with_spec(POD, nodeName="north"), ".spec.nodeName"),
}
APPLIED = [entry("kubectl", {"f:metadata": {"f:labels": {}}}, "Apply")]


@pytest.mark.parametrize("name", EDITABLE)
def test_a_value_that_can_be_edited_is_excused_only_with_managed_fields(name):
    desired, edited, path = EDITABLE[name]
    assert drift([desired], [live(edited)]) == [path]
    assert "--show-managed-fields" in diff([desired], [live(edited)]).stdout
    diff([desired], [live(edited, managedFields=APPLIED)], status=0)


@pytest.mark.parametrize("name", EDITABLE)
def test_the_last_applied_annotation_does_not_show_who_made_an_edit(name):
    desired, edited, path = EDITABLE[name]
    annotations = edited["metadata"].get("annotations", {}) | {LAST_APPLIED: json_lines(desired)}
    edited = live(edited, annotations=annotations)
    assert drift([desired], [edited]) == [path]
    for version in ("1", "2"):
        assert len(set(hashes([desired, edited], "--hash-version", version))) == 2


@pytest.mark.parametrize("name", FIXED)
def test_a_value_that_cannot_be_edited_needs_no_managed_fields(name):
    desired, assigned, _ = FIXED[name]
    diff([desired], [live(assigned)], status=0)


@pytest.mark.parametrize("name", [*FIXED, *EDITABLE])
@pytest.mark.parametrize("exported", [{}, {"managedFields": APPLIED}])
def test_what_a_commit_adds_to_an_exported_file_is_a_change(name, exported):
    old, new, path = (FIXED | EDITABLE)[name]
    assert path in drift([live(old, **exported)], [live(new, **exported)])


def noted(release):
    return with_metadata(config_map(), annotations={"meta.helm.sh/release-name": release})


@pytest.mark.parametrize(
    ("old", "new"),
    [(config_map(), noted("b")), (noted("a"), noted("b")), (noted("a"), config_map())],
)
def test_bookkeeping_that_a_commit_edits_in_an_exported_file_is_a_change(old, new):
    note = ['.metadata.annotations["meta.helm.sh/release-name"]']
    for exported in ({}, {"managedFields": APPLIED}):
        assert drift([live(old, **exported)], [live(new, **exported)]) == note
    later = live(new, managedFields=APPLIED, resourceVersion="8")
    assert drift([live(old)], [later]) == ([] if old == config_map() else note)
    diff([live(old, managedFields=APPLIED)], [later], status=0)


def test_an_exported_file_is_still_compared_with_its_cluster():
    desired, assigned, _ = FIXED["address"]
    diff([live(desired)], [live(assigned, managedFields=APPLIED)], status=0)


@pytest.mark.parametrize("operation", ["Apply", "Update"])
@pytest.mark.parametrize("name", ["flux-operator", "fleet-controller", "manager"])
def test_what_the_deploy_tool_left_behind_is_drift_whatever_its_name(name, operation):
    managers = [entry(name, data_keys("grain", "left"), operation)]
    found = changes(
        config_map(grain="rye"), live(config_map(grain="rye", left="1"), managedFields=managers)
    )
    assert list(found) == [".data.left"]
    assert found[".data.left"]["manager"] == name


def test_a_deploy_tool_that_took_over_from_kubectl_is_found():
    managers = [
        entry("kubectl-client-side-apply", data_keys("grain")),
        entry("flux-operator", data_keys("grain", "left"), "Apply"),
    ]
    current = live(config_map(grain="rye", left="1"), managedFields=managers)
    assert drift([config_map(grain="rye")], [current]) == [".data.left"]


def test_a_deploy_tool_is_found_when_git_has_no_value_left():
    managers = [entry("flux-operator", data_keys("left"), "Apply")]
    assert drift([config_map()], [live(config_map(left="1"), managedFields=managers)]) == [
        ".data.left"
    ]


def test_an_operator_beside_the_deploy_tool_is_still_excused():
    managers = [
        entry("flux-operator", data_keys("grain"), "Apply"),
        entry("mill-operator", data_keys("added"), "Apply"),
    ]
    both = live(config_map(grain="rye", added="1"), managedFields=managers)
    assert report([config_map(grain="rye")], [both], status=0)["summary"]["excused"] == 1


def test_a_controller_that_respells_a_value_is_not_the_deploy_tool(tmp_path):
    rules = tmp_path / "rules.yaml"
    rules.write_text("rules: [{group: mill.example, kind: Wheel, types: {.spec.every: duration}}]")
    managers = [entry("mill-controller", {"f:spec": {"f:every": {}, "f:added": {}}})]
    written_back = live(wheel(every="1h0m0s", added=1), managedFields=managers)
    diff([wheel(every="1h")], [written_back], "--rules", rules, status=0)


def test_verify_takes_the_manager_of_the_stamp_for_the_deploy_tool():
    flags = ("--for", "apply", "--stamp", "-o", "json")
    stamp = kubecanon(*flags, stdin=json_lines(config_map(grain="rye"))).stdout.split('hash":"')[1]
    annotations = {"kubecanon/hash": stamp.split('"')[0]}
    fields = data_keys("grain") | {"f:metadata": {"f:annotations": {"f:kubecanon/hash": {}}}}
    managers = [entry("flux-operator", fields, "Apply"), entry("mill-operator", data_keys("more"))]
    item = live(config_map(grain="rye", more="1"), annotations=annotations, managedFields=managers)
    kubecanon("verify", stdin=json_lines(item))
    left = copy.deepcopy(item)
    left["metadata"]["managedFields"] = [
        entry("flux-operator", fields | data_keys("grain", "more"))
    ]
    assert (
        "ConfigMap/mill/flour: drifted"
        in kubecanon("verify", stdin=json_lines(left), status=1).stdout
    )


def fence_crd(default):
    return wheel_crd(fence={"type": "string", "default": default})


def write_trees(root, crds, folder):
    for side, item in (("old", wheel(fence="up")), ("new", wheel())):
        for place in (*crds, folder):
            (root / side / place).mkdir(parents=True, exist_ok=True)
        for place, default in crds.items():
            (root / side / place / "crd.json").write_text(json_lines(fence_crd(default)))
        (root / side / folder / "wheel.json").write_text(json_lines(item))


@pytest.mark.parametrize(
    ("crds", "folder", "status"),
    [
        ({"prod": "down", "dev": "up"}, "prod", 1),
        ({"prod": "down", "test": "up"}, "prod", 1),
        ({"prod": "up", "test": "down"}, "prod", 0),
        ({"dev": "up"}, "prod", 1),
        ({"prod": "up"}, "production", 1),
        ({".": "up"}, "prod/apps", 0),
        ({".": "up", "prod": "down"}, "prod/apps", 1),
    ],
)
def test_a_folder_is_judged_by_its_own_crds_or_those_above_it(tmp_path, crds, folder, status):
    write_trees(tmp_path, crds, folder)
    result = kubecanon("diff", "--by-dir", "-o", "json", "old", "new", cwd=tmp_path, status=status)
    assert differences(result) == [".spec.fence"] * status


def test_crds_that_disagree_are_named_when_an_object_needs_them(tmp_path):
    for name, default in (("a", "up"), ("b", "down"), ("c", "up")):
        (tmp_path / f"{name}.json").write_text(json_lines(fence_crd(default)))
    for flags in (("--crds", "a.json", "--crds", "b.json"), ("--crds", ".")):
        result = kubecanon("hash", *flags, stdin=json_lines(wheel()), cwd=tmp_path, status=2)
        assert "a.json:1 and" in result.stderr
        assert "b.json:1 disagree about Wheel" in result.stderr
        assert not result.stdout
        kubecanon("hash", *flags, stdin=json_lines(config_map()), cwd=tmp_path)
    agreeing = ("--crds", "a.json", "--crds", "c.json")
    assert not kubecanon("hash", *agreeing, stdin=json_lines(wheel()), cwd=tmp_path).stderr


def test_crds_with_no_crd_in_it_gets_a_warning(tmp_path):
    (tmp_path / "other.json").write_text(json_lines(config_map()))
    result = kubecanon("hash", "--crds", tmp_path, stdin=json_lines(wheel()))
    assert result.stderr == f"{tmp_path}: warning: --crds found no CustomResourceDefinition here\n"


def nameless(grain):
    return config_map(grain=grain) | {"metadata": {"generateName": "sack-"}}


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("a", "aa", {"added": 1, "inSync": 1}),
        ("aaa", "a", {"removed": 2, "inSync": 1}),
        ("abc", "cab", {"inSync": 3}),
        ("aba", "bca", {"changed": 1, "inSync": 2}),
    ],
)
def test_each_object_with_a_generated_name_counts(old, new, expected):
    sides = [list(map(nameless, grains)) for grains in (old, new)]
    summary = report(*sides, status=int(len(expected) > 1))["summary"]
    assert {key: count for key, count in summary.items() if count} == expected


@pytest.mark.parametrize(
    ("annotations", "is_refused"),
    [
        ({}, True),
        ({"helm.sh/hook": "pre-upgrade"}, False),
        ({"argocd.argoproj.io/hook": "PreSync"}, False),
        ({"argocd.argoproj.io/hook": "Skip"}, True),
        ({"argocd.argoproj.io/sync-options": "Force=true,Replace=true"}, False),
        ({"kustomize.toolkit.fluxcd.io/force": "enabled"}, False),
    ],
)
def test_a_job_that_is_created_anew_is_never_refused(annotations, is_refused):
    def job(image):
        pod = {"spec": {"containers": [{"name": "a", "image": image}]}}
        item = manifest("batch/v1", "Job", "a", spec={"template": pod})
        return with_metadata(item, annotations=annotations)

    (change,) = changes(job("a:1"), job("a:2")).values()
    assert ("refusal" in change) == is_refused


@pytest.mark.parametrize(
    ("desired", "owners", "status"),
    [
        ({"size": "1"}, ["scaler"], 0),
        ({"size": "1"}, ["scaler", "argocd"], 0),
        ({}, ["scaler"], 0),
        ({}, ["scaler", "argocd"], 1),
    ],
)
def test_an_ignored_manager_does_not_hide_what_git_dropped(tmp_path, desired, owners, status):
    rules = tmp_path / "rules.yaml"
    rules.write_text("rules: [{kind: ConfigMap, managedFieldsManagers: [scaler]}]")
    managers = [entry(name, data_keys("size"), "Apply") for name in owners]
    current = live(config_map(grain="rye", size="2"), managedFields=managers)
    found = drift([config_map(grain="rye", **desired)], [current], "--rules", rules)
    assert found == [".data.size"] * status


@pytest.mark.parametrize(
    ("filled", "managers", "status"),
    [
        ("[.spec.size]", [], 1),
        ("{.spec.size: '*'}", [], 1),
        ("{.spec.size: 3}", [], 0),
        ("[.spec.size]", APPLIED, 0),
    ],
)
def test_a_rule_that_fills_in_any_value_needs_managed_fields(tmp_path, filled, managers, status):
    rules = tmp_path / "rules.yaml"
    rules.write_text(f"rules: [{{group: mill.example, kind: Wheel, filled: {filled}}}]")
    current = live(wheel(grain="rye", size=3), managedFields=managers)
    assert drift([wheel(grain="rye")], [current], "--rules", rules) == [".spec.size"] * status


WHOLE_LIST = {}
ONE_ITEM = {'k:{"key":"auto"}': {".": {}, "f:key": {}, "f:value": {}}}
ONE_VALUE = {'k:{"key":"auto"}': {"f:value": {}}}


@pytest.mark.parametrize(
    ("manager", "operation", "owned", "status"),
    [
        ("kubectl-patch", "Update", WHOLE_LIST, 1),
        ("kubectl-edit", "Update", ONE_ITEM, 1),
        ("curl", "Update", ONE_VALUE, 1),
        ("kustomize-controller", "Apply", ONE_ITEM, 1),
        ("helm", "Update", ONE_ITEM, 1),
        ("kustomize-controller", "Apply", WHOLE_LIST, 0),  # as after a webhook has added it
        ("tagger", "Update", WHOLE_LIST, 0),
        ("tagger", "Update", ONE_ITEM, 0),
    ],
)
def test_an_appended_item_is_drift_if_a_client_wrote_it(
    tmp_path, manager, operation, owned, status
):
    rules = tmp_path / "rules.yaml"
    rules.write_text("[{group: mill.example, kind: Wheel, appended: {.spec.tags: [key: auto]}}]")
    managers = [entry(manager, {"f:spec": {"f:tags": owned}}, operation)]
    own = {"key": "team", "value": "a"}
    current = live(wheel(tags=[own, {"key": "auto", "value": "b"}]), managedFields=managers)
    assert drift([wheel(tags=[own])], [current], "--rules", rules) == [".spec.tags[1]"] * status


@pytest.mark.parametrize(("restarter", "status"), [("flux-operator", 1), ("kubectl-rollout", 0)])
def test_a_restart_that_the_deploy_tool_left_behind_is_drift(restarter, status):
    restart = "kubectl.kubernetes.io/restartedAt"
    desired = manifest("apps/v1", "Deployment", "a", spec={"replicas": 2, "paused": True})
    current = with_spec(desired, template={"metadata": {"annotations": {restart: "then"}}})
    desired = with_spec(desired, template={})
    own = {"f:replicas": {}, "f:paused": {}}
    restarted = {"f:template": {"f:metadata": {"f:annotations": {f"f:{restart}": {}}}}}
    managers = [entry("flux-operator", {"f:spec": own | (restarted if status else {})}, "Apply")]
    managers += [] if status else [entry(restarter, {"f:spec": restarted})]
    found = drift([desired], [live(current, managedFields=managers)])
    assert found == [f'.spec.template.metadata.annotations["{restart}"]'] * status
