"""A small application, applied to a namespace of its own."""

import base64
import json
import secrets
from pathlib import Path

from harness import environment

FOLDER = Path(__file__).parent
MANIFESTS = (FOLDER / "shop.yaml").read_text()


def edited(old, new):
    assert old in MANIFESTS
    return MANIFESTS.replace(old, new, 1)


def manifest(api_version, kind, name, **metadata):
    fields = {"apiVersion": api_version, "kind": kind, "metadata": {"name": name, **metadata}}
    return f"---\n{json.dumps(fields)}\n"


def reveals(result, password):
    output = result.stdout + result.stderr
    return password in output or base64.b64encode(password.encode()).decode() in output


def install_crd(cluster):
    cluster.kubectl("apply", "-f", FOLDER / "till-crd.yaml")
    cluster.kubectl("wait", "--for=condition=Established", "crd/tills.till.example")


class Shop:
    def __init__(self, cluster):
        self.cluster = cluster
        self.namespace = f"shop-{secrets.token_hex(4)}"
        cluster.request("POST", "/api/v1/namespaces", {"metadata": {"name": self.namespace}})
        self.kubectl("apply", "-f", "-")

    def kubectl(self, *args, stdin=MANIFESTS, status=0, **env):
        """kubectl in the namespace, with the plugin on PATH."""
        flags = ("-n", self.namespace)
        return self.cluster.kubectl(
            *args, *flags, stdin=stdin, env=environment(**env), status=status
        )
