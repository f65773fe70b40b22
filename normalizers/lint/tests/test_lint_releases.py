"""lint and diff follow --kube-version."""

import json

import pytest
from harness import json_lines, kubecanon
from sides import changes, diff, live, manifest


def lint(item, version):
    flags = ["--kube-version", version] if version else []
    result = kubecanon("lint", "-o", "json", *flags, stdin=json_lines(item), status=None)
    found = [json.loads(line) for line in result.stdout.splitlines()]
    assert result.returncode == int(bool(found)), result.stderr
    return [f"{each['problem']}; {each['fix']}" for each in found]


def pod(**spec):
    return manifest("v1", "Pod", "web", spec={"containers": [{"name": "web"}], **spec})


FLOW = "flowcontrol.apiserver.k8s.io"
ADMISSION = "admissionregistration.k8s.io"


@pytest.mark.parametrize(
    ("api_version", "kind", "version", "said"),
    [
        (f"{FLOW}/v1beta3", "FlowSchema", "v1.31.4-eks-2d5f260", None),
        (f"{FLOW}/v1beta3", "FlowSchema", "1.32", f"in Kubernetes 1.32; use {FLOW}/v1"),
        (f"{FLOW}/v1beta3", "FlowSchema", None, f"in Kubernetes 1.32; use {FLOW}/v1"),
        (f"{FLOW}/v1beta1", "FlowSchema", "1.26", f"in Kubernetes 1.26; use {FLOW}/v1beta3"),
        ("batch/v1", "CronJob", "1.20", "only from Kubernetes 1.21; use batch/v1beta1"),
        ("batch/v1", "CronJob", "1.21", None),
        (f"{ADMISSION}/v1", "MutatingAdmissionPolicy", None, None),
        (f"{ADMISSION}/v1", "MutatingAdmissionPolicy", "1.35", f"1.36; use {ADMISSION}/v1beta1"),
        (f"{ADMISSION}/v1", "MutatingAdmissionPolicy", "1.31", "or upgrade the cluster"),
        (f"{ADMISSION}/v1alpha1", "ValidatingAdmissionPolicy", "1.30", None),
        ("autoscaling/v3", "HorizontalPodAutoscaler", "1.36", "use autoscaling/v2"),
        ("autoscaling/v3", "HorizontalPodAutoscaler", "1.40", None),
        ("apps/v1", "Service", "1.40", "use v1"),
        ("apps/v1", "Deploymemt", "1.40", "use Deployment"),
        ("batch/v1beta1", "CronJob", "1.40", "in Kubernetes 1.25; use batch/v1"),
    ],
)
def test_a_release_serves_its_own_api_versions(api_version, kind, version, said):
    found = lint(manifest(api_version, kind, "web"), version)
    assert [each.endswith(said or "") for each in found] == ([True] if said else []), found


@pytest.mark.parametrize(
    ("spec", "version", "said"),
    [
        ({"hostUsers": False}, "1.24", "will drop it; remove it, or upgrade to 1.25"),
        ({"hostUsers": False}, "1.25", None),
        ({"workloadRef": {"name": "w"}}, "1.34", "upgrade to 1.35"),
        ({"workloadRef": {"name": "w"}}, "1.35", None),
        ({"workloadRef": {"name": "w"}}, "1.36", "remove it, as 1.36 did"),
        ({"workloadRef": {"name": "w"}}, None, None),
        ({"schedulingGroup": {"podGroupName": "g"}}, None, None),
        ({"teleport": True}, "1.36", "will drop it; remove it"),
        ({"teleport": True}, "1.37", None),
        ({"hostNetwrok": True}, "1.37", "1.36 has such a field; rename it to `hostNetwork`"),
    ],
)
def test_a_release_has_its_own_fields(spec, version, said):
    found = lint(pod(**spec), version)
    assert [each.endswith(said or "") for each in found] == ([True] if said else []), found


def test_what_a_newer_release_may_have_is_counted():
    result = kubecanon("lint", "--kube-version=1.37", stdin=json_lines(pod(teleport=True)))
    assert "does not know were not checked: 1" in result.stderr


def test_a_custom_resource_has_the_fields_of_its_crd_in_any_release():
    template = {"spec": pod(hostUsers=False)["spec"]}
    item = manifest("argoproj.io/v1alpha1", "Rollout", "web", spec={"template": template})
    assert lint(item, "1.24") == []


@pytest.mark.parametrize("version", ["latest", "1", "1.x", "1.3x", "34"])
def test_what_is_no_version_is_refused(version):
    result = kubecanon("lint", "--kube-version", version, status=2)
    assert f"takes a version such as 1.34, not '{version}'" in result.stderr


@pytest.mark.parametrize(
    ("field", "version", "is_dropped"),
    [
        ("teleport", "1.36", True),
        ("teleport", "1.37", False),
        ("hostUsers", "1.24", True),
        ("hostUsers", "1.25", False),
    ],
)
def test_diff_says_that_a_field_is_dropped_only_if_the_release_lacks_it(field, version, is_dropped):
    found = changes(pod(**{field: False}), live(pod()), "--kube-version", version)
    assert found[f".spec.{field}"].get("unknownField", False) == is_dropped


@pytest.mark.parametrize("value", [False, 0, "", {}, "far"])
def test_an_unknown_field_counts_on_either_side(value):
    flags = "--kube-version", "1.37"
    assert ".spec.teleport" in changes(pod(teleport=value), live(pod()), *flags)
    assert ".spec.teleport" in changes(pod(), live(pod(teleport=value)), *flags)


@pytest.mark.parametrize("form", ["text", "json", "markdown"])
def test_the_report_says_that_the_server_is_newer(form):
    for version, is_said in ("1.37", True), ("1.36", False):
        result = diff([pod()], [live(pod())], "--kube-version", version, "-o", form, status=0)
        assert ("is newer than 1.36" in result.stdout) == is_said
