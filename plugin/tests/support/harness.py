"""Runs the built binary as a user would. Every test folder gets this module from .pytest.ini."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[3]
BUILD = Path(os.environ.get("KUBECANON_BUILD", ROOT / "build")).resolve()
BINARY = BUILD / "kubecanon"
TESTDATA = ROOT / "testdata"

# By default a sanitizer exits 1, which a test would take for a difference.
for sanitizer in ("ASAN", "UBSAN"):
    os.environ.setdefault(f"{sanitizer}_OPTIONS", "exitcode=99")


@pytest.fixture(autouse=True, scope="session")
def cache_of_session(tmp_path_factory):
    """No test, and no fixture that several share, may touch the user's own cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(autouse=True)
def cache_of_test(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))


def environment(**extra):
    """The caller's environment with the build first on PATH, less what changes the output."""
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("KUBECANON_", "NO_COLOR"))}
    return {**kept, "PATH": f"{BUILD}{os.pathsep}{os.environ['PATH']}", **extra}


def kubecanon(*args, stdin="", status=0, env=None, cwd=None, wrapper=()):
    """Runs one command and checks its exit status, unless that is None. Output is text."""
    result = subprocess.run(
        [*wrapper, BINARY, *map(str, args)],
        input=stdin.encode() if isinstance(stdin, str) else stdin,
        capture_output=True,
        env=environment(**(env or {})),
        cwd=cwd,
        timeout=120,
        check=False,
    )
    result.stdout, result.stderr = result.stdout.decode(), result.stderr.decode()
    assert status is None or result.returncode == status, result.stdout + result.stderr
    return result


def json_lines(*objects):
    return "".join(json.dumps(item) + "\n" for item in objects)


def canonical(objects, *flags):
    """The canonical form of each object."""
    output = kubecanon("normalize", "-o", "json", *flags, stdin=json_lines(*objects)).stdout
    return [json.loads(line) for line in output.split("\n") if line]


def hashes(objects, *flags):
    output = kubecanon("hash", *flags, stdin=json_lines(*objects)).stdout
    return [line.split()[0] for line in output.split("\n") if line]


def command_names():
    table = kubecanon("--help").stdout.partition("\nCommands:\n")[2].partition("\n\n")[0]
    assert table
    return [row.split()[0] for row in table.splitlines()]


def unavailable(reason):
    """Skips a test that this machine cannot run. CI skips none, so there it fails."""
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


def needs(*programs):
    """Skips a test unless the programs are on PATH. `./dev test` installs them."""
    for program in programs:
        if not shutil.which(program):
            unavailable(f"{program} is not on PATH")
