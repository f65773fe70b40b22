"""The built-in packs. What a webhook stores is model-labelled, from reading its source."""

import json
import re

import pytest
import sides
import yaml
from harness import ROOT, canonical, kubecanon
from rule_helpers import GONE, alike, as_live, edited, manifest, reduced, refusals

PACKS = [path.stem for path in sorted((ROOT / "normalizers/packs").glob("*.yaml"))]
CLUSTER_NAME = "cluster.x-k8s.io/cluster-name"
DEPLOYMENT_NAME = "cluster.x-k8s.io/deployment-name"
AUTOSCALER = "cluster.x-k8s.io/cluster-api-autoscaler-node-group"
IN_FLEET = {CLUSTER_NAME: "fleet"}
REFERENCE = {"apiVersion": "infra.example/v1", "kind": "Rack", "name": "rack"}


def capi(kind, version="v1beta1", **spec):
    return manifest(f"cluster.x-k8s.io/{version}", kind, spec=spec)


def machines(kind, version="v1beta1", **spec):
    machine = {
        "clusterName": "fleet",
        "version": "1.30.2",
        "nodeDrainTimeout": "120s",
        "infrastructureRef": dict(REFERENCE),
        "bootstrap": {"configRef": dict(REFERENCE)},
    }
    return capi(kind, version, clusterName="fleet", template={"spec": machine}, **spec)


def control_plane(version="v1beta1", **spec):
    api_version = f"controlplane.cluster.x-k8s.io/{version}"
    return manifest(api_version, "KubeadmControlPlane", spec={"version": "1.30.2", **spec})


def aks(**spec):
    spec = {"version": "1.30.2", "location": "uksouth", "subscriptionID": "s", **spec}
    item = manifest(
        "infrastructure.cluster.x-k8s.io/v1beta1", "AzureManagedControlPlane", spec=spec
    )
    return edited(item, {"metadata.labels": IN_FLEET})


def aks_template(**spec):
    item = aks(**spec)
    return edited(
        item, {"kind": item["kind"] + "Template", "spec": {"template": {"spec": item["spec"]}}}
    )


def under(prefix, changes):
    return {f"{prefix}.{path}": value for path, value in changes.items()}


MACHINE_FILLS = {
    "metadata.labels": IN_FLEET,
    "spec.replicas": 1,
    "spec.minReadySeconds": 0,
    "spec.template.spec.version": "v1.30.2",
    "spec.template.spec.nodeDrainTimeout": "2m0s",
    "spec.template.spec.infrastructureRef.namespace": "yard",
    "spec.template.spec.bootstrap.configRef.namespace": "yard",
}
AKS_FILLS = {
    "version": "v1.30.2",
    "networkPlugin": "azure",
    "loadBalancerSKU": "Standard",
    "enablePreviewFeatures": False,
    "sku.tier": "Free",
    "virtualNetwork.name": "one",
    "virtualNetwork.cidrBlock": "10.0.0.0/8",
    "virtualNetwork.subnet.name": "one",
    "virtualNetwork.subnet.cidrBlock": "10.240.0.0/16",
}
BLANK_NETWORK = {"name": "", "cidrBlock": "", "subnet": {"name": "", "cidrBlock": ""}}

# A manifest, and what the webhook makes of it.
STORED = {
    "cluster": (
        capi("Cluster", controlPlaneRef=REFERENCE, topology={"class": "c", "version": "1.30.2"}),
        {
            "spec.controlPlaneRef.namespace": "yard",
            "spec.controlPlaneEndpoint.host": "",
            "spec.controlPlaneEndpoint.port": 0,
            "spec.topology.version": "v1.30.2",
        },
    ),
    "machine-deployment": (
        machines("MachineDeployment", selector={}),
        MACHINE_FILLS
        | {
            "spec.progressDeadlineSeconds": 600,
            "spec.revisionHistoryLimit": 1,
            "spec.strategy.type": "RollingUpdate",
            "spec.strategy.rollingUpdate.maxSurge": 1,
            "spec.strategy.rollingUpdate.maxUnavailable": 0,
            "spec.selector.matchLabels": IN_FLEET | {DEPLOYMENT_NAME: "one"},
            "spec.template.metadata.labels": IN_FLEET | {DEPLOYMENT_NAME: "one"},
        },
    ),
    "machine-deployment-with-selector": (
        edited(
            machines("MachineDeployment", selector={"matchLabels": {"pool": "a"}}),
            {"spec.template.metadata.labels": {"pool": "a"}},
        ),
        {
            "spec.selector.matchLabels": IN_FLEET | {"pool": "a"},
            "spec.template.metadata.labels": IN_FLEET | {"pool": "a"},
        },
    ),
    "machine-deployment-v1beta2": (
        machines("MachineDeployment", "v1beta2"),
        {"spec.rollout.strategy.type": "RollingUpdate", "spec.replicas": 1},
    ),
    "autoscaled-machine-deployment": (
        edited(
            machines("MachineDeployment"),
            {
                "metadata.annotations": {
                    f"{AUTOSCALER}-min-size": "3",
                    f"{AUTOSCALER}-max-size": "9",
                }
            },
        ),
        {"spec.replicas": 3},
    ),
    "machine-set": (
        machines("MachineSet", selector={}),
        MACHINE_FILLS
        | {
            "spec.deletePolicy": "Random",
            "spec.selector.matchLabels": IN_FLEET | {"cluster.x-k8s.io/set-name": "one"},
            "spec.template.metadata.labels": IN_FLEET | {"cluster.x-k8s.io/set-name": "one"},
        },
    ),
    "machine": (
        capi("Machine") | machines("Machine")["spec"]["template"],
        {
            "metadata.labels": IN_FLEET,
            "spec.version": "v1.30.2",
            "spec.nodeDrainTimeout": "2m0s",
            "spec.nodeDeletionTimeout": "10s",
            "spec.infrastructureRef.namespace": "yard",
            "spec.bootstrap.configRef.namespace": "yard",
        },
    ),
    "machine-pool": (
        machines("MachinePool"),
        MACHINE_FILLS | {"spec.template.spec.nodeDeletionTimeout": "10s"},
    ),
    "machine-pool-v1beta2": (
        machines("MachinePool", "v1beta2"),
        {"spec.template.spec.deletion.nodeDeletionTimeoutSeconds": 10},
    ),
    "machine-pool-moved": (
        edited(machines("MachinePool"), {"apiVersion": "exp.cluster.x-k8s.io/v1alpha3"}),
        MACHINE_FILLS | {"apiVersion": "cluster.x-k8s.io/v1alpha4"},
    ),
    "health-check": (
        capi(
            "MachineHealthCheck",
            clusterName="fleet",
            remediationTemplate=REFERENCE,
            unhealthyConditions=[{"type": "Ready", "timeout": "3600s"}],
        ),
        {
            "metadata.labels": IN_FLEET,
            "spec.maxUnhealthy": "100%",
            "spec.nodeStartupTimeout": "10m0s",
            "spec.remediationTemplate.namespace": "yard",
            "spec.unhealthyConditions.0.timeout": "1h0m0s",
        },
    ),
    "control-plane": (
        control_plane(
            machineTemplate={"infrastructureRef": REFERENCE},
            kubeadmConfigSpec={
                "clusterConfiguration": {"apiServer": {"timeoutForControlPlane": "20m"}},
                "joinConfiguration": {},
            },
        ),
        {
            "spec.version": "v1.30.2",
            "spec.replicas": 1,
            "spec.rolloutStrategy.type": "RollingUpdate",
            "spec.rolloutStrategy.rollingUpdate.maxSurge": 1,
            "spec.machineTemplate.infrastructureRef.namespace": "yard",
        }
        | under(
            "spec.kubeadmConfigSpec",
            {
                "format": "cloud-config",
                "clusterConfiguration.apiServer.timeoutForControlPlane": "20m0s",
                "clusterConfiguration.dns": {},
                "joinConfiguration.nodeRegistration.imagePullPolicy": "IfNotPresent",
            },
        ),
    ),
    "control-plane-moved": (
        control_plane("v1alpha3", infrastructureTemplate=REFERENCE, nodeDrainTimeout="90s"),
        {
            "apiVersion": "controlplane.cluster.x-k8s.io/v1alpha4",
            "spec.infrastructureTemplate": GONE,
            "spec.nodeDrainTimeout": GONE,
            "spec.machineTemplate.infrastructureRef": REFERENCE | {"namespace": "yard"},
            "spec.machineTemplate.nodeDrainTimeout": "1m30s",
        },
    ),
    "aks": (
        aks(fleetsMember={"group": "g"}, autoscalerProfile={"scanInterval": "30s"}),
        under("spec", AKS_FILLS)
        | {
            "spec.resourceGroupName": "fleet",
            "spec.nodeResourceGroupName": "MC_fleet_one_uksouth",
            "spec.virtualNetwork.resourceGroup": "fleet",
            "spec.dnsPrefix": "one",
            "spec.identity.type": "SystemAssigned",
            "spec.oidcIssuerProfile.enabled": False,
            "spec.fleetsMember.name": "fleet",
            "spec.autoscalerProfile.expander": "random",
            "spec.autoscalerProfile.scaleDownDelayAfterDelete": "30s",
        },
    ),
    "aks-overlay": (
        aks(networkPluginMode="overlay", sku={"tier": "Paid"}, resourceGroupName="mine"),
        {
            "spec.sku.tier": "Standard",
            "spec.nodeResourceGroupName": "MC_mine_one_uksouth",
            "spec.virtualNetwork.cidrBlock": "10.224.0.0/12",
            "spec.virtualNetwork.subnet.cidrBlock": "10.224.0.0/16",
        },
    ),
    "aks-blanks": (
        aks(nodeResourceGroupName="", virtualNetwork=BLANK_NETWORK),
        under("spec", AKS_FILLS | {"nodeResourceGroupName": "MC_fleet_one_uksouth"}),
    ),
    "aks-template": (
        aks_template(),
        under("spec.template.spec", AKS_FILLS | {"resourceGroupName": ""}),
    ),
    "aks-template-blanks": (
        aks_template(virtualNetwork=BLANK_NETWORK),
        under("spec.template.spec", AKS_FILLS),
    ),
    "certificate": (
        manifest(
            "cert-manager.io/v1", "Certificate", spec={"duration": "48h", "renewBefore": "1h"}
        ),
        {"spec.duration": "48h0m0s", "spec.renewBefore": "1h0m0s"},
    ),
    "rollout": (
        manifest(
            "argoproj.io/v1alpha1", "Rollout", spec={"template": {"spec": {"overhead": {"cpu": 1}}}}
        ),
        {
            "spec.template.spec.overhead.cpu": "1000m",
            "spec.template.spec.dnsPolicy": "ClusterFirst",
        },
    ),
}


def another(value):
    if isinstance(value, dict):
        last = {key: value[key] + "1" for key in list(value)[-1:]}
        return value | (last or {"extra": "1"})
    return not value if isinstance(value, bool) else value + type(value)(1)


@pytest.mark.parametrize("name", STORED)
def test_a_manifest_hashes_as_what_is_stored(name):
    desired, fills = STORED[name]
    assert alike(desired, edited(desired, fills))
    assert not alike(desired, edited(desired, fills), "--skip", ",".join(PACKS))


@pytest.mark.parametrize("name", STORED)
def test_any_other_value_in_those_fields_is_a_change(name):
    desired, fills = STORED[name]
    paths = [path for path, value in fills.items() if value is not GONE]
    variants = [edited(desired, fills | {path: another(fills[path])}) for path in paths]
    expected, *forms = canonical([desired, *variants])
    assert [path for path, form in zip(paths, forms, strict=True) if form == expected] == []


@pytest.mark.parametrize(
    ("item", "changes"),
    [
        (machines("MachineDeployment"), {"spec.selector.matchLabels": IN_FLEET}),
        (
            machines("MachineDeployment", selector={"matchLabels": {"pool": "a"}}),
            {("spec", "selector", "matchLabels", DEPLOYMENT_NAME): "one"},
        ),
        (machines("MachineDeployment"), {"spec.template.metadata.labels": {"pool": "a"}}),
        (machines("MachineDeployment"), {"spec.template.spec.nodeDeletionTimeout": "10s"}),
        (machines("MachineDeployment", "v1beta2"), {"spec.revisionHistoryLimit": 1}),
        (STORED["autoscaled-machine-deployment"][0], {"spec.replicas": 1}),
        (capi("MachineHealthCheck"), {"spec.nodeStartupTimeout": "0s"}),
        (
            control_plane(kubeadmConfigSpec={"initConfiguration": {}}),
            {"spec.kubeadmConfigSpec.initConfiguration.nodeRegistration.taints": []},
        ),
        (aks(networkPluginMode="overlay"), {"spec.virtualNetwork.cidrBlock": "10.0.0.0/8"}),
        (aks(), {"spec.autoscalerProfile": {}}),
        (manifest("other.example/v1", "Cluster", spec={}), {"spec.paused": False}),
    ],
)
def test_lookalikes_of_defaults_are_changes(item, changes):
    assert not alike(item, edited(item, changes))


@pytest.mark.parametrize(("build", "prefix"), [(aks, "spec"), (aks_template, "spec.template.spec")])
@pytest.mark.parametrize(
    ("path", "value", "refused"),
    [
        *[
            (path, "other", True)
            for path in (
                "subscriptionID location dnsServiceIP networkPlugin networkPolicy networkDataplane"
                " loadBalancerSKU outboundType virtualNetwork.name virtualNetwork.cidrBlock"
                " virtualNetwork.subnet.name virtualNetwork.subnet.cidrBlock"
                " apiServerAccessProfile.privateDNSZone"
            ).split()
        ],
        ("apiServerAccessProfile.enablePrivateCluster", True, True),
        ("apiServerAccessProfile.enablePrivateClusterPublicFQDN", True, True),
        ("apiServerAccessProfile.authorizedIPRanges", ["192.0.2.0/24"], False),
        ("version", "1.29.9", True),
        ("version", "1.30.10", False),
        ("aadProfile", GONE, True),
        ("aadProfile.managed", False, True),
        ("aadProfile.adminGroupObjectIDs", ["b"], False),
        ("sku.tier", "Standard", False),
    ],
)
def test_azure_refusals(tmp_path, build, prefix, path, value, refused):
    live = build(aadProfile={"managed": True, "adminGroupObjectIDs": ["a"]})
    assert bool(refusals(tmp_path, edited(live, {f"{prefix}.{path}": value}), live)) == refused


@pytest.mark.parametrize(
    ("kind", "group", "body", "bundle"),
    [
        (
            "MutatingWebhookConfiguration",
            "admissionregistration",
            {"webhooks": [{"name": "a"}]},
            "webhooks.0.clientConfig.caBundle",
        ),
        (
            "CustomResourceDefinition",
            "apiextensions",
            {"spec": {"conversion": {"strategy": "Webhook"}}},
            "spec.conversion.webhook.clientConfig.caBundle",
        ),
        ("APIService", "apiregistration", {}, "spec.caBundle"),
    ],
)
@pytest.mark.parametrize(
    ("annotation", "value", "injected"),
    [
        ("inject-ca-from", "yard/cert", True),
        ("inject-ca-from-secret", "yard/secret", True),
        ("inject-apiserver-ca", "true", True),
        ("inject-apiserver-ca", "false", False),
        ("inject-ca-from", "", False),
        ("issuer", "yard", False),
    ],
)
def test_a_bundle_is_ignored_only_if_injected(
    kind, group, body, bundle, annotation, value, injected
):
    item = manifest(f"{group}.k8s.io/v1", kind, namespace=None, **body)
    item = edited(item, {"metadata.annotations": {f"cert-manager.io/{annotation}": value}})
    placeholder, real = edited(item, {bundle: "Cg=="}), edited(item, {bundle: "Y2E="})
    assert alike(placeholder, as_live(real)) == injected
    assert not alike(placeholder, real)


@pytest.mark.parametrize(
    ("pack", "where", "key", "value"),
    [
        ("argo-cd", "metadata.annotations", "argocd.argoproj.io/tracking-id", "x"),
        ("argo-cd", "metadata.annotations", "argocd.argoproj.io/installation-id", "x"),
        ("flux", "metadata.labels", "kustomize.toolkit.fluxcd.io/name", "x"),
        ("flux", "metadata.labels", "helm.toolkit.fluxcd.io/namespace", "x"),
        ("helm", "metadata.annotations", "meta.helm.sh/release-namespace", "x"),
        ("helm", "metadata.labels", "app.kubernetes.io/managed-by", "Helm"),
        (
            "rollout-restart",
            "spec.template.metadata.annotations",
            "kubectl.kubernetes.io/restartedAt",
            "x",
        ),
        (None, "metadata.labels", "app.kubernetes.io/managed-by", "kustomize"),
        (None, "metadata.labels", "app.kubernetes.io/instance", "x"),
        (None, "metadata.labels", "kustomize.toolkit.fluxcd.io/prune", "disabled"),
        (None, "metadata.annotations", "argocd.argoproj.io/sync-wave", "1"),
        (None, "spec.template.metadata.labels", "app.kubernetes.io/managed-by", "Helm"),
    ],
)
def test_bookkeeping(pack, where, key, value):
    plain = manifest("apps/v1", "Deployment", spec={"replicas": 2})
    marked = as_live(edited(plain, {where: {key: value}}))
    assert alike(plain, marked) == bool(pack)
    assert not alike(plain, marked, "--skip", pack or "rules")


def test_an_application_is_its_spec():
    application = manifest("argoproj.io/v1alpha1", "Application", spec={"project": "p"})
    syncing = application | {"status": {"a": 1}, "operation": {"sync": {}}}
    assert reduced(as_live(syncing)) == application
    assert reduced(syncing) == application | {"operation": {"sync": {}}}


@pytest.mark.parametrize("scope", ["namespace", "cluster"])
def test_an_empty_whitelist_differs_from_none(scope):
    project = manifest("argoproj.io/v1alpha1", "AppProject", spec={"description": "d"})
    field = f"spec.{scope}ResourceWhitelist"
    assert not alike(project, edited(project, {field: []}))
    assert alike(project, edited(project, {field: None, "spec.roles": []}))
    assert alike(project, edited(project, {field: []}), "--ignore", field)


def sample_of(schema):
    """An object that spells out each default of a rule's schema, with null in the other fields."""
    if isinstance(schema, str) or not any(key.startswith(".") for key in schema):
        return schema.get("default") if isinstance(schema, dict) else "1000m"
    sample = {}
    for path, inner in schema.items():
        value = sample_of(inner) if path.startswith(".") else {}
        for name, key in reversed(re.findall(r'\.([\w-]+)|\["(.*?)"\]|\[\]', path)):
            value = {name or key: value} if name or key else [value]
        if isinstance(value, list):
            return value
        sample |= value
    return sample


def test_crd_facts_are_loaded_as_they_are_written(tmp_path):
    files = sorted((ROOT / "normalizers/packs/crds").glob("*.yaml"))
    items = [
        manifest(f"{rule['group']}/{rule['versions'][0]}", rule["kind"], spec=spec)
        for file in files
        for rule in yaml.load(file.read_text(), yaml.CSafeLoader)["rules"]
        if (spec := (sample_of(rule.get("schema", {})) or {}).get("spec"))
    ]
    (tmp_path / "packs.yaml").write_text(kubecanon("rules").stdout)
    flags = "--skip", ",".join(PACKS)
    forms = canonical(items)
    assert forms != canonical(items, *flags)
    assert forms == canonical(items, *flags, "--rules", tmp_path / "packs.yaml")


def test_printed_packs_do_the_same_as_user_rules(tmp_path):
    printed = kubecanon("rules").stdout
    assert re.findall(r"^--- # (.*)", printed, re.MULTILINE) == PACKS
    (tmp_path / "packs.yaml").write_text(printed)
    items = [edited(desired, fills) for desired, fills in STORED.values()]
    flags = "--skip", ",".join(PACKS), "--rules", tmp_path / "packs.yaml"
    assert canonical(items, *flags) == canonical(items)


def test_the_nulls_of_kubeseal_are_none():
    sealed = manifest("bitnami.com/v1alpha1", "SealedSecret", spec={"template": {"type": "a"}})
    named = edited(sealed, {"spec.template.metadata.name": "one"})
    nulls = {"spec.template.data": None, "spec.template.metadata.creationTimestamp": None}
    assert alike(named, edited(named, nulls))
    assert not alike(named, sealed)


@pytest.mark.parametrize(
    ("api_version", "kind", "section", "key", "value"),
    [
        (
            "argoproj.io/v1alpha1",
            "Application",
            "annotations",
            "notified.notifications.argoproj.io",
            "a",
        ),
        ("argoproj.io/v1alpha1", "Rollout", "annotations", "rollout.argoproj.io/revision", "2"),
        ("argoproj.io/v1alpha1", "Workflow", "labels", "workflows.argoproj.io/completed", "true"),
        ("serving.knative.dev/v1", "Route", "annotations", "serving.knative.dev/creator", "a"),
        ("tekton.dev/v1", "TaskRun", "labels", "app.kubernetes.io/managed-by", "tekton-pipelines"),
        ("v1", "Service", "annotations", "service.beta.openshift.io/serving-cert-signed-by", "a"),
    ],
)
def test_an_operators_mark_that_git_has_dropped_is_drift(api_version, kind, section, key, value):
    git = sides.manifest(api_version, kind, "a")
    fields = {"f:metadata": {f"f:{section}": {f"f:{key}": {}}}}
    for manager, is_drift in ("mill-operator", False), ("kustomize-controller", True):
        entry = {"manager": manager, "operation": "Update", "fieldsV1": fields}
        actual = sides.live(git, managedFields=[entry], **{section: {key: value}})
        assert sides.drift([git], [actual]) == [f'.metadata.{section}["{key}"]'] * is_drift


def test_a_trigger_state_that_was_last_applied_is_drift():
    def build(**state):
        spec = {"triggers": [{"type": "ImageChange", "imageChange": state}]}
        return sides.manifest("build.openshift.io/v1", "BuildConfig", "a", spec=spec)

    git, pinned = build(), build(lastTriggeredImageID="web:1")
    for sent, is_drift in (git, False), (pinned, True):
        note = {"kubectl.kubernetes.io/last-applied-configuration": json.dumps(sent)}
        assert bool(sides.drift([git], [sides.live(pinned, annotations=note)])) == is_drift
