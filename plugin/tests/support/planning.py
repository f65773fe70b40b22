"""A checkout with a remote, and what `kubecanon plan` says of it."""

import json

from gitops import GitOps, resource

URL = "https://git.example/shop.git"
SETTINGS = ".kubecanon.yaml"


def application(name, path, url=URL, **source):
    spec = {
        "project": "default",
        "destination": {"name": "in-cluster", "namespace": "shop"},
        "source": {"repoURL": url, "path": path, "targetRevision": "main", **source},
    }
    return resource("argoproj.io/v1alpha1", "Application", name, "argocd", spec=spec)


class Checkout(GitOps):
    def __init__(self, parent, files, name="repo"):
        super().__init__(parent, files, name)
        self.git("remote", "add", "origin", URL)

    def plan(self, *args, status):
        return self.kubecanon("plan", *args, status=status)

    def report(self, *args, status):
        return json.loads(self.plan("-o", "json", *args, status=status).stdout)

    def targets(self, *args):
        return self.report(*args, status=0)["targets"]

    def changes(self, *args, status=1):
        """The cluster, the state and the name of each object or file that differs."""
        objects = self.report(*args, status=status)["objects"]
        return sorted((item.get("cluster"), item["state"], item["identity"]) for item in objects)

    def refusal(self, *args):
        result = self.plan(*args, status=2)
        assert result.stdout == ""
        return result.stderr
