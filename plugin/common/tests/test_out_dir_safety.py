"""`--out-dir` loses no file and keeps no stale one: in its input, with SOPS, and when killed."""

import json
import shutil
import subprocess

import pytest
from harness import BINARY, environment, json_lines, kubecanon, needs
from samples import as_read, config_map
from sops_keys import Sops
from test_out_dir import INDEX, A, B, C, names, render, snapshot


def write(path, *objects):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json_lines(*objects))


@pytest.mark.parametrize(
    ("out", "source"),
    [
        ("repo/rendered", "repo"),
        ("repo/a/../rendered/", "./repo/"),
        ("link/rendered", "repo"),
        ("repo/rendered", "link"),
        ("elsewhere", "repo"),
        ("repo", "repo"),
        ("link", "repo/."),
    ],
)
def test_a_folder_inside_its_input_is_not_read_back(out, source, tmp_path):
    write(tmp_path / "repo/a/a.json", A)
    write(tmp_path / "repo/b.json", B)
    (tmp_path / "link").symlink_to("repo")
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "repo/way-out").symlink_to("../elsewhere")
    command = ("--out-dir", out, source)
    kubecanon(*command, cwd=tmp_path)
    kubecanon(*command, "--check", cwd=tmp_path)

    (tmp_path / "repo/b.json").unlink()
    write(tmp_path / "repo/a/a.json", config_map("a", key="new"))
    assert "obsolete" in kubecanon(*command, "--check", cwd=tmp_path, status=1).stdout
    assert (
        kubecanon(*command, cwd=tmp_path).stderr == f"deleted {out.rstrip('/')}/configmap_b.yaml\n"
    )
    assert [path.name for path in (tmp_path / out).glob("*.yaml")] == ["configmap_a.yaml"]
    assert "key: new" in (tmp_path / out / "configmap_a.yaml").read_text()
    assert (tmp_path / "repo/a/a.json").exists()


@pytest.mark.parametrize("out", [".", "rendered"])
def test_an_input_that_is_its_own_output_stays_an_input(out, tmp_path):
    write(tmp_path / "b.json", B)
    (tmp_path / out).mkdir(exist_ok=True)
    own = tmp_path / out / "configmap_a.yaml"
    own.write_text(kubecanon("--for", "apply", stdin=json_lines(A)).stdout)
    for _ in range(3):
        assert kubecanon("--out-dir", out, ".", cwd=tmp_path).stderr == ""
    assert as_read("", own) == [A]
    assert own.name not in (tmp_path / out / INDEX).read_text()


def test_a_folder_is_rewritten_in_place(tmp_path):
    render(tmp_path, [A, B])
    write(tmp_path / "c.json", C)
    for _ in range(2):
        kubecanon("--out-dir", tmp_path, "--stamp", tmp_path)
    assert names(tmp_path) == {"c.json", *(f"configmap_{name}.yaml" for name in "abc")}
    assert "kubecanon/hash" in (tmp_path / "configmap_a.yaml").read_text()


def test_a_file_that_the_input_links_to_is_an_input(tmp_path):
    render(tmp_path / "out", [A])
    write(tmp_path / "b.json", B)
    (tmp_path / "a.yaml").symlink_to("out/configmap_a.yaml")
    for _ in range(2):
        kubecanon("--out-dir", "out", ".", cwd=tmp_path)
    assert as_read("", tmp_path / "out") == [A, B]


@pytest.mark.parametrize("mode", [0o600, 0o440, 0o755, 0o666])
def test_a_rewritten_file_keeps_its_mode(mode, tmp_path):
    render(tmp_path, [A])
    for path in tmp_path.iterdir():
        path.chmod(mode)
    render(tmp_path, [config_map("a", key="new"), B])
    assert "key: new" in (tmp_path / "configmap_a.yaml").read_text()
    for name in ("configmap_a.yaml", INDEX):
        assert (tmp_path / name).stat().st_mode & 0o777 == mode


def test_objects_with_one_generate_name_get_a_file_each(tmp_path):
    first, second = ({**item, "metadata": {"generateName": "a"}} for item in (B, C))
    render(tmp_path, [second, first, first, A])
    assert as_read("", tmp_path) == [A, first, first, second]
    assert names(tmp_path) == {f"configmap_a{end}.yaml" for end in ("", "__2", "__3", "__4")}
    render(tmp_path, [A, first, second, first], "--check")


@pytest.mark.parametrize("extension", ["yaml", "json"])
def test_check_accepts_stamps_of_an_older_hash_version(extension, tmp_path):
    flags = ("--stamp", "-o", extension)
    render(tmp_path, [A], *flags, "--hash-version=1")
    file = tmp_path / f"configmap_a.{extension}"
    old = file.read_text()
    render(tmp_path, [A], *flags, "--check")
    assert (
        file.name in render(tmp_path, [A], *flags, "--check", "--hash-version=2", status=1).stdout
    )
    assert (
        file.name
        in render(tmp_path, [config_map("a", key="new")], *flags, "--check", status=1).stdout
    )
    file.write_text(old.replace("v1:", "v1:0", 1))
    assert file.name in render(tmp_path, [A], *flags, "--check", status=1).stdout
    file.write_text(old)
    render(tmp_path, [A], *flags)
    assert file.read_text() != old


def secret(name):
    return f"apiVersion: v1\nkind: Secret\nmetadata: {{name: {name}}}\nstringData: {{z: a, b: c}}\n"


@pytest.fixture
def sops(tmp_path_factory):
    return Sops(tmp_path_factory.mktemp("sops"))


@pytest.mark.parametrize("extension", ["yaml", "json"])
def test_sops_still_decrypts_what_is_written(extension, sops, tmp_path):
    as_json = {"kind": "Secret", "apiVersion": "v1", "metadata": {"name": "j"}}
    files = {
        "secret_one.yaml": sops.encrypt("# why\n" + secret("one")),
        "secret_two.yaml": sops.encrypt(secret("two") + "---\n" + secret("and-another")),
        "secret_dos.yaml": sops.encrypt(secret("dos")).replace("\n", "\r\n"),
        "secret_j.json": sops.encrypt(json.dumps({**as_json, "stringData": {"z": "1"}}), "json"),
    }
    (tmp_path / "in").mkdir()
    for name, text in files.items():
        (tmp_path / "in" / name.removeprefix("secret_")).write_text(text)
    piped = "---\n".join([sops.encrypt(secret("p")), json_lines(A), sops.encrypt(secret("q"))])
    command = ("--out-dir", "out", "--stamp", "-o", extension, "in", "-")
    kubecanon(*command, stdin=piped, cwd=tmp_path)
    kubecanon(*command, "--check", stdin=piped, cwd=tmp_path)

    out = tmp_path / "out"
    assert names(out) == {*files, "secret_p.yaml", "secret_q.yaml", f"configmap_a.{extension}"}
    for name, text in files.items():
        assert (out / name).read_bytes() == text.encode()
    for path in out.glob("secret_*"):
        assert "ENC[" not in sops.decrypt(path)


def test_a_sops_file_that_cannot_be_copied_is_refused(sops, tmp_path):
    item = {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "s"}, "data": {"a": "Yg=="}}
    whole_list = sops.encrypt(json.dumps({"apiVersion": "v1", "kind": "List", "items": [item]}))
    among_json = sops.encrypt(json.dumps(item), "json") + json_lines(A)
    for text, flags in [(whole_list, ()), (among_json, ()), (sops.encrypt(secret("a")), ("-nx",))]:
        result = kubecanon("--out-dir", tmp_path / "out", *flags, stdin=text, status=2)
        assert result.stderr.startswith("<stdin>:")
        assert "SOPS" in result.stderr
    assert not (tmp_path / "out").exists()


def test_a_sops_file_that_rendering_has_reordered_is_refused(sops, tmp_path):
    needs("kustomize")
    write(tmp_path / "in/a.json", A)
    (tmp_path / "in/s.yaml").write_text(sops.encrypt(secret("s")))
    kubecanon("--render", "--out-dir", "plain", "in", cwd=tmp_path)
    assert "z: a" in sops.decrypt(tmp_path / "plain/secret_s.yaml")
    (tmp_path / "in/kustomization.yaml").write_text("resources: [a.json, s.yaml]")
    command = ("--render", "--out-dir", "built", "in")
    assert "broken the MAC" in kubecanon(*command, cwd=tmp_path, status=2).stderr
    kubecanon(*command, "--exclude", "s.yaml", cwd=tmp_path)
    assert names(tmp_path / "built") == {"configmap_a.yaml"}


def killed_at(calls, count, *args):
    """Whether the program got as far as making one of the system calls for that time."""
    inject = f"--inject={calls}:signal=KILL:when={count}"
    argv = ["strace", "--output=/dev/null", f"--trace={calls}", inject, BINARY, *args]
    env = environment(ASAN_OPTIONS="detect_leaks=0")  # it cannot look for them under ptrace
    return subprocess.run(argv, env=env, check=False).returncode != 0


@pytest.mark.parametrize("calls", ["/^rename", "/^unlink", "write"])
@pytest.mark.slow
def test_the_next_run_undoes_a_killed_one(calls, tmp_path):
    needs("strace")
    out, new = tmp_path / "out", [config_map("a", key="new"), C]
    write(tmp_path / "new.json", *new)
    render(out, new)
    after = snapshot(out)
    for count in range(1, 99):
        shutil.rmtree(out)
        render(out, [A, B])
        before = snapshot(out)
        if not killed_at(calls, count, "--out-dir", out, tmp_path / "new.json"):
            break
        if left := list(out.glob(".kubecanon-??????")):
            assert f"obsolete  {left[0]}\n" in render(out, new, "--check", status=1).stdout
        render(out, [], status=2)
        assert snapshot(out) in (before, after)
    assert count > 3


def test_a_file_edited_since_the_kill_is_not_put_back(tmp_path):
    needs("strace")
    out = tmp_path / "out"
    render(out, [A])
    write(tmp_path / "new.json", config_map("a", key="new"), B)
    assert killed_at("/^rename", 5, "--out-dir", out, tmp_path / "new.json")
    (out / "configmap_b.yaml").write_text("theirs")
    render(out, [A])
    assert names(out) == {"configmap_a.yaml", "configmap_b.yaml"}
    assert (out / "configmap_b.yaml").read_text() == "theirs"


def test_an_older_releases_staging_folder_goes_and_a_users_stays(tmp_path):
    render(tmp_path, [A])
    for name in (".kubecanon-x7Yz01/new0", ".kubecanon-x7Yz01/old12", ".kubecanon-backup/notes"):
        write(tmp_path / name, B)
    render(tmp_path, [A])
    assert names(tmp_path) == {"configmap_a.yaml", ".kubecanon-backup"}


@pytest.mark.parametrize("mode", [0o600, 0o640])
def test_a_new_file_is_as_private_as_its_source_or_its_predecessor(mode, tmp_path):
    write(tmp_path / "in/a.json", A)
    write(tmp_path / "in/b.json", B)
    (tmp_path / "in/a.json").chmod(mode)
    usual = (tmp_path / "in/b.json").stat().st_mode & 0o777

    def modes():
        return [path.stat().st_mode & 0o777 for path in sorted(tmp_path.glob("out/configmap_*"))]

    kubecanon("--out-dir", "out", "in", cwd=tmp_path)
    assert modes() == [mode & usual, usual]
    kubecanon("--out-dir", "out", "-o", "json", stdin=json_lines(A, B), cwd=tmp_path)
    assert modes() == [mode & usual, usual]


def test_two_output_folders_that_feed_each_other_get_a_warning(tmp_path):
    write(tmp_path / "repo/a.json", A)
    write(tmp_path / "repo/b.json", B)
    for out in ("repo/one", "repo/two"):
        kubecanon("--out-dir", out, "repo", cwd=tmp_path)
    (tmp_path / "repo/b.json").unlink()
    command = ("--out-dir", "repo/one", "repo")
    (warning,) = kubecanon(*command, cwd=tmp_path).stderr.splitlines()
    assert warning.startswith("repo/two: warning:")
    result = kubecanon(*command, "--exclude", "two", cwd=tmp_path)
    assert result.stderr.startswith("kept repo/one/configmap_b.yaml, which may come from")
