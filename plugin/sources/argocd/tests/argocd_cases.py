"""The cases of testdata/argocd/sources.yaml, as manifests."""

import json

import yaml
from harness import TESTDATA

CASES = yaml.safe_load((TESTDATA / "argocd/sources.yaml").read_text())
RECORDING = TESTDATA / "argocd/sources-rendered.json"
URL = "https://git.example/shop.git"
LOCAL = {"server": "https://kubernetes.default.svc", "namespace": "shop"}


def manifest(kind, name, spec):
    metadata = {"name": name, "namespace": "argocd"}
    return {"apiVersion": "argoproj.io/v1alpha1", "kind": kind, "metadata": metadata, "spec": spec}


def application(name, source, destination=LOCAL, url=URL):
    """`source` is one, or a list of them."""
    own = {"repoURL": url, "targetRevision": "main"}
    if isinstance(source, list):
        sources = {"sources": [{**own, **item} for item in source]}
    else:
        sources = {"source": {**own, **source}}
    spec = {"project": "default", "destination": destination, **sources}
    return manifest("Application", name, spec)


def application_set(name, case, url=URL):
    spec = json.loads(json.dumps(case).replace('"URL"', json.dumps(url)))
    metadata = {"name": spec.pop("name"), "annotations": {"shows": spec.pop("shows", "")}}
    template = {"metadata": metadata, "spec": application("", {"path": "empty"}, url=url)["spec"]}
    return manifest("ApplicationSet", name, {"template": template, **spec})


def cluster_secrets():
    return [
        {
            "apiVersion": "v1",
            "kind": "Secret",
            "metadata": {
                "name": f"cluster-{i}",
                "namespace": "argocd",
                "labels": {"argocd.argoproj.io/secret-type": "cluster", **cluster["labels"]},
                "annotations": cluster.get("annotations", {}),
            },
            "stringData": {k: v for k, v in cluster.items() if isinstance(v, str)},
        }
        for i, cluster in enumerate(CASES["clusters"])
    ]
