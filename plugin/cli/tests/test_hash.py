"""`hash`, with --total and --check."""

import json
import subprocess

import pytest
from harness import json_lines, kubecanon
from samples import config_map, refusal, thing

A, B, C = (config_map(name, key=name) for name in "abc")


def xxhsum(text):
    result = subprocess.run(["xxhsum", "-H2"], input=text.encode(), capture_output=True, check=True)
    return result.stdout.split()[0].decode()


def output_of(objects, *args):
    return kubecanon(*args, stdin=json_lines(*objects)).stdout


def check(earlier, objects, tmp_path, *flags):
    (tmp_path / "list").write_bytes(earlier if isinstance(earlier, bytes) else earlier.encode())
    result = kubecanon(
        "hash", "--check", "list", *flags, stdin=json_lines(*objects), status=None, cwd=tmp_path
    )
    return result.returncode, result.stdout + result.stderr


@pytest.mark.parametrize("form", ["compare", "apply"])
@pytest.mark.parametrize("size", [0, 100, 5000])
def test_xxhsum_confirms_the_hash(size, form):
    objects = [thing({"text": "é\n" * size, "none": []})]
    line = output_of(objects, "-o", "json", "--for", form).removesuffix("\n")
    assert output_of(objects, "hash", "--for", form) == f"{xxhsum(line)}  Thing.test.example/a\n"


@pytest.mark.parametrize(
    ("api_version", "metadata", "identity"),
    [
        ("v1", {"name": "a"}, "Thing/a"),
        ("g.example/v2", {"name": "a", "namespace": "n"}, "Thing.g.example/n/a"),
        ("v1", {"generateName": "a-"}, "Thing/a-*"),
        ("v1", {"name": 'a\n\x1b"'}, 'Thing/a\\n\\u001b"'),
    ],
)
def test_the_identity_in_both_formats(api_version, metadata, identity):
    objects = [{"apiVersion": api_version, "kind": "Thing", "metadata": metadata}]
    fields = json.loads(output_of(objects, "hash", "-o", "json"))
    assert fields["identity"] == identity
    assert output_of(objects, "hash") == f"{fields['hash']}  {identity}\n"


def test_a_total_is_the_hash_of_the_sorted_hashes():
    lines = sorted(line[:32] + "\n" for line in output_of([A, B, C, A], "hash").splitlines())
    total = xxhsum("".join(lines))
    assert output_of([C, A, A, B], "hash", "--total") == total + "\n"
    assert json.loads(output_of([A, B, A, C], "hash", "--total", "-o", "json")) == {"hash": total}


def test_a_total_of_nothing_comes_with_a_warning():
    result = kubecanon("hash", "--total")
    assert result.stdout == xxhsum("") + "\n"
    assert result.stderr == "warning: the input holds no objects\n"


@pytest.mark.parametrize("flags", [[], ["-o", "json"], ["--total"], ["--total", "-o", "json"]])
def test_check_reads_every_output_of_hash(flags, tmp_path):
    earlier = output_of([A, B], "hash", *flags)
    assert check(earlier, [B, A], tmp_path) == (0, "")
    changed = "total" if "--total" in flags else "ConfigMap/b"
    assert check(earlier, [A, config_map("b")], tmp_path) == (1, f"changed  {changed}\n")


def test_check_names_each_difference(tmp_path):
    earlier, now = output_of([A, B], "hash"), [C, config_map("b")]
    report = "missing  ConfigMap/a\nchanged  ConfigMap/b\nnew      ConfigMap/c\n"
    assert check(earlier, now, tmp_path) == (1, report)
    lines = check(earlier, now, tmp_path, "-o", "json")[1].splitlines()
    assert json.loads(lines[0]) == {"identity": "ConfigMap/a", "state": "missing"}


def test_check_sees_each_of_a_repeated_identity(tmp_path):
    other = config_map("a")
    earlier = output_of([A, other], "hash")
    assert check(earlier, [other, A], tmp_path) == (0, "")
    assert check(earlier, [A], tmp_path) == (1, "changed  ConfigMap/a\n")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_check_reads_a_list_as_windows_saves_it(encoding, tmp_path):
    earlier = "# from CI\n\n" + output_of([A, B], "hash")
    for line_end in ("\r\n", "\r"):
        assert check(earlier.replace("\n", line_end).encode(encoding), [A, B], tmp_path) == (0, "")


@pytest.mark.parametrize("line", ["abc  ConfigMap/b", "0" * 32])
def test_check_refuses_a_damaged_list(line, tmp_path):
    status, message = check(output_of([A], "hash") + line, [A], tmp_path)
    assert (status, message[:10]) == (2, "list:2:1: ")


def test_check_takes_its_list_anywhere_among_the_arguments(tmp_path):
    (tmp_path / "a.json").write_text(json_lines(A))
    (tmp_path / "list").write_text(output_of([A], "hash"))
    for args in (
        "hash a.json --check list",
        "--check list hash a.json",
        "hash --check=list a.json",
    ):
        assert kubecanon(*args.split(), cwd=tmp_path).stdout == ""
    assert "--check needs an argument" in refusal("", "hash", "a.json", "--check", cwd=tmp_path)
