"""What a release wrote keeps working, and a released hash version never changes."""

import shutil

import pytest
from harness import TESTDATA, kubecanon

RELEASED = TESTDATA / "released"
FIRST = RELEASED / "1"
MANIFESTS = (FIRST / "manifests.yaml").read_text()
EDITED = MANIFESTS.replace("weight: 1", "weight: 2")


def pinned_files():
    for pins in sorted(RELEASED.glob("*/pinned.txt")):
        for section in pins.read_text().split("# ")[1:]:
            name, *lines = section.splitlines()
            yield pytest.param(pins.parent.name, name, lines, id=f"{pins.parent.name}-{name}")


@pytest.mark.parametrize(("version", "name", "lines"), pinned_files())
def test_a_pinned_hash_never_changes(version, name, lines):
    now = kubecanon("hash", "--hash-version", version, TESTDATA / name).stdout.splitlines()
    assert lines
    assert [line for line in lines if line not in now] == []


def test_new_knowledge_changes_only_the_hashes_that_it_touches():
    old = (FIRST / "hashes.txt").read_text().splitlines()
    new = kubecanon("hash", stdin=MANIFESTS).stdout.splitlines()
    assert [a == b for a, b in zip(old, new, strict=True)] == [True, True, False, False, False]


@pytest.mark.parametrize("name", ["hashes.txt", "hashes.jsonl", "total.txt"])
def test_an_old_list_is_accepted_and_still_finds_an_edit(name):
    assert not kubecanon("hash", "--check", FIRST / name, stdin=MANIFESTS).stdout
    found = kubecanon("hash", "--check", FIRST / name, stdin=EDITED, status=1).stdout
    subject = "total" if name == "total.txt" else "HTTPRoute.gateway.networking.k8s.io/shop/web"
    assert found == f"changed  {subject}\n"


def test_a_list_may_mix_versions(tmp_path):
    old = (FIRST / "hashes.txt").read_text().splitlines()
    new = kubecanon("hash", stdin=MANIFESTS).stdout.splitlines()
    (tmp_path / "list").write_text("\n".join(old[:3] + new[3:]))
    kubecanon("hash", "--check", tmp_path / "list", stdin=MANIFESTS)


def test_an_edit_is_named_as_the_old_list_names_its_object():
    edited = MANIFESTS.replace("shop.example/door", "shop.example/gate")
    found = kubecanon("hash", "--check", FIRST / "hashes.txt", stdin=edited, status=1).stdout
    assert found == "changed  GatewayClass.gateway.networking.k8s.io/shop/door\n"


@pytest.mark.parametrize(
    ("name", "flags"),
    [("stamped.yaml", ()), ("stamped-with-rules.yaml", ("--rules", FIRST / "rules.yaml"))],
)
def test_an_old_stamp_is_judged_by_its_own_version(name, flags):
    stamped = (FIRST / name).read_text()
    assert kubecanon("verify", *flags, stdin=stamped).stdout == "5 in sync, 0 drifted\n"
    edited = stamped.replace("weight: 1", "weight: 2")
    assert "4 in sync, 1 drifted" in kubecanon("verify", *flags, stdin=edited, status=1).stdout
    again = ("--for", "apply", "--stamp", "--hash-version", "1", *flags)
    assert kubecanon(*again, stdin=MANIFESTS).stdout == stamped


def test_an_old_stamp_of_a_corrected_object_cannot_be_verified():
    result = kubecanon("verify", FIRST / "stamped-corrected.yaml", status=2)
    assert "cannot verify: its stamp may be from before a correction" in result.stdout
    for version in ("1", "2"):
        flags = ("--for", "apply", "--stamp", "--hash-version", version)
        kubecanon("verify", stdin=kubecanon(*flags, FIRST / "corrected.yaml").stdout)


@pytest.mark.parametrize(("release", "last_in_doubt"), [("0.1.0", 1), ("0.2.0", 2)])
@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_correction_puts_in_doubt_the_stamps_of_releases_that_lacked_it(
    release, last_in_doubt, version, tmp_path
):
    rules = tmp_path / "rules.yaml"
    rules.write_text(f"[{{group: '*', kind: HTTPRoute, lackedBy: {release}}}]")
    flags = "--for", "apply", "--stamp", "--hash-version", str(version)
    stamped = kubecanon(*flags, stdin=MANIFESTS).stdout
    kubecanon("verify", "--rules", rules, stdin=stamped)
    edited = stamped.replace("weight: 1", "weight: 2")
    kubecanon("verify", "--rules", rules, stdin=edited, status=2 if version <= last_in_doubt else 1)
    other = stamped.replace("shop.example/door", "shop.example/gate")
    kubecanon("verify", "--rules", rules, stdin=other, status=1)


def test_a_stamp_of_a_future_version_cannot_be_verified():
    future = (FIRST / "stamped.yaml").read_text().replace("hash: v1:", "hash: v9:")
    assert "5 cannot be verified" in kubecanon("verify", stdin=future, status=2).stdout


@pytest.mark.parametrize("version", ["1", "2", "3"])
def test_the_apply_form_is_the_same_in_every_version(version):
    applied = kubecanon("--for", "apply", "--hash-version", version, stdin=MANIFESTS).stdout
    assert applied == (FIRST / "applied.yaml").read_text()


def test_an_old_tree_is_up_to_date_until_an_object_changes(tmp_path):
    tree = shutil.copytree(FIRST / "rendered", tmp_path / "rendered")
    kubecanon("--out-dir", tree, "--stamp", "--check", stdin=MANIFESTS)
    stale = kubecanon("--out-dir", tree, "--stamp", "--check", stdin=EDITED, status=1).stdout
    assert stale.split() == ["stale", f"{tree}/httproute.gateway.networking.k8s.io_shop_web.yaml"]


@pytest.mark.parametrize("word", ["0", "4", "v1", "1x", ""])
def test_an_unknown_version_is_refused(word):
    result = kubecanon("hash", "--hash-version", word, stdin=MANIFESTS, status=2)
    assert "--hash-version takes a number from 1 to 3" in result.stderr
