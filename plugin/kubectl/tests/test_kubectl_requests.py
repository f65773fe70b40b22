"""What `drift` asks of a server, and what it makes of one that says no. kubectl is the real one."""

import json
import subprocess
import threading

import pytest
from api_server import ApiServer, refusal
from checkout import SOURCE, config_map, declare, drifts, make_checkout
from harness import environment, json_lines, needs

CHART = {
    "Chart.yaml": "{apiVersion: v2, name: chart, version: 1.0.0}",
    "templates/a.yaml": """\
{apiVersion: v1, kind: ConfigMap, metadata: {name: m0, namespace: n0}, data: {a: b}}
{{- if .Capabilities.APIVersions.Has "extra.example/v1/Thing" }}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: extra, namespace: n0}}
{{- end }}
""",
}


@pytest.fixture
def server():
    needs("kubectl")
    with ApiServer() as running:
        yield running
        running.shutdown()


def maps(namespaces, each, value="b"):
    return [
        config_map(f"m{n}", {"a": value}, namespace=f"n{space}")
        for space in range(namespaces)
        for n in range(each)
    ]


def drift(server, git, *flags, status, cwd=None, **env):
    """`git` is a list of objects, or a path to render."""
    source = ["-f", "-"] if isinstance(git, list) else ["--render", "-f", git]
    result = subprocess.run(
        ["kubectl-canon", "drift", "-o", "json", "-n", "n0", "-s", server.url, *source, *flags],
        input=json_lines(*git) if isinstance(git, list) else "",
        env=environment(KUBECONFIG="/dev/null", **env),
        cwd=cwd,
        capture_output=True,
        text=True,
        timeout=120,
        check=False,
    )
    assert result.returncode == status, result.stdout + result.stderr
    return result


def not_compared(result):
    return [each["identity"] for each in json.loads(result.stdout)["notCompared"]]


@pytest.mark.parametrize(("namespaces", "each", "requests"), [(1, 600, 3), (60, 10, 3), (3, 9, 3)])
def test_many_objects_take_few_requests(server, namespaces, each, requests):
    git = maps(namespaces, each)
    server.objects = [*git[:-2], {**git[-1], "data": {"a": "edited"}}]
    result = drift(server, git, status=1)
    assert drifts(result) == {f"m{each - 2}": "added", f"m{each - 1}": "changed"}
    assert len(server.requests()) <= requests


def test_a_list_far_longer_than_what_is_wanted_is_given_up(server):
    server.objects = maps(5, 1000)
    git = [item for item in server.objects if item["metadata"]["name"].startswith("m99")]
    drift(server, git, status=0)
    assert len(server.listed) <= 2 * len(git)


def test_with_only_get_the_requests_go_in_parallel(server):
    meeting = threading.Barrier(8, timeout=60)

    def fault(path):
        if "/configmaps/m" in path:
            meeting.wait()
        return "limit=" in path and refusal(403)

    server.objects, server.fault = maps(4, 4), fault
    drift(server, server.objects, status=0)


def test_a_list_that_fails_midway_loses_no_object(server):
    server.objects = maps(1, 60)
    server.fault = lambda path: "continue=" in path and refusal(410)
    drift(server, server.objects, status=0)


@pytest.mark.parametrize(
    "answer",
    [refusal(403), refusal(500), (503, "down"), (404, "<h1>a gateway</h1>"), (200, '{"kind": "Co')],
    ids=["forbidden", "failed", "down", "not from the server", "cut short"],
)
def test_an_object_that_cannot_be_read_is_not_missing(server, answer):
    server.objects = maps(2, 1, "edited")
    server.fault = lambda path: path.endswith("n0/configmaps/m0") and answer
    git = [config_map("m0"), *maps(3, 1)[1:]]
    refused = drift(server, git, status=2)
    assert "cannot read ConfigMap/n0/m0" in refused.stderr
    assert refused.stdout == ""
    rest = drift(server, git, "--keep-going", status=2)
    assert not_compared(rest) == ["ConfigMap/n0/m0"]
    states = {each["identity"]: each["state"] for each in json.loads(rest.stdout)["objects"]}
    assert states == {"ConfigMap/n1/m0": "changed", "ConfigMap/n2/m0": "added"}


def test_a_report_with_nothing_read_gives_no_verdict(server):
    server.fault = lambda path: "configmaps" in path and refusal(403)
    report = drift(server, maps(1, 1), "--keep-going", "-o", "text", status=2).stdout
    assert "ConfigMap/n0/m0" in report
    assert report.endswith("Incomplete: 1 source failed. Nothing was compared.\n")


def test_a_busy_server_is_asked_again(server):
    server.objects, server.asks_to_retry = maps(1, 1), 429
    server.fault = lambda path: path == "/apis" and server.log.count(path) == 1 and refusal(429)
    drift(server, server.objects, status=0)


def test_the_request_timeout_holds(server):
    released = threading.Event()
    server.fault = lambda _: released.wait(60) and refusal(500)
    result = drift(server, maps(1, 1), "--request-timeout=100ms", status=2)
    released.set()
    assert "no answer came within --request-timeout" in result.stderr


@pytest.mark.slow
@pytest.mark.parametrize("flags", [(), ("--keep-going",)], ids=["stops", "keeps going"])
@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("/version", 429),
        ("/apis", 429),
        ("/api/v1", 403),
        ("/apis/extra.example/v1", 429),
        ("/apis/extra.example/v1", 503),
    ],
)
def test_a_failed_discovery_is_never_no_drift(server, tmp_path, path, code, flags):
    needs("helm")
    make_checkout(tmp_path, CHART)
    server.objects = maps(1, 1)
    server.fault = lambda asked: asked == path and refusal(code)
    result = drift(server, tmp_path, *flags, status=2)
    assert f"cannot read {path} " in result.stdout + result.stderr


@pytest.mark.slow
def test_an_api_that_is_down_does_not_stop_a_chart_that_never_names_it(server, tmp_path):
    needs("helm")
    make_checkout(tmp_path, {k: v.replace("extra.example", "other") for k, v in CHART.items()})
    server.objects = maps(1, 1)
    server.fault = lambda path: "extra.example" in path and (503, "down")
    drift(server, tmp_path, status=0)


@pytest.mark.slow
def test_variables_that_several_applications_take_are_looked_up_once(server, tmp_path):
    needs("kustomize")
    taken = [{"kind": "ConfigMap", "name": name, "optional": True} for name in ("m0", "none")]
    spec = {"sourceRef": SOURCE, "postBuild": {"substituteFrom": taken}}
    files = {f"{app}/a.yaml": [config_map(app, {"a": "${a}"}, namespace="n0")] for app in "xy"}
    files["cluster/all.yaml"] = [declare("Kustomization", a, "n0", path=a, **spec) for a in "xy"]
    make_checkout(tmp_path, files)
    server.objects = [*maps(1, 1), *(config_map(a, {"a": "b"}, namespace="n0") for a in "xy")]
    assert set(drifts(drift(server, "cluster", cwd=tmp_path, status=1)).values()) == {"added"}
    names = sorted(path.rpartition("/")[2] for path in server.requests())
    assert names == ["m0", "none", "x", "y"]


def test_the_socket_leaves_nothing_behind_however_long_its_path(server, tmp_path):
    folder = tmp_path / ("long" * 30)
    folder.mkdir()
    server.objects, seen = maps(1, 1), []
    server.fault = lambda _: seen.extend(folder.iterdir())
    drift(server, server.objects, status=0, TMPDIR=str(folder))
    assert seen == []
