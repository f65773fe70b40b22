"""A cluster of made-up Argo CD Applications, and what kubecanon-monitor takes to check it.

Half of them are charts, a quarter kustomizations and a quarter plain folders, all in one repository
that a stand-in for ssh serves. Half of each sort hold a Secret, which keeps what they render out of
the cache. No Argo CD runs, so their status is written here.
"""

import json
import os
import subprocess
import time
from pathlib import Path
from typing import Any

from control_plane import ControlPlane

Json = Any

URL = "ssh://git.example/fleet.git"
PORT = 9808
GROUP = "argoproj.io"
PATIENCE_SECONDS = 3600


def objects_of(number: int, name: str) -> list[Json]:
    labels = {"app": name}
    container = {
        "name": "web",
        "image": "registry.example/web:1.0.0",
        "ports": [{"containerPort": 8080}],
        "envFrom": [{"configMapRef": {"name": name}}],
        "resources": {"limits": {"memory": "256Mi"}, "requests": {"cpu": "100m"}},
    }
    template = {"metadata": {"labels": labels}, "spec": {"containers": [container]}}
    selector = {"matchLabels": labels}
    bodies: dict[tuple[str, str], Json] = {
        ("apps/v1", "Deployment"): {"spec": {"selector": selector, "template": template}},
        ("policy/v1", "PodDisruptionBudget"): {"spec": {"selector": selector, "minAvailable": 1}},
        ("v1", "Service"): {"spec": {"selector": labels, "ports": [{"port": 80}]}},
        ("v1", "ConfigMap"): {"data": {f"KEY_{n}": f"value {n}" for n in range(20)}},
        ("v1", "ServiceAccount"): {},
    }
    if number % 8 >= 4:
        bodies["v1", "Secret"] = {"data": {"password": "bm90LWEtcmVhbC1vbmU="}}
    metadata = {"name": name, "namespace": name, "labels": labels}
    return [
        {"apiVersion": api_version, "kind": kind, "metadata": metadata, **body}
        for (api_version, kind), body in bodies.items()
    ]


def files_of(number: int, name: str) -> dict[str, str]:
    def text(name: str) -> str:
        return "\n---\n".join(json.dumps(item, indent=1) for item in objects_of(number, name))

    if number % 2:
        return {
            "Chart.yaml": f"apiVersion: v2\nname: {name}\nversion: 1.0.0\n",
            "values.yaml": f"name: {name}\n",
            "templates/all.yaml": text("{{ .Values.name }}"),
        }
    kustomization = {"kustomization.yaml": "resources: [all.yaml]\n"} if number % 4 else {}
    return {"all.yaml": text(name), **kustomization}


def commit_all(repository: Path, names: list[str]) -> str:
    for number, name in enumerate(names):
        for path, content in files_of(number, name).items():
            (repository / name / path).parent.mkdir(parents=True, exist_ok=True)
            (repository / name / path).write_text(content)
    git = ["git", "-C", str(repository), "-c", "user.name=a", "-c", "user.email=a@a.example"]
    for words in (["init", "-q"], ["add", "."], ["commit", "-qm", "Add the applications"]):
        subprocess.run([*git, *words], check=True)
    return subprocess.check_output([*git, "rev-parse", "HEAD"], text=True).strip()


def post(cluster: ControlPlane, manifest: Json) -> None:
    path = f"{cluster.collection(manifest)}?fieldManager=argocd-controller"
    reply = cluster.request("POST", path, manifest)
    if not reply.ok:
        raise RuntimeError(reply.body)


def prepare(cluster: ControlPlane, build: Path, folder: Path, count: int) -> dict[str, str]:
    """Gives the environment in which kubecanon reaches the cluster and the repository."""
    names = [f"app-{number}" for number in range(count)]
    revision = commit_all(folder / "fleet", names)
    schema = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
    definition = {
        "group": GROUP,
        "scope": "Namespaced",
        "names": {"kind": "Application", "plural": "applications"},
        "versions": [{"name": "v1alpha1", "served": True, "storage": True, "schema": schema}],
    }
    head = {"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition"}
    post(cluster, {**head, "metadata": {"name": f"applications.{GROUP}"}, "spec": definition})
    cluster.wait_for(f"/apis/{GROUP}/v1alpha1/applications")
    for number, name in enumerate(names):
        post(cluster, {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}})
        for manifest in objects_of(number, name):
            post(cluster, manifest)
        spec = {
            "source": {"repoURL": URL, "path": name},
            "destination": {"server": "https://kubernetes.default.svc", "namespace": name},
        }
        head = {"apiVersion": f"{GROUP}/v1alpha1", "kind": "Application"}
        status = {"sync": {"revision": revision}}
        post(cluster, {**head, "metadata": {"name": name}, "spec": spec, "status": status})
    ssh = folder / "ssh"
    ssh.write_text(f'#!/bin/sh\n[ "$1" = -G ] || exec git upload-pack "{folder}/fleet"\n')
    ssh.chmod(0o755)
    return {
        "PATH": os.pathsep.join([str(build.resolve()), str(folder), os.environ["PATH"]]),
        "HOME": str(folder),
        "XDG_CACHE_HOME": str(folder / "cache"),
        "KUBECONFIG": str(cluster.kubeconfig),
    }


def round_cost(cluster: ControlPlane, env: dict[str, str], count: int) -> tuple[float, float]:
    """The seconds of CPU of one round with all its tools, and the MiB of its largest process."""
    usage = Path(env["HOME"]) / "usage"
    timer = ["time", "--format=%U %S %M", f"--output={usage}"]
    command = [*timer, "kubectl-canon", "drift", "--output=prometheus", "--verbose"]
    gauges = cluster.run(command, env=env, cwd=usage.parent).stdout
    objects = sum(len(objects_of(number, "")) for number in range(count))
    if f'{{state="in-sync"}} {objects}\n' not in gauges:
        raise RuntimeError(f"the round did not compare every object:\n{gauges}")
    user, system, kib = map(float, usage.read_text().split())
    return user + system, kib / 1024


def anonymous_kib(pid: int) -> int:
    """Leaves out the pages of files, whose eviction on a busy machine would hide a leak."""
    _, resident, shared, *_ = map(int, Path(f"/proc/{pid}/statm").read_text().split())
    return (resident - shared) * os.sysconf("SC_PAGE_SIZE") // 1024


def resident_kib(cluster: ControlPlane, env: dict[str, str], rounds: list[int]) -> list[int]:
    """The monitor's memory after each of these numbers of rounds, over one drifted application."""
    cluster.request("DELETE", "/api/v1/namespaces/app-0/configmaps/app-0")
    cluster.start("kubecanon-monitor", "--interval=1ms", "--app=app-0", env=env)
    sizes: list[int] = []
    deadline = time.monotonic() + PATIENCE_SECONDS
    while len(sizes) < len(rounds):
        time.sleep(0.5)
        cluster.check_running()
        page = cluster.local_get(PORT, "/metrics").body
        samples = dict(line.rsplit(" ", 1) for line in page.splitlines() if line[0] != "#")
        if samples['kubecanon_rounds_failed_total{check="drift"}'] != "0":
            raise RuntimeError(cluster.log("kubecanon-monitor"))
        if time.monotonic() > deadline:
            raise TimeoutError(page)
        if int(samples['kubecanon_rounds_total{check="drift"}']) >= rounds[len(sizes)]:
            sizes.append(anonymous_kib(cluster.pid("kubecanon-monitor")))
    cluster.stop("kubecanon-monitor")
    return sizes
