"""Manifests for --local-server, and what it says of them."""

import json
from contextlib import closing, contextmanager

from gitops import resource
from harness import json_lines, kubecanon, needs, unavailable
from network_namespace import NetworkNamespace, UnavailableError

ADMISSION = "admissionregistration.k8s.io/v1"
CONTAINER = {"name": "main", "image": "web:1"}


@contextmanager
def isolation():
    """A network with nothing but loopback, for a run that starts a server."""
    needs("etcd", "kube-apiserver", "kubectl")
    try:
        network = NetworkNamespace()
    except UnavailableError as error:
        unavailable(str(error))
    with closing(network):
        yield network


def isolated(*args, **options):
    with isolation() as network:
        return kubecanon(*args, wrapper=network.command([]), **options)


def core(kind, name, namespace="shop", **rest):
    return resource("v1", kind, name, namespace, **rest)


def labelled(manifest, **labels):
    return {**manifest, "metadata": {**manifest["metadata"], "labels": labels}}


def deployment(name, namespace="shop", app="web", container=CONTAINER, **spec):
    template = {"metadata": {"labels": {"app": app}}, "spec": {"containers": [container]}}
    spec = {"selector": {"matchLabels": {"app": app}}, "template": template, **spec}
    return resource("apps/v1", "Deployment", name, namespace, spec=spec)


def service(name, port=80, node_port=None, **spec):
    ports = [{"port": port} | ({"nodePort": node_port} if node_port else {})]
    spec = {"ports": ports, **({"type": "NodePort"} if node_port else {}), **spec}
    return core("Service", name, spec=spec)


def claim(name, size, **spec):
    spec = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": size}}, **spec}
    return core("PersistentVolumeClaim", name, spec=spec)


def definition(kind, schema, versions=("v1",), **spec):
    plural = kind.lower() + "s"
    root = {"type": "object", "properties": {"spec": {"type": "object", **schema}}}
    served = [
        {"name": v, "served": True, "storage": v == "v1", "schema": {"openAPIV3Schema": root}}
        for v in versions
    ]
    names = {"kind": kind, "plural": plural}
    spec = {"group": "example.com", "scope": "Namespaced", "names": names, **spec}
    return resource(
        "apiextensions.k8s.io/v1",
        "CustomResourceDefinition",
        f"{plural}.example.com",
        spec={"versions": served, **spec},
    )


def custom(kind, name, version="v1", **spec):
    return resource(f"example.com/{version}", kind, name, "shop", spec=spec)


def rules(group, plural):
    rule = {"apiGroups": [group], "apiVersions": ["*"], "resources": [plural]}
    return [{**rule, "operations": ["CREATE", "UPDATE"]}]


def policy(name, matches, validation, parameter=None):
    """A policy and its binding. The parameter is a manifest."""
    spec = {"matchConstraints": {"resourceRules": matches}, "validations": [validation]}
    binding = {"policyName": name, "validationActions": ["Deny"]}
    if parameter:
        spec["paramKind"] = {key: parameter[key] for key in ("apiVersion", "kind")}
        binding["paramRef"] = {**parameter["metadata"], "parameterNotFoundAction": "Deny"}
    return [
        resource(ADMISSION, "ValidatingAdmissionPolicy", name, spec=spec),
        resource(ADMISSION, "ValidatingAdmissionPolicyBinding", name, spec=binding),
    ]


def write_sides(folder, old, new):
    """Each side is a list of manifests, or such a list for each cluster's folder."""
    for name, side in (("old", old), ("new", new)):
        for cluster, objects in (side if isinstance(side, dict) else {".": side}).items():
            (folder / name / cluster).mkdir(parents=True, exist_ok=True)
            (folder / name / cluster / "all.json").write_text(json_lines(*objects))
    return ["diff", "--local-server", "-o", "json", folder / "old", folder / "new"]


class Verdicts:
    """A JSON report, by the names of its objects."""

    def __init__(self, result):
        self.output = result.stdout + result.stderr
        self.report = json.loads(result.stdout)

    def _of(self, items, name):
        return [item for item in items if item.get("identity", "").endswith(f"/{name}")]

    def stakes(self, name, wanted="refuse"):
        stakes = self._of(self.report["stakes"], name)
        return [f"{s['outcome']}: {s['detail']}" for s in stakes if s["class"] == wanted]

    def doubts(self, name):
        notes = self._of(self.report.get("notCompared", []), name)
        return [note["why"] for note in notes if note["reason"] == "untried"]


def ask(folder, old, new, *flags):
    return Verdicts(isolated(*write_sides(folder, old, new), *flags, status=1))


def ask_plan(checkout, *flags, status=1):
    arguments = ("plan", "--local-server", "--base", "HEAD", "-o", "json", *flags)
    return Verdicts(isolated(*arguments, cwd=checkout.path, status=status))
