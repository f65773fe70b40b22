"""Fixtures that give a test a real API server. Every test folder gets them from .pytest.ini."""

import shutil
from contextlib import ExitStack, contextmanager

import pytest
from control_plane import ControlPlane
from harness import unavailable
from network_namespace import UnavailableError


@contextmanager
def started(**options):
    """A control plane of the caller's own, or a skipped test."""
    if not shutil.which("kubectl"):
        unavailable("kubectl is not on PATH")
    with ExitStack() as stack:
        try:
            plane = stack.enter_context(ControlPlane(**options))
        except UnavailableError as error:
            unavailable(str(error))
        yield plane


@pytest.fixture(scope="session")
def cluster():
    """An API server with no controllers. All tests share it, so each keeps to its own names."""
    with started() as plane:
        yield plane
