"""An object is out as soon as it has been read, and memory does not follow the input's size."""

import os
import select

import pytest
from processes import PATIENCE, measured, read_until, running
from samples import LAYOUTS, config_map, laid_out, thing

BULKY = config_map("a", **{f"key{i}": "x" * 100 for i in range(30)})


@pytest.mark.threads
@pytest.mark.parametrize("jobs", [1, 4])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_object_is_out_before_the_next_has_ended(layout, jobs):
    text = laid_out(layout, [thing("x" * 100_000, f"name{i}") for i in range(4)]).encode()
    with running("hash", "--jobs", jobs) as process:
        for i in range(3):
            sent, marker, text = text.partition(b"name%d" % (i + 1))
            os.write(process.stdin.fileno(), sent + marker)
            read_until(process.stdout.fileno(), b"/name%d\n" % i)
        assert process.communicate(text, PATIENCE)[0].endswith(b"/name3\n")
        assert process.returncode == 0


def test_a_json_object_needs_nothing_after_it():
    with running() as process:
        process.stdin.write(laid_out("json-lines", [thing("last")]).rstrip().encode())
        read_until(process.stdout.fileno(), b"spec: last\n")


def test_a_file_is_out_before_a_pipe_after_it_opens(tmp_path):
    (tmp_path / "a").write_text(laid_out("yaml-stream", [thing("first")]))
    os.mkfifo(tmp_path / "pipe")
    with running(tmp_path / "a", tmp_path / "pipe") as process:
        read_until(process.stdout.fileno(), b"spec: first\n")
        (tmp_path / "pipe").write_text(laid_out("yaml-stream", [thing("second")]))
        read_until(process.stdout.fileno(), b"spec: second\n")


@pytest.mark.slow
@pytest.mark.once
@pytest.mark.parametrize("layout", LAYOUTS)
def test_memory_is_bounded(layout, tmp_path):
    head, write, between, tail = LAYOUTS[layout]
    (tmp_path / "a").write_text(head + between.join([write(BULKY)] * 14_000) + tail)
    assert (tmp_path / "a").stat().st_size > 45 << 20
    result, usage = measured("hash", "--jobs", 4, tmp_path / "a")
    assert (result.returncode, result.stdout.count("\n")) == (0, 14_000)
    usage.require_within(mebibytes=32)


@pytest.mark.threads
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_slow_reader_holds_back_the_input(layout):
    head, write, between, _ = LAYOUTS[layout]
    unit = (write(BULKY) + between).encode()
    assert len(unit) <= select.PIPE_BUF
    with running("--jobs", 4) as process:
        process.stdin.write(head.encode())
        taken = 0
        while taken < 32 << 20 and select.select([], [process.stdin], [], 0.5)[1]:
            taken += process.stdin.write(unit)
        assert taken < 8 << 20
        read_until(process.stdout.fileno(), b"key29")
