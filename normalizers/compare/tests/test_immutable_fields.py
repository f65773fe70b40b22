"""Warnings about immutable fields, with a real API server as the judge."""

import base64

import pytest
from rule_helpers import GONE, edited, manifest, refusals

NAME = "immutable-probe"
CONTAINER = {"name": "app", "image": "app:1"}
LABELS = {"app": "web", "tier": "front"}
TEMPLATE = {"metadata": {"labels": LABELS}, "spec": {"containers": [CONTAINER]}}
SELECTOR = {"matchLabels": {"app": "web"}}
CLAIM = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}
SNAPSHOT = {"apiGroup": "snapshot.storage.k8s.io", "kind": "VolumeSnapshot", "name": "s"}
PROBE = {"exec": {"command": ["true"]}}


def namespaced(api_version, kind, **body):
    return manifest(api_version, kind, NAME, "default", **body)


def shared(api_version, kind, **body):
    return manifest(api_version, kind, NAME, None, **body)


def workload(kind, **spec):
    return namespaced("apps/v1", kind, spec={"selector": SELECTOR, "template": TEMPLATE, **spec})


def job(**spec):
    template = edited(TEMPLATE, {"spec.restartPolicy": "Never"})
    spec = {"manualSelector": True, "selector": SELECTOR, "template": template, **spec}
    return namespaced("batch/v1", "Job", spec={"completions": 2, "parallelism": 2, **spec})


def volume(**spec):
    spec = {"accessModes": ["ReadWriteOnce"], "capacity": {"storage": "1Gi"}, **spec}
    return shared("v1", "PersistentVolume", spec=spec)


def on_node(name):
    term = {"matchExpressions": [{"key": "node", "operator": "In", "values": [name]}]}
    return {"required": {"nodeSelectorTerms": [term]}}


def binding(build, kind):
    role = {"apiGroup": "rbac.authorization.k8s.io", "kind": "ClusterRole", "name": "view"}
    user = {"apiGroup": "rbac.authorization.k8s.io", "kind": "User", "name": "u"}
    item = build("rbac.authorization.k8s.io/v1", kind, roleRef=role)
    return item, [{"roleRef.name": "edit"}, {"subjects": [user]}]


def each(prefix, **values):
    return [{f"{prefix}{field}": value} for field, value in values.items()]


def encoded(text):
    return base64.b64encode(text.encode()).decode()


# An object, and updates to try on it. Each is valid in itself, and the server accepts some.
CASES = {
    "frozen-config-map": (
        namespaced("v1", "ConfigMap", immutable=True, data={"a": "1"}),
        [
            *each("", data={"a": "2"}, binaryData={"b": encoded("b")}, immutable=GONE),
            {"metadata.labels": LABELS},
        ],
    ),
    "frozen-secret": (
        namespaced("v1", "Secret", immutable=True, data={"a": encoded("1")}),
        each("", data={"a": encoded("2")}, immutable=False),
    ),
    "secret": (
        namespaced("v1", "Secret", data={"a": encoded("1")}),
        each("", type="example.com/other", data={"a": encoded("2")}, immutable=True),
    ),
    "service": (
        namespaced(
            "v1",
            "Service",
            spec={
                "type": "LoadBalancer",
                "ports": [{"port": 80}],
                "clusterIP": "10.96.0.77",
                "externalTrafficPolicy": "Local",
                "healthCheckNodePort": 30077,
                "loadBalancerClass": "a.example/a",
            },
        ),
        each(
            "spec.",
            clusterIP="10.96.0.78",
            healthCheckNodePort=30078,
            loadBalancerClass="b.example/b",
            selector=LABELS,
        ),
    ),
    "claim": (
        namespaced(
            "v1", "PersistentVolumeClaim", spec=CLAIM | {"storageClassName": "a", "volumeName": "a"}
        ),
        each(
            "spec.",
            accessModes=["ReadWriteMany"],
            selector=SELECTOR,
            volumeMode="Block",
            dataSource=SNAPSHOT,
            dataSourceRef=SNAPSHOT,
            storageClassName="b",
            volumeName="b",
        ),
    ),
    "unbound-claim": (
        namespaced("v1", "PersistentVolumeClaim", spec=CLAIM),
        each("spec.", storageClassName="b", volumeName="b"),
    ),
    "csi-volume": (
        volume(csi={"driver": "d.example", "volumeHandle": "h"}),
        [
            *each("spec.csi.", driver="e.example", volumeHandle="i", fsType="xfs", readOnly=True),
            *each("spec.csi.", volumeAttributes=LABELS),
            *each("spec.", volumeMode="Block", nodeAffinity=on_node("a"), mountOptions=["ro"]),
        ],
    ),
    "local-volume": (
        volume(local={"path": "/a"}, nodeAffinity=on_node("a")),
        each("spec.", local={"path": "/b"}, nodeAffinity=on_node("b")),
    ),
    "host-volume": (volume(hostPath={"path": "/a"}), [{"spec.hostPath.path": "/b"}]),
    "nfs-volume": (volume(nfs={"server": "s", "path": "/a"}), [{"spec.nfs.path": "/b"}]),
    "pod": (
        namespaced(
            "v1",
            "Pod",
            spec={
                "containers": [CONTAINER],
                "serviceAccountName": NAME,
                "automountServiceAccountToken": False,
                "nodeName": "a",
            },
        ),
        [
            *each("spec.", restartPolicy="Never", dnsPolicy="Default", hostname="h", subdomain="s"),
            *each("spec.", hostNetwork=True, hostPID=True, hostIPC=True, schedulerName="s"),
            *each("spec.", dnsConfig={"searches": ["a"]}, securityContext={"runAsUser": 1}),
            *each("spec.", hostAliases=[{"ip": "192.0.2.1"}], runtimeClassName="r", nodeName="b"),
            *each("spec.", activeDeadlineSeconds=5, initContainers=[CONTAINER | {"name": "init"}]),
            *each("spec.containers.0.", name="other", command=["c"], args=["a"], workingDir="/w"),
            *each("spec.containers.0.", env=[{"name": "A"}], ports=[{"containerPort": 1}]),
            *each("spec.containers.0.", livenessProbe=PROBE, lifecycle={"preStop": PROBE}),
            *each("spec.containers.0.", securityContext={"runAsUser": 1}, image="app:2"),
        ],
    ),
    "quota": (
        namespaced("v1", "ResourceQuota", spec={"hard": {"pods": "9999"}}),
        each("spec.", scopes=["BestEffort"], hard={"pods": "9998"}),
    ),
    **{
        kind: (workload(kind), [{"spec.selector.matchLabels": LABELS}, {"spec.minReadySeconds": 3}])
        for kind in ("Deployment", "ReplicaSet", "DaemonSet")
    },
    "StatefulSet": (
        workload("StatefulSet", serviceName="a"),
        each(
            "spec.",
            selector={"matchLabels": LABELS},
            serviceName="b",
            podManagementPolicy="Parallel",
            volumeClaimTemplates=[{"metadata": {"name": "data"}, "spec": CLAIM}],
            revisionHistoryLimit=3,
            replicas=3,
        ),
    ),
    "revision": (
        namespaced("apps/v1", "ControllerRevision", revision=1, data={"a": 1}),
        each("", data={"a": 2}, revision=2),
    ),
    "job": (
        job(),
        [
            *each("spec.", selector={"matchLabels": LABELS}, completionMode="Indexed"),
            *each("spec.", completions=3, managedBy="a.example/b", parallelism=1),
            {"spec.template.spec.containers.0.image": "app:2"},
            {"spec.template.spec.nodeSelector": LABELS},
        ],
    ),
    "suspended-job": (
        job(suspend=True),
        [
            {"spec.template.spec.nodeSelector": LABELS},
            {"spec.template.spec.containers.0.image": "app:2"},
        ],
    ),
    "indexed-job": (
        job(completionMode="Indexed"),
        [
            {"spec.completions": 3, "spec.parallelism": 3},
            {"spec.successPolicy": {"rules": [{"succeededCount": 1}]}},
            {"spec.backoffLimitPerIndex": 1},
        ],
    ),
    "role-binding": binding(namespaced, "RoleBinding"),
    "cluster-role-binding": binding(shared, "ClusterRoleBinding"),
    "crd": (
        edited(
            shared("apiextensions.k8s.io/v1", "CustomResourceDefinition"),
            {
                "metadata.name": "probes.immutable.example",
                "spec.group": "immutable.example",
                "spec.scope": "Cluster",
                "spec.names": {"kind": "Probe", "plural": "probes"},
                "spec.versions": [{"name": "v1", "served": True, "storage": True}],
                "spec.versions.0.schema.openAPIV3Schema.type": "object",
            },
        ),
        [
            *each("spec.", scope="Namespaced", group="other.example"),
            *each("spec.names.", kind="Other", plural="others", shortNames=["pr"]),
        ],
    ),
    "storage-class": (
        shared("storage.k8s.io/v1", "StorageClass", provisioner="a"),
        [
            *each("", provisioner="b", parameters=LABELS, reclaimPolicy="Retain"),
            *each("", volumeBindingMode="WaitForFirstConsumer", allowVolumeExpansion=True),
        ],
    ),
    "attributes-class": (
        shared("storage.k8s.io/v1", "VolumeAttributesClass", driverName="a", parameters=LABELS),
        each("", driverName="b", parameters={"a": "b"}),
    ),
    "csi-driver": (
        shared("storage.k8s.io/v1", "CSIDriver", spec={}),
        each(
            "spec.", attachRequired=False, volumeLifecycleModes=["Ephemeral"], podInfoOnMount=True
        ),
    ),
    "priority-class": (
        shared("scheduling.k8s.io/v1", "PriorityClass", value=1),
        each("", value=2, preemptionPolicy="Never", description="d"),
    ),
    "runtime-class": (shared("node.k8s.io/v1", "RuntimeClass", handler="a"), each("", handler="b")),
    "ingress-class": (
        shared("networking.k8s.io/v1", "IngressClass", spec={"controller": "a.example/a"}),
        each("spec.", controller="b.example/b"),
    ),
    "endpoint-slice": (
        namespaced("discovery.k8s.io/v1", "EndpointSlice", addressType="IPv4"),
        each("", addressType="IPv6", ports=[{"port": 1}]),
    ),
}


@pytest.fixture(scope="module")
def server(cluster):
    account = namespaced("v1", "ServiceAccount")
    assert cluster.request("POST", cluster.collection(account), account).ok
    return cluster


@pytest.mark.parametrize("name", CASES)
def test_diff_warns_exactly_when_the_server_refuses(server, tmp_path, name):
    item, updates = CASES[name]
    if item["kind"] != "CustomResourceDefinition":
        item = edited(item, {"metadata.name": f"{NAME}-{name.lower()}"})
    created = server.request("POST", server.collection(item), item)
    assert created.ok, created.body
    path = f"{server.collection(item)}/{item['metadata']['name']}"
    if item["kind"] == "CustomResourceDefinition":
        server.kubectl("wait", "--for=condition=Established", "crd", item["metadata"]["name"])

    disagreements = []
    for update in updates:
        reply = server.request("PUT", f"{path}?dryRun=All", edited(server.get(path), update))
        assert reply.ok or reply.status == 422, reply.body
        if bool(refusals(tmp_path, edited(item, update), item)) == reply.ok:
            disagreements.append((update, reply.ok or reply.body["message"]))
    server.request("DELETE", path)
    assert disagreements == []
