"""The classes between two files, where no deploy tool has a say."""

import pytest
from sides import config_map, deployment, diff, manifest, report

RBAC = "rbac.authorization.k8s.io/v1"
CLAIM = manifest("v1", "PersistentVolumeClaim", "ledger", spec={"storageClassName": "slow"})
POLICY = manifest("networking.k8s.io/v1", "NetworkPolicy", "wall", spec={"podSelector": {}})


def stakes(old, new, wanted):
    found = report([config_map(), *old], [config_map(), *new])["stakes"]
    return [f"{s['outcome']}: {s.get('detail')}" for s in found if s["class"] == wanted]


def role(verbs, resources, **rest):
    rule = {"apiGroups": [""], "verbs": verbs.split(), "resources": resources.split(), **rest}
    return manifest(RBAC, "Role", "miller", rules=[rule])


def binding(role_name, *users):
    subjects = [{"kind": "User", "name": name} for name in users]
    reference = {"kind": "Role", "name": role_name}
    return manifest(RBAC, "RoleBinding", "millers", roleRef=reference, subjects=subjects)


def confined(**context):
    return deployment(securityContext=context)


@pytest.mark.parametrize(
    ("narrow", "wide", "sign"),
    [
        (role("get", "pods"), role("get list", "pods"), "list on pods"),
        (role("get", "pods"), role("get", "pods secrets"), "get on secrets"),
        (role("get list", "pods"), role("*", "pods"), "on pods"),
        (role("get", "pods/log"), role("get", "*/log"), "/log"),
        (role("get", "pods", resourceNames=["a"]), role("get", "pods"), "get on pods"),
        (binding("a", "ann"), binding("a", "bob", "ann"), "Role/a to User/bob"),
        (deployment(), confined(privileged=True), "privileged: true"),
        (confined(runAsUser=7), confined(runAsUser=0), "runAsUser: 0"),
        (deployment(), confined(capabilities={"add": ["NET_RAW"]}), "NET_RAW"),
        (confined(runAsNonRoot=True), deployment(), "loses a restriction"),
    ],
)
def test_only_a_widening_is_access(narrow, wide, sign):
    (found,) = stakes([narrow], [wide], "access")
    assert sign in found
    assert stakes([wide], [narrow], "access") == []


def test_a_new_binding_and_a_removed_policy_are_access():
    assert len(stakes([POLICY], [binding("a", "ann")], "access")) == 2
    assert stakes([binding("a", "ann")], [POLICY], "access") == []


def test_only_what_lint_newly_finds_is_refused():
    (found,) = stakes([deployment()], [deployment(imagePulPolicy="Never")], "refuse")
    assert "imagePulPolicy" in found
    old, new = (deployment(imagePulPolicy="Never", image=image) for image in ("a:1", "a:2"))
    assert stakes([old], [new], "refuse") == []


def test_a_renamed_claim_is_a_rename_and_still_destroys():
    renamed = CLAIM | {"metadata": {"name": "book", "namespace": "mill"}}
    assert "is renamed to PersistentVolumeClaim/mill/book" in diff([CLAIM], [renamed]).stdout
    assert len(stakes([CLAIM], [renamed], "destroy")) == 1


def test_the_worst_comes_first_and_each_class_can_gate():
    old, new = [CLAIM, POLICY, deployment()], [deployment(image="a:2")]
    assert [s["class"] for s in report(old, new)["stakes"]] == ["destroy", "access", "restart"]
    for classes, status in (("destroy", 3), ("refuse,access", 3), ("refuse,unknown", 1)):
        diff(old, new, f"--fail-on={classes}", status=status)
    assert "destroy" in diff(old, new, "--fail-on=destory", status=2).stderr


@pytest.mark.parametrize(
    ("old", "new", "is_major"),
    [
        ("a:v1.9.0", "a:v2.0.0", True),
        ("a:16-alpine", "a:17-alpine", True),
        ("a:1.9", "a:1.10", False),
        ("a:20240101", "a:20250101", False),
        ("a:1.35", "b:8.10", False),
    ],
)
def test_a_major_version_is_marked(old, new, is_major):
    (move,) = report([deployment(image=old)], [deployment(image=new)])["versions"]
    assert move["major"] == is_major
