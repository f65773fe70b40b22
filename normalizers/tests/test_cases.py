"""Runs the folders of testdata/cases and testdata/pairs. testdata/README.md has their layout."""

import os
import shlex

import pytest
from harness import TESTDATA, kubecanon

CASES = sorted(TESTDATA.glob("cases/*"))
PAIRS = sorted(TESTDATA.glob("pairs/*/*"))


def flags_of(folder):
    flags = shlex.split((folder / "flags").read_text()) if (folder / "flags").exists() else []
    for flag, name in (("--crds", "crds.yaml"), ("--rules", "rules.yaml")):
        flags += [flag, name] if (folder / name).exists() else []
    return flags


def check_against(path, actual):
    if os.environ.get("UPDATE_EXPECTED"):
        path.write_text(actual)
    assert actual == path.read_text()


@pytest.mark.parametrize("folder", CASES, ids=lambda folder: folder.name)
def test_case(folder):
    assert (folder / "why.txt").read_text().strip()
    flags = flags_of(folder)
    if (folder / "error.txt").exists():
        result = kubecanon("normalize", *flags, "input.yaml", cwd=folder, status=2)
        assert result.stdout == ""
        check_against(folder / "error.txt", result.stderr)
        return
    output = kubecanon("normalize", *flags, "input.yaml", cwd=folder).stdout
    check_against(folder / "expected.yaml", output)
    assert kubecanon("normalize", *flags, stdin=output, cwd=folder).stdout == output
    check_against(folder / "hashes.txt", kubecanon("hash", *flags, "input.yaml", cwd=folder).stdout)


@pytest.mark.parametrize("folder", PAIRS, ids=lambda folder: f"{folder.parent.name}/{folder.name}")
def test_pair(folder):
    assert (folder / "why.txt").read_text().strip()
    status = {"same": 0, "differ": 1}[folder.parent.name]
    sides = "desired.yaml", "live.yaml"
    report = kubecanon("diff", "-v", *flags_of(folder), *sides, cwd=folder, status=status).stdout
    check_against(folder / "report.txt", report)
