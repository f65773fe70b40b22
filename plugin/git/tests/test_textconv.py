"""The textconv filter, alone and under real git."""

import subprocess

import pytest
from harness import BINARY, kubecanon
from repository import CONFIG_MAP, DEPLOYMENT, Repository


@pytest.fixture
def repository(tmp_path):
    made = Repository(tmp_path)
    made.git("config", "diff.kubecanon.textconv", "kubecanon textconv")
    made.git("config", "diff.kubecanon.xfuncname", "^--- # (.*)")
    made.commit({".gitattributes": "*.yaml diff=kubecanon\n"})
    return made


def changed_lines(repository, before, after, name="app.yaml"):
    """What git diff shows, which must be the same before and after the change is committed."""
    repository.commit({name: before})
    repository.write(name, after)
    in_tree = repository.git("diff")
    repository.commit({})
    assert repository.git("diff", "HEAD~", "HEAD") == in_tree
    return [
        line[0] + line[1:].strip()
        for line in in_tree.splitlines()
        if line.startswith(("+", "-")) and not line.startswith(("+++ ", "--- "))
    ]


BOTH = f"{DEPLOYMENT}---\n{CONFIG_MAP}"


@pytest.mark.parametrize(
    "after",
    [
        BOTH.replace("500m", "0.5"),
        BOTH.replace(
            "spec:\n  selector", "spec:  # One is enough, for now: really\n  # -----\n  selector"
        ),
        f"{CONFIG_MAP}---\n---\n{DEPLOYMENT}",
        "\ufeff" + BOTH.replace("\n", "\r\n"),
        BOTH.encode("utf-16"),
    ],
    ids=["spelling", "prose", "order", "windows", "utf-16"],
)
def test_a_change_of_form_shows_nothing(repository, after):
    assert changed_lines(repository, BOTH, after) == []


def test_a_change_of_meaning_shows_alone_under_its_object(repository):
    after = f"{CONFIG_MAP}---\n{DEPLOYMENT}".replace("500m", "0.25")
    assert changed_lines(repository, BOTH, after) == ["-cpu: 500m", "+cpu: 250m"]
    assert "@@ Deployment.apps/web\n" in repository.git("show")


def test_repeats_keep_their_order(repository):
    slow = CONFIG_MAP.replace("fast", "slow")
    assert changed_lines(repository, f"{CONFIG_MAP}---\n{slow}", f"{slow}---\n{CONFIG_MAP}")


def test_a_file_that_breaks_does_not_stop_git(repository):
    assert "+oops: [" in changed_lines(repository, CONFIG_MAP, CONFIG_MAP + "oops: [\n")


def test_an_address_in_an_exported_object_is_compared(repository):
    service = (
        "apiVersion: v1\nkind: Service\nspec: {clusterIP: 10.0.0.1}\n"
        "metadata: {name: web, uid: u, managedFields: [{manager: kubectl}]}\n"
    )
    lines = changed_lines(repository, service, service.replace("0.1", "0.2"))
    assert lines == ['-clusterIP: "10.0.0.1"', '+clusterIP: "10.0.0.2"']


SERVICE = "apiVersion: v1\nkind: Service\nmetadata: {name: web}\nspec:\n  ports:\n  - port: 80\n"
PARTIAL = "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\nspec:\n  paused: true\n"


@pytest.mark.parametrize(
    ("name", "before", "line"),
    [
        ("scale.yaml", PARTIAL, "replicas: 1"),
        ("scale.yaml", PARTIAL, "strategy: null"),
        ("service.yaml", SERVICE, "type: ClusterIP"),
        ("service.yaml", SERVICE, "externalIPs: []"),
        ("service.yaml", SERVICE, "selector: null"),
        ("service.yaml", SERVICE, "publishNotReadyAddresses: false"),
        ("service-patch.yaml", SERVICE, "type: ClusterIP"),
        ("servicePatch.yaml", SERVICE, "type: ClusterIP"),
        ("service.yaml", SERVICE + "    $patch: delete\n", "type: ClusterIP"),
    ],
)
def test_a_patch_keeps_its_defaults_and_nulls(repository, name, before, line):
    assert changed_lines(repository, before, f"{before}  {line}\n", name) == [f"+{line}"]


@pytest.mark.parametrize(
    ("name", "is_patch"), [("dispatcher.yaml", False), ("servicePatch.yaml", True)]
)
def test_the_compare_form_drops_defaults_but_in_an_evident_patch(repository, name, is_patch):
    repository.git("config", "diff.kubecanon.textconv", "kubecanon textconv --for compare")
    lines = changed_lines(repository, SERVICE, SERVICE + "  type: ClusterIP\n", name)
    assert lines == ["+type: ClusterIP"] * is_patch


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "comment",
    [
        "+argocd:skip-file-rendering",
        '{"$imagepolicy": "a:b"}',
        "renovate: versioning",
        "kpt-set: x",
    ],
)
def test_a_comment_that_a_tool_obeys_shows(repository, comment, encoding):
    after = f"# {comment}\n{SERVICE}".encode(encoding)
    assert f"+# # {comment}" in changed_lines(repository, SERVICE, after)


def test_a_marker_that_moves_shows_and_a_script_is_not_repeated(repository):
    ports = SERVICE + "  - port: 81\n"
    before, after = (ports.replace(port, f"{port} # $marked") for port in ("80", "81"))
    assert changed_lines(repository, before, after) == [
        "-# - port: 80 # $marked",
        "+# - port: 81 # $marked",
    ]
    script = SERVICE + "  text: |\n    #!/bin/sh\n    true\n"
    assert kubecanon("textconv", stdin=script).stdout.count("/bin/sh") == 1


@pytest.mark.parametrize(
    "contents",
    [
        b"",
        b"# only a comment\n",
        b"replicas:   3 # a values file\r\n",
        b"- op: add\n  path: /spec\n",
        b"{{- if .Values.on }}\n" + CONFIG_MAP.encode() + b"{{- end }}\n",
        CONFIG_MAP.encode() + b"---\nnot: a manifest\n",
        CONFIG_MAP.encode() + b"data: {mode: slow}\n",
        CONFIG_MAP.encode() + b"...\nafter: the end\n",
        "size: 3\n".encode("utf-16"),
        bytes(range(256)) * 1000,
    ],
    ids=lambda contents: str(len(contents)),
)
def test_anything_else_passes_through_byte_for_byte(tmp_path, contents):
    file = tmp_path / "file.yaml"
    file.write_bytes(contents)
    result = subprocess.run([BINARY, "textconv", file], capture_output=True, check=True)
    assert (result.stdout, result.stderr) == (contents, b"")


def test_verbose_says_why_a_file_passed_through():
    assert kubecanon("textconv", "-v", stdin="size: 3\n").stderr.startswith("<stdin>:1:1: ")


def test_the_apply_form_and_rules_can_be_chosen():
    kept = kubecanon("textconv", "--for", "apply", stdin=DEPLOYMENT + "  replicas: 1\n")
    assert "replicas: 1" in kept.stdout
    assert "fast" not in kubecanon("textconv", "--ignore", ".data.mode", stdin=CONFIG_MAP).stdout


def test_what_cannot_be_read_is_an_error(tmp_path):
    assert "cannot open" in kubecanon("textconv", tmp_path / "none", status=2).stderr
    assert "cannot read" in kubecanon("textconv", tmp_path, status=2).stderr
    assert "takes one file" in kubecanon("textconv", "a", "b", status=2).stderr
