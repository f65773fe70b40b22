"""What --local-server refuses and what it lets pass. A start is costly, so cases share one."""

import json

import pytest
from gitops import flux_kustomization, flux_source, helm_release, resource, secret
from harness import json_lines, needs
from planning import URL, Checkout, application
from trials import (
    CONTAINER,
    ask,
    ask_plan,
    claim,
    core,
    custom,
    definition,
    deployment,
    isolated,
    labelled,
    policy,
    rules,
    service,
)

pytestmark = pytest.mark.server

PASSWORD = "tr0ub4dor-and-3"
TEXT, NUMBER = {"type": "string"}, {"type": "integer"}
FIXED = {"x-kubernetes-validations": [{"rule": "self == oldSelf", "message": "it is fixed"}]}
TILL = {
    "required": ["size"],
    "properties": {"size": {**NUMBER, "maximum": 10}, "zone": {**TEXT, **FIXED}},
}
LIMIT = custom("Limit", "limit", most=5)
ENFORCE = "pod-security.kubernetes.io/enforce"
PRIVILEGED = {**CONTAINER, "securityContext": {"privileged": True}}


def till(name, **spec):
    return custom("Till", name, **{"size": 1, "zone": "a", **spec})


def pod(name, namespace="shop", container=CONTAINER, **spec):
    return core("Pod", name, namespace, spec={"containers": [container], **spec})


def at_most(limit):
    rule = {"expression": "object.spec.replicas <= params.spec.most", "message": "too many"}
    return [*policy("replicas", rules("apps", "deployments"), rule, LIMIT), limit]


def storage_class(name, **rest):
    return resource("storage.k8s.io/v1", "StorageClass", name, provisioner="a.example/b", **rest)


def namespace(name, **labels):
    return labelled(core("Namespace", name, None), **labels)


def typed_secret(name, secret_type, **rest):
    return core("Secret", name, type=secret_type, **rest)


def annotated(manifest, **annotations):
    return {**manifest, "metadata": {**manifest["metadata"], "annotations": annotations}}


def job(name, image, **annotations):
    spec = {"restartPolicy": "Never", "containers": [{**CONTAINER, "image": image}]}
    manifest = resource("batch/v1", "Job", name, "shop", spec={"template": {"spec": spec}})
    return annotated(manifest, **annotations)


def nameless(manifest):
    metadata = dict(manifest["metadata"])
    metadata["generateName"] = metadata.pop("name")
    return {**manifest, "metadata": metadata}


def wanting(name, where, image="web:1", **resources):
    return deployment(name, where, container={**CONTAINER, "image": image, "resources": resources})


def limit_range(where, most):
    return core("LimitRange", "range", where, spec={"limits": [{"type": "Container", "max": most}]})


def with_claims(name, where):
    mounts = [{"name": "data", "mountPath": "/data"}]
    claims = [claim("data", "1Gi")]
    manifest = deployment(name, where, container={**CONTAINER, "volumeMounts": mounts})
    manifest["spec"]["volumeClaimTemplates"] = claims
    return {**manifest, "kind": "StatefulSet"}


def ported(name, *ports):
    return core("Service", name, spec={"ports": ports})


def moved(manifest, where):
    return {**manifest, "metadata": {**manifest["metadata"], "namespace": where}}


HOOK = {"argocd.argoproj.io/hook": "PreSync"}
FORCE = {"argocd.argoproj.io/sync-options": "Force=true"}
NO_LATEST = {
    "expression": "object.spec.containers.all(c, !c.image.endsWith(':latest'))",
    "message": "pin it",
}
ECHO = {
    "expression": "object.metadata.name != 'echoed'",
    "messageExpression": "'it is ' + object.data.key.substring(1)",
}
ECHOED = secret("echoed", "shop", key=PASSWORD)
KEEP = {"expression": "oldObject.metadata.name != 'guarded'", "message": "keep it"}
WHO = {"expression": "request.userInfo.username == 'flux'"}
BOTH = [
    definition("Till", TILL),
    definition("Limit", {"properties": {"most": NUMBER, "note": TEXT}}),
    storage_class("rigid"),
    service("holder", node_port=30080),
    service("owner", clusterIP="172.20.0.53"),
    core("ResourceQuota", "quota", "rationed", spec={"hard": {"requests.storage": "5Gi"}}),
    core("ResourceQuota", "quota", "counted", spec={"hard": {"limits.cpu": "4"}}),
    *policy("pinned-images", rules("", "pods"), NO_LATEST),
    *policy("echo", rules("", "secrets"), ECHO),
    *policy("keep", [{**rules("", "configmaps")[0], "operations": ["DELETE"]}], KEEP),
    *policy("who", rules("", "serviceaccounts"), WHO),
    *policy("lost", rules("", "endpoints"), WHO, core("ConfigMap", "nowhere")),
]
OLD_CONTEXT = [
    *at_most(custom("Limit", "limit", most=9)),
    definition("Shelf", {"properties": {"size": NUMBER}}, ("v1", "v2")),
    namespace("strict"),
    limit_range("small", {"cpu": "4"}),
    service("former-name", node_port=30090),
    definition("Crate", {}),
    core("ConfigMap", "guarded"),
    core("ConfigMap", "unguarded"),
]
NEW_CONTEXT = [
    *at_most(LIMIT),
    definition("Shelf", {"properties": {"size": {**NUMBER, "maximum": 3}, "colour": TEXT}}),
    namespace("strict", **{ENFORCE: "baseline"}),
    limit_range("small", {"cpu": "1"}),
    namespace("fresh", **{ENFORCE: "baseline"}),
    definition("Cart", TILL),
    service("a-twin", node_port=30070),
    nameless(job("made-up-", "a:1", **HOOK)),
    nameless(job("faulty-", "", **HOOK)),
]

# The old object, the new one, and what the refusal says.
REFUSED = [
    (None, custom("Till", "required", zone="a"), ".spec.size: Required value"),
    (till("range"), till("range", size=11), ".spec.size: Invalid value: 11"),
    (till("moved"), till("moved", zone="b"), "it is fixed"),
    (till("typo"), till("typo", sise=1), ".spec.sise: unknown field"),
    (deployment("selector"), deployment("selector", app="x"), "field is immutable"),
    (deployment("type"), deployment("type", replicas="2"), ".spec.replicas: cannot unmarshal"),
    (
        wanting("unit", "shop"),
        wanting("unit", "shop", limits={"cpu": 1, "a.example/gpu": "1GB"}),
        ".containers[0].resources.limits[a.example/gpu]: quantities must match",
    ),
    (None, core("Secret", "plain", data={"a": "YQ==", "b": PASSWORD}), ".data.b: illegal base64"),
    (None, service("word", "http"), ".spec.ports[0].port: cannot unmarshal string into int32"),
    (service("keyless"), ported("keyless", {"targetPort": 1}), ".spec.ports[0].port: Invalid"),
    (None, custom("Limit", "vast", note="x" * 1_700_000), "too large"),
    (None, custom("Limit", "vaster", note="x" * 4_000_000), "too large"),
    (deployment("policy"), deployment("policy", replicas=6), "too many"),
    (deployment("governed", replicas=7),) * 2 + ("too many",),
    (claim("shrinks", "2Gi"), claim("shrinks", "1Gi"), ".spec.resources.requests.storage"),
    (
        claim("rigid-claim", "1Gi", storageClassName="rigid"),
        claim("rigid-claim", "2Gi", storageClassName="rigid"),
        "must support resize",
    ),
    (
        service("address", clusterIP="172.20.0.5"),
        service("address", clusterIP="172.20.0.6"),
        "may not change once set",
    ),
    (None, service("clash", node_port=30080), "already allocated"),
    (None, service("b-twin", node_port=30070), "already allocated"),
    (None, service("renamed", node_port=30090), "already allocated"),
    (None, service("squatter", clusterIP="172.20.0.53"), "already allocated"),
    (None, service("high", node_port=70000), "not in the valid range"),
    (None, custom("Cart", "with-its-crd", size=11), ".spec.size: Invalid value: 11"),
    (None, deployment("newcomer", "fresh", container=PRIVILEGED), "violates PodSecurity"),
    (wanting("greedy", "small", limits={"cpu": 2}),) * 2 + ("maximum cpu usage per Container",),
    (None, deployment("unlimited", "counted"), "must specify limits.cpu"),
    (None, moved(claim("huge", "6Gi"), "rationed"), "exceeded quota"),
    (wanting("latest", "shop"), wanting("latest", "shop", "web:latest"), "pin it"),
    (job("job", "a:1"), job("job", "a:2"), ".spec.template: Invalid value: field is immutable"),
    (job("bad-hook", "a:1", **HOOK), job("bad-hook", "", **HOOK), "image: Required value"),
    (job("bad-force", "a:1", **FORCE), job("bad-force", "", **FORCE), "image: Required value"),
    (None, pod("root", "strict", PRIVILEGED), "violates PodSecurity"),
    (deployment("its-pods", "strict", container=PRIVILEGED),) * 2 + ("have its pods refused",),
    (custom("Shelf", "tight", size=1), custom("Shelf", "tight", size=4), ".spec.size"),
    (custom("Shelf", "retired", "v2"),) * 2 + ("no matches for kind",),
    (None, resource("policy/v1beta1", "PodDisruptionBudget", "gone"), "no matches for kind"),
    (None, ECHOED, "denied request: (hidden)"),
    (
        None,
        typed_secret(
            "pull", "kubernetes.io/dockerconfigjson", stringData={".dockerconfigjson": PASSWORD}
        ),
        ".data[.dockerconfigjson]",
    ),
    (secret("retyped", "shop", key=PASSWORD), typed_secret("retyped", "a/b"), ".type"),
]
ACCEPTED = [
    (till("fine"), till("fine", size=10)),
    (deployment("scaled"), deployment("scaled", replicas=5)),
    (service("merged"), ported("merged", {"port": 80}, {"port": 80})),
    (claim("grows", "1Gi"), claim("grows", "2Gi")),
    tuple(claim("grows-too", size, storageClassName="elsewhere") for size in ("1Gi", "2Gi")),
    tuple(service("fixed", port, clusterIP="172.20.0.10") for port in (80, 81)),
    (None, custom("Cart", "fine-with-its-crd", size=1)),
    (None, with_claims("stateful", "fresh")),
    (None, wanting("modest", "small", limits={"cpu": "500m"})),
    (job("hook", "a:1", **HOOK), job("hook", "a:2", **HOOK)),
    (job("forced", "a:1", **FORCE), job("forced", "a:2", **FORCE)),
    (None, pod("needy", serviceAccountName="a", priorityClassName="b", runtimeClassName="c")),
    tuple(pod("bumped", container={**CONTAINER, "image": image}) for image in ("a:1", "a:2")),
    (custom("Shelf", "painted"), custom("Shelf", "painted", colour="red")),
    (custom("Shelf", "ratcheted", size=9),) * 2,
    (deployment("untouched", "elsewhere"),) * 2,
]
DOUBTED = [
    (None, custom("Stranger", "stranger"), "its CRD is not here"),
    (None, custom("Crate", "orphan"), "its CRD is pruned"),
    (None, core("ServiceAccount", "asked"), "asks who sends"),
    (None, core("Endpoints", "lacking"), "parameters of a policy"),
    (None, service("low", node_port=80), "from 30000 to 32767"),
    (claim("classed", "1Gi"), claim("classed", "2Gi", storageClassName="a"), "which class"),
    (claim("pinned-claim", "1Gi"), claim("pinned-claim", "1Gi", volumeName="a"), "and volume"),
    (None, service("six", ipFamilies=["IPv6"]), "whether it has IPv6"),
    (None, service("choosy", clusterIP="172.20.0.77"), "give out that address"),
    (None, moved(claim("within", "4Gi"), "rationed"), "how much of its quota"),
    (wanting("exempt", "counted"), wanting("exempt", "counted", "web:2"), "old revision alike"),
    (service("pinned"), service("pinned", clusterIP="172.20.0.9"), "which addresses"),
    (till("broken", size=11), labelled(till("broken", size=11), a="b"), "old revision alike"),
    (None, core("Secret", "sealed", data={"a": "ENC[AES256_GCM,data:x]"}), "encrypted"),
]


def name_of(case):
    return case[1]["metadata"]["name"]


@pytest.fixture(scope="module")
def verdicts(tmp_path_factory):
    cases = REFUSED + ACCEPTED + DOUBTED
    old = BOTH + OLD_CONTEXT + [case[0] for case in cases if case[0]]
    new = BOTH + NEW_CONTEXT + [case[1] for case in cases]
    return ask(tmp_path_factory.mktemp("sides"), old, new)


@pytest.mark.parametrize("case", REFUSED, ids=name_of)
def test_a_refusal_names_the_field_the_reason_and_the_file(verdicts, case):
    [stake] = verdicts.stakes(name_of(case))
    assert case[2] in stake
    assert "new/all.json" in stake


@pytest.mark.parametrize("case", ACCEPTED, ids=name_of)
def test_an_empty_server_is_no_reason_to_refuse(verdicts, case):
    assert verdicts.stakes(name_of(case)) + verdicts.doubts(name_of(case)) == []


@pytest.mark.parametrize("case", DOUBTED, ids=name_of)
def test_what_only_the_cluster_can_say_is_named(verdicts, case):
    [doubt] = verdicts.doubts(name_of(case))
    assert case[2] in doubt
    assert verdicts.stakes(name_of(case)) == []


def test_an_object_that_its_new_crd_only_tolerates_gets_a_hint(verdicts):
    assert "ratcheted may stay under its new CRD, but could not be created" in verdicts.output


def test_a_generated_name_is_tried_too(verdicts):
    details = [s["detail"] for s in verdicts.report["stakes"] if "faulty-" in s["identity"]]
    assert ["image: Required value" in detail for detail in details] == [True]
    assert [s for s in verdicts.report["stakes"] if "made-up-" in s["identity"]] == []


def test_a_policy_may_forbid_pruning(verdicts):
    [stake] = verdicts.stakes("guarded")
    assert stake.startswith("cannot be pruned")
    assert "keep it" in stake
    assert verdicts.stakes("unguarded") == []


def test_a_forced_update_destroys(verdicts):
    [stake] = verdicts.stakes("forced", "destroy")
    assert "deleted and made anew" in stake


def test_no_reason_gives_a_secret_away(verdicts):
    assert PASSWORD[1:] not in verdicts.output
    assert ECHOED["data"]["key"][1:] not in verdicts.output
    assert "character 'r'" not in verdicts.output


def test_what_one_cluster_holds_has_no_say_in_the_next(tmp_path):
    def cluster(most, size, level):
        schema = {"properties": {"size": {**NUMBER, "maximum": most}}}
        shop = namespace("shop", **({ENFORCE: level} if level else {}))
        return [definition("Till", schema), custom("Till", "till", size=size), shop]

    root = pod("root", container=PRIVILEGED)
    old = {"a": cluster(5, 1, "baseline"), "b": cluster(9, 2, None)}
    new = {"a": [*cluster(5, 7, "baseline"), root], "b": [*cluster(9, 7, None), root]}
    report = ask(tmp_path, old, new, "--by-dir").report
    refused = [stake["detail"] for stake in report["stakes"] if stake["class"] == "refuse"]
    assert len(refused) == 2
    assert all("new/a/all.json" in detail for detail in refused)


TWICE = {**CONTAINER, "env": [{"name": "A", "value": "1"}, {"name": "A", "value": "2"}]}
LARGE = {"text": "x" * 300_000}


def mistakes(prefix):
    """Old and new objects that one way of applying takes, and another does not."""
    typo = {**CONTAINER, "imagePulPolicy": "Always"}
    pairs = [
        (deployment("twice"), deployment("twice", container=TWICE)),
        (deployment("typo"), deployment("typo", container=typo)),
        (
            deployment("old-typo", container=typo),
            deployment("old-typo", container=typo, replicas=2),
        ),
        (till("custom-typo"), till("custom-typo", sise=1)),
        (core("ConfigMap", "large"), core("ConfigMap", "large", data=LARGE)),
        tuple(claim("claim", "1Gi", storageClassName=name) for name in "ab"),
        (claim("grows", "1Gi"), claim("grows", "2Gi")),
    ]
    for manifest in (each for pair in pairs for each in pair):
        manifest["metadata"]["name"] = f"{prefix}-{manifest['metadata']['name']}"
    return [list(side) for side in zip(*pairs, strict=True)]


def argo(name, *options):
    manifest = application(name, name)
    manifest["spec"]["syncPolicy"] = {"automated": {}, "syncOptions": list(options)}
    return manifest


# What becomes of each mistake, in their order: refused, a lost field, destroyed, or nothing.
OUTCOMES = {
    "flux": "RL-R-R-",
    "forced": "RL-R-D-",
    "helm": "RRRR-R-",
    "helm-client": "-L-L-R-",
    "argo": "-L-LRR-",
    "argo-server": "RRRR-R-",
    "argo-replace": "-L-L-RR",
}
WORDS = {"R": "will be refused", "L": "will lose a field", "D": "will be deleted and made anew"}


@pytest.fixture(scope="module")
def planned(tmp_path_factory):
    needs("helm", "kustomize")
    postponed = {"substituteFrom": [{"kind": "ConfigMap", "name": "only-there"}]}
    client_side = {"install": {"serverSideApply": False}}
    roots = [
        flux_source("GitRepository", "flux-system", url=URL),
        flux_kustomization("flux-system", "./cluster", postBuild=postponed),
        flux_kustomization("flux", "./flux"),
        flux_kustomization("forced", "./forced", force=True),
        helm_release("helm", "helm", values={"host": "${HOST}"}),
        helm_release("helm-client", "helm-client", **client_side),
        argo("argo"),
        argo("argo-server", "ServerSideApply=true"),
        argo("argo-replace", "Replace=true"),
        definition("Till", TILL),
    ]
    paths = {tool: f"{tool}/{'templates/' * tool.startswith('helm')}all.yaml" for tool in OUTCOMES}
    charts = {
        f"{name}/Chart.yaml": {"apiVersion": "v2", "name": name, "version": "1.0.0"}
        for name in ("helm", "helm-client")
    }
    ignored = {"kustomize.toolkit.fluxcd.io/ssa": "IfNotPresent"}
    files = {
        "cluster/all.yaml": roots,
        "helm-client/crds/shelf.yaml": definition("Shelf", {"properties": {"size": NUMBER}}),
        "flux/once.yaml": job("once", "a:1", **ignored),
        **charts,
        **{path: mistakes(tool)[0] for tool, path in paths.items()},
    }
    checkout = Checkout(tmp_path_factory.mktemp("plan"), files)
    checkout.edit({path: mistakes(tool)[1] for tool, path in paths.items()})
    checkout.edit(
        {
            "cluster/variable.yaml": deployment("variable", replicas="${COUNT}"),
            "helm/templates/far.yaml": service(
                "far", type="ExternalName", externalName="{{ .Values.host }}"
            ),
            "helm-client/crds/shelf.yaml": definition("Shelf", {"properties": {"colour": TEXT}}),
            "flux/shelf.yaml": custom("Shelf", "painted", colour="red"),
            "flux/once.yaml": job("once", "a:2", **ignored),
            "argo/skipped.yaml": job("skipped", "", **{"argocd.argoproj.io/hook": "Skip"}),
            "argo/nameless.yaml": nameless(job("nameless-", "a:1")),
        }
    )
    return ask_plan(checkout, "--fail-on", "refuse", "cluster", status=3)


@pytest.mark.parametrize("tool", OUTCOMES)
def test_plan_applies_as_the_tool_would(planned, tool):
    letters = ""
    for manifest in mistakes(tool)[1]:
        name = manifest["metadata"]["name"]
        stakes = planned.stakes(name) + planned.stakes(name, "destroy")
        own = [stake for stake in stakes if "(in " in stake]
        assert all(f"(in {tool}/" in stake for stake in own)
        letters += "".join(k for k, words in WORDS.items() if any(words in s for s in own)) or "-"
    assert letters == OUTCOMES[tool]


def test_a_claim_that_is_made_anew_loses_its_data(planned):
    [stake] = planned.stakes("forced-claim", "destroy")
    assert "may delete the data" in stake


@pytest.mark.parametrize("name", ["variable", "far"])
def test_an_unknown_variable_is_named_and_refuses_nothing(planned, name):
    assert planned.stakes(name) == []
    assert "variable that only the cluster knows" in planned.doubts(name)[0]


def test_what_the_tool_does_not_send_is_not_tried(planned):
    assert planned.stakes("once") + planned.stakes("skipped") == []
    assert "does not apply this change" in planned.doubts("shelfs.example.com")[0]
    assert ".spec.colour: field not declared" in planned.stakes("painted")[0]


def test_argocd_needs_a_name_for_all_but_hooks(planned):
    [stake] = [s for s in planned.report["stakes"] if "nameless-" in s["identity"]]
    assert "generateName only to a hook" in stake["detail"]


def test_a_refusal_counts_though_nothing_else_changes(tmp_path):
    old = deployment("web")
    said = ask(tmp_path, [old], [{**old, "status": {"replicas": "many"}}])
    assert (said.report["objects"], said.report["localServer"]["tried"]) == ([], 1)
    assert said.stakes("web")


def test_lint_gives_the_line_and_takes_crds(tmp_path):
    (tmp_path / "crd.json").write_text(json_lines(definition("Till", TILL)))
    text = "apiVersion: example.com/v1\nkind: Till\nmetadata: {name: a}\nspec:\n  size: 11\n"
    others = [till("typo", sise=1), custom("Stranger", "b")]
    text += "".join(f"---\n{json.dumps(other)}\n" for other in others)
    flags = ("--local-server", "--crds", tmp_path / "crd.json", "-o", "json", "--kube-version=1.20")
    result = isolated("lint", *flags, stdin=text, status=1)
    findings = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(f["check"], f["line"], f["path"]) for f in findings] == [
        ("refused", 5, ".spec.size"),
        ("unknown-field", 7, ".spec.sise"),
    ]
    assert "Stranger.example.com/shop/b: its CRD is not here" in result.stderr
    assert "though --kube-version is 1.20" in result.stderr
