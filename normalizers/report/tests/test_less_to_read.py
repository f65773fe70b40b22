"""What a report between revisions shortens, and that it still tells of every change."""

import json
import re

import pytest
from gitops import GitOps
from sides import config_map, deployment, manifest, wheel_crd

TEXT = {"type": "string"}


@pytest.fixture
def changes(tmp_path):
    def report(old, new, *flags):
        repo.commit({"all.yaml": old, "README": " ".join(flags)})
        repo.write("all.yaml", new)
        return repo.diff("all.yaml", *flags, status=1)

    repo = GitOps(tmp_path, {"all.yaml": ""})
    return report


def test_a_schema_is_told_by_its_fields(changes):
    def crd(words, item, **fields):
        spokes = {"type": "array", "items": {"type": "object", "properties": {"items": item}}}
        return wheel_crd(size=TEXT | {"description": words}, spokes=spokes, **fields)

    old = crd("Old words.", TEXT | {"maxLength": 9, "enum": ["a"]}, description=TEXT)
    new = crd("New words.", TEXT | {"maxLength": 5, "minLength": 1}, **{"a.b": TEXT})
    text = changes([old], [new])
    assert text.partition("(all.yaml)\n")[2].splitlines()[:8] == [
        '  v1 .spec["a.b"] is added',
        "  v1 .spec.description is removed",
        "  v1 .spec.spokes[].items, enum",
        "    old: [a]",
        "    new: (not set)",
        "  v1 .spec.spokes[].items, maxLength: 9 -> 5",
        "  v1 .spec.spokes[].items, minLength: 1 is added",
        "  1 description changes, which -v shows",
    ]
    assert "new: New words." in changes([old], [new], "-v")


def test_a_crd_comes_last_and_is_named_even_if_only_its_words_change(changes):
    old, new = (
        [wheel_crd(size=TEXT | {"description": word}), deployment(args=[word])] for word in "ab"
    )
    assert re.findall(r"(?m)^~ (\w+)", changes(old, new)) == [
        "Deployment",
        "CustomResourceDefinition",
    ]


def test_a_long_line_shows_each_different_edit_once(changes):
    def board(version, last):
        panels = [{"version": version, "a": 1, "b": 2, "c": 3, "id": n} for n in range(50)]
        return config_map(board=json.dumps({"panels": panels, "title": last}))

    sides = [board("v11", "Mill")], [board("v13", "Mïll")]
    text = changes(*sides)
    assert (text.count("v13"), text.count("M\\u00efll")) == (1, 1)
    assert "and the same in 49 more places" in text
    assert max(map(len, text.splitlines())) < 100
    assert changes(*sides, "-v").count("v13") == 50


def test_one_field_of_every_item_is_shown_once(changes):
    old, new = (
        [deployment(env=[{"name": f"N{n}", "value": word} for n in range(9)])]
        for word in ("rye", "oat")
    )
    text = changes(old, new)
    assert "env[].value, in 9 items" in text
    assert text.count("oat") == 1


@pytest.mark.parametrize("count", [4, 20, 900])
def test_the_tables_fit_a_screen_and_a_fold_has_the_rest(changes, count):
    def side(tag):
        return [deployment(f"d{n}", image=f"i{n}:{tag}.{n // 6}") for n in range(count)]

    claims = [manifest("v1", "PersistentVolumeClaim", f"c{n}") for n in range(count)]
    comment = changes(side(1) + claims, side(2), "-o", "markdown")
    tables = comment.partition("<details><summary><code>")[0]
    visible = re.sub("(?s)<details>.*?</details>", "", tables)
    assert len(re.findall("\n\\| |<br>", visible)) < 20
    assert "**destroy**" in visible and "restart" in visible and "**major**" in visible
    folds = re.findall(r"<summary>(\d+) more (\w+?)s?</summary>", tables)
    folded = {noun: int(number) for number, noun in folds}
    for noun, name, total in (("stake", r"/[cd]\d+`", 2 * count), ("version", r"`i\d+`", count)):
        assert len(re.findall(name, visible)) + folded.get(noun, 0) == total
        named = re.findall(name, tables)
        assert len(named) == len(set(named)) and (len(named) == total or "was cut" in comment)
    assert len(comment) <= 65536
