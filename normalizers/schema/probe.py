"""Finds out what OpenAPI does not say about a field, by trying values in it.

Each struct is sent empty, and then with one field at a time set to its zero and to samples.

- What the empty struct comes back with are its defaults.
- A zero that comes back like the empty struct is the same as absence.
- A field that changes when another is set depends on it. Its default is no constant.
"""

import copy
import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from control_plane import Json
from model import Field, Type
from storage import Storage

Path = tuple[str | int, ...]
# Gives the siblings that a struct's field needs before the server looks inside it.
Setting = Callable[[Type, str], dict[str, Json]]

MAP_KEY = "k"
BELOW_MILLI, ONE_MILLI = "100u", "1m"
ZEROS: dict[str, list[Json]] = {
    "BOOLEAN": [False],
    "BYTES": [""],
    "INTEGER": [0],
    "INT_OR_STRING": [0, ""],
    "MAP": [{}],
    "NUMBER": [0],
    "STRING": [""],
    "STRUCT": [{}],
}
SAMPLES: dict[str, Json] = {
    "BOOLEAN": True,
    "BYTES": "eA==",
    "DURATION": "7s",
    "FREE": {MAP_KEY: "x"},
    "INTEGER": 7,
    "INT_OR_STRING": 7,
    "MICRO_TIME": "2020-01-02T03:04:05.000006Z",
    "NUMBER": 1.5,
    "QUANTITY": BELOW_MILLI,
    "STRING": "x",
    "STRUCT": {},
    "TIME": "2020-01-02T03:04:05Z",
}


@dataclass
class Spot:
    """A struct at its place in the least object that holds it."""

    struct: Type
    path: Path
    empty: Json

    def holding(self, name: str, value: Json) -> Json:
        return with_value(self.empty, (*self.path, name), value)


class Prober:
    """Fills in the flags and defaults of every type under one kind's root."""

    def __init__(self, storage: Storage, root: Type, setting: Setting) -> None:
        self._storage = storage
        self._root = root
        self._setting = setting
        self._answers: dict[str, Json] = {}

    def run(self) -> None:
        spots = list(self._spots(self._root, (), {}))
        self._ask_ahead(spots)
        spots = [spot for spot in spots if self._is_stored(spot)]
        for spot in spots:
            for name, field in spot.struct.fields.items():
                self._learn_alone(spot, name, field)
        for spot in spots:
            for name, field in spot.struct.fields.items():
                for value in trials(field):
                    self._learn_effects(spot, name, value)

    def _spots(self, place: Type, path: Path, holder: Json) -> Iterator[Spot]:
        if place.probed:
            return
        place.probed = True
        if place.element:
            inner = (*path, 0 if place.tag == "LIST" else MAP_KEY)
            yield from self._spots(
                place.element.type, inner, with_value(holder, path, sample(place))
            )
        elif place.tag == "STRUCT":
            spot = Spot(place, path, with_value(holder, path, {}))
            yield spot
            for name, field in place.fields.items():
                holder = with_value(spot.empty, path, self._setting(place, name))
                yield from self._spots(field.type, (*path, name), holder)

    def _ask_ahead(self, spots: list[Spot]) -> None:
        """Only for speed: one request answers hundreds of questions."""
        questions = [spot.empty for spot in spots] + [
            spot.holding(name, value)
            for spot in spots
            for name, field in spot.struct.fields.items()
            for value in trials(field)
        ]
        answers = self._storage.read_back(questions)
        self._answers.update(zip(map(json.dumps, questions), answers, strict=True))

    def _answer(self, question: Json) -> Json:
        key = json.dumps(question)
        if key not in self._answers:
            self._answers[key] = self._storage.read_back([question])[0]
        return self._answers[key]

    def _is_stored(self, spot: Spot) -> bool:
        """In a struct that is thrown away, every zero would look like absence."""
        return value_at(self._answer(spot.empty), spot.path) is not None

    def _learn_alone(self, spot: Spot, name: str, field: Field) -> None:
        path = (*spot.path, name)
        if self._zero_is_absent(spot.empty, path, field):
            field.flags.add("ZERO_IS_ABSENT")
        field.default = value_at(self._answer(spot.empty), path)
        stored = value_at(self._answer(spot.holding(name, sample(field.type))), path)
        if field.type.tag == "QUANTITY" and stored == ONE_MILLI:
            field.flags.add("ROUNDS_TO_MILLI")
        if field.type.element and stored == {MAP_KEY: ONE_MILLI}:
            field.type.element.flags.add("ROUNDS_TO_MILLI")
        if field.default is not None and not field.type.fields:
            spelled_out = self._answer(spot.holding(name, field.default))
            if spelled_out != self._answer(spot.empty):
                field.depends_on.add("whether it is written")

    def _zero_is_absent(self, question: Json, path: Path, field: Field) -> bool:
        zeros = ZEROS.get(field.type.tag, [])
        without = self._answer(question)
        return bool(zeros) and all(
            self._answer(with_value(question, path, zero)) == without for zero in zeros
        )

    def _learn_effects(self, spot: Spot, name: str, value: Json) -> None:
        """Notes each other field that comes back changed when this one is set."""
        question, cause = spot.holding(name, value), (*spot.path, name)
        for path in differences(self._answer(spot.empty), self._answer(question), ()):
            if path and path[: len(cause)] != cause:
                self._note_dependent(question, path, f"{spot.struct.name}.{name}")

    def _note_dependent(self, question: Json, changed: Path, cause: str) -> None:
        path, field = self._field_around(changed)
        if value_at(question, path[:-1]) is None:
            return  # the struct around it was filled in whole, and is noted as such
        field.depends_on.add(cause)
        if value_at(question, path) is not None:
            return
        if not self._zero_is_absent(question, path, field):
            field.flags.discard("ZERO_IS_ABSENT")
        if field.type.tag == "STRUCT":
            inside = value_at(self._answer(with_value(question, path, {})), path) or {}
            for name, inner in field.type.fields.items():
                if inside.get(name) != inner.default:
                    inner.depends_on.add(cause)

    def _field_around(self, path: Path) -> tuple[Path, Field]:
        """The innermost field of a struct on the way to `path`."""
        place, found = Field(self._root), []
        for depth, step in enumerate(path, 1):
            if step in place.type.fields:
                place = place.type.fields[str(step)]
                found.append((path[:depth], place))
            elif place.type.element:
                place = place.type.element
            else:
                break
        return found[-1]


def sample(of: Type) -> Json:
    if of.element and of.tag == "LIST":
        return [sample(of.element.type)]
    if of.element and of.tag == "MAP":
        return {MAP_KEY: sample(of.element.type)}
    return SAMPLES[of.tag]


def trials(field: Field) -> list[Json]:
    return [*ZEROS.get(field.type.tag, []), sample(field.type), *field.choices]


def value_at(node: Json, path: Path) -> Json:
    try:
        for step in path:
            node = node[step]
    except (LookupError, TypeError):
        return None
    return node


def with_value(node: Json, path: Path, value: Json) -> Json:
    """A copy of `node` with `value` at `path`. Structs on the way are made as needed."""
    if not path:
        return value
    changed = copy.copy(node) if node is not None else {}
    changed[path[0]] = with_value(value_at(node, path[:1]), path[1:], value)
    return changed


def differences(old: Json, new: Json, path: Path) -> Iterator[Path]:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for key in sorted(old.keys() | new.keys()):
            yield from differences(old.get(key), new.get(key), (*path, key))
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, (old_item, new_item) in enumerate(zip(old, new, strict=True)):
            yield from differences(old_item, new_item, (*path, index))
    else:
        yield path
