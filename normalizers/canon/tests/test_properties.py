"""What holds for every object, tried on seeded random ones and on a manifest of every kind."""

import copy
import json
import random
import re

import pytest
import yaml
from harness import TESTDATA, canonical, hashes, json_lines, kubecanon
from random_values import leaves, random_things, shuffled
from samples import as_read

SEEDS = range(3)
STYLES = [
    {"default_flow_style": False},
    {"default_flow_style": True, "width": 30},
    {"default_flow_style": False, "allow_unicode": True, "indent": 7, "line_break": "\r\n"},
    {"canonical": True},
]


class Dumper(yaml.CSafeDumper):
    """PyYAML leaves `y`, `1e3` and `0o7` bare, which kubectl reads as no string."""

    def __init__(self, *args, choose, **options):
        super().__init__(*args, **options)
        self.choose = choose

    def represent_str(self, data):
        may_be_bare = len(data) > 1 and data[0].isalpha()
        style = self.choose(["'", '"', "|", *[""] * may_be_bare])
        return self.represent_scalar("tag:yaml.org,2002:str", data, style)


Dumper.add_representer(str, Dumper.represent_str)


def dumped(item, rng, style):
    text = yaml.dump(
        item,
        Dumper=lambda *args, **options: Dumper(*args, choose=rng.choice, **options),
        sort_keys=False,
        **style,
    )
    # A block scalar may end in U+2028, and kubectl finds no --- after that.
    return "---\n" + text.removeprefix("---") + "#\n"


@pytest.fixture(scope="module")
def manifests():
    return as_read("", TESTDATA / "server")


@pytest.fixture(params=SEEDS)
def rng(request):
    return random.Random(request.param)


def with_holes(item, rng):
    """The manifest with some of its values emptied, which is what normalizers react to."""
    item = copy.deepcopy(item)
    for path, parent, key in leaves(item):
        if path[0] not in ("apiVersion", "kind", "metadata") and rng.random() < 0.1:
            parent[key] = rng.choice([None, [], {}, "", 0, False])
    return item


@pytest.mark.parametrize("form", ["compare", "apply"])
def test_normalizing_twice_changes_nothing(form, manifests, rng):
    objects = random_things(rng, 200) + [with_holes(item, rng) for item in manifests * 5]
    once = canonical(objects, "--for", form)
    assert canonical(once, "--for", form) == once


def test_the_hash_ignores_key_order_and_neighbours(manifests, rng):
    objects = random_things(rng, 200) + manifests
    assert hashes(shuffled(objects[::-1], rng)) == hashes(objects)[::-1]


@pytest.mark.parametrize("style", STYLES, ids=["block", "flow", "windows", "tagged"])
def test_the_hash_ignores_the_syntax(style, manifests, rng):
    objects = random_things(rng, 100) + manifests
    text = "".join(dumped(item, rng, style) for item in objects)
    assert kubecanon("hash", stdin=text).stdout.split()[::2] == hashes(objects)


def test_our_yaml_reads_back(rng):
    text = json_lines(*random_things(rng, 500))
    ours = kubecanon("--skip", "all", stdin=text).stdout
    assert as_read(ours) == as_read(text)


def test_another_reader_sees_the_same_strings(rng):
    objects = random_things(rng, 500, numbers=False)
    ours = kubecanon("--skip", "all", stdin=json_lines(*objects)).stdout
    assert list(yaml.load_all(ours, yaml.CSafeLoader)) == objects


def changed(value):
    if isinstance(value, bool):
        return not value
    return value + "x" if isinstance(value, str) else 7 if value != 7 else 8


def outline(path):
    """A path of `explain` with every key before a dot, and every list item as `[].`."""
    dotted = re.sub(r'\[(?:"([^"]*)"|[^]]*)\]', lambda match: f".{match[1] or '[]'}", path)
    return dotted[1:] + "."


def named_places(objects):
    lines = kubecanon("explain", "-o", "json", stdin=json_lines(*objects)).stdout.splitlines()
    return [tuple(outline(step["path"]) for step in json.loads(line)["steps"]) for line in lines]


def test_a_changed_leaf_that_no_normalizer_names_changes_the_hash(manifests, rng):
    objects = random_things(rng, 200) + manifests * 5
    originals, edits = [], []
    for item, named in zip(objects, named_places(objects), strict=True):
        edit = copy.deepcopy(item)
        path, parent, key = rng.choice(list(leaves(edit)))
        place = "".join(f"{step}." if isinstance(step, str) else "[]." for step in path)
        if not place.startswith(named):
            parent[key] = changed(parent[key])
            originals.append(item)
            edits.append(edit)
    assert len(edits) > len(objects) / 2
    pairs = zip(edits, hashes(originals), hashes(edits), strict=True)
    assert [edit for edit, before, after in pairs if before == after] == []
