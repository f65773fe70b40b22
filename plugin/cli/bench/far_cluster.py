"""Fills a throwaway cluster, and puts it behind a proxy that makes it seem far away."""

import sys
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from control_plane import API_PORT, ControlPlane, Json

NAMESPACES = [f"team-{n}" for n in range(50)]
OF_EACH_KIND = 10  # in a namespace
ROUND_TRIP_SECONDS = 0.06
FAR_PORT = 7443
FAR_SERVER = f"--server=https://127.0.0.1:{FAR_PORT}"
RBAC = "rbac.authorization.k8s.io"


def application(name: str, namespace: str) -> Iterator[Json]:
    """One object of each of ten kinds."""
    labels = {"app": name}
    pod = {"containers": [{"name": "main", "image": "registry.example/web:1.2.3"}]}
    workload = {
        "selector": {"matchLabels": labels},
        "template": {"metadata": {"labels": labels}, "spec": pod},
    }
    job = {"spec": {"template": {"spec": {**pod, "restartPolicy": "Never"}}}}
    rule = {"apiGroups": [""], "resources": ["pods"], "verbs": ["get"]}
    bodies: dict[tuple[str, str], Json] = {
        ("v1", "ConfigMap"): {"data": {"level": "quiet"}},
        ("v1", "Secret"): {"stringData": {"password": "made-up"}},
        ("v1", "ServiceAccount"): {},
        ("v1", "Service"): {"spec": {"selector": labels, "ports": [{"port": 80}]}},
        ("apps/v1", "Deployment"): {"spec": workload},
        ("apps/v1", "StatefulSet"): {"spec": workload},
        ("batch/v1", "CronJob"): {"spec": {"schedule": "0 3 * * *", "jobTemplate": job}},
        ("policy/v1", "PodDisruptionBudget"): {"spec": {"minAvailable": 1}},
        (f"{RBAC}/v1", "Role"): {"rules": [rule]},
        (f"{RBAC}/v1", "RoleBinding"): {
            "roleRef": {"apiGroup": RBAC, "kind": "Role", "name": name}
        },
    }
    for (api_version, kind), body in bodies.items():
        metadata = {"name": name, "namespace": namespace, "labels": labels}
        yield {"apiVersion": api_version, "kind": kind, "metadata": metadata, **body}


def manifests() -> list[Json]:
    return [
        item
        for namespace in NAMESPACES
        for n in range(OF_EACH_KIND)
        for item in application(f"web-{n}", namespace)
    ]


def strangers() -> Iterator[Json]:
    """100 MB of ConfigMaps that git lacks, beside those that it has, and first in each list."""
    for namespace in NAMESPACES:
        for n in range(40):
            metadata = {"name": f"other-{n}", "namespace": namespace}
            data = {"text": "x" * 50_000}
            yield {"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": data}


def create(cluster: ControlPlane, objects: Iterable[Json]) -> None:
    for item in objects:
        reply = cluster.request("POST", cluster.collection(item), item)
        if not reply.ok:
            sys.exit(f"the server refused a {item['kind']}: {reply.body}")


def prepare(cluster: ControlPlane) -> None:
    for name in NAMESPACES:
        create(cluster, [{"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}}])
    create(cluster, manifests())
    script = Path(__file__).resolve().with_name("delay_proxy.py")
    cluster.start(sys.executable, *map(str, (script, FAR_PORT, API_PORT, ROUND_TRIP_SECONDS)))
    while not cluster.listens(FAR_PORT):
        cluster.check_running()
        time.sleep(0.1)
