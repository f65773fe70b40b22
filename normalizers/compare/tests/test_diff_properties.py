"""Seeded properties of diff, and its cost on large inputs."""

import copy
import random

import pytest
import yaml
from harness import TESTDATA, hashes, kubecanon
from sides import config_map, deployment, diff, live, report, states

SOURCES = ["workloads", "networking", "storage", "configuration", "cluster", "custom"]
FLAGS = ["--crds", TESTDATA / "server/crds.yaml", "-n", "mill"]
REPLACEMENTS = [None, [], {}, "", 0, 1, False, True, "1", "1000m", "TCP", ["x"], [{}], {"x": []}]


@pytest.fixture(scope="module")
def objects():
    paths = [TESTDATA / f"server/{name}.yaml" for name in SOURCES]
    return list(yaml.safe_load_all(kubecanon("--skip", "all", *paths).stdout))


def places(value):
    """Each container under `value`, with each of its keys."""
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def edited(item, chance):
    result = copy.deepcopy(item)
    body = {k: v for k, v in result.items() if k not in ("apiVersion", "kind", "metadata")}
    found = list(places(body))
    if not found:
        return result
    parent, key = chance.choice(found)
    edit = chance.randrange(4)
    if edit == 0:
        del parent[key]
    elif edit == 1 and isinstance(parent, list):
        chance.shuffle(parent)
    elif edit == 2 and isinstance(parent, list):
        parent.append(parent[key])
    else:
        parent[key] = copy.deepcopy(chance.choice(REPLACEMENTS))
    return {**{k: result[k] for k in ("apiVersion", "kind", "metadata")}, **body}


def renamed(item, number):
    return {**item, "metadata": {**item["metadata"], "name": f"object-{number}"}}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("as_live", [False, True])
@pytest.mark.parametrize("flags", [[], ["--strict"]], ids=["", "strict"])
def test_a_set_never_drifts_from_itself(objects, flags, as_live, seed):
    chance = random.Random(seed)
    items = [renamed(edited(item, chance), i) for i, item in enumerate(objects)]
    items = [live(item) for item in items] if as_live else items
    shuffled = chance.sample(items, len(items))
    assert report(items, shuffled, *flags, status=0)["summary"]["inSync"] == len(items)


@pytest.mark.parametrize("seed", range(4))
def test_between_manifests_a_differing_hash_is_a_change(objects, seed):
    chance = random.Random(seed)
    bases = [renamed(item, i) for i, item in enumerate(objects * 12)]
    old = [edited(item, chance) if chance.random() < 0.3 else item for item in bases]
    new = [edited(item, chance) for item in bases]
    pairs = zip(hashes(old, *FLAGS), hashes(new, *FLAGS), strict=True)
    differing = {f"object-{i}" for i, (a, b) in enumerate(pairs) if a != b}
    assert 0 < len(differing) < len(bases)
    changed = {name.split("/")[-1] for name in states(old, new, *FLAGS)}
    assert changed >= differing
    # The hash overlooks a few things that the server stores, such as the order of finalizers.
    assert len(changed - differing) < len(bases) / 100


@pytest.mark.threads
@pytest.mark.parametrize("output", ["text", "unified", "markdown", "json"])
def test_the_report_ignores_input_order_and_thread_count(objects, output):
    chance = random.Random(5)
    old = [renamed(item, i) for i, item in enumerate(objects * 4)]
    new = [live(edited(item, chance)) for item in old]
    first = diff(old, new, "-v", "-o", output, "--jobs", "1").stdout
    assert diff(old[::-1], new[::-1], "-v", "-o", output, "--jobs", "4").stdout == first


@pytest.mark.slow
def test_long_keyed_lists_are_compared_exactly():
    variables = [{"name": f"V{i}", "value": "a"} for i in range(100_000)]
    changed = [
        {**item, "value": "b"} if i % 1000 == 0 else item for i, item in enumerate(variables)
    ]
    found = report([deployment(env=variables)], [live(deployment(env=changed[::-1]))])
    assert len(found["objects"][0]["changes"]) == 101


@pytest.mark.parametrize("distinct_lines", [2, 100, 100_000])
def test_long_strings_are_compared_exactly(distinct_lines):
    chance = random.Random(distinct_lines)
    old, new = ([f"x{chance.randrange(distinct_lines)}" for _ in range(100_000)] for _ in range(2))
    text = diff([config_map(k="\n".join(old))], [config_map(k="\n".join(new))]).stdout
    assert text.count("\n    - x") == text.count("\n    + x") > 0
