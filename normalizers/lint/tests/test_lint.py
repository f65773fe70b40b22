import json

import pytest
from harness import TESTDATA, json_lines, kubecanon
from sides import config_map, manifest, wheel, wheel_crd

POD = """\
apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
  - name: web
    image: web:1
"""


def findings(text, *flags, **options):
    result = kubecanon("lint", "-o", "json", *flags, stdin=text, status=None, **options)
    found = [json.loads(line) for line in result.stdout.splitlines()]
    assert result.returncode == int(bool(found)), result.stderr
    return found


def checks(*objects, flags=()):
    return [finding["check"] for finding in findings(json_lines(*objects), *flags)]


@pytest.mark.parametrize(
    ("more", "check", "fix"),
    [
        ("    imagePulPolicy: Always", "unknown-field", "rename it to `imagePullPolicy`"),
        ("    resource:\n      limits: {cpu: 1}", "unknown-field", "rename it to `resources`"),
        ("    hostNetwork: true", "unknown-field", "move it to .spec"),
        ("  env: [{name: a}]", "unknown-field", "move it to .spec.containers[name=web]"),
        ("    limits: {cpu: 1}", "unknown-field", "put it under `resources`"),
        ("  volumes: [{name: a, configmap: {}}]", "unknown-field", "rename it to `configMap`"),
        ("  volumes: [{name: a, secret: {name: a}}]", "unknown-field", "rename it to `secretName`"),
        ("    envFrom: [{secretRefs: a}]", "unknown-field", "use `secretRef`, which is a mapping"),
        (
            "  securityContext: {privileged: true}",
            "unknown-field",
            "move it to a container's `securityContext`",
        ),
        (
            "  nodeSelector: {matchLabels: {}}",
            "wrong-type",
            "write the labels without `matchLabels`",
        ),
        ("  colour: red", "unknown-field", "remove it"),
        ("    env: [{name: a, value: 1}]", "wrong-type", "put it in quotes"),
        ("    env: {name: a}", "wrong-type", "make it a list"),
        ("    ports: [{containerPort: '80'}]", "wrong-type", "make it an integer"),
        ("  hostNetwork: 'true'", "wrong-type", "make it true or false"),
        ("  overhead: {memory: 1GB}", "wrong-type", "make it a quantity such as 500m or 1Gi"),
    ],
)
def test_a_bad_field_is_named_with_its_line_and_fix(more, check, fix):
    (found,) = findings(POD + more)
    assert (found["check"], found["line"], found["fix"]) == (check, 9, fix)
    assert (found["file"], found["identity"]) == ("<stdin>", "Pod/web")


def test_a_label_that_is_no_string_is_a_finding_and_not_an_error():
    (found,) = findings(POD.replace("  name: web\n", "  name: web\n  labels: {version: 1.2}\n", 1))
    assert (found["path"], found["fix"]) == (".metadata.labels.version", "put it in quotes")


@pytest.mark.parametrize(
    "more",
    [
        "",
        "    ports: [{containerPort: '${PORT}'}]",
        "    resources: {limits: {cpu: 1, memory: 1Gi}}",
        "    args: null",
        "status: {anything: 1}",
    ],
)
def test_a_manifest_that_works_has_no_finding_of_its_fields(more):
    assert not findings(POD + more, "--skip-check", "out-of-sync")


def test_a_secret_is_checked_and_never_shown():
    head = "apiVersion: v1\nkind: Secret\nmetadata: {name: db}\n"
    for body in ("data: {a: made-up-9}", "stringData: {a:made-up-9}", "stringData: {a: {made-up}}"):
        found = findings(head + body)
        assert found
        assert "made-up" not in json.dumps(found)


def test_a_custom_resource_is_checked_against_its_crd_only():
    crd = wheel_crd(size={"type": "integer"})
    assert not checks(wheel(size="3", sise=1))
    assert checks(wheel(size="3", sise=1), crd) == ["unknown-field", "wrong-type"]
    assert not checks(wheel(size=3), crd)


@pytest.mark.parametrize(
    ("api_version", "kind", "words"),
    [
        ("batch/v1beta1", "CronJob", "Kubernetes 1.25; use batch/v1"),
        ("extensions/v1beta1", "Ingress", "Kubernetes 1.22; use networking.k8s.io/v1"),
        ("policy/v1beta1", "PodSecurityPolicy", "use Pod Security admission"),
        ("networking.k8s.io/v2", "Ingress", "API version; use networking.k8s.io/v1"),
        ("events.k8s.io/v2", "Event", "API version; use events.k8s.io/v1"),
        (
            "apps/v1",
            "Deploymnet",
            ".kind: Kubernetes has no such kind in this API version; use Dep",
        ),
        ("v1", "Deployment", "no such kind in this API version; use apps/v1"),
    ],
)
def test_an_api_version_that_is_not_served_is_named(api_version, kind, words):
    text = json_lines(manifest(api_version, kind, "a"))
    assert words in kubecanon("lint", stdin=text, status=1).stdout


@pytest.mark.parametrize(
    ("api_version", "kind"),
    [("v1", "Binding"), ("v1", "Template"), ("v1", "Config"), ("mill.example/v1", "Deployment")],
)
def test_a_kind_that_may_be_served_is_not_named(api_version, kind):
    assert not checks(manifest(api_version, kind, "a"))


@pytest.mark.parametrize(
    ("more", "fix"),
    [
        ({"spec": {"selector": {"app": "web"}}}, "put it under `matchLabels`"),
        ({"spec": {"template": {"spec": {}}, "volumes": []}}, "move it to .spec.template.spec"),
        ({"metadata": {"name": "a", "a.example/b": "c"}}, "put it under `labels` or `annotations`"),
    ],
)
def test_a_missing_level_is_named(more, fix):
    (found,) = findings(json_lines(manifest("apps/v1", "Deployment", "a") | more))
    assert found["fix"] == fix


def test_what_follows_from_an_unknown_field_is_not_named_too():
    amount = "    resources: {limits: {cpu: '0.2'}}\n"
    assert not findings(POD + amount)
    (found,) = findings(POD + amount + "  colour: red\n")
    assert found["check"] == "unknown-field"


def test_a_field_that_allows_null_is_named_only_if_it_has_a_default():
    size = {"type": "integer", "nullable": True}
    assert not checks(wheel(size=None), wheel_crd(size=size))
    assert checks(wheel(size=None), wheel_crd(size=size | {"default": 1})) == ["unsent-null"]


def test_a_version_that_the_crd_lacks_is_named(tmp_path):
    crd = tmp_path / "crd.json"
    crd.write_text(json_lines(wheel_crd(size={"type": "integer"})))
    old = wheel(size=1) | {"apiVersion": "mill.example/v1alpha1"}
    (found,) = findings(json_lines(old), "--crds", crd)
    assert (found["check"], found["fix"]) == ("api-version", "use mill.example/v1")


def test_every_retired_kind_is_found_and_no_served_one():
    retired = TESTDATA / "server/retired.yaml"
    objects = kubecanon("-o", "json", "--skip", "all", retired).stdout.splitlines()
    count = sum("beta" in json.loads(line)["apiVersion"] for line in objects)
    assert [found["check"] for found in findings("", retired)].count("api-version") == count
    served = [TESTDATA / f"server/{name}.yaml" for name in ("workloads", "networking", "gated")]
    found = findings("", "--kube-version=1.34", *served)
    assert not {"api-version", "wrong-type"} & {each["check"] for each in found}


def test_a_repeat_names_both_places_unless_directories_are_clusters(tmp_path):
    for name in ("dev", "prod"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "a.json").write_text(json_lines(config_map()))
    (found,) = findings("", "dev", "prod", cwd=tmp_path)
    assert (found["file"], found["check"]) == ("prod/a.json", "repeated-object")
    assert "dev/a.json:1" in found["problem"]
    assert not findings("", "--by-dir", "dev/a.json", "prod/a.json", cwd=tmp_path)
    assert not checks(config_map(), config_map(namespace="other"))


@pytest.mark.parametrize(
    ("api_version", "kind", "target"),
    [
        ("autoscaling/v2", "HorizontalPodAutoscaler", {"kind": "Deployment", "name": "web"}),
        ("keda.sh/v1alpha1", "ScaledObject", {"name": "web"}),
    ],
)
def test_replicas_are_named_only_under_their_own_autoscaler(api_version, kind, target):
    scaler = manifest(api_version, kind, "a", spec={"scaleTargetRef": target})
    pinned = manifest("apps/v1", "Deployment", "web", spec={"replicas": 2})
    assert checks(pinned, scaler) == ["autoscaled-replicas"]
    assert not checks(pinned | {"spec": {}}, scaler)
    assert not checks(pinned | {"metadata": {"name": "web", "namespace": "other"}}, scaler)


def test_a_null_is_named_where_it_means_something_and_is_not_sent():
    release = manifest("mill.example/v1", "Release", "a", spec={"values": {"a": None}, "b": None})
    flags = ("--skip-check", "out-of-sync")
    assert [found["path"] for found in findings(json_lines(release), *flags)] == [".spec.values.a"]
    assert not checks(release, flags=(*flags, "--mode", "server-side-apply"))


def test_what_stays_out_of_sync_depends_on_the_mode():
    item = {"type": "object", "properties": {"a": {"type": "string"}}}
    item["properties"]["weight"] = {"type": "integer", "default": 1}
    objects = wheel(spokes=[{"a": "b"}]), wheel_crd(spokes={"type": "array", "items": item})
    assert checks(*objects, flags=("--mode", "server-side-apply")) == ["out-of-sync"]
    assert not checks(*objects, flags=("--mode", "server-side-diff"))


def test_a_custom_resource_is_stored_as_it_is_spelled():
    crd = wheel_crd(every={"type": "string", "format": "duration"})
    assert not checks(wheel(every="10m"), crd)


def test_a_github_annotation_holds_the_users_text_as_text(tmp_path):
    (tmp_path / "a,b.yaml").write_text(POD + '  "50%\\n::error": 1\n')
    output = kubecanon("lint", "-o", "github", "a,b.yaml", cwd=tmp_path, status=1).stdout
    assert output.startswith("::error file=a%2Cb.yaml,line=9,col=3,title=unknown-field::Pod/web")
    assert output.count("\n") == 1
    assert "50%25" in output


def test_an_unknown_check_is_refused():
    result = kubecanon("lint", "--skip-check", "wrong-typ", stdin=POD, status=2)
    assert "did you mean 'wrong-type'" in result.stderr


def test_custom_resources_that_went_unchecked_are_counted():
    said = kubecanon("lint", stdin=json_lines(wheel(sise=1), config_map())).stderr
    assert (
        said == "1 of 2 objects have no CRD here, so their fields were not checked; pass --crds\n"
    )
    assert not kubecanon("lint", stdin=json_lines(wheel(), wheel_crd(a={"type": "string"}))).stderr


def test_keep_going_reports_the_rest_and_still_fails(tmp_path):
    (tmp_path / "bad.yaml").write_text("a: [")
    (tmp_path / "pod.yaml").write_text(POD + "  colour: red\n")
    result = kubecanon("lint", "--keep-going", tmp_path, status=2)
    assert ".spec.colour" in result.stdout
    assert "bad.yaml" in result.stderr
