"""The manual's console blocks print what they show, and its links lead somewhere."""

import shutil
import subprocess

import pytest
from harness import ROOT, environment
from manual import PAGES, Example, anchors, examples, relative_links

# Ends one command's output, and leaves its exit status in $? for the next.
SEPARATOR = 'status=$?; printf "\\0"; (exit $status)\n'

# These compare with HEAD, as a reader's checkout can. The others make repositories of their own.
PAGES_IN_A_CHECKOUT = ("README.md",)
COMMIT_ALL = (
    "git init -q && git add . && git -c user.name=a -c user.email=a@a.example commit -qm a\n"
)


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
            LC_ALL="C.UTF-8",
            KUBECONFIG="/dev/null",
            GIT_CONFIG_NOSYSTEM="1",
        ),
        text=True,
        timeout=300,
        check=False,
    )
    return result.stdout.split("\0")[:-1]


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
    for part in ("testdata", "plugin"):
        shutil.copytree(ROOT / part, tmp_path / "work" / part, symlinks=True)
    if page.name in PAGES_IN_A_CHECKOUT:
        run_in_one_shell([COMMIT_ALL], tmp_path / "work")
    printed = run_in_one_shell(commands, tmp_path / "work")
    assert transcript(zip(commands, printed, strict=False)) == transcript(shown)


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
