"""The man page, as man shows it, says all that the help says."""

import re
import shutil
import subprocess

import pytest
from harness import BUILD, command_names, environment, kubecanon, unavailable


def squeezed(text):
    return " ".join(text.split())


@pytest.fixture(scope="module")
def page():
    if not shutil.which("man"):
        unavailable("man is not on PATH")
    shown = subprocess.run(
        ["man", "--warnings", "--local-file", BUILD / "kubecanon.1"],
        env=environment(LC_ALL="C.UTF-8", MANWIDTH="1000"),
        capture_output=True,
        text=True,
        check=True,
    )
    assert shown.stderr == ""
    return shown.stdout


def test_every_line_of_help_is_there(page):
    for command in ([], *([name] for name in command_names())):
        for line in kubecanon("help", *command).stdout.splitlines():
            assert squeezed(line.removeprefix("Usage:")) in squeezed(page)


def test_the_commands_that_talk_to_a_cluster_are_there(page):
    for name in ("drift", "learn", "diff", "get", "argocd"):
        text = subprocess.check_output([BUILD / "kubectl-canon", "help", name], text=True)
        assert squeezed(text.removeprefix("Usage:")) in squeezed(page)


def test_it_has_the_version_and_every_variable_that_the_help_names(page):
    assert kubecanon("--version").stdout.strip() in page
    described = page.partition("\nENVIRONMENT\n")[2]
    variables = set(re.findall(r"KUBECANON_[A-Z_]+", page))
    assert variables
    assert [name for name in variables if name not in described] == []
