"""Bad input gets FILE:LINE:COLUMN, a cause that a user can act on, and status 2."""

import pytest
from harness import kubecanon
from samples import JSON_HEAD, LAYOUTS, YAML_HEAD, laid_out, refusal, thing

GOOD = f"{YAML_HEAD}---\n"
BAD_INPUTS = {
    "template-value": (YAML_HEAD + "spec: {{ .Values.a }}\n", "4:8", "run `helm template` first"),
    "template-action": ("{{- if .Values.on }}\n" + YAML_HEAD, "1:", "run `helm template` first"),
    "tab": (YAML_HEAD + "spec:\n\ta: 1\n", "5:1", "indented with a tab"),
    "conflict": (YAML_HEAD + "<<<<<<< HEAD\na: 1\n", "5:", "merge conflict"),
    "code-fence": ("```yaml\n" + YAML_HEAD, "1:1", "Markdown code fence"),
    "no-break-space": ("apiVersion:\u00a0v1\nkind: Pod\n", "2:5", "no-break space"),
    "json-comment": ('{\n// why\n"kind": "Pod", "a": 1}', "3:", "JSON has no comments"),
    "json-header": ('// why\n{\n"kind": "Pod", "a": 1}', "3:", "JSON has no comments"),
    "no-kind": ("# a\napiVersion: v1\n", "2:1", 'has no "kind"'),
    "no-api-version": ("kind: Pod\n", "1:1", 'the Pod has no "apiVersion"'),
    "scalar": ("Error from server\n", "1:1", "the document is a string"),
    "array": ('[{"apiVersion": "v1", "kind": "Pod"}]', "1:1", 'make it the "items" of a List'),
    "number-as-label": (
        "apiVersion: v1\nkind: Pod\nmetadata:\n  name: a\n  labels:\n    version: 1.10\n",
        "6:14",
        "Pod/a: .metadata.labels.version is a number, not a string; put it in quotes",
    ),
    "open-quote": (YAML_HEAD + 'spec: "a\nb: 1\n', "6:1", "that starts on line 4"),
    "unknown-alias": (YAML_HEAD + "spec: *a\n", "4:7", "no anchor before it"),
    "alias-cycle": (YAML_HEAD + "spec: &a [*a]\n", "4:11", "an anchor that contains it"),
    "merge-of-scalar": (YAML_HEAD + "<<: 1\n", "4:1", "not a number"),
    "infinity": (YAML_HEAD + "spec: .inf\n", "4:7", "no infinity"),
    "wrong-tag": (YAML_HEAD + "spec: !!int a\n", "4:7", "type that its tag names"),
    "text-after-separator": ("--- {a: 1}\n", "1:4", "only a comment may follow ---"),
    "nested-list": (
        "kind: List\nitems:\n- {kind: List, items: []}\n",
        "3:3",
        "a List inside a List",
    ),
    "item-without-kind": (
        "kind: List\nitems:\n- {a: 1}\n",
        "3:3",
        'item of the List has no "kind"',
    ),
    "latin-1": ((YAML_HEAD + "spec: café au lait\n").encode("latin-1"), "4:1", "invalid UTF-8"),
    "latin-1-json": ((JSON_HEAD + '\n"café"}').encode("latin-1"), "2:4", "invalid UTF-8"),
    "utf-16-without-mark": (YAML_HEAD.encode("utf-16-le"), "1:2", "without a byte order mark"),
    "half-a-utf-16-unit": (YAML_HEAD.encode("utf-16") + b"a", "4:1", "invalid UTF-16"),
    "truncated-json": (JSON_HEAD + "[1,\n2", "2:2", "is the input cut short?"),
}


@pytest.mark.parametrize("name", BAD_INPUTS)
def test_the_message_names_the_place_and_the_cause(name):
    text, place, cause = BAD_INPUTS[name]
    message = refusal(text)
    assert message.startswith(f"<stdin>:{place}")
    assert cause in message
    assert message.count("\n") == 1


@pytest.mark.parametrize(
    ("layout", "line"),
    [("yaml-stream", 15_001), ("yaml-list", 12_003), ("json-lines", 3001), ("json-list", 3002)],
)
def test_lines_count_from_the_start_of_the_file(layout, line, tmp_path):
    broken = {"kind": "Thing"}
    (tmp_path / "a").write_text(laid_out(layout, [thing(1)] * 3000 + [broken, thing(2)]))
    result = kubecanon("hash", "a", cwd=tmp_path, status=2)
    assert result.stderr.startswith(f"a:{line}:")
    assert result.stdout.count("\n") == 3000


@pytest.mark.parametrize("layout", ["yaml-list", "json-list"])
def test_a_list_that_is_cut_between_items_is_an_error(layout):
    text = laid_out(layout, [thing(1), thing(2)]).removesuffix(LAYOUTS[layout][-1])
    assert "cut short" in refusal(text, "hash", "--total")


def test_no_part_of_a_json_list_passes_for_the_whole():
    text = '{"apiVersion":"v1","kind":"PodList","items":[{"a":"\\""}, {}],"b":[]}'
    for size in range(1, len(text)):
        assert refusal(text[:size], "hash", "--total").startswith("<stdin>:1:")


def test_nothing_is_printed_for_the_broken_object_or_after_it():
    result = kubecanon(stdin=f"{GOOD}{YAML_HEAD}spec: [\n---\n{GOOD}", status=2)
    assert result.stdout == kubecanon(stdin=GOOD).stdout


def test_a_total_is_not_printed_after_an_error():
    assert refusal(GOOD + "a: 1\n", "hash", "--total").startswith("<stdin>:5:1: ")


def test_a_missing_file_stops_everything(tmp_path):
    message = refusal(GOOD, "-", "gone.yaml", cwd=tmp_path)
    assert message == "gone.yaml: cannot open: No such file or directory\n"


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (f"{YAML_HEAD}spec: 1\nspec:\n  a: 2\n", '5:1: warning: duplicate key "spec"'),
        (JSON_HEAD + '1,\n"spec": {"a": 2}}', "2:6: warning: duplicate object key near '\"spec\"'"),
    ],
)
def test_a_duplicate_key_is_a_warning_and_the_last_wins(text, warning):
    result = kubecanon(stdin=text)
    assert result.stdout.endswith("spec:\n  a: 2\n")
    assert result.stderr == f"<stdin>:{warning}; the last one wins\n"


def test_warnings_about_one_object_are_few():
    text = (YAML_HEAD + "spec: 1\n" * 1000 + "---\n") * 2
    assert kubecanon(stdin=text).stderr.count("duplicate key") == 40


@pytest.mark.parametrize(
    "text",
    [
        YAML_HEAD + "spec: *hunter2\n",
        YAML_HEAD + "spec: !!int hunter2\n",
        YAML_HEAD + 'spec: "hunter2\\q"\n',
        (JSON_HEAD + "1}\n") * 2 + JSON_HEAD + '1 "hunter2"}',
    ],
)
def test_a_message_quotes_no_value(text):
    assert "hunter2" not in refusal(text, "hash", "--total")


def test_a_message_cannot_act_on_the_terminal():
    assert refusal('kind: "\\e[2J\\n"\n') == '<stdin>:1:1: the \\u001b[2J\\n has no "apiVersion"\n'
