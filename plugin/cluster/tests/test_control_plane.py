"""The throwaway server of --local-server calls nobody, lets nobody in, and leaves nothing."""

import base64
import http.client
import os
import select
import shutil
import signal
import ssl
import time
from pathlib import Path

import pytest
from gitops import resource, secret
from harness import environment, kubecanon, needs
from processes import PATIENCE, running
from trials import (
    ADMISSION,
    Verdicts,
    core,
    custom,
    definition,
    isolated,
    isolation,
    labelled,
    rules,
    service,
    write_sides,
)

pytestmark = [pytest.mark.server, pytest.mark.once]

PASSWORD = "tr0ub4dor-and-3"
SMALL_CHANGE = [core("ConfigMap", "a")], [core("ConfigMap", "a", data={"b": "c"})]


def callers(port):
    """Every way in which a manifest can name a host for the server to call."""
    client = {"url": f"https://127.0.0.1:{port}/"}
    hook = {
        "name": "hook.example.com",
        "clientConfig": client,
        "rules": rules("*", "*"),
        "sideEffects": "None",
        "admissionReviewVersions": ["v1"],
    }
    webhook = {"clientConfig": client, "conversionReviewVersions": ["v1"]}
    api = {
        "group": "far.example.com",
        "version": "v1",
        "service": {"namespace": "shop", "name": "far", "port": port},
        "insecureSkipTLSVerify": True,
        "groupPriorityMinimum": 1,
        "versionPriority": 1,
    }
    return [
        resource(ADMISSION, "MutatingWebhookConfiguration", "changes", webhooks=[hook]),
        resource(ADMISSION, "ValidatingWebhookConfiguration", "judges", webhooks=[hook]),
        definition(
            "Till", {}, ("v1", "v2"), conversion={"strategy": "Webhook", "webhook": webhook}
        ),
        resource("apiregistration.k8s.io/v1", "APIService", "v1.far.example.com", spec=api),
        service("far", type="ExternalName", externalName="localhost"),
        resource("far.example.com/v1", "Thing", "thing", "shop"),
        custom("Till", "converted", "v2"),
        core("ConfigMap", "hooked"),
    ]


def test_no_host_that_a_manifest_names_is_called(tmp_path):
    with isolation() as network, network.new_socket() as listener:
        listener.bind(("127.0.0.1", 0))
        listener.listen()
        old = callers(listener.getsockname()[1])
        new = [labelled(manifest, edited="yes") for manifest in old]
        arguments = write_sides(tmp_path, old, [*new, custom("Till", "added", "v2")])
        said = Verdicts(kubecanon(*arguments, status=1, wrapper=network.command([])))
        assert not select.select([listener], [], [], 0)[0]
        network.connect(listener.getsockname()[1]).close()  # as the server could have
        assert select.select([listener], [], [], 0)[0]
    assert [stake for stake in said.report["stakes"] if stake["class"] == "refuse"] == []
    assert "hook.example.com, which may change it, was not called" in said.doubts("hooked")[0]
    assert "only a webhook can convert" in said.doubts("converted")[0]
    assert said.doubts("thing")


def processes_in(folder):
    """Our programs, which all have the test's own TMPDIR."""
    found = {}
    for process in Path("/proc").glob("[0-9]*"):
        try:
            if f"TMPDIR={folder}\0".encode() in (process / "environ").read_bytes():
                found[(process / "comm").read_text().strip()] = process
        except OSError:
            continue
    return found


def open_files(process):
    files = {}
    for link in (process / "fd").iterdir():
        try:
            files[str(link.readlink())] = link
        except OSError:
            continue
    return files


def listening_addresses(process):
    rows = [
        line.split()
        for table in ("tcp", "tcp6")
        for line in (process / "net" / table).read_text().splitlines()[1:]
    ]
    own = open_files(process)
    return [row[1] for row in rows if row[3] == "0A" and f"socket:[{row[9]}]" in own]


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def etcd_holds(folder, wanted):
    etcd = processes_in(folder).get("etcd")
    files = open_files(etcd) if etcd else {}
    return any(wanted in link.read_bytes() for name, link in files.items() if "/snap/db" in name)


@pytest.fixture
def temporary(tmp_path):
    needs("etcd", "kube-apiserver", "kubectl")
    (tmp_path / "tmp").mkdir()
    return tmp_path / "tmp"


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL, "the server dies"])
def test_nothing_outlives_the_run(tmp_path, temporary, ending):
    old = [secret(f"s{i}", "shop", key=PASSWORD) for i in range(1000)]
    arguments = write_sides(tmp_path, old, [labelled(each, a="b") for each in old])
    env = environment(TMPDIR=str(temporary))
    with isolation() as network, running(*arguments, env=env, wrapper=network.command([])) as run:
        wait_for(lambda: etcd_holds(temporary, PASSWORD.encode()))
        programs = processes_in(temporary)
        assert listening_addresses(programs["etcd"]) == []
        assert listening_addresses(programs["kubectl"]) == []
        [address] = listening_addresses(programs["kube-apiserver"])
        assert address.startswith("0100007F:")
        stranger = http.client.HTTPConnection("127.0.0.1")
        line = network.connect(int(address[-4:], 16))
        stranger.sock = ssl._create_unverified_context().wrap_socket(line)
        stranger.request("GET", "/api/v1/secrets")
        assert stranger.getresponse().status == http.client.UNAUTHORIZED
        if isinstance(ending, str):
            os.kill(int(programs["kube-apiserver"].name), signal.SIGKILL)
        else:
            run.send_signal(ending)
        out, err = run.communicate(timeout=PATIENCE)
    assert (run.returncode, out) == (2 if isinstance(ending, str) else -ending, b"")
    assert base64.b64encode(PASSWORD.encode()) not in err
    wait_for(lambda: not processes_in(temporary))
    assert list(temporary.iterdir()) == []


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGHUP, signal.SIGKILL])
def test_nothing_outlives_a_signal_during_the_start(tmp_path, temporary, ending):
    arguments = write_sides(tmp_path, *SMALL_CHANGE)
    options = {"env": environment(TMPDIR=str(temporary)), "start_new_session": True}
    with isolation() as network, running(*arguments, wrapper=network.command([]), **options) as run:
        wait_for(lambda: list(temporary.glob("*/etcd")))
        os.killpg(run.pid, ending)
        out, _ = run.communicate(timeout=PATIENCE)
    assert (run.returncode, out) == (-ending, b"")
    wait_for(lambda: not processes_in(temporary))
    assert list(temporary.iterdir()) == []


def test_a_program_that_fails_is_quoted(tmp_path, temporary):
    etcd = tmp_path / "assets/etcd"
    etcd.parent.mkdir()
    etcd.write_text("#!/bin/sh\necho no room >&2\n")
    etcd.chmod(0o755)
    env = {"KUBEBUILDER_ASSETS": "assets", "TMPDIR": str(temporary)}
    result = isolated(*write_sides(tmp_path, *SMALL_CHANGE), status=2, env=env, cwd=tmp_path)
    assert "assets/etcd ended early: no room" in result.stderr
    assert (result.stdout, processes_in(temporary), list(temporary.iterdir())) == ("", {}, [])


@pytest.mark.parametrize("missing", ["etcd", "kube-apiserver", "kubectl"])
def test_a_missing_program_comes_with_a_way_to_get_it(tmp_path, temporary, missing):
    for program in {"etcd", "kube-apiserver", "kubectl"} - {missing}:
        (temporary / program).symlink_to(shutil.which(program))
    env = {"PATH": str(temporary), "KUBEBUILDER_ASSETS": ""}
    said = kubecanon(*write_sides(tmp_path, *SMALL_CHANGE), status=2, env=env).stderr
    assert all(part in said for part in (f"needs {missing},", "conda-forge", "setup-envtest"))
