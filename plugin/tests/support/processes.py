"""Runs the binary where one captured call won't do: measured, restricted, or while it is fed."""

import contextlib
import functools
import os
import re
import select
import subprocess
import tempfile
from typing import NamedTuple

from harness import BINARY, environment

PATIENCE = 60


@functools.cache
def is_sanitized():
    """Sanitizers cost time and memory, so bounds on either hold only for a plain build. The binary
    is asked, so that no mishap in a build folder can turn the bounds off."""
    return bool(re.search(rb"__(asan_init|tsan_init|ubsan_handle_)", BINARY.read_bytes()))


def run_under(wrapper, *args, **options):
    options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, **options}
    return subprocess.run(
        [*wrapper, BINARY, *map(str, args)],
        stderr=subprocess.PIPE,
        env=environment(),
        text=True,
        timeout=300,
        check=False,
        **options,
    )


def bound_by_permissions():
    """A wrapper that makes file modes count for root as well."""
    is_root = os.geteuid() == 0
    return ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if is_root else []


class Usage(NamedTuple):
    seconds: float  # of CPU, which a busy machine does not stretch
    mebibytes: float

    def require_within(self, seconds=float("inf"), mebibytes=float("inf")):
        assert is_sanitized() or (self.seconds <= seconds and self.mebibytes <= mebibytes), self


def measured(*args, **options):
    """The result and what it cost. A child of Python itself would inherit Python's peak memory."""
    with tempfile.NamedTemporaryFile("r") as report:
        wrapper = ["time", "--quiet", "--format=%U %S %M", f"--output={report.name}"]
        result = run_under(wrapper, *args, **options)
        user, system, kibibytes = map(float, report.read().split())
    return result, Usage(user + system, kibibytes / 1024)


@contextlib.contextmanager
def running(*args, wrapper=(), **options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    options = {"bufsize": 0, "env": environment(), **pipes, **options}
    with subprocess.Popen([*wrapper, BINARY, *map(str, args)], **options) as process:
        try:
            yield process
        finally:
            process.kill()


def read_until(descriptor, wanted):
    seen = b""
    while wanted not in seen:
        assert select.select([descriptor], [], [], PATIENCE)[0], f"only got {seen}"
        more = os.read(descriptor, 65536)
        assert more, f"only got {seen}"
        seen += more
    return seen
