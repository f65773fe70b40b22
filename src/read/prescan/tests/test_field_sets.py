"""Leaving managedFields unparsed must not show: not in results, nor in errors and their places.

`--skip server-metadata` makes the reader parse everything, which gives each test its reference.
"""

import random

import pytest
from harness import kubecanon

FIELDS = """\
      f:metadata:
        f:labels:
          .: {}
          f:app.example/name: {}
      f:spec:
        f:ports:
          k:{"port":80,"protocol":"TCP"}:
            .: {}
            f:nodePort: {}
        f:type: {}
"""
SERVICE = """\
apiVersion: v1
kind: Service
metadata:
  managedFields:
  - apiVersion: v1
    fieldsV1:
FIELDS    manager: kubectl
  name: web
  uid: "1"
spec:
  ports:
  - {port: 80, protocol: TCP, nodePort: 30080}
  type: NodePort
"""


def service(fields=FIELDS):
    return SERVICE.replace("FIELDS", fields)


def as_list(text):
    item = text.replace("\n", "\n  ").rstrip(" ")
    return f"apiVersion: v1\nitems:\n- {item}kind: List\n"


def outcome(text, *flags):
    ignored = ("--ignore", ".metadata.uid", "--ignore", ".metadata.managedFields")
    result = kubecanon("-o", "json", *ignored, *flags, stdin=text, status=None)
    errors = [line for line in result.stderr.splitlines() if "warning" not in line]
    return result.returncode, result.stdout, errors


@pytest.mark.parametrize("lay_out", [str, as_list])
def test_ownership_is_still_read(lay_out):
    assert "nodePort: 30080" in kubecanon(stdin=lay_out(service())).stdout
    unowned = FIELDS.replace("f:nodePort", "f:name")
    assert "nodePort" not in kubecanon(stdin=lay_out(service(unowned))).stdout


@pytest.mark.parametrize("lay_out", [str, as_list])
@pytest.mark.parametrize("fault", [b"type: a: b", b"type: \xff", b"type: \x01"])
def test_a_later_error_keeps_its_place(lay_out, fault):
    text = lay_out(service()).encode().replace(b"type: NodePort", fault)
    status, _, [message] = outcome(text)
    line = text[: text.index(fault)].count(b"\n") + 1
    assert status == 2
    assert f":{line}:" in message
    assert outcome(text, "--skip", "server-metadata") == outcome(text)


def test_the_same_lines_elsewhere_are_the_authors():
    text = service() + "  notes: |\n    fieldsV1:\n" + FIELDS + "    manager: a\n"
    text += "  extra:\n    fieldsV1:\n" + FIELDS + "    manager: a\n"
    assert outcome(text)[1].count("f:nodePort") == 2
    assert outcome(text, "--skip", "server-metadata") == outcome(text)


def damaged(chance):
    lines = FIELDS.splitlines(keepends=True)
    at = chance.randrange(len(lines))
    cut = chance.randrange(len(lines[at]))
    insert = chance.choice(["", " ", "  ", "\t", "\n", ": ", " #", "- ", '"', "&a ", "*a", "\r"])
    lines[at] = lines[at][:cut] + insert + lines[at][cut + chance.choice([0, 1, 2, 99]) :]
    return "".join(lines)


@pytest.mark.slow
@pytest.mark.parametrize("lay_out", [str, as_list])
def test_damage_is_met_as_if_everything_were_parsed(lay_out):
    chance = random.Random(1)
    statuses = set()
    for _ in range(200):
        text = lay_out(service(damaged(chance)))
        assert outcome(text) == outcome(text, "--skip", "server-metadata"), text
        statuses.add(outcome(text)[0])
    assert statuses == {0, 2}
