"""`kubectl canon` as a plugin: its commands, its completion and its krew package."""

import hashlib
import shutil
import subprocess
import tarfile

import pytest
import yaml
from harness import BINARY, BUILD, environment, kubecanon
from shop import FOLDER, MANIFESTS, edited


def canon(*args, status=0):
    result = subprocess.run(
        [BUILD / "kubectl-canon", *args],
        input="",
        capture_output=True,
        text=True,
        env=environment(KUBECONFIG="/dev/null"),
        check=False,
    )
    assert result.returncode == status, result.stdout + result.stderr
    return result


def test_the_ordinary_commands_are_there(tmp_path):
    old, new = tmp_path / "old.yaml", tmp_path / "new.yaml"
    old.write_text(MANIFESTS)
    new.write_text(edited("fast", "slow"))
    assert canon("hash", old).stdout == kubecanon("hash", old).stdout
    assert canon("-n", "a", old).stdout == kubecanon("-n", "a", old).stdout
    assert canon("diff", "-o", "name", old, new, status=1).stdout == "ConfigMap/settings\n"


@pytest.mark.parametrize("args", [(), ("--help",), ("help",)])
def test_the_overview_lists_each_command_once(args):
    rows = [line.split()[0] for line in canon(*args).stdout.splitlines() if line.startswith("  ")]
    assert {"drift", "diff", "get", "hash", "verify", "textconv"} <= set(rows)
    assert len(rows) == len(set(rows))


@pytest.mark.parametrize("command", ["drift", "diff", "get"])
def test_each_command_has_help(command):
    text = canon(command, "--help").stdout
    assert text.startswith(f"Usage: kubectl canon {command} ")
    assert canon("help", command).stdout == text


def test_mistakes_are_explained():
    assert "did you mean 'drift'" in canon("drfit", "-f", "a", status=2).stderr
    assert "needs -f PATH or -k DIR" in canon("learn", status=2).stderr
    assert "see kubectl canon drift --help" in canon("drift", "--stamp", status=2).stderr


@pytest.mark.parametrize(
    ("words", "candidates", "directive"),
    [
        (["d"], ["drift", "diff"], 4),
        (["--context", "local", "ha"], ["hash"], 4),
        (["drift", "--ku"], ["--kustomize", "--kube-version", "--kubeconfig", "--kuberc"], 4),
        (["hash", "--t"], ["--total"], 4),
        (["drift", "-o", "m"], ["markdown"], 4),
        (["drift", "-f", ""], [], 0),
        (["drift", "-k", ""], [], 16),
        (["drift", "-f", "a", "--strict", "--context", ""], ["local"], 4),
        (["drift", "-n", "kube-sy"], ["kube-system"], 4),
        (["get", "--show-secrets", "namespaces", "defa"], ["default"], 4),
    ],
    ids=str,
)
def test_completion_through_kubectl(cluster, words, candidates, directive):
    lines = cluster.kubectl("__complete", "canon", *words, env=environment()).stdout.splitlines()
    assert [line.split("\t")[0] for line in lines] == [*candidates, f":{directive}"]


def test_the_krew_package_installs_as_krew_would_install_it(tmp_path):
    top = tmp_path / "kubecanon-1.2.3-linux-x86_64"
    (top / "share/doc/kubecanon/third-party").mkdir(parents=True)
    (top / "share/doc/kubecanon/LICENSE").write_text("terms")
    (top / "bin").mkdir()
    shutil.copy(BINARY, top / "bin")
    (top / "bin/kubectl-canon").symlink_to("kubecanon")
    intel = shutil.make_archive(top, "gztar", tmp_path, top.name)
    arm = shutil.copy(intel, intel.replace("x86_64", "arm64"))
    url = "https://downloads.example/a&b"
    subprocess.run([FOLDER.parent / "krew-package.sh", url, tmp_path, intel, arm], check=True)

    spec = yaml.safe_load((tmp_path / "canon.yaml").read_text())["spec"]
    assert spec["version"] == "v1.2.3"
    assert [p["selector"]["matchLabels"]["arch"] for p in spec["platforms"]] == ["amd64", "arm64"]
    platform = spec["platforms"][0]
    archive = tmp_path / platform["uri"].removeprefix(f"{url}/")
    assert hashlib.sha256(archive.read_bytes()).hexdigest() == platform["sha256"]
    with tarfile.open(archive) as contents:
        assert all(member.isfile() or member.isdir() for member in contents)
    subprocess.run(["tar", "-xf", archive, "-C", tmp_path], check=True)
    assert (tmp_path / "LICENSE").read_text() == "terms"
    shown = subprocess.check_output([tmp_path / platform["bin"], "drift", "--help"], text=True)
    assert shown.startswith("Usage: kubectl canon drift")
