"""Presses Tab in real shells, on a terminal, and compares the candidates with the help."""

import os
import pty
import re
import select
import shutil
import subprocess
import termios
import time

import pytest
from harness import ROOT, command_names, environment, kubecanon, unavailable

SCRIPTS = ROOT / "plugin/cli/completions"

# How to start each shell with our script, and to bind Ctrl-T to printing the line as it stands.
SHELLS = {
    "bash": (
        ["bash", "--norc", "-i"],
        """source "$SCRIPTS/kubecanon.bash"; bind -x '"\\C-t": echo "«$READLINE_LINE»"'""",
    ),
    "zsh": (
        ["zsh", "--no-rcs", "-i"],
        'fpath=("$SCRIPTS" $fpath); autoload compinit; compinit -u -D; bindkey -e; '
        'show() { echo "«$BUFFER»" }; zle -N show; bindkey "^T" show',
    ),
    "fish": (
        ["fish", "--no-config", "-i"],
        "source $SCRIPTS/kubecanon.fish; bind \\t complete; bind \\ct 'echo «(commandline)»'; "
        "bind \\cu backward-kill-line",
    ),
}


def read_until(terminal, pattern):
    seen = b""
    while not (match := re.search(pattern, seen.decode(errors="replace"))):
        assert select.select([terminal], [], [], 60)[0], seen
        seen += os.read(terminal, 65536)
    return match


def wait_for_line_editor(terminal):
    """While a shell runs a command, the terminal itself would act on the keys."""
    deadline = time.monotonic() + 60
    while termios.tcgetattr(terminal)[3] & termios.ICANON:
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture(scope="module", params=SHELLS)
def press_tab(request, tmp_path_factory):
    """Types a line into the shell, presses Tab, and gives what the line has become."""
    argv, setup = SHELLS[request.param]
    if not shutil.which(argv[0]):
        unavailable(f"{argv[0]} is not on PATH")
    folder = tmp_path_factory.mktemp("work")
    (folder / "rendered").mkdir()
    (folder / "release.yaml").touch()
    home = str(tmp_path_factory.mktemp("home"))
    env = environment(HOME=home, TERM="dumb", LC_ALL="C.UTF-8", SCRIPTS=str(SCRIPTS))
    terminal, theirs = pty.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    shell = subprocess.Popen(["setsid", "--ctty", *argv], cwd=folder, env=env, **streams)
    os.close(theirs)

    def complete(line):
        wait_for_line_editor(terminal)
        os.write(terminal, f"{line}\t\x14\x15".encode())
        return read_until(terminal, "«(kubecanon.*)»")[1].rstrip()

    try:
        os.write(terminal, f"{setup}; echo rea''dy\n".encode())
        read_until(terminal, "ready")
        yield complete
    finally:
        shell.kill()
        shell.wait()
        os.close(terminal)


@pytest.mark.parametrize(
    ("typed", "added"),
    [
        ("expl", "ain"),
        ("-n web expl", "ain"),
        ("rel", "ease.yaml"),
        ("hash rel", "ease.yaml"),
        ("hash --tot", "al"),
        ("explain --tot", ""),
        ("hash -o j", "son"),
        ("hash --output=j", "son"),
        ("diff -o m", "arkdown"),
        ("hash --skip status,server-m", "etadata"),
        ("hash --crds rel", "ease.yaml"),
        ("hash --crds=rel", "ease.yaml"),
        ("hash --jobs rel", ""),
        ("normalize --out-dir re", "ndered/"),
    ],
)
def test_tab(press_tab, typed, added):
    assert press_tab(f"kubecanon {typed}") == f"kubecanon {typed}{added}"


def candidates(*words):
    lines = kubecanon("__complete", *words).stdout.splitlines()
    return [line.partition("\t")[0] for line in lines[:-1]]


def test_the_commands_and_options_are_those_of_the_help():
    assert candidates("") == command_names()
    for name in command_names():
        tables = kubecanon("help", name).stdout.partition("\nOptions")[2]
        shown = re.findall(r"^  (?:-., )?(--\S+)", tables, re.MULTILINE)
        assert sorted(candidates(name, "-")) == sorted(shown)


def test_the_values_are_those_that_each_command_accepts():
    checked = 0
    for name in command_names():
        for option in {"--output", "--for", "--color"} & set(candidates(name, "-")):
            sides = ["/dev/null"] * 2
            operands = {"diff": sides, "argocd": ["diff", *sides]}.get(name, sides[:1])
            refusal = kubecanon(name, option, "?????????", *operands, status=2).stderr
            accepted = refusal.partition("use one of: ")[2].strip().split(", ")
            assert candidates(name, option, "") == accepted, (name, refusal)
            checked += 1
    assert checked > len(command_names())


def test_every_name_for_skip_is_offered():
    tables = kubecanon("help", "explain").stdout.partition("\nNormalizers")[2]
    assert candidates("--skip", "") == [*re.findall(r"^  (\S+)", tables, re.MULTILINE), "all"]
