"""`normalize --out-dir`, with --check and --stamp."""

import re

import pytest
from harness import canonical, hashes, json_lines, kubecanon
from processes import bound_by_permissions, run_under
from samples import as_read, config_map, refusal, thing

INDEX = ".kubecanon-files"
A, B, C = (config_map(name, key=name) for name in "abc")


@pytest.fixture
def out(tmp_path):
    return tmp_path / "deep" / "out"


def render(out, objects, *flags, status=0):
    return kubecanon("--out-dir", out, *flags, stdin=json_lines(*objects), status=status)


def names(folder):
    return {path.name for path in folder.iterdir()} - {INDEX}


def snapshot(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize("extension", ["yaml", "json"])
def test_each_object_gets_a_file_in_the_apply_form(extension, out):
    item = thing({"args": []})
    item["metadata"]["namespace"] = "shop"
    assert render(out, [item, A, A], "-o", extension).stdout == ""
    assert names(out) == {f"configmap_a.{extension}", f"thing.test.example_shop_a.{extension}"}
    assert as_read("", out) == [A, item]


def test_any_name_gives_a_safe_file_of_its_own(out, tmp_path):
    odd = ["../../x", "/etc/x", "..", "a_b", "a%5fb", "A", "a", "a:b", "-r f", "é\n\0", "x" * 900]
    objects = [config_map(name) for name in [*odd, "x" * 901]] + [{**thing(1), "kind": "../.K"}]
    render(out, objects)
    assert len(as_read("", out)) == len(objects)
    assert all(re.fullmatch(r"[a-z%][a-z0-9%._-]{1,254}", name) for name in names(out))
    assert {path.parent for path in tmp_path.rglob("*") if path.is_file()} == {out}


def test_only_our_own_files_are_replaced_or_deleted(out):
    render(out, [A, B, C])
    foreign = {"kustomization.yaml", "configmap_theirs.yaml", "README.md"}
    for name in foreign:
        (out / name).write_text("theirs")
    untouched = (out / "configmap_c.yaml").stat()
    render(out, [config_map("a", key="new"), C])
    assert names(out) == foreign | {"configmap_a.yaml", "configmap_c.yaml"}
    assert "key: new" in (out / "configmap_a.yaml").read_text()
    assert (out / "configmap_c.yaml").stat().st_ino == untouched.st_ino


def test_a_link_is_replaced_and_not_written_through(out, tmp_path):
    render(out, [A])
    (tmp_path / "elsewhere").write_text("theirs")
    (out / "configmap_a.yaml").unlink()
    (out / "configmap_a.yaml").symlink_to(tmp_path / "elsewhere")
    render(out, [A])
    assert (tmp_path / "elsewhere").read_text() == "theirs"
    assert as_read("", out) == [A]


def test_check_names_what_is_out_of_date_and_writes_nothing(out):
    render(out, [A, B])
    before = snapshot(out)
    assert render(out, [B, A], "--check").stdout == ""
    assert render(out, [config_map("b"), C], "--check", status=1).stdout == (
        f"obsolete  {out}/configmap_a.yaml\n"
        f"stale     {out}/configmap_b.yaml\n"
        f"missing   {out}/configmap_c.yaml\n"
    )
    assert snapshot(out) == before


def test_check_makes_no_folder(out):
    assert render(out, [A], "--check", status=1).stdout.startswith("missing")
    assert not out.parent.exists()


def test_a_checkout_with_crlf_is_up_to_date(out):
    render(out, [A, B])
    for path in out.iterdir():
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert render(out, [A], "--check", status=1).stdout == f"obsolete  {out}/configmap_b.yaml\n"


def add_foreign_file(out):
    (out / "configmap_c.yaml").write_text("theirs")


def put_folder_in_the_way(out):
    (out / "configmap_b.yaml").unlink()
    (out / "configmap_b.yaml").mkdir()


def point_index_outside(out):
    (out.parent / "theirs.yaml").write_text("theirs")
    (out / INDEX).write_text((out / INDEX).read_text() + "../theirs.yaml\n")


@pytest.mark.parametrize(
    ("mishap", "objects", "cause"),
    [
        (None, [C, {"apiVersion": "v1"}], 'has no "kind"'),
        (None, [], "the input holds no objects"),
        (None, [C, config_map("c")], "<stdin>:2:1: this object and a different one at <stdin>:1:1"),
        (add_foreign_file, [C], "kubecanon did not write this file"),
        (put_folder_in_the_way, [C], "is a folder"),  # after configmap_a.yaml has been moved
        (point_index_outside, [C], "not the name of a file that kubecanon writes"),
    ],
)
def test_a_failure_leaves_the_folder_as_it_was(mishap, objects, cause, out):
    render(out, [A, B])
    if mishap:
        mishap(out)
    before = snapshot(out.parent)
    assert cause in render(out, objects, status=2).stderr
    assert snapshot(out.parent) == before


@pytest.mark.parametrize("exists", [True, False])
def test_so_does_a_failed_write(exists, out, tmp_path):
    if exists:
        render(out, [A, B])
    (tmp_path / "in").write_text(json_lines(config_map("a"), config_map("z", key="x" * 9000)))
    before = snapshot(tmp_path)
    result = run_under(["prlimit", "--fsize=4096"], "--out-dir", out, tmp_path / "in")
    assert result.returncode == 2
    assert result.stderr == f"{out}/configmap_z.yaml: cannot write: File too large\n"
    assert snapshot(tmp_path) == before


def test_a_folder_that_may_not_be_written(tmp_path):
    (tmp_path / "in").write_text(json_lines(A))
    (tmp_path / "out").mkdir(0o555)
    result = run_under(bound_by_permissions(), "--out-dir", "out", "in", cwd=tmp_path)
    assert (result.returncode, result.stderr) == (2, "out: cannot write: Permission denied\n")


def test_an_empty_name_is_no_folder():
    assert "needs the name of a folder" in refusal(json_lines(A), "--out-dir", "")


def stamp_of(item, *flags):
    stamped = canonical([item], "--for", "apply", "--stamp", *flags)[0]
    return stamped["metadata"]["annotations"]["kubecanon/hash"].split(":")


def test_a_stamp_holds_the_compare_hash_without_the_namespace():
    item = thing({"a": 1, "args": []})
    version, digest, fingerprint = stamp_of(item)
    assert (version, digest) == ("v3", hashes([item])[0])
    item["metadata"]["namespace"] = "shop"
    assert stamp_of(item) == [version, digest, fingerprint]
    for flags in (["--skip", "status"], ["--ignore", ".spec.b"]):
        assert stamp_of(item, *flags)[1] == digest
        assert stamp_of(item, *flags)[2] != fingerprint


def test_stamping_again_changes_nothing_and_a_secret_gets_none(out):
    secret = {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "s"}}
    render(out, [A, secret], "--stamp")
    stamped = as_read("", out)
    assert "kubecanon/hash" in stamped[0]["metadata"]["annotations"]
    assert stamped[1] == secret
    assert hashes(stamped) == hashes([A, secret])
    assert render(out, stamped, "--stamp", "--check").stdout == ""
