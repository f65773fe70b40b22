"""Every one-field edit of a manifest that is worth asking a server about."""

import copy
import functools
import json
import re
from typing import NamedTuple

from control_plane import api_path
from judge import SERVER_METADATA

DELETED = object()
ZEROS = {"string": "", "integer": 0, "number": 0, "boolean": False, "array": [], "object": {}}
SAMPLES = {
    "string": ["x"],
    "integer": [1],
    "number": [1.5],
    "boolean": [True],
    "array": [["x"], [{}], [None]],
    "object": [{"k": "x"}, {"k": None}],
}
# For each suffix of a quantity, other ways to write the amount, and near misses.
RESPELLINGS = {
    "": ("{0}000m", "{0}.0"),
    "m": ("{0}000u", "{0}001u"),
    "M": ("{0}000k", "{0}Mi"),
    "Mi": ("{1}Ki", "{0}M"),
    "Gi": ("{1}Mi", "{0}G"),
}


class Edit(NamedTuple):
    path: tuple
    value: object

    def __str__(self):
        shown = "deleted" if self.value is DELETED else json.dumps(self.value)[:80]
        return f"{'.'.join(map(str, self.path))}: {shown}"

    def applied_to(self, manifest):
        edited = parent = copy.deepcopy(manifest)
        for step in self.path[:-1]:
            parent = parent[step]
        if self.value is DELETED:
            del parent[self.path[-1]]
        else:
            parent[self.path[-1]] = self.value
        return edited


def edits_of(cluster, manifest, stored):
    """`stored` is the server's version of the manifest, and shows the defaults to try."""
    schemas = _schemas(cluster, manifest["apiVersion"])
    root = next(
        schema
        for schema in schemas.values()
        for mark in schema.get("x-kubernetes-group-version-kind", [])
        if mark["kind"] == manifest["kind"]
    )
    edits = _edits_inside((), manifest, stored, root, schemas)
    return list({str(edit): edit for edit in edits if _is_about_content(edit.path)}.values())


@functools.cache
def _schemas(cluster, api_version):
    return cluster.get(f"/openapi/v3{api_path(api_version)}")["components"]["schemas"]


def _is_about_content(path):
    if path[0] == "metadata":
        return len(path) > 1 and path[1] not in ("name", "namespace", *SERVER_METADATA)
    return path[0] not in ("apiVersion", "kind", "status")


def _edits_inside(path, node, stored, schema, schemas):
    for step, field in _places(node, stored, schema):
        reference = field.get("allOf", [field])[0].get("$ref", "")
        resolved = schemas.get(reference.rpartition("/")[2], field)
        written, filled = _child(node, step), _child(stored, step)
        for value in _candidates(written, filled, resolved):
            yield Edit((*path, step), value)
        yield from _edits_inside((*path, step), written, filled, resolved, schemas)


def _places(node, stored, schema):
    if isinstance(node, list):
        return [(index, schema.get("items", {})) for index in range(len(node))]
    if not isinstance(node, dict):
        return []
    known, other = schema.get("properties", {}), schema.get("additionalProperties", {})
    other = {} if other is True else other
    names = sorted({*node, *known, *(stored if isinstance(stored, dict) else ())})
    return [(name, known.get(name, other)) for name in names]


def _child(node, step):
    try:
        return node[step]
    except (LookupError, TypeError):
        return None


def _candidates(written, filled, schema):
    yield None
    yield from schema.get("enum", [])
    for option in schema.get("oneOf") or schema.get("anyOf") or [schema]:
        if option.get("type") in ZEROS:
            yield from (ZEROS[option["type"]], *SAMPLES[option["type"]])
    if written is not None:
        yield DELETED
        yield from _neighbours(written)
    if filled is not None and not re.search("UID|kube-api-access", json.dumps(filled)):
        yield filled
        yield from _neighbours(filled)


def _neighbours(value):
    if isinstance(value, bool):
        yield not value
    elif isinstance(value, int):
        yield from (value + 1, str(value))
    elif isinstance(value, str):
        yield from (f"{value}1", value.upper())
    if quantity := re.fullmatch(r"(\d+)(|m|M|Mi|Gi)", str(value)):
        number = int(quantity[1])
        yield from (form.format(number, number * 1024) for form in RESPELLINGS[quantity[2]])
