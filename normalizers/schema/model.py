"""What the generator knows about types. It mirrors src/schema/schema.h."""

from __future__ import annotations

import dataclasses
from collections.abc import Hashable, Iterator
from dataclasses import dataclass

from control_plane import Json


@dataclass
class Field:
    type: Type
    flags: set[str] = dataclasses.field(default_factory=set)
    default: Json = None
    computed: str | None = None
    choices: list[str] = dataclasses.field(default_factory=list)  # of an enumeration
    depends_on: set[str] = dataclasses.field(default_factory=set)  # what was seen to change it
    filled_in: bool = False  # the server returns something here when nothing was sent
    since: int = 0  # the minor version of Kubernetes that added it
    until: int = 0  # the one that removed it

    def signature(self) -> Hashable:
        return self.type.signature(), frozenset(self.flags), repr(self.default), self.computed


@dataclass(eq=False)
class Type:
    """Each place gets a type of its own, since one Go type has other defaults in other places."""

    tag: str  # a SchemaType without its prefix
    name: str = ""
    fields: dict[str, Field] = dataclasses.field(default_factory=dict)
    element: Field | None = None
    keys: tuple[str, ...] = ()
    recursive: bool = False  # so it cannot have a copy for each place
    stands_for: Type | None = None  # the struct that this one is, where it is not a list
    probed: bool = False
    atomic: bool = False  # server-side apply replaces this struct whole

    def signature(self) -> Hashable:
        """Equal for types that can share an entry of the table."""
        if self.recursive:
            return self.name
        fields = tuple((name, field.signature()) for name, field in self.fields.items())
        return self.tag, self.name, fields, self.element and self.element.signature(), self.keys

    def places(self) -> list[Field]:
        return [*self.fields.values(), *([self.element] if self.element else [])]

    def walk(self, seen: set[Type]) -> Iterator[Type]:
        """Every type at or under this one that is not in `seen`, children first."""
        if self not in seen:
            seen.add(self)
            if self.stands_for:
                yield from self.stands_for.walk(seen)
            for place in self.places():
                yield from place.type.walk(seen)
            yield self


@dataclass
class Kind:
    api_version: str
    name: str
    resource: str
    namespaced: bool
    ignores_status: bool
    root: Type
    since: int = 0
    until: int = 0


class Catalog:
    """The finished kinds, in which equal types are one object."""

    def __init__(self) -> None:
        self.kinds: dict[tuple[str, str], Kind] = {}
        self.homes: dict[Type, list[Kind]] = {}  # the kinds in which each type was met
        self._types: dict[Hashable, Type] = {}

    def add(self, kind: Kind) -> None:
        for met in kind.root.walk(set()):
            for place in met.places():
                place.type = self._shared(place.type)
            self.homes.setdefault(self._shared(met), []).append(kind)
        kind.root = self._shared(kind.root)
        self.kinds[kind.api_version, kind.name] = kind

    def add_again(self, more: list[Kind]) -> None:
        """Shares the types anew, after some have changed, and then adds more kinds."""
        self.homes.clear()
        self._types.clear()
        for kind in [*self.kinds.values(), *more]:
            self.add(kind)

    def variants(self) -> dict[str, list[Type]]:
        """The structs of each name, the most widely used first."""
        by_name: dict[str, list[Type]] = {}
        for struct in sorted(self.homes, key=lambda met: -len(self.homes[met])):
            if struct.name:
                by_name.setdefault(struct.name, []).append(struct)
        return by_name

    def _shared(self, met: Type) -> Type:
        return self._types.setdefault(met.signature(), met)
