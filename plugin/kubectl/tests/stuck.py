"""A kind whose objects stay OutOfSync after a sync, since the server fills defaults into a list."""

from gitops import resource

QUANTITY = r"^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$"  # noqa: E501


def fields(**properties):
    return {"type": "object", "properties": properties}


BACKEND = fields(
    name={"type": "string"},
    weight={"type": "integer", "default": 1},
    share={"x-kubernetes-int-or-string": True, "pattern": QUANTITY},
)
SCHEMA = {"openAPIV3Schema": fields(spec=fields(backends={"type": "array", "items": BACKEND}))}
ROUTE_CRD = resource(
    "apiextensions.k8s.io/v1",
    "CustomResourceDefinition",
    "routes.road.example",
    spec={
        "group": "road.example",
        "scope": "Namespaced",
        "names": {"kind": "Route", "plural": "routes"},
        "versions": [{"name": "v1", "served": True, "storage": True, "schema": SCHEMA}],
    },
)


def route(name, backend=None):
    backends = [backend or {"name": "web"}]
    return resource("road.example/v1", "Route", name, spec={"backends": backends})
