"""A Flux repository in the shape of a home cluster's: one Kustomization patches those of the
applications. Each has a HelmRelease and its source, and some have shared components."""

import subprocess
from pathlib import Path
from typing import Any

import yaml

Object = dict[str, Any]

SOURCE = {"kind": "GitRepository", "name": "flux-system", "namespace": "flux-system"}
KUSTOMIZATION = "kustomize.toolkit.fluxcd.io/v1", "Kustomization"
RELEASE = "helm.toolkit.fluxcd.io/v2", "HelmRelease"
PER_NAMESPACE = 8
RENDER = ["--render", "--charts=local", "kubernetes/flux"]
PLAN = ["plan", "--offline", "--base=HEAD~"]
FLUX_BUILD = [
    *("flux", "build", "kustomization", "cluster-apps", "--dry-run", "--recursive"),
    *("--path=kubernetes/apps", "--kustomization-file=kubernetes/flux/ks.yaml"),
    "--local-sources=GitRepository/flux-system/flux-system=.",
]


def resource(api_version: str, kind: str, name: str, **spec: Any) -> Object:
    return {"apiVersion": api_version, "kind": kind, "metadata": {"name": name}, "spec": spec}


def kustomization(name: str, path: str, **spec: Any) -> Object:
    return resource(
        *KUSTOMIZATION, name, interval="1h", prune=True, path=path, sourceRef=SOURCE, **spec
    )


def patch_for(api_version: str, kind: str, **spec: Any) -> Object:
    target = {"group": api_version.partition("/")[0], "kind": kind}
    return {"patch": yaml.safe_dump(resource(api_version, kind, "_", **spec)), "target": target}


def release(name: str, tag: str) -> Object:
    probe = {
        "enabled": True,
        "spec": {"httpGet": {"path": "/health", "port": 80}, "periodSeconds": 10},
    }
    container = {
        "image": {"repository": f"registry.example/{name}", "tag": tag},
        "env": {f"SETTING_{n}": f"{name}-{n}" for n in range(20)},
        "probes": {"liveness": probe, "readiness": probe | {"custom": True}},
        "resources": {"requests": {"cpu": "10m"}, "limits": {"memory": "256Mi"}},
    }
    values = {
        "controllers": {name: {"containers": {"app": container}}},
        "persistence": {f"disk{n}": {"type": "nfs", "path": f"/export/{n}"} for n in range(6)},
        "route": {"app": {"hostnames": [f"{name}.example"]}},
    }
    chart = {"kind": "OCIRepository", "name": name}
    return resource(*RELEASE, name, interval="1h", chartRef=chart, values=values)


def application(number: int, tag: str = "1.0.0") -> dict[str, Object]:
    name, namespace = f"app{number}", f"ns{number // PER_NAMESPACE}"
    folder = f"kubernetes/apps/{namespace}/{name}"
    spec: Object = {"targetNamespace": namespace}
    if number % 3 == 0:
        spec |= {
            "components": ["../../../../components/backup"],
            "postBuild": {"substitute": {"APP": name}},
        }
    files = {
        "release.yaml": release(name, tag),
        "chart.yaml": resource(
            "source.toolkit.fluxcd.io/v1",
            "OCIRepository",
            name,
            url="oci://registry.example/chart",
            ref={"tag": "1.0.0"},
        ),
        "secret.yaml": resource(
            "external-secrets.io/v1", "ExternalSecret", name, dataFrom=[{"extract": {"key": name}}]
        ),
    }
    return {
        f"{folder}/ks.yaml": kustomization(name, f"./{folder}/app", **spec),
        f"{folder}/app/kustomization.yaml": {"resources": list(files)},
        **{f"{folder}/app/{path}": content for path, content in files.items()},
    }


def shared(count: int) -> dict[str, Object]:
    defaults = patch_for(
        *RELEASE, install={"crds": "CreateReplace"}, upgrade={"cleanupOnFail": True}
    )
    root = kustomization(
        "cluster-apps", "./kubernetes/apps", patches=[patch_for(*KUSTOMIZATION, patches=[defaults])]
    )
    root["metadata"]["namespace"] = "flux-system"
    backup = {
        f"{kind.lower()}.yaml": resource("backup.example/v1", kind, "${APP}", size="${SIZE:=5Gi}")
        for kind in ("Policy", "Schedule", "Restore", "Volume", "Alert", "Hook")
    }
    files = {
        "kubernetes/flux/ks.yaml": root,
        "kubernetes/components/backup/kustomization.yaml": {
            "apiVersion": "kustomize.config.k8s.io/v1alpha1",
            "kind": "Component",
            "resources": list(backup),
        },
        **{f"kubernetes/components/backup/{path}": content for path, content in backup.items()},
    }
    for first in range(0, count, PER_NAMESPACE):
        namespace = f"ns{first // PER_NAMESPACE}"
        names = [f"app{n}/ks.yaml" for n in range(first, min(count, first + PER_NAMESPACE))]
        files[f"kubernetes/apps/{namespace}/kustomization.yaml"] = {
            "namespace": namespace,
            "resources": names,
        }
    return files


def commit(folder: Path) -> None:
    git = [
        "git",
        "-c",
        "user.name=bench",
        "-c",
        "user.email=bench@example.invalid",
        "-c",
        "commit.gpgsign=false",
    ]
    for command in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "Change"]):
        subprocess.run([*git, *command], cwd=folder, check=True)


def write_repository(folder: Path, count: int) -> None:
    """Commits `count` applications, then a new image for one of them."""
    whole = shared(count)
    for number in range(count):
        whole |= application(number)
    folder.mkdir(parents=True, exist_ok=True)
    for files in (whole, application(0, "1.0.1")):
        for path, content in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(yaml.safe_dump(content))
        commit(folder)


def edit_application(folder: Path, tag: str) -> None:
    """Gives the application of the last commit yet another image, in the work tree."""
    for path, content in application(0, tag).items():
        (folder / path).write_text(yaml.safe_dump(content))
