"""What a server says about itself: its kinds, and the names and types of their fields."""

from collections.abc import Iterator, Mapping

from control_plane import ControlPlane, Json, api_path
from model import Field, Kind, Type

SCALARS = {"string": "STRING", "integer": "INTEGER", "number": "NUMBER", "boolean": "BOOLEAN"}
# Go types that read and write their own JSON, which OpenAPI describes loosely or not at all.
OPAQUE = {
    "Duration": "DURATION",
    "FieldsV1": "FREE",
    "IntOrString": "INT_OR_STRING",
    "JSON": "FREE",
    "MicroTime": "MICRO_TIME",
    "Quantity": "QUANTITY",
    "RawExtension": "FREE",
    "Time": "TIME",
}
JSON_SCHEMA = "JSONSchemaProps"
# One copy serves everywhere. What a kind adds to its own metadata is a normalizer's business.
OBJECT_META = "meta/v1/ObjectMeta"


class Description:
    """One server's OpenAPI document. Structs in `settled` are taken from there instead."""

    def __init__(self, server: ControlPlane, settled: Mapping[str, Type]) -> None:
        self._server = server
        self._definitions: dict[str, Json] = server.get("/openapi/v2")["definitions"]
        self._shared = dict(settled)
        self._roots = {
            (f"{mark['group']}/{mark['version']}".lstrip("/"), mark["kind"]): key
            for key, definition in self._definitions.items()
            for mark in definition.get("x-kubernetes-group-version-kind", [])
        }

    def api_versions(self) -> list[str]:
        groups = self._server.get("/apis")["groups"]
        return ["v1", *sorted(v["groupVersion"] for group in groups for v in group["versions"])]

    def persisted_kinds(self, api_version: str) -> Iterator[Kind]:
        resources = {r["name"]: r for r in self._server.get(api_path(api_version))["resources"]}
        for name, resource in sorted(resources.items()):
            if "/" not in name and {"create", "watch"} <= set(resource["verbs"]):
                yield Kind(
                    api_version=api_version,
                    name=resource["kind"],
                    resource=name,
                    namespaced=resource["namespaced"],
                    ignores_status=f"{name}/status" in resources,
                    root=self._struct(self._roots[api_version, resource["kind"]], omit="status"),
                )

    def _struct(self, key: str, omit: str = "") -> Type:
        struct = Type("STRUCT", type_name(key), recursive=key.endswith(JSON_SCHEMA))
        if struct.recursive or struct.name == OBJECT_META:
            self._shared[struct.name] = struct
        for name, schema in sorted(self._definitions[key].get("properties", {}).items()):
            if name != omit:
                struct.fields[name] = self._field(schema)
        return struct

    def _field(self, schema: Json) -> Field:
        return Field(self._type(schema), choices=schema.get("enum", []))

    def _type(self, schema: Json) -> Type:
        if "$ref" in schema:
            return self._named(reference(schema))
        if schema["type"] == "array":
            return Type("LIST", element=self._field(schema["items"]), keys=self._keys(schema))
        if schema["type"] == "object":
            return Type("MAP", element=self._field(schema["additionalProperties"]))
        return Type("BYTES" if schema.get("format") == "byte" else SCALARS[schema["type"]])

    def _named(self, key: str) -> Type:
        package, _, name = key.rpartition(".")
        if name in OPAQUE:
            return Type(OPAQUE[name])
        if name.startswith(f"{JSON_SCHEMA}Or"):
            return self._json_schema_or(name, self._named(f"{package}.{JSON_SCHEMA}"))
        return self._shared.get(type_name(key)) or self._struct(key)

    @staticmethod
    def _json_schema_or(name: str, json_schema: Type) -> Type:
        if name.endswith("OrBool"):
            return json_schema
        item = Type("STRING") if name.endswith("OrStringArray") else json_schema
        full_name = json_schema.name.replace(JSON_SCHEMA, name)
        return Type("STRUCT", full_name, element=Field(item), stands_for=json_schema, probed=True)

    def _keys(self, schema: Json) -> tuple[str, ...]:
        """A list's own keys, or else the name that each of its items must have."""
        if "x-kubernetes-list-map-keys" in schema:
            return tuple(schema["x-kubernetes-list-map-keys"])
        if "x-kubernetes-patch-merge-key" in schema:
            return (schema["x-kubernetes-patch-merge-key"],)
        item = self._definitions[reference(schema["items"])] if "$ref" in schema["items"] else {}
        return ("name",) if "name" in item.get("required", []) else ()


def reference(schema: Json) -> str:
    return str(schema["$ref"]).removeprefix("#/definitions/")


def type_name(key: str) -> str:
    """Shortens io.k8s.api.core.v1.PodSpec to core/v1/PodSpec."""
    return "/".join(key.split(".")[-3:])
