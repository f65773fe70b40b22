"""Applications whose sources are elsewhere."""

import json

from gitops import chart_files, config_map, flux_kustomization, flux_source, helm_release, resource


def level(value, name="web"):
    return {"web/a.yaml": config_map(name, level=value)}


def leveled_chart(version, value, name="web"):
    return chart_files(name, {"level": value}, version) | {f"{name}/values.yaml": "{}"}


def application(url, revision="v1", name="a", path="web"):
    spec = {
        "project": "default",
        "destination": {"name": name},
        "source": {"repoURL": url, "path": path, "targetRevision": revision},
    }
    return resource("argoproj.io/v1alpha1", "Application", name, "argocd", spec=spec)


def from_source(kind, url, **ref):
    name = "a"
    more = {"insecure": True} if kind == "OCIRepository" else {}
    return [
        flux_source(kind, name, url=url, ref=ref, **more),
        flux_kustomization(name, "./web", sourceRef={"kind": kind, "name": name}),
    ]


def release(url, version, name="a", chart="web"):
    spec = {
        "chart": chart,
        "version": version,
        "sourceRef": {"kind": "HelmRepository", "name": name},
    }
    return [
        helm_release(name, chart={"spec": spec}),
        flux_source("HelmRepository", name, "shop", url=url, insecure=True),
    ]


def compare(repo, *args, status=1):
    """The JSON report of what the work tree changes in root.yaml, as text too."""
    text = repo.diff("--fetch", "-o", "json", *args, "root.yaml", status=status)
    return json.loads(text) | {"text": text}


def unfetched(report):
    return [item["source"] for item in report["notCompared"] if item["reason"] == "unfetched"]
