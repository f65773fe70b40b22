"""Small manifests for tests that are about something other than Kubernetes."""

import json

from harness import kubecanon

YAML_HEAD = "apiVersion: test.example/v1\nkind: Thing\nmetadata: {name: a}\n"
JSON_HEAD = '{"apiVersion": "test.example/v1", "kind": "Thing", "spec": '


def thing(spec, name="a"):
    return {
        "apiVersion": "test.example/v1",
        "kind": "Thing",
        "metadata": {"name": name},
        "spec": spec,
    }


def config_map(name, **data):
    return {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": name}, "data": data}


def block_yaml(item):
    """Block style at the top, where the splitter looks, and flow style below."""
    return "".join(f"{key}: {json.dumps(value)}\n" for key, value in item.items())


def yaml_item(item):
    return "- " + block_yaml(item).replace("\n", "\n  ").rstrip(" ")


# What comes before the objects, each object, what comes between two, and what comes after.
LAYOUTS = {
    "yaml-stream": ("", block_yaml, "---\n", ""),
    "yaml-list": ("apiVersion: v1\nitems:\n", yaml_item, "", "kind: List\n"),
    "json-lines": ("", json.dumps, "\n", "\n"),
    "json-list": ('{"apiVersion": "v1", "items": [\n', json.dumps, ",\n", '\n], "kind": "List"}\n'),
}


def laid_out(layout, objects):
    head, write, between, tail = LAYOUTS[layout]
    return head + between.join(map(write, objects)) + tail


def as_read(text, *paths):
    """The objects as the readers see them, with no normalizer run."""
    result = kubecanon("--skip", "all", "-o", "json", *paths, stdin=text)
    return [json.loads(line) for line in result.stdout.split("\n") if line]


def refusal(text, *args, **options):
    """The message for an input that must give an error and no output."""
    result = kubecanon(*args, stdin=text, status=2, **options)
    assert result.stdout == ""
    return result.stderr
