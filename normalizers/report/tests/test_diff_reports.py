"""What each format of diff shows, and what it must not."""

import base64
import json
import re
import subprocess

import pytest
from harness import json_lines, kubecanon
from sides import changes, config_map, deployment, diff, live, manifest, report

FORMATS = ["text", "unified", "markdown", "json", "name"]
CONTAINER = ".spec.template.spec.containers[name=main]"
LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration"


def encoded(text):
    return base64.b64encode(text.encode()).decode()


def secret(name="key", **values):
    item = manifest("v1", "Secret", name, data={k: encoded(v) for k, v in values.items()})
    item["metadata"]["annotations"] = {LAST_APPLIED: json.dumps({"stringData": values})}
    return item


@pytest.mark.parametrize("flags", [[], ["--skip", "all"], ["--strict", "-v"]], ids=" ".join)
@pytest.mark.parametrize("output", FORMATS)
def test_no_format_shows_a_secret(output, flags):
    desired = [secret(changed="hush-1", shared="hush-2", new="hush-3"), secret("a", k="hush-4")]
    desired[0]["stringData"] = {"plain": "hush-5\nhush-6\n"}
    cluster = [live(secret(changed="hush-7", shared="hush-2")), live(secret("b", k="hush-8"))]
    result = diff(desired, cluster, "-o", output, *flags)
    assert not re.search(f"hush|{encoded('hus')}", result.stdout + result.stderr)
    assert output == "name" or all(key in result.stdout for key in ("changed", "new", "plain"))


def test_a_unified_diff_marks_only_the_keys_that_changed():
    old, new = secret(changed="1", shared="2"), secret(changed="3", shared="2")
    lines = diff([old], [new], "-o", "unified").stdout.splitlines()[2:]
    marked = [line.split(":")[0] for line in lines if line[0] in "+-"]
    assert marked == ["-  changed", "+  changed"]


def test_secrets_are_shown_on_request():
    text = diff([secret(k="hush-1")], [secret(k="hush-2")], "--show-secrets").stdout
    assert f'new: {encoded("hush-2")} (base64 of "hush-2")' in text


HOSTILE = "\x1b[2J\x9b1m\u202e\r\n```\n<img src=x> @all"


@pytest.mark.parametrize("output", FORMATS)
def test_a_manifest_cannot_act_on_the_terminal(output):
    fields = {"f:data": {f"f:{HOSTILE}": {}}}
    managers = [
        {"manager": HOSTILE, "time": HOSTILE, "fieldsV1": fields},
        {"manager": f"{HOSTILE}-operator", "fieldsV1": {"f:data": {"f:own": {}}}},
    ]
    cluster = live(config_map(HOSTILE, own="1", **{HOSTILE: HOSTILE}), managedFields=managers)
    desired = [
        config_map(HOSTILE, **{HOSTILE: f"{HOSTILE}\nmore"}, k=HOSTILE),
        config_map(f"2{HOSTILE}"),
    ]
    text = diff(desired, [cluster], "-v", "-o", output).stdout
    assert not re.search("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202e]", text)
    if output == "markdown":
        assert outside_code(text) == [
            "### kubecanon",
            "**Drift: 1 changed, 1 only in desired, 0 in sync.**",
        ]


def outside_code(markdown):
    """The lines that a CommonMark reader would render as Markdown."""
    fence, lines = None, []
    for line in markdown.split("\n"):
        if fence:
            fence = None if re.fullmatch(f" {{0,3}}{fence}`* *", line) else fence
        elif line.startswith("```"):
            fence = re.match("`+", line)[0]
        elif line:
            lines.append(line)
    assert fence is None
    return lines


@pytest.mark.parametrize(("objects", "lines", "width"), [(3000, 1, 5), (2, 9000, 9), (2, 1, 40000)])
def test_markdown_is_cut_to_fit_a_comment(objects, lines, width):
    def side(word):
        def text(i):
            return "".join(f"{word * width}é`{i}.{j}\n" for j in range(lines))

        return [config_map(f"map-{i}", k=text(i)) for i in range(objects)]

    markdown = diff(side("a"), side("b"), "-o", "markdown").stdout
    assert len(markdown) <= 65536
    assert "ConfigMap/mill/map-0\n" in markdown
    assert "ConfigMap/mill/map-1\n" in markdown
    _, verdict, *fold, closing = outside_code(markdown)
    assert [line[:9] for line in fold] == ["<details>", "</details"]
    assert f"{objects} changed" in verdict
    assert closing.startswith("This report was cut")


def test_patch_turns_the_old_form_into_the_new(tmp_path):
    lines = [f"line {i}" for i in range(40)]
    old = config_map(a="1", text="\n".join(lines), z="1")
    new = config_map(b="2", text="\n".join(["first", *lines[:9], *lines[11:30], "x", *lines[30:]]))
    target = tmp_path / "ConfigMap/mill/flour"
    target.parent.mkdir(parents=True)
    target.write_text(kubecanon(stdin=json_lines(old)).stdout)
    patch = diff([old], [new, config_map("rye")], "-o", "unified").stdout
    subprocess.run(["git", "apply", "-"], input=patch.encode(), cwd=tmp_path, check=True)
    assert target.read_text() == kubecanon(stdin=json_lines(new)).stdout
    assert (
        target.with_name("rye").read_text() == kubecanon(stdin=json_lines(config_map("rye"))).stdout
    )


def test_the_json_shape():
    managers = [{"manager": "k9s", "time": "2026-01-02T03:04:05Z", "fieldsV1": {"f:spec": {}}}]
    cluster = live(deployment(imagePullPolicy="Never"), managedFields=managers)
    assert report([deployment()], [cluster]) == {
        "version": 1,
        "drift": True,
        "from": "live",
        "to": "desired",
        "summary": {
            "changed": 1,
            "added": 0,
            "removed": 0,
            "inSync": 0,
            "excused": 0,
            "generated": 0,
        },
        "objects": [
            {
                "identity": "Deployment.apps/mill/grinder",
                "state": "changed",
                "changes": [
                    {
                        "path": f"{CONTAINER}.imagePullPolicy",
                        "from": {"set": True, "value": "Never"},
                        "to": {"set": False, "default": "IfNotPresent"},
                        "manager": "k9s",
                        "time": "2026-01-02T03:04:05Z",
                        "restartsPods": True,
                    }
                ],
            }
        ],
        "excused": [],
        "emptyLists": [],
        "generated": [],
        "hints": [],
    }


def test_a_repeated_change_is_shown_once():
    old = [config_map(f"map-{i}", version="1.0") for i in range(5)]
    new = [config_map(f"map-{i}", version="1.1") for i in range(5)]
    new[0]["data"]["own"] = "x"
    text = diff(old, new).stdout
    assert text.count(".data.version") == 1
    assert "~ The same change in 5 objects\n" in text
    assert all(f"  in ConfigMap/mill/map-{i}\n" in text for i in range(5))
    assert "    new: x\n  and 1 of the repeated changes below\n" in text


def test_hidden_changes_are_not_called_the_same():
    old, new = ([secret(f"key-{i}", k=f"{word}{i}") for i in range(4)] for word in "ab")
    assert diff(old, new).stdout.count(".data.k") == 4


def test_a_lost_final_newline_is_visible():
    text = diff([config_map(k="a\nb\n")], [config_map(k="a\nb")]).stdout
    assert "    - b\n    + b\n    \\ no newline at the end\n" in text


def test_line_endings_are_visible():
    text = diff([config_map(k="a\nb\n")], [config_map(k="a\r\nb\n")]).stdout
    assert "    - a\n    + a\\r\n" in text


def test_long_strings_are_shown_around_their_difference():
    old, new = (config_map(k=f"{'é' * 500}{word}{'ü' * 500}") for word in ("cat", "dog"))
    assert f'new: …"{"é" * 15}dog{"ü" * 15}"…\n' in diff([old], [new]).stdout


def test_items_that_share_a_key_are_named_by_index():
    def with_values(*values):
        return deployment(env=[{"name": "A", "value": value} for value in values])

    assert list(changes(with_values("1", "2"), with_values("1", "3"))) == [
        f"{CONTAINER}.env[1].value"
    ]


def test_a_list_without_keys_can_be_reordered():
    found = changes(deployment(args=["a", "b"]), deployment(args=["b", "a"]))
    assert found[f"{CONTAINER}.args"]["reordered"]


@pytest.mark.parametrize(
    ("kind", "spec", "restarts"),
    [
        ("Deployment", {}, True),
        ("StatefulSet", {}, True),
        ("DaemonSet", {"updateStrategy": {"type": "OnDelete"}}, False),
        ("ReplicaSet", {}, False),
    ],
)
def test_only_a_rolling_workload_restarts_its_pods(kind, spec, restarts):
    old, new = deployment(kind=kind, args=["a"]), deployment(kind=kind, args=["b"])
    old["spec"] |= spec
    new["spec"] |= {**spec, "minReadySeconds": 5}
    found = changes(old, new)
    assert found[f"{CONTAINER}.args[0]"].get("restartsPods", False) == restarts
    assert "restartsPods" not in found[".spec.minReadySeconds"]


@pytest.mark.parametrize("output", ["text", "unified"])
def test_colour_is_given_on_request_and_changes_no_text(output):
    sides = [config_map(k="1")], [config_map(k="2")]
    plain = diff(*sides, "-o", output).stdout
    coloured = diff(*sides, "-o", output, "--color", "always", env={"NO_COLOR": "1"}).stdout
    assert coloured != plain
    assert re.sub("\x1b\\[\\d+m", "", coloured) == plain


def test_a_value_that_a_new_image_only_makes_the_default_is_no_change():
    latest = deployment(image="mill:latest", imagePullPolicy="Always")
    assert list(changes(latest, deployment(imagePullPolicy="Always"))) == [f"{CONTAINER}.image"]
    assert list(changes(latest, deployment(imagePullPolicy="Never"))) == [
        f"{CONTAINER}.image",
        f"{CONTAINER}.imagePullPolicy",
    ]
