"""Reads by_hand.toml, and settles with it what the probes left open."""

import tomllib
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path

from control_plane import Json
from model import Field, Kind, Type


class HandKept:
    def __init__(self, path: Path) -> None:
        self._entries = tomllib.loads(path.read_text())
        self._unused = {glob for entry in self._entries["field"] for glob in entry["fields"]}
        self._unexplained: set[str] = set()
        self._settled: set[Type] = set()

    def siblings(self, kind: Kind, struct: Type, name: str) -> dict[str, Json]:
        return dict(self._about(kind, f"{struct.name}.{name}").get("siblings", {}))

    def settle(self, kind: Kind) -> None:
        for entry in self._entries["kind"]:
            if kind.name in entry["kinds"]:
                kind.ignores_status = entry["ignores_status"]
        for struct in kind.root.walk(self._settled):
            for name, field in struct.fields.items():
                self._settle_field(kind, f"{struct.name}.{name}", field)

    def complaints(self) -> Iterator[str]:
        yield from sorted(self._unexplained)
        yield from (f"{glob} matches no field" for glob in sorted(self._unused))

    def _settle_field(self, kind: Kind, full_name: str, field: Field) -> None:
        entry = self._about(kind, full_name)
        if field.depends_on and not entry.keys() & {"computed", "constant"}:
            causes = ", ".join(sorted(field.depends_on))
            self._unexplained.add(f"{full_name} in {kind.name} needs an entry: it follows {causes}")
        field.computed = entry.get("computed")
        field.flags.update(entry.get("flags", []))
        field.type.keys = tuple(entry.get("keys", field.type.keys))
        field.default = entry.get("default", field.default)
        if field.computed or not entry.get("constant", True):
            field.default = None

    def _about(self, kind: Kind, full_name: str) -> dict[str, Json]:
        merged = {}
        for entry in self._entries["field"]:
            globs = {glob for glob in entry["fields"] if fnmatchcase(full_name, glob)}
            if globs and kind.name in entry.get("kinds", [kind.name]):
                self._unused -= globs
                merged.update(entry)
        return merged
