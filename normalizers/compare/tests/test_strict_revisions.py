"""Between two revisions, only what the API server stores alike is the same."""

import pytest
from harness import json_lines, kubecanon
from sides import deployment, diff, differences, drift, live, manifest, wheel, wheel_crd

SECRETS = "external-secrets.io/v1", "ExternalSecret", "token"


@pytest.mark.parametrize(
    ("old", "new"), [({"a": []}, {}), ({"a": None}, {}), ({"a": []}, {"a": None})]
)
def test_empty_null_and_missing_differ_without_a_schema(old, new):
    assert drift([wheel(**old)], [wheel(**new)]) == [".spec.a"]
    assert drift([wheel(**new)], [wheel(**old)]) == [".spec.a"]
    assert drift([wheel(**old)], [live(wheel(**new))]) == []


def test_an_edited_export_is_a_revision():
    assert drift([live(wheel(a=[]))], [live(wheel())]) == [".spec.a"]


def test_a_schema_says_which_nulls_and_defaults_are_stored_alike():
    crd = wheel_crd(a={"type": "array", "items": {"type": "string"}}, b={"default": 3})
    assert drift([crd, wheel(a=None, b=3)], [crd, wheel()]) == []
    assert drift([crd, wheel(a=[])], [crd, wheel()]) == [".spec.a"]


def test_what_the_server_stores_alike_stays_the_same():
    old = deployment(args=[], env=None, resources={"limits": {"memory": "1024Mi"}})
    assert drift([old], [deployment(resources={"limits": {"memory": "1Gi"}})]) == []
    labelled = wheel()
    labelled["metadata"] |= {"labels": None, "finalizers": []}
    assert drift([labelled], [wheel()]) == []


def test_a_status_counts_if_no_schema_gives_it_to_a_controller():
    assert drift([wheel() | {"status": {"a": 1}}], [wheel() | {"status": {"a": 2}}]) == [
        ".status.a"
    ]


@pytest.mark.parametrize(
    ("kind", "old", "new"),
    [
        ("ExternalSecret", "external-secrets.io/v1", "external-secrets.io/v1beta1"),
        ("HTTPRoute", "gateway.networking.k8s.io/v1beta1", "gateway.networking.k8s.io/v1"),
        ("HorizontalPodAutoscaler", "autoscaling/v1", "autoscaling/v2"),
    ],
)
def test_a_new_api_version_is_a_change(kind, old, new):
    old, new = (manifest(version, kind, "web", spec={}) for version in (old, new))
    assert drift([old], [new]) == [".apiVersion"]
    assert drift([old], [live(new)]) == []


def test_what_only_an_operator_reads_alike_is_a_change():
    old, new = (manifest(*SECRETS, spec={"refreshInterval": time}) for time in ("120s", "2m"))
    assert drift([old], [new]) == [".spec.refreshInterval"]
    assert drift([old], [live(new)]) == []


def test_the_rules_of_an_aggregated_role_count():
    selectors = {"clusterRoleSelectors": [{"matchLabels": {"a": "b"}}]}
    old = manifest("rbac.authorization.k8s.io/v1", "ClusterRole", "a", None)
    old["aggregationRule"] = selectors
    assert drift([old], [old | {"rules": [{"verbs": ["get"]}]}]) == [".rules"]


def test_the_users_own_rules_still_hold():
    assert drift([wheel(a=[])], [wheel()], "--ignore", ".spec.a") == []


def scaler(api_version, kind, target):
    return manifest(api_version, kind, "scaler", spec={"scaleTargetRef": {"name": target}})


@pytest.mark.parametrize(
    "kind", [("autoscaling/v2", "HorizontalPodAutoscaler"), ("keda.sh/v1alpha1", "ScaledObject")]
)
def test_replicas_count_beside_an_autoscaler(kind):
    free, pinned = deployment(), deployment()
    pinned["spec"]["replicas"] = 1
    own, other = scaler(*kind, "grinder"), scaler(*kind, "another")
    assert drift([free, own], [pinned, own]) == [".spec.replicas"]
    assert drift([pinned, own], [free, own]) == [".spec.replicas"]
    assert "old: (not set)\n    new: 1\n" in diff([free, own], [pinned, own]).stdout
    assert drift([free, other], [pinned, other]) == []
    assert drift([free, own], [pinned, own], "--ignore", ".spec.replicas") == []


def test_an_edit_to_a_repeated_object_counts():
    assert drift([wheel(), wheel()], [wheel(), wheel(a=[])]) == [".spec.a"]


def test_by_dir_shows_what_the_crd_of_another_folder_tells_apart(tmp_path):
    crd = wheel_crd(allow={"type": "array", "items": {"type": "string"}, "default": ["*"]})
    files = {"git/crds": crd, "git/apps": wheel(allow=[])}
    files |= {"live/crds": live(crd), "live/apps": live(wheel())}
    for folder, item in files.items():
        (tmp_path / folder).mkdir(parents=True)
        (tmp_path / folder / "a.json").write_text(json_lines(item))
    for flags in ([], ["--by-dir"]):
        result = kubecanon("diff", "-o", "json", *flags, "git", "live", cwd=tmp_path, status=1)
        assert differences(result) == [".spec.allow"]
