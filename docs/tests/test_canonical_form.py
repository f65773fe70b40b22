"""The canonical JSON, written again from hashes.md alone, gives the same bytes."""

import random
import re
from decimal import Decimal

import pytest
from harness import ROOT, json_lines, kubecanon
from random_values import random_things
from samples import JSON_HEAD, YAML_HEAD, thing

SECTION = (ROOT / "docs/hashes.md").read_text().partition("## The bytes that are hashed")[2]
PAGE = " ".join(SECTION.split())
NUMBER_EXAMPLES = re.findall(r"`([-\d.e]+)` is `(.*?)`", PAGE)
SHORT_ESCAPES = dict(zip('"\\\b\t\n\f\r', '"\\btnfr', strict=True))
ESCAPED = {
    code
    for first, last in re.findall(
        r"U\+(\w{4})(?:–U\+(\w{4}))?", re.search(r"the rest of.*?\.", PAGE)[0]
    )
    for code in range(int(first, 16), int(last or first, 16) + 1)
}


def character(char):
    if char in SHORT_ESCAPES:
        return "\\" + SHORT_ESCAPES[char]
    return f"\\u{ord(char):04x}" if ord(char) in ESCAPED else char


def number(value):
    if isinstance(value, int) and -(2**63) <= value < 2**63:
        return str(value)
    digits = Decimal(repr(float(value))).normalize()
    if digits == int(digits) and abs(digits) < 2**63:
        return str(int(digits))
    return format(digits, "f" if Decimal("1e-6") <= abs(digits) < 10**18 else "e")


def write(value):
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    if isinstance(value, str):
        return '"' + "".join(map(character, value)) + '"'
    if isinstance(value, list):
        return "[" + ",".join(map(write, value)) + "]"
    if isinstance(value, dict):
        keys = sorted(value, key=str.encode)
        return "{" + ",".join(f"{write(key)}:{write(value[key])}" for key in keys) + "}"
    return number(value)


def ours(text):
    return kubecanon("--skip", "all", "-o", "json", stdin=text).stdout


def assert_same_bytes(objects):
    assert ours(json_lines(*objects)).split("\n") == [*map(write, objects), ""]


def test_random_objects():
    assert_same_bytes(random_things(random.Random(1), 2000))


@pytest.mark.slow
def test_every_character():
    codes = [*range(0xD800), *range(0xE000, 0x10100), 0x10FFFF]
    assert_same_bytes([thing(f"12345678{chr(code)}") for code in codes])


def test_numbers_at_every_edge():
    powers = [2.0**n for n in range(-1074, 1024)] + [float(f"1e{n}") for n in range(-323, 309)]
    integers = [2**n + step for n in range(52, 66) for step in (-1, 0, 1)]
    assert_same_bytes([thing([value, -value]) for value in powers + integers])


@pytest.mark.parametrize("layout", [JSON_HEAD + "%s}", YAML_HEAD + "spec: %s\n"])
def test_the_examples_of_numbers(layout):
    assert len(NUMBER_EXAMPLES) > 5
    for read, written in NUMBER_EXAMPLES:
        assert ours(layout % read).endswith(f'"spec":{written}}}\n')
