"""When the system lets it down, it ends with a clear error and status 2."""

import os
import signal
from pathlib import Path

import pytest
from harness import json_lines
from processes import PATIENCE, bound_by_permissions, is_sanitized, run_under, running
from samples import JSON_HEAD, YAML_HEAD, as_read, refusal, thing


def assert_fails(result, message):
    assert (result.returncode, result.stderr) == (2, message + "\n")


@pytest.mark.parametrize("count", [1, 5000])
@pytest.mark.parametrize("command", ["normalize", "hash", "hash --total", "explain", "--help"])
def test_a_full_disk(command, count, tmp_path):
    (tmp_path / "a.json").write_text(json_lines(thing(1)) * count)
    with Path("/dev/full").open("w") as full:
        result = run_under([], *command.split(), tmp_path, stdout=full)
    assert_fails(result, "standard output: cannot write: No space left on device")


@pytest.mark.parametrize("signal_is_fatal", [True, False])
def test_a_closed_pipe_ends_it_quietly(signal_is_fatal, tmp_path):
    (tmp_path / "a.json").write_text(json_lines(thing(1)) * 20_000)
    with running(tmp_path, restore_signals=signal_is_fatal) as process:
        process.stdout.close()
        assert process.wait(PATIENCE) == -signal.SIGPIPE
        assert process.stderr.read() == b""


@pytest.mark.parametrize(
    ("locked", "message"), [("d/a.yaml", "./d/a.yaml: cannot open"), ("d", "./d: cannot read")]
)
def test_an_unreadable_path(locked, message, tmp_path):
    (tmp_path / "d").mkdir()
    (tmp_path / "d/a.yaml").write_text(YAML_HEAD)
    (tmp_path / locked).chmod(0)
    result = run_under(bound_by_permissions(), "hash", "--total", ".", cwd=tmp_path)
    (tmp_path / locked).chmod(0o700)
    assert_fails(result, f"{message}: Permission denied")
    assert result.stdout == ""


def test_standard_input_that_cannot_be_read(tmp_path):
    folder = os.open(tmp_path, os.O_RDONLY)
    assert_fails(run_under([], "hash", stdin=folder), "<stdin>: cannot read: Is a directory")
    os.close(folder)


@pytest.mark.parametrize(
    ("name", "target", "cause"),
    [
        ("up", ".", "symbolic link loop back to a directory above it"),
        ("self", "self", "cannot follow the link: Too many levels of symbolic links"),
        ("a.yaml", "gone", "cannot follow the link: No such file or directory"),
    ],
)
def test_a_link_that_leads_nowhere(name, target, cause, tmp_path):
    (tmp_path / name).symlink_to(target)
    assert refusal("", ".", cwd=tmp_path) == f"./{name}: {cause}\n"


def test_a_walk_passes_over_what_is_no_manifest(tmp_path):
    (tmp_path / "result").symlink_to("gone")
    os.mkfifo(tmp_path / "pipe.yaml")
    (tmp_path / "a.json").write_text(json_lines(thing(1)))
    assert as_read("", tmp_path) == [thing(1)]


@pytest.mark.slow
@pytest.mark.parametrize("jobs", [1, 4])
@pytest.mark.parametrize(
    ("head", "unit", "tail"),
    [
        (YAML_HEAD + "spec: ", "x" * 30, "\n"),
        (YAML_HEAD + "spec:\n", "- a\n", ""),
        (JSON_HEAD + "[", '"abcdefgh",', "1]}"),
    ],
    ids=["in-libyaml", "in-the-tree", "in-jansson"],
)
def test_exhausted_memory(head, unit, tail, jobs, tmp_path):
    wrapper = ["prlimit", f"--as={64 << 20}"]
    if is_sanitized():  # which needs far more address space, but has a limit of its own
        wrapper = ["env", "ASAN_OPTIONS=allocator_may_return_null=1:max_allocation_size_mb=8"]
    (tmp_path / "a").write_text(head + unit * 1_500_000 + tail)
    result = run_under(wrapper, "hash", "--jobs", jobs, tmp_path / "a")
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr.endswith("kubecanon: out of memory\n")
