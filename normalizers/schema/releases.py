"""Adds to a probed catalog what unprobed.toml and releases.toml say of each release."""

import dataclasses
import tomllib
from collections.abc import Iterator
from pathlib import Path

from control_plane import Json
from model import Catalog, Field, Kind, Type

HERE = Path(__file__).resolve().parent
SCALARS = {
    "bool": "BOOLEAN",
    "bytes": "BYTES",
    "int": "INTEGER",
    "quantity": "QUANTITY",
    "string": "STRING",
}
CONTAINERS = {"[]": "LIST", "map[string]": "MAP"}


def read_releases(name: str) -> Iterator[tuple[int, Json]]:
    """Each minor version, with what the file says of it."""
    for release, facts in tomllib.loads((HERE / name).read_text()).items():
        yield minor_of(release), facts


def minor_of(version: str) -> int:
    return int(version.split(".")[1])


def package_of(api_version: str) -> str:
    """Shortens scheduling.k8s.io/v1 to scheduling/v1, with which the names of its structs start."""
    return api_version.replace(".k8s.io", "")


class Unprobed:
    """What one release adds."""

    def __init__(self, catalog: Catalog, minor: int, facts: Json) -> None:
        self._catalog = catalog
        self._minor = minor
        self._facts = facts
        self._structs = catalog.variants()
        self._older = set(self._structs)

    def add(self) -> None:
        kinds = [self._kind(name, entry) for name, entry in self._facts["kinds"].items()]
        for name in self._facts["structs"]:
            self._structs.setdefault(name, [Type("STRUCT", name)])
        for name, fields in self._facts["structs"].items():
            for struct in self._structs[name]:
                self._extend(struct, fields)
        self._catalog.add_again(kinds)

    def _kind(self, full_name: str, entry: Json) -> Kind:
        api_version, name = full_name.rsplit("/", 1)
        package = package_of(api_version)
        if "like" in entry:
            model = self._catalog.kinds[entry["like"], name].root
            root = self._moved(model, package_of(entry["like"]), package)
        else:
            common = self._catalog.kinds["v1", "LimitRange"].root.fields
            spec = self._field(entry["spec"], package)
            root = Type("STRUCT", f"{package}/{name}", {**common, "spec": spec})
        ignores_status = entry.get("ignores_status", True)
        return Kind(api_version, name, "", entry["namespaced"], ignores_status, root, self._minor)

    def _moved(self, model: Type, old: str, new: str) -> Type:
        """The same type in another package, which may have some of its structs already."""
        if model.name and not model.name.startswith(f"{old}/"):
            return model
        name = model.name.replace(old, new)
        if name in self._structs:
            return self._structs[name][0]

        def move(place: Field) -> Field:
            return dataclasses.replace(place, type=self._moved(place.type, old, new))

        fields = {key: move(field) for key, field in model.fields.items()}
        element = model.element and move(model.element)
        moved = dataclasses.replace(model, name=name, fields=fields, element=element)
        if name:
            self._structs[name] = [moved]
        return moved

    def _extend(self, struct: Type, fields: Json) -> None:
        for name, entry in fields.items():
            struct.fields[name] = self._field(entry, struct.name.rpartition("/")[0])
            if struct.name in self._older:
                struct.fields[name].since = self._minor
        struct.fields = dict(sorted(struct.fields.items()))

    def _field(self, entry: Json, package: str) -> Field:
        """Its flags are those that probes find for every field of such a Go type."""
        entry = {"type": entry} if isinstance(entry, str) else entry
        of = self._type(entry["type"].removeprefix("*"), package)
        of.keys = tuple(entry.get("keys", ()))
        field = Field(of, set(entry.get("flags", ())), entry.get("default"))
        if not entry["type"].startswith(("*", "[]")):
            field.flags.add("ZERO_IS_ABSENT")
            if of.tag == "STRUCT" or entry.get("always"):
                field.flags |= {"FILLED_WITH_ZERO", "NOT_A_POINTER"}
        return field

    def _type(self, text: str, package: str) -> Type:
        for prefix, tag in CONTAINERS.items():
            if text.startswith(prefix):
                return Type(tag, element=Field(self._type(text.removeprefix(prefix), package)))
        if text in SCALARS:
            return Type(SCALARS[text])
        name = text if "/" in text else f"{package}/{text}"
        if name in self._facts["structs"]:
            self._structs.setdefault(name, [Type("STRUCT", name)])
        return self._structs[name][0]


def set_lifetimes(catalog: Catalog, minor: int, facts: Json) -> None:
    """A name that the catalog lacks raises KeyError."""
    structs = catalog.variants()
    for prefix, bound in (("", "since"), ("removed_", "until")):
        for api_version, names in facts.get(f"{prefix}kinds", {}).items():
            for name in names:
                setattr(catalog.kinds[api_version, name], bound, minor)
        for struct, names in facts.get(f"{prefix}fields", {}).items():
            for name in names:
                having = [each.fields[name] for each in structs[struct] if name in each.fields]
                if not having:
                    raise KeyError(f"{struct}.{name}")
                for field in having:
                    setattr(field, bound, minor)


def add_releases(catalog: Catalog) -> None:
    for minor, facts in read_releases("unprobed.toml"):
        Unprobed(catalog, minor, facts).add()
    for minor, facts in read_releases("releases.toml"):
        set_lifetimes(catalog, minor, facts)
