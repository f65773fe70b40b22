"""The monitor's own part, with a script in place of kubecanon."""

import http.client
import json
import os
import signal
import subprocess
import time
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from gauges import total
from harness import BINARY, BUILD, environment
from monitored_cluster import anonymous_kib
from processes import PATIENCE, is_sanitized

pytestmark = pytest.mark.threads
MONITOR = BUILD / "kubecanon-monitor"


def comment(event, **members):
    return f"# {json.dumps({'event': event, **members}, separators=(',', ':'))}\n"


def report(*drifted, gaps=(), in_sync=3):
    """A script that prints what `drift` would. Each name is of an application and its object."""
    text = f'kubecanon_objects{{state="in-sync"}} {in_sync}\n'
    text += f'kubecanon_objects{{state="changed"}} {len(drifted)}\n'
    text += "# TYPE kubecanon_drifted_objects gauge\n"
    for name in drifted:
        text += f'kubecanon_drifted_objects{{application="{name}"}} 1\n'
        text += comment("drift", application=f"Application/{name}", identity=f"ConfigMap/{name}")
    text += "".join(comment("not-compared", **gap) for gap in gaps)
    return f"cat <<END\n{text}# EOF\nEND\n"


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.005)
    return result


class Monitor:
    """Each round waits for the script that the test gives it, unless all have one `script`."""

    def __init__(self, folder, *args, script=". ./next"):
        self.folder = folder
        (folder / "tmp").mkdir()
        os.mkfifo(folder / "next")
        (folder / "kubecanon").write_text(f"#!/bin/sh\n{script}\n")
        (folder / "kubecanon").chmod(0o755)
        env = environment(TMPDIR=str(folder / "tmp"))
        env["PATH"] = f"{folder}:{env['PATH']}"
        argv = [MONITOR.name, "--listen=127.0.0.1:0", "--interval=1ms", *args]
        with (folder / "log").open("w") as log:
            self.process = subprocess.Popen(argv, stdout=log, cwd=folder, env=env)
        [listening] = wait_until(lambda: self.events("listening"))
        self.port = urlsplit(listening["message"]).port

    def events(self, event):
        lines = (self.folder / "log").read_text().split("\n")[:-1]
        return [record for record in map(json.loads, lines) if record["event"] == event]

    def ask(self, path, method="GET"):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        connection.request(method, path)
        response = connection.getresponse()
        answer = response.status, response.read().decode()
        connection.close()
        return answer

    def value(self, name, **labels):
        return total(self.ask("/metrics")[1], f"kubecanon_{name}", **labels)

    def round(self, script):
        before = self.value("rounds_total")
        (self.folder / "next").write_text(script)
        wait_until(lambda: self.value("rounds_total") > before)

    def logged(self):
        return [record["identity"].split("/")[1] for record in self.events("drift")]

    def stop(self):
        self.process.terminate()
        assert self.process.wait(PATIENCE) == 0
        assert list((self.folder / "tmp").iterdir()) == []


@pytest.fixture
def start(tmp_path):
    started = []
    yield lambda *args, **options: started.append(Monitor(tmp_path, *args, **options)) or started[0]
    for monitor in started:
        monitor.stop()


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def test_it_answers_during_its_first_round_and_claims_nothing(start):
    monitor = start()
    assert monitor.ask("/healthz") == (200, "ok\n")
    assert monitor.value("round_success") == 0
    assert monitor.value("round_last_success_timestamp_seconds") == 0
    assert monitor.value("objects") is None
    assert monitor.ask("/other")[0] == 404
    assert monitor.ask("/metrics", "POST")[0] == 405


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("echo 'connection refused' >&2; exit 2", "status 2 and no report: connection refused"),
        ("printf 'not \\377 UTF-8' >&2; exit 2", "not ? UTF-8"),
        ("exit 0", "status 0 and no report"),
        (report().replace("# EOF\n", ""), "no report"),
        (report(in_sync=0) + "exit 2", "no object could be compared"),
        (report() + "kill -KILL $$", "killed by signal 9"),
    ],
)
def test_a_failed_round_keeps_the_drift_and_the_time_and_says_nothing_of_the_rest(
    start, script, cause
):
    monitor = start()
    monitor.round(report("a") + "exit 1")
    good = monitor.value("round_last_success_timestamp_seconds")
    assert good == pytest.approx(time.time(), abs=PATIENCE)
    assert (monitor.value("round_success"), monitor.value("objects")) == (1, 4)
    for failures in (1, 2):
        monitor.round(script)
        assert monitor.value("rounds_failed_total") == failures
        assert (monitor.value("round_success"), monitor.value("objects")) == (0, None)
        assert monitor.value("round_last_success_timestamp_seconds") == good
        assert monitor.value("drifted_objects", application="a") == 1
    assert cause in monitor.events("round-failed")[0]["message"]
    assert monitor.ask("/healthz")[0] == 200
    monitor.round(report("a") + "exit 2")
    assert monitor.value("round_success") == 1
    assert monitor.logged() == ["a"]


def test_a_drift_is_logged_once_and_again_if_it_comes_back(start):
    monitor = start()
    for names in ("a", "a", "ab", "b", "ab"):
        monitor.round(f"echo 'a warning' >&2; {report(*names)}")
    assert monitor.logged() == ["a", "b", "a"]
    assert [record["message"] for record in monitor.events("message")] == ["a warning"]
    assert "identity" not in monitor.ask("/metrics")[1]


@pytest.mark.parametrize(
    ("gap", "logged"),
    [
        ({"application": "Application/a"}, "a"),
        ({"identity": "ConfigMap/a"}, "a"),
        ({"identity": "ConfigMap/*"}, "a"),
        ({"identity": "Application.argoproj.io/*"}, "a"),
        ({"application": "Application/b"}, "aa"),
        ({"application": "Application/a", "identity": "Secret/a"}, "aa"),
        ({"identity": "Secret/*"}, "aa"),
        ({"cluster": "other"}, "aa"),
    ],
)
def test_a_drift_that_a_round_could_not_see_stays_and_is_not_new_afterwards(start, gap, logged):
    monitor = start()
    for script in (report("a"), report(gaps=[gap]), report(gaps=[gap])):
        monitor.round(script)
    assert monitor.value("drifted_objects", application="a") == (1 if logged == "a" else None)
    monitor.round(report("a"))
    assert monitor.logged() == list(logged)
    monitor.round(report())
    assert monitor.value("drifted_objects") is None


def test_a_series_that_is_both_seen_and_unseen_is_served_once(start):
    monitor = start()
    monitor.round(report("a").replace("ConfigMap/a", "ConfigMap/b"))
    monitor.round(report("a", gaps=[{"identity": "ConfigMap/b"}]))
    assert monitor.value("drifted_objects", application="a") == 1


STUCK = 'touch "$TMPDIR/left"; (trap "" TERM; exec sleep 600) & echo $! >>pids; wait'


def tool_of_round(folder):
    return int(wait_until(lambda: (folder / "pids").read_text().split())[0])


def test_a_round_that_takes_too_long_ends_with_all_that_it_started(start, tmp_path):
    (tmp_path / "pids").touch()
    monitor = start("--timeout=500ms", script=STUCK)
    pid = tool_of_round(tmp_path)
    wait_until(lambda: not is_running(pid))
    assert "--timeout of 0.5s" in wait_until(lambda: monitor.events("round-failed"))[0]["message"]


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_ends_the_round_and_is_no_failure(start, tmp_path, number):
    (tmp_path / "pids").touch()
    monitor = start(script=STUCK)
    pid = tool_of_round(tmp_path)
    monitor.process.send_signal(number)
    assert monitor.process.wait(PATIENCE) == 0
    wait_until(lambda: not is_running(pid))
    assert monitor.events("round-failed") == []


def test_each_check_gets_the_arguments_and_then_waits_for_the_interval(start, tmp_path):
    args = ["--interval=1h", "--argocd", "--app", "a b", "--", "--context=x"]
    monitor = start(*args, script=f'printf "%s|" "$@" >>args; echo >>args; {report()}')
    wait_until(lambda: monitor.value("rounds_total", check="argocd"))
    assert monitor.value("round_success", check="drift") == 1
    assert monitor.value("round_success", check="argocd") == 0
    monitor.stop()
    rest = "--app|a b|--context=x|--output=prometheus|--verbose|"
    assert (tmp_path / "args").read_text() == f"drift|{rest}\nargocd|diff|-A|{rest}\n"


@pytest.mark.slow
def test_memory_and_descriptors_are_flat_while_ever_new_objects_drift(start):
    names = [f"{n}-$$" for n in range(20)]
    monitor = start(script=f'echo "warning $$" >&2; {report(*names)}')
    own = Path(f"/proc/{monitor.process.pid}")

    def resident_kib_after(rounds):
        wait_until(lambda: time.sleep(0.1) or monitor.value("rounds_total") >= rounds)
        return anonymous_kib(monitor.process.pid)

    early = resident_kib_after(20)
    late = resident_kib_after(monitor.value("rounds_total") + 500)
    assert is_sanitized() or late - early <= 256
    assert len(list((own / "fd").iterdir())) < 20
    assert monitor.value("rounds_failed_total") == 0


@pytest.mark.parametrize(
    ("word", "message"),
    [
        ("--interval=5", "--interval takes a duration"),
        ("--timeout=0s", "--timeout takes a duration"),
        ("--listen=:9808", "--listen takes an IP address and a port"),
        ("--listen=127.0.0.1", "--listen takes"),
        ("--listen=127.0.0.1:70000", "--listen takes"),
        ("--app", "--app needs a value"),
        ("--prune", "unknown option '--prune'; those of drift go after --"),
        ("drift", "'drift' is no option"),
    ],
)
def test_a_wrong_argument_is_refused(word, message):
    result = subprocess.run([MONITOR, word], capture_output=True, text=True, check=False, timeout=9)
    assert result.returncode == 2
    assert message in result.stderr


def test_a_port_that_is_taken_is_an_error(start):
    argv = [MONITOR, f"--listen=127.0.0.1:{start().port}"]
    result = subprocess.run(argv, capture_output=True, text=True, check=False, timeout=PATIENCE)
    assert result.returncode == 2
    assert "cannot listen: Address already in use" in result.stderr


def test_only_the_monitor_loads_the_http_server():
    assert b"microhttpd" in MONITOR.read_bytes()
    assert b"microhttpd" not in BINARY.read_bytes()
