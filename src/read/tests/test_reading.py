"""Input is read as kubectl reads it, however it was saved."""

import json

import pytest
from harness import json_lines, kubecanon
from samples import JSON_HEAD, LAYOUTS, YAML_HEAD, as_read, config_map, laid_out, refusal, thing

OBJECTS = [config_map("a", text="café 🌳"), config_map("b", text="one\ntwo\n")]
SAVINGS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "powershell": lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode("utf-16-le"),
    "utf-16-be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "no-final-newline": lambda text: text.rstrip("\n").encode(),
    "blank-lines": lambda text: f"\n\n{text}\n\n".encode(),
}


def spec_of(text):
    return as_read(f"{YAML_HEAD}spec: {text}\n")[0]["spec"]


def typed(layout, objects):
    """The layout with characters as they are, since YAML has no escapes for surrogates."""
    return laid_out(layout, objects).replace("\\u00e9", "é").replace("\\ud83c\\udf33", "🌳")


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_saved_file_gives_the_clean_files_objects(layout, saving):
    assert as_read(SAVINGS[saving](typed(layout, OBJECTS))) == OBJECTS


def test_utf16_characters_may_straddle_reads(tmp_path):
    item = thing("x" + "🌳" * 100_000)
    (tmp_path / "a.json").write_text(json.dumps(item, ensure_ascii=False), encoding="utf-16")
    assert as_read("", tmp_path / "a.json") == [item]


def test_crlf_does_not_reach_a_block_scalar():
    text = f"{YAML_HEAD}spec: |\n  one\n  two".replace("\n", "\r\n")
    assert as_read(text) == [thing("one\ntwo\n")]


def test_comments_and_empty_documents_are_passed_over():
    text = f"# a\n---\n--- # b\nnull\n---\n{YAML_HEAD}spec: 1 # c\n...\n---\n\n---"
    assert as_read(text) == [thing(1)]
    assert as_read("") == []


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("[yes, On, N, oFF, 'yes', ~, NULL]", [True, True, False, "oFF", "yes", None, None]),
        ("[0644, 0o644, 0x1F, 0b11, +1, 1_000, 08]", [420, 420, 31, 3, 1, 1000, 8]),
        ("[1e3, 1., .5, 1.10]", [1000, 1, 0.5, 1.1]),
        ("[9223372036854775807, 9223372036854775808]", [2**63 - 1, 2.0**63]),
        ("4611686018427387904.0", 4611686018427388000),
        ("[1:30, 2024-01-02, 1e999, 1.2.3]", ["1:30", "2024-01-02", "1e999", "1.2.3"]),
        ("[!!str 1, !!int '2', !other 3, !!binary aGk=]", ["1", 2, "3", "hi"]),
        ("{on: a, 0x1F: b, 1e6: c}", {"true": "a", "31": "b", "1e+06": "c"}),
    ],
)
def test_scalars(text, value):
    assert json.dumps(spec_of(text), sort_keys=True) == json.dumps(value, sort_keys=True)


def test_json_numbers():
    text = JSON_HEAD + '[1.0, -0.0, 1e2, 18446744073709551616, "18446744073709551616"]}'
    assert json.dumps(as_read(text)[0]["spec"]) == json.dumps([1, 0, 100, 2.0**64, str(2**64)])


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("[&a 1, *a, &a 2, *a]", [1, 1, 2, 2]),
        ("{<<: {a: 1, b: 1}, b: 2}", {"a": 1, "b": 2}),
        ("{b: 2, <<: {a: 1, b: 1}}", {"a": 1, "b": 1}),
        ("{<<: [{a: 1}, {a: 2, b: 2}]}", {"a": 1, "b": 2}),
        ("{<<: {a: {b: 1}}, a: {c: 2}}", {"a": {"c": 2}}),
        ("{'<<': {a: 1}}", {"<<": {"a": 1}}),
    ],
)
def test_anchors_and_merges(text, value):
    assert spec_of(text) == value


def test_normalizing_one_place_leaves_its_alias_alone():
    text = (
        "apiVersion: v1\nkind: List\nitems:\n"
        "- {apiVersion: v1, kind: Pod, metadata: &m {name: a, uid: u}, status: &s {phase: Up}}\n"
        "- {apiVersion: test.example/v1, kind: Thing, spec: [*m, *s]}\n"
    )
    pod, other = map(json.loads, kubecanon("-o", "json", stdin=text).stdout.splitlines())
    assert pod == {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "a"}}
    assert other["spec"] == [{"name": "a", "uid": "u"}, {"phase": "Up"}]


@pytest.mark.parametrize(
    "text",
    [
        "apiVersion: v1\nkind: PodList\nitems:\n- metadata: {name: a}\n",
        "items:\n- metadata: {name: a}\nkind: PodList\napiVersion: v1\n",
        '{"kind": "PodList", "apiVersion": "v1", "items": [{"metadata": {"name": "a"}}]}',
        '{"items": [{"metadata": {"name": "a"}}], "kind": "PodList", "apiVersion": "v1"}',
        '{apiVersion: "v1", kind: "PodList", items: [{metadata: {name: "a"},},],}',
    ],
)
def test_items_take_the_type_of_their_list(text):
    assert as_read(text) == [{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "a"}}]


@pytest.mark.parametrize("items", ["items: []\n", "items: null\n", "items:\n", ""])
def test_an_empty_list_holds_nothing(items):
    assert as_read(f"apiVersion: v1\n{items}kind: List\n") == []


def test_an_object_may_have_items_of_its_own():
    item = {**thing(1), "items": ["a", {"b": 1}]}
    assert as_read(laid_out("yaml-stream", [item])) == as_read(json_lines(item)) == [item]


@pytest.mark.parametrize(
    "text",
    [
        "apiVersion: v1\nkind: PodList\nitems:\n- metadata: {name: a}\nkind: ServiceList\n",
        "apiVersion: v1\nkind: PodList\nitems:\n- {}\nitems:\n- {}\n",
        "apiVersion: v1\nkind: PodList\nitems:\n- {}\n<<: {items: []}\n",
        '{"apiVersion": "v1", "kind": "PodList", "items": [{}], "apiVersion": "v2"}',
        '{"apiVersion": "v1", "kind": "PodList", "items": [{}], "items": null}',
    ],
)
def test_a_list_may_not_take_back_what_its_items_were_read_by(text):
    assert "a second" in refusal(text, "hash", "--total")


def test_json_values_may_run_together_and_yaml_may_follow():
    text = json.dumps(thing(1)) + json.dumps(thing(2)) + f"\n---\n{YAML_HEAD}spec: 3\n"
    assert as_read(text) == [thing(1), thing(2), thing(3)]


def test_a_directory_is_walked_in_order_among_the_other_paths(tmp_path):
    for name in ("z.yml", "b/c.json", "a.yaml", "notes.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(json_lines(thing(name)))
    objects = as_read(json_lines(thing("-")), tmp_path, "-", tmp_path / "notes.txt")
    assert [item["spec"] for item in objects] == ["a.yaml", "b/c.json", "z.yml", "-", "notes.txt"]


def test_a_walk_skips_a_mapping_with_no_kind(tmp_path):
    (tmp_path / "values.yaml").write_text("replicas: 2\n")
    result = kubecanon(".", cwd=tmp_path)
    assert result.stdout == ""
    assert result.stderr == './values.yaml:1:1: warning: skipped a mapping that has no "kind"\n'
    assert "has no" in refusal("", "values.yaml", cwd=tmp_path)
