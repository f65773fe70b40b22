"""Input that could lose objects in silence, or show a Secret's value in a message."""

import json
import re

import pytest
from harness import kubecanon
from samples import as_read, block_yaml, config_map, refusal, yaml_item

A, B = config_map("a"), config_map("b")
LIST = "apiVersion: v1\nkind: List\n"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{LIST}Items:\n{yaml_item(A)}", '4:1: the List has no items.*"Items"'),
        (f"{LIST}item:\n{yaml_item(A)}", '"item"'),
        (f"{LIST}items: []\nobjects:\n{yaml_item(A)}", '"objects"'),
        (f"{LIST}metadata:\n  items: [{json.dumps(A)}]\n", 'beside "kind"'),
        (f"{LIST}items: {json.dumps(A)}\n", "is a mapping, not a list"),
        (f"{LIST}items: none\n", "is a string, not a list"),
        (json.dumps({"apiVersion": "v1", "kind": "List", "Items": [A]}), '"Items"'),
        ("apiVersion: v1\nkind: PodList\nITEMS:\n- metadata: {name: a}\n", '"ITEMS"'),
    ],
)
def test_a_list_whose_items_kubectl_would_not_find_is_refused(text, cause):
    assert re.search(cause, refusal(text))


@pytest.mark.parametrize(
    ("text", "count", "warning"),
    [
        (LIST, 0, '1:1: warning: the List has no "items"'),
        (f"{LIST}items:\n{yaml_item(A)}Items:\n{yaml_item(B)}", 1, '"Items" is not read'),
    ],
)
def test_a_doubtful_list_gets_a_warning(text, count, warning):
    result = kubecanon("hash", stdin=text)
    assert result.stdout.count("\n") == count
    assert warning in result.stderr


@pytest.mark.parametrize(
    "item",
    [
        {"apiVersion": "a/v1", "kind": "AccessList", "metadata": {"name": "a"}, "item": [1]},
        {"apiVersion": "v1", "kind": "APIResourceList", "resources": [{"kind": "Pod"}]},
    ],
)
def test_not_every_kind_that_ends_in_list_has_items(item):
    assert as_read(block_yaml(item)) == [item]


@pytest.mark.parametrize("end", ["\r", "\x85", "\u2028", "\u2029"], ids=ascii)
class TestLineEndsThatKubectlDoesNotSplitAt:
    """kubectl 1.34 reads the first document of such a stream, and drops the rest in silence."""

    def test_a_second_document_is_refused(self, end):
        for text in (
            f"{block_yaml(A)}---\n{block_yaml(B)}".replace("\n", end),
            f"--- # first\n{block_yaml(A)}".replace("\n", end),
            f"---\n{block_yaml(A)}".replace("\n", end),
            f"{block_yaml(A)}--- # second{end}{json.dumps(B)}\n",
            f"{LIST}items:\n{yaml_item(A)}---\n{block_yaml(B)}".replace(
                "\n---\n", f"{end}---{end}"
            ),
        ):
            assert "LF or CRLF" in refusal(text, "hash", "--total")

    def test_one_document_is_read(self, end):
        assert as_read(f"# a\n---\n{block_yaml(A)}---\n".replace("\n", end)) == [A]


VALUE = "made-up-9"
SECRET = "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\n"
JSON_SECRET = '{"apiVersion": "v1", "kind": "Secret", "stringData": '
SLIPS = [
    *(
        f"{SECRET}stringData:\n  password: {value}\n"
        for value in (
            f"*{VALUE}",
            f"!{VALUE}!x",
            f"!!int {VALUE}",
            f"!!binary {VALUE}",
            f"@{VALUE}",
            f"%{VALUE}",
            f"|{VALUE}",
            f'"{VALUE}\\q"',
            f"{VALUE}: {{{{ x }}}}",
            f"{{{VALUE}, {VALUE}}}",
            f"{{[{VALUE}]: 1}}",
            f"{{<<: {VALUE}}}",
        )
    ),
    f"data: {{a:{VALUE}, a:{VALUE}}}\n{SECRET}",
    f"{SECRET}data: {{a:{VALUE}, a:{VALUE}}}\n{block_yaml(A)}",
    f"{block_yaml(A)}spec: {{kind: Secret, data: {{{VALUE}, {VALUE}}}}}\n",
    f"items:\n- data: {{{VALUE}, {VALUE}}}\nkind: SecretList\napiVersion: v1\n",
    *(
        '{"kind": "A", "apiVersion": "v1"}\n' * 2 + f"{JSON_SECRET}{value}}}"
        for value in (
            f'{{"{VALUE}": 1, "{VALUE}": 2}}',
            f'{{"a" "{VALUE}"}}',
            f'{{"a": "{VALUE}\\q"}}',
            '{"a": "\\ud999"}',
            '{"a": 9e999}',
        )
    ),
]


@pytest.mark.parametrize("text", SLIPS)
def test_no_message_quotes_what_may_be_a_secrets_value(text):
    message = kubecanon("hash", stdin=text, status=None).stderr
    assert re.match(r"<stdin>:\d+:\d+: ", message)
    assert not re.search("made|up-9|999", message)
