"""Options, help, suggestions, and what a person at a terminal sees."""

import os
import pty
import re
import time

import pytest
from harness import json_lines, kubecanon
from processes import PATIENCE, read_until, running
from samples import refusal, thing

INPUT = json_lines(thing(1))


@pytest.fixture
def terminal():
    """The screen's end, and the program's."""
    ends = pty.openpty()
    yield ends
    for end in ends:
        os.close(end)


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ("hsah", "unknown command 'hsah'; did you mean 'hash'?"),
        ("normalise", "did you mean 'normalize'?"),
        ("hash --totl", "unknown option '--totl'; did you mean '--total'?"),
        ("hash --tota", "did you mean '--total'?"),
        ("hash -total", "did you mean '--total'?"),
        ("--zzzzzz", "unknown option '--zzzzzz'; see --help"),
        ("--skip nulls,stats", "'stats'; did you mean 'status'?"),
        ("-o jsno", "--output: unknown value 'jsno'; did you mean 'json'?"),
        ("hash -o table", "use one of: text, json"),
        ("--for aply", "did you mean 'apply'?"),
        ("--total", "normalize does not take --total"),
        ("hash --total=1", "--total takes no argument"),
        ("--skip", "--skip needs an argument"),
        ("--jobs 0", "--jobs takes a number of 1 or more"),
        ("--jobs 2x", "--jobs takes a number of 1 or more"),
        ("--check", "goes with --out-dir"),
    ],
)
def test_a_mistake_is_named(args, message, tmp_path):
    assert message in refusal(INPUT, *args.split(), cwd=tmp_path)


@pytest.mark.parametrize(
    "args",
    [
        "-o json hash a",
        "hash a --output=json",
        "hash -ojson a",
        "hash -o=json -- a",
        "hash -o json",
    ],
)
def test_options_stand_anywhere(args, tmp_path):
    (tmp_path / "a").write_text(INPUT)
    assert kubecanon(*args.split(), stdin=INPUT, cwd=tmp_path).stdout.startswith('{"hash":')


@pytest.mark.parametrize("args", [["hashe"], ["./hash"], ["--", "-n"]])
def test_a_file_may_look_like_a_command_or_an_option(args, tmp_path):
    (tmp_path / args[-1]).write_text(INPUT)
    assert kubecanon(*args, cwd=tmp_path).stdout.endswith("spec: 1\n")


def test_the_version():
    assert re.fullmatch(r"kubecanon \d+\.\d+\.\d+\n", kubecanon("--version").stdout)


@pytest.mark.parametrize("command", ["normalize", "hash", "explain"])
def test_a_command_has_help_with_examples(command):
    text = kubecanon(command, "--help").stdout
    assert text.startswith(f"Usage: kubecanon {command} ")
    assert "Examples:" in text
    assert kubecanon("help", command).stdout == text
    assert f"\n  {command} " in kubecanon("--help").stdout


def test_with_no_arguments_on_a_terminal_it_shows_usage(terminal):
    with running(stdin=terminal[1]) as process:
        assert process.communicate(timeout=PATIENCE)[0].startswith(b"Usage: kubecanon")


def feed_slowly(process):
    process.stdin.write(INPUT.encode())
    read_until(process.stdout.fileno(), b"\n")
    time.sleep(0.6)
    process.communicate(INPUT.encode(), PATIENCE)


def test_long_work_shows_progress_on_a_terminal_and_wipes_it(terminal):
    with running("hash", stderr=terminal[1]) as process:
        feed_slowly(process)
    read_until(terminal[0], b"\rkubecanon: 2 objects\r\x1b[K")


def test_a_log_gets_no_progress(tmp_path):
    with (tmp_path / "log").open("w") as log, running("hash", stderr=log) as process:
        feed_slowly(process)
    assert (tmp_path / "log").read_text() == ""


def test_a_command_of_the_kubectl_plugin_is_pointed_out():
    assert "run it as `kubectl canon drift`" in kubecanon("drift", "--help", status=2).stderr
