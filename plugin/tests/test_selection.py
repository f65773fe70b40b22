"""The test run's own rules: what --fast leaves out, and how skipped tests are reported."""

import os
import re
import subprocess
import sys

import pytest
from harness import BUILD, ROOT
from processes import is_sanitized

SAMPLE = """
import pytest
from harness import needs

@pytest.fixture
def own_cluster(): pass

def test_quick(): pass
def test_with_a_server(own_cluster): pass
@pytest.mark.slow
def test_slow(): pass
@pytest.mark.parametrize("n", [1, 2])
def test_lacking(n): needs("no-such-program")
"""


def last_lines(tmp_path, *args, ci=""):
    (tmp_path / "test_sample.py").write_text(SAMPLE)
    command = [sys.executable, "-m", "pytest", "-c", ROOT / ".pytest.ini", *args, tmp_path]
    env = {**os.environ, "CI": ci}
    result = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True, check=False)
    return "\n".join(result.stdout.splitlines()[-5:])


@pytest.mark.slow
@pytest.mark.once
@pytest.mark.parametrize(
    ("args", "ci", "expected"),
    [
        ((), "", "2 tests were skipped.*2  no-such-program is not on PATH.*micromamba.*3 passed"),
        (("--fast",), "", "--fast left out.*1 passed, 2 skipped, 2 deselected"),
        ((), "true", "2 failed, 3 passed"),
    ],
)
def test_the_last_lines(tmp_path, args, ci, expected):
    assert re.search(expected, last_lines(tmp_path, *args, ci=ci), re.DOTALL)


def test_bounds_are_dropped_only_for_a_sanitized_build():
    [asked] = re.findall(
        r"^KUBECANON_SANITIZE:\w+=(.*)", (BUILD / "CMakeCache.txt").read_text(), re.M
    )
    assert is_sanitized() == bool(asked)
