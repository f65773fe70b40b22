"""Each value that is dropped, excused or passed over, in a place where it is a real change."""

import copy
import json

import pytest
from harness import hashes, json_lines, kubecanon
from sides import config_map, deployment, diff, drift, live, manifest, report, states, wheel

LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration"
RESTART = {"annotations": {"kubectl.kubernetes.io/restartedAt": "2026-01-01T00:00:00Z"}}


def merged(base, edit):
    """Maps merge, and an integer key edits that item of a list."""
    if not isinstance(edit, dict) or not isinstance(base, dict | list):
        return edit
    result = copy.copy(base)
    for key, value in edit.items():
        result[key] = merged(base[key] if isinstance(base, list) else base.get(key), value)
    return result


def spec(**fields):
    return {"spec": fields}


def metadata(**fields):
    return {"metadata": fields}


def template(**fields):
    return spec(template=fields)


def container(**fields):
    return spec(containers={0: fields})


def core(kind, **fields):
    return manifest("v1", kind, "a", **fields)


def with_pods(api_version, kind):
    return manifest(api_version, kind, "a", spec={"template": {"metadata": TIER, "spec": PODS}})


def cluster_wide(api_version, kind, **fields):
    return manifest(api_version, kind, "a", None, **fields)


def taint(key):
    return spec(taints=[{"key": key, "effect": "NoSchedule"}])


def toleration(seconds):
    usual = {"key": "node.kubernetes.io/not-ready", "operator": "Exists", "effect": "NoExecute"}
    return spec(tolerations=[usual | {"tolerationSeconds": seconds}])


def same_tier(value):
    selector = {"matchExpressions": [{"key": "tier", "operator": "In", "values": [value]}]}
    return spec(topologySpreadConstraints={0: {"labelSelector": selector}})


TIER = {"labels": {"tier": "web"}}
PODS = {"containers": [{"name": "a", "image": "a:1", "args": ["-a", "-b"]}]}
POD = merged(core("Pod", spec=PODS), {"metadata": TIER})
LIMITED = merged(POD, container(resources={"limits": {"cpu": "2"}}))
SPREAD = merged(
    POD, spec(topologySpreadConstraints=[{"matchLabelKeys": ["tier"], "labelSelector": {}}])
)
APP = with_pods("apps/v1", "Deployment")
JOB = with_pods("batch/v1", "Job")
SERVICE = core("Service", spec={"ports": [{"port": 80}], "selector": {"a": "b"}})
STICKY = {"sessionAffinityConfig": {"clientIP": {"timeoutSeconds": 5}}}
STICKY_SERVICE = merged(SERVICE, spec(sessionAffinity="ClientIP"))
DUAL = merged(SERVICE, spec(ipFamilyPolicy="RequireDualStack", ipFamilies=["IPv4"]))
SECRET = core("Secret", data={"a": "YQ=="})
NODE = cluster_wide("v1", "Node", spec={})
CLAIM = core("PersistentVolumeClaim", spec={})
RANGE = core("LimitRange", spec={"limits": [{"type": "Container", "max": {"cpu": "2"}}]})
SCALER = manifest("autoscaling/v1", "HorizontalPodAutoscaler", "a", spec={"maxReplicas": 3})
CRD = cluster_wide("apiextensions.k8s.io/v1beta1", "CustomResourceDefinition", spec={"group": "a"})
POLICY = manifest("networking.k8s.io/v1", "NetworkPolicy", "a", spec={"podSelector": {}})
RELEASE = wheel(values={"kept": 1})
ROLE = cluster_wide("rbac.authorization.k8s.io/v1", "ClusterRole", aggregationRule={})
BINDING = cluster_wide(ROLE["apiVersion"], "ClusterRoleBinding", subjects=[{"name": "a"}])
GRANT = {"rules": [{"verbs": ["*"], "resources": ["*"], "apiGroups": ["*"]}]}
PROTECTED = metadata(finalizers=["kubernetes.io/pvc-protection"])
REVISION = metadata(annotations={"deployment.kubernetes.io/revision": "2"})
TRACKED = metadata(annotations={"argocd.argoproj.io/tracking-id": "a:/ConfigMap:mill/a"})
WITH_NULL = metadata(annotations={LAST_APPLIED: json.dumps(spec(values={"probe": None}))})

# The normalizer, an object, and an edit that resembles what that normalizer takes out.
EDITS = [
    ("server-metadata", APP, template(metadata={"annotations": {LAST_APPLIED: "{}"}})),
    ("server-metadata", APP, metadata(deletionTimestamp="2026-01-01T00:00:00Z")),
    ("server-metadata", wheel(), spec(metadata={"uid": "1", "generation": 2})),
    ("server-metadata", config_map(), {"data": {"resourceVersion": "1"}}),
    ("unsent-nulls", merged(RELEASE, WITH_NULL), spec(values={"probe": None})),
    ("crd-conversion", CRD, spec(preserveUnknownFields=False)),
    ("crd-conversion", CRD, {"apiVersion": "apiextensions.k8s.io/v1"}),
    ("hpa-conversion", SCALER, spec(targetCPUUtilizationPercentage=50)),
    ("hpa-conversion", SCALER, metadata(annotations={"autoscaling.alpha.kubernetes.io/x": "[]"})),
    ("string-data", SECRET, {"stringData": {"a": "YQ=="}}),
    ("string-data", config_map(a="YQ=="), {"stringData": {"a": "a"}}),
    ("namespace", BINDING, {"subjects": {0: {"namespace": "mill"}}}),
    ("rules", APP, template(metadata=TRACKED["metadata"])),
    ("rules", JOB, template(metadata=RESTART)),
    ("rules", config_map(), metadata(labels={"app.kubernetes.io/managed-by": "Tanka"})),
    ("status", wheel(), spec(status="off")),
    ("status", config_map(), {"data": {"status": "off"}}),
    ("assigned", SERVICE, spec(clusterIP="None")),
    ("assigned", APP, template(spec={"nodeName": "north"})),
    ("assigned", wheel(), spec(clusterIP="10.0.0.7", storageClassName="slow")),
    ("assigned", config_map(), metadata(ownerReferences=[{"kind": "Wheel", "name": "a"}])),
    ("cluster-marks", config_map(), PROTECTED),
    ("cluster-marks", CLAIM, metadata(finalizers=["mill.example/backup"])),
    ("cluster-marks", APP, template(**REVISION)),
    ("cluster-marks", NODE, taint("node.kubernetes.io/out-of-service")),
    ("cluster-marks", ROLE, GRANT),
    ("discarded", STICKY_SERVICE, {"spec": STICKY}),
    ("discarded", SERVICE, spec(internalTrafficPolicy="Local")),
    ("discarded", CLAIM, spec(dataSource={"kind": "PersistentVolumeClaim", "name": "b"})),
    ("ip-families", DUAL, spec(ipFamilies=["IPv6", "IPv4"])),
    ("job", JOB, template(metadata={"labels": {"job-name": "another"}})),
    ("job", APP, template(metadata={"labels": {"controller-uid": "1"}})),
    (
        "job",
        merged(JOB, spec(manualSelector=True)),
        spec(selector={"matchLabels": {"controller-uid": "1"}}),
    ),
    ("pod-label-keys", SPREAD, same_tier("db")),
    ("template-labels", APP, {"metadata": TIER}),
    ("template-labels", with_pods("v1", "ReplicationController"), spec(selector={"a": "b"})),
    ("aliases", APP, template(spec={"serviceAccount": "admin"})),
    ("aliases", merged(NODE, spec(podCIDRs=["10.0.0.0/24"])), spec(podCIDR="10.0.1.0/24")),
    ("defaults", wheel(), spec(replicas=1)),
    ("defaults", APP, template(**container(imagePullPolicy="Always"))),
    ("defaults", POLICY, spec(policyTypes=["Ingress", "Egress"])),
    ("list-order", APP, template(**container(args=["-b", "-a"]))),
    ("list-order", wheel(finalizers=["a", "b"]), spec(finalizers=["b", "a"])),
    ("quantities", config_map(memory="1Gi"), {"data": {"memory": "1024Mi"}}),
    ("quantities", LIMITED, container(resources={"limits": {"cpu": "2m"}})),
    ("spelling", config_map(wait="60s"), {"data": {"wait": "1m"}}),
    ("spelling", SECRET, {"data": {"a": "YQo="}}),
    ("zero-values", APP, spec(replicas=0)),
    ("zero-values", APP, template(spec={"automountServiceAccountToken": False})),
    ("zero-values", config_map(), {"data": {"a": ""}}),
    ("zero-values", wheel(), spec(selector={})),
    ("zero-values", POLICY, spec(ingress=[{}])),
    ("empty-lists", RELEASE, spec(values={"tolerations": []})),
    ("empty-lists", wheel(rows=[[1]]), spec(rows=[[1], []])),
    ("nulls", RELEASE, spec(values={"probe": None})),
    ("nulls", config_map(), {"data": {"a": None}}),
    ("unknown-fields", APP, spec(replica=2)),
    ("limit-range", RANGE, spec(limits={0: {"default": {"cpu": "1"}}})),
    ("pod-defaults", LIMITED, container(resources={"requests": {"cpu": "1"}})),
    (
        "pod-defaults",
        merged(POD, container(ports=[{"containerPort": 80}])),
        container(ports={0: {"hostPort": 80}}),
    ),
    ("pod-admission", POD, toleration(30)),
    ("pod-admission", APP, template(**toleration(300))),
    ("pod-admission", POD, spec(priority=5)),
]
# A cluster may write these, so against one they are excused. A commit that makes them is a change.
COMMITS = [
    ("rules", APP, template(metadata=RESTART)),
    ("rules", manifest("argoproj.io/v1alpha1", "Rollout", "a"), spec(restartAt="2026-01-01")),
    ("assigned", SERVICE, spec(clusterIP="10.0.0.7")),
    ("assigned", CLAIM, spec(storageClassName="slow")),
]


def revisions(rows):
    """The objects before and after, each under a name that says which row it is."""
    names = [metadata(name=f"{index}-{row[0]}") for index, row in enumerate(rows)]
    old = [merged(row[1], name) for row, name in zip(rows, names, strict=True)]
    return old, [merged(item, row[2]) for item, row in zip(old, rows, strict=True)]


def entry(manager, fields, operation="Update"):
    return {"manager": manager, "operation": operation, "fieldsV1": fields}


def as_file(item):
    return item


def with_managers(item):
    return live(item, managedFields=[entry("cert-manager", {"f:spec": {}})])


def unreported(old, new):
    changed = {name.rpartition("/")[2] for name in states(old, new)}
    return [item["metadata"]["name"] for item in old if item["metadata"]["name"] not in changed]


def test_every_normalizer_has_a_row():
    listing = kubecanon("explain", "--help").stdout.partition("Normalizers, for --skip:\n")[2]
    names = {line.split()[0] for line in listing.partition("\n\n")[0].splitlines()}
    assert names == {row[0] for row in EDITS}


@pytest.mark.parametrize("version", ["1", "2"])
@pytest.mark.parametrize("form", [as_file, live, with_managers])
def test_an_edit_changes_the_hash(form, version):
    old, new = revisions(EDITS + (COMMITS if form is as_file else []))
    before, after = (hashes(side, "--hash-version", version) for side in (old, map(form, new)))
    rows = zip(old, before, after, strict=True)
    assert [item["metadata"]["name"] for item, a, b in rows if a == b] == []


@pytest.mark.parametrize("form", [live, with_managers])
def test_an_edit_is_drift_on_either_side(form):
    old, new = revisions(EDITS)
    assert unreported(old, list(map(form, new))) == []
    assert unreported(new, list(map(form, old))) == []


@pytest.mark.parametrize("form", [as_file, live, with_managers])
def test_an_edit_or_its_undoing_is_a_change_even_to_an_exported_file(form):
    old, new = (list(map(form, side)) for side in revisions(EDITS + COMMITS))
    assert unreported(old, new) == []
    assert unreported(new, old) == []


@pytest.mark.parametrize("form", [as_file, live])
def test_git_diff_shows_an_edit_even_to_an_exported_file(form):
    def converted(side):
        text = kubecanon("textconv", stdin=json_lines(*map(form, side))).stdout
        return dict(part.split("\n", 1) for part in text.split("--- # ")[1:])

    old, new = map(converted, revisions([*EDITS, *COMMITS, ("rules", config_map(), TRACKED)]))
    assert len(old) > len(EDITS)
    assert [name for name in old if old[name] == new[name]] == []


def test_a_restart_in_the_cluster_of_an_exported_file_is_excused_on_evidence():
    fields = {"f:spec": {"f:template": {"f:metadata": {"f:annotations": {}}}}}
    restarted = merged(APP, template(metadata=RESTART))
    diff([live(APP)], [live(restarted, managedFields=[entry("kubectl-rollout", fields)])], status=0)
    diff([APP], [live(restarted)], status=0)


def test_a_commit_that_takes_the_namespace_from_an_exported_resource_is_a_change():
    assert len(states([live(wheel())], [live(wheel(namespace=None))])) == 2
    diff([wheel()], [live(wheel(namespace=None))], status=0)


def test_ignoring_every_name_leaves_objects_apart():
    assert len(states([deployment("a")], [deployment("b")], "--ignore", "..name")) == 2


# Whole objects

OWNED = metadata(ownerReferences=[{"kind": "Mill", "name": "a", "uid": "1", "controller": True}])
OWNER_FIELDS = {"f:metadata": {"f:ownerReferences": {".": {}, 'k:{"uid":"1"}': {}}}}
ISSUED = metadata(annotations={"cert-manager.io/certificate-name": "a"})
HOOK = merged(JOB, metadata(annotations={"helm.sh/hook": "pre-upgrade"}))
PASSED_OVER = [merged(wheel(), OWNED), merged(SECRET, ISSUED), config_map("kube-root-ca.crt"), HOOK]
PLAIN = [config_map(f"plain-{index}") for index in range(5)]


def test_a_cluster_may_hold_generated_objects_and_hooks():
    diff([APP], [live(item) for item in (APP, *PASSED_OVER)], status=0)
    diff([live(APP)], [with_managers(item) for item in (APP, *PASSED_OVER)], status=0)


@pytest.mark.parametrize(("beside", "form"), [([], live), (PLAIN, live), (PLAIN, with_managers)])
def test_a_commit_that_adds_such_an_object_as_exported_is_a_change(beside, form):
    old = [form(APP), *beside]
    assert len(states(old, [*old, *map(form, PASSED_OVER)])) == len(PASSED_OVER)


def test_a_hook_that_comes_or_goes_beside_an_exported_file_is_a_change():
    without = [live(APP), *PLAIN]
    assert drift(without, [*without, HOOK]) == ["removed Job.batch/mill/a"]
    assert drift([*without, HOOK], without) == ["added Job.batch/mill/a"]


def test_a_hook_annotation_that_was_added_by_hand_excuses_nothing():
    assert drift([JOB], [live(HOOK)]) == ['.metadata.annotations["helm.sh/hook"]']


def annotation_fields(key):
    return {"f:metadata": {"f:annotations": {f"f:{key}": {}}}}


def written_by(*managers):
    return metadata(managedFields=list(managers))


def last_applied(item):
    return metadata(annotations={LAST_APPLIED: json.dumps(item)})


SPEC_FIELDS = {"f:spec": {"f:size": {}}}
ADOPTER = entry("manager", OWNER_FIELDS)
DEPLOYED = [
    written_by(entry("kustomize-controller", SPEC_FIELDS, "Apply"), ADOPTER),
    written_by(entry("argocd-controller", annotation_fields(LAST_APPLIED)), ADOPTER),
    written_by(entry("helm", SPEC_FIELDS), ADOPTER),
    last_applied(wheel()),
]
GENERATED = [
    written_by(entry("helm", SPEC_FIELDS | OWNER_FIELDS)),
    written_by(
        entry("mill", annotation_fields(LAST_APPLIED)), entry("mill", OWNER_FIELDS, "Apply")
    ),
    written_by(entry("kubectl-edit", SPEC_FIELDS), ADOPTER),
    written_by(entry("argocd-application-controller", SPEC_FIELDS), ADOPTER),
    last_applied(config_map("north")),
    last_applied(merged(wheel(), OWNED)),
]


@pytest.mark.parametrize("evidence", DEPLOYED + GENERATED)
def test_an_adopted_object_that_git_has_lost_is_drift(evidence):
    is_deployed = evidence in DEPLOYED
    owned = live(merged(merged(wheel(), OWNED), evidence))
    summary = report([APP], [live(APP), owned], status=int(is_deployed))["summary"]
    assert summary["generated"] == (not is_deployed)


def test_a_secret_that_an_operator_took_over_is_generated():
    diff([APP], [live(APP), live(merged(merged(SECRET, OWNED), DEPLOYED[0]))], status=0)


def test_verify_judges_an_adopted_object_but_not_a_copy_of_its_stamp():
    flags = ("--for", "apply", "--stamp", "-o", "json")
    stamped = json.loads(kubecanon(*flags, stdin=json_lines(wheel(size=1))).stdout)
    adopted = live(merged(stamped, OWNED))
    sync = entry("argocd-controller", annotation_fields("kubecanon/hash"))
    copier = entry("mill", merged(OWNER_FIELDS, annotation_fields("kubecanon/hash")))
    edited = merged(adopted, spec(size=2))
    objects = json_lines(
        merged(adopted, written_by(sync, ADOPTER)),
        merged(edited, written_by(sync, ADOPTER, entry("kubectl-edit", SPEC_FIELDS))),
        merged(edited, written_by(copier)),
    )
    lines = kubecanon("verify", "-o", "json", stdin=objects, status=1).stdout.splitlines()
    assert [json.loads(line)["state"] for line in lines] == ["in-sync", "drifted", "passed-over"]
