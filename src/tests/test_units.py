"""Runs each cmocka program, so that one pytest run and its totals cover every test."""

import subprocess

import pytest
from harness import BUILD, ROOT

SOURCES = sorted(
    path for part in ("src", "normalizers") for path in (ROOT / part).rglob("test_*.c")
)


@pytest.mark.parametrize("source", SOURCES, ids=lambda source: source.stem)
def test_unit(source):
    subprocess.run([BUILD / "tests" / source.stem], check=True, timeout=600)
