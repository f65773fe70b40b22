"""The manual's console blocks print what they show, and its links lead somewhere."""

import re
import shutil
import subprocess

import pytest
from cluster import started
from harness import ROOT, environment
from manual import MANUAL, PAGES, Example, anchors, block_examples, examples, relative_links

# Ends one command's output, and leaves its exit status in $? for the next.
SEPARATOR = 'status=$?; printf "\\0"; (exit $status)\n'

MOST_WORDS = 18_000


def page_name(page):
    return str(page.relative_to(ROOT))


def run_in_one_shell(commands, folder):
    """What each command prints, with standard error in its place among standard output."""
    result = subprocess.run(
        ["bash", "-c", "".join(command + SEPARATOR for command in commands)],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        cwd=folder,
        env=environment(
            HOME=str(folder.parent),
            TMPDIR=str(folder.parent),
            LC_ALL="C.UTF-8",
            KUBECONFIG="/dev/null",
            GIT_CONFIG_NOSYSTEM="1",
        ),
        text=True,
        timeout=300,
        check=False,
    )
    return result.stdout.split("\0")[:-1]


def run_examples(commands, scratch):
    """Runs them in a folder that has what the examples use of a checkout."""
    for part in ("testdata", "plugin"):
        shutil.copytree(ROOT / part, scratch / "work" / part, symlinks=True)
    return run_in_one_shell(commands, scratch / "work")


def transcript(pairs):
    """A blank line may set a command off from the output before it."""
    return "".join(f"$ {command}{output}".rstrip("\n") + "\n" for command, output in pairs)


def broken_links(page):
    for link in relative_links(page.read_text()):
        path, _, fragment = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (fragment and fragment not in anchors(target.read_text())):
            yield link


@pytest.mark.parametrize("page", [p for p in PAGES if examples(p.read_text())], ids=page_name)
def test_examples(page, tmp_path):
    shown = examples(page.read_text())
    commands = [example.command for example in shown]
    printed = run_examples(commands, tmp_path)
    assert transcript(zip(commands, printed, strict=False)) == transcript(shown)


def test_the_quoted_comment_is_what_its_example_writes(tmp_path):
    text = (ROOT / "docs/pull-requests.md").read_text().partition("\n## ")[0]
    run_examples([example.command for example in examples(text)], tmp_path)
    quoted = re.findall(r"^> ?(.*)", text, re.MULTILINE)
    assert quoted == (tmp_path / "work/comment.md").read_text().strip().splitlines()


@pytest.mark.once
@pytest.mark.server
def test_the_drift_in_the_readme_is_what_a_cluster_gives():
    (block,) = re.findall(r"```text\n(\$ .*?)```", (ROOT / "README.md").read_text(), re.DOTALL)
    edit, drift = block_examples(block)
    folder = ROOT / "testdata/example"
    with started() as cluster:
        cluster.kubectl("create", "namespace", "shop")
        cluster.kubectl("apply", "-f", folder / "desired.yaml")
        assert cluster.run(edit.command.split()).stdout == edit.output
        printed = cluster.run(drift.command.split(), cwd=folder, env=environment(), status=1).stdout
    time = re.compile(r"\d{4}-\S+Z")
    assert time.sub("", printed) == time.sub("", drift.output)


def test_the_manual_stays_short():
    assert sum(len(page.read_text().split()) for page in MANUAL) <= MOST_WORDS


@pytest.mark.parametrize("page", PAGES, ids=page_name)
def test_links(page):
    assert list(broken_links(page)) == []


def test_a_page_is_read_as_a_person_reads_it(tmp_path):
    page = "```console\n$ wc \\\n  -l <<'END'\n$ a\nEND\n1\n$ false\n$ echo $?\n1\n```\n"
    commands = ["wc \\\n  -l <<'END'\n$ a\nEND\n", "false\n", "echo $?\n"]
    assert examples(page) == list(map(Example, commands, ["1\n", "", "1\n"]))
    assert run_in_one_shell(["ls -d .; false\n", "echo $? >&2\n"], tmp_path) == [".\n", "1\n"]


def test_a_broken_link_is_found(tmp_path):
    page = tmp_path / "a.md"
    page.write_text("# `A` b\n[1](a.md#a-b) [2](#c) [`3`](b.md) `[4](c.md)` [5](https://x.example)")
    assert list(broken_links(page)) == ["#c", "b.md"]
