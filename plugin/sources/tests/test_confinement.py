"""A repository may be a stranger's: nothing in it runs, and nothing outside it is read or left."""

import json
import os
import pty
import shutil
import signal
import time
from pathlib import Path

import pytest
from chart_server import serving
from gitops import GitOps, chart_files, config_map, flux_kustomization, resource
from harness import environment, kubecanon, needs
from processes import PATIENCE, read_until, running

pytestmark = pytest.mark.slow
APP = {"app/kustomization.yaml": {"resources": ["a.yaml"]}, "app/a.yaml": config_map("a", v="1")}


@pytest.fixture
def repo(tmp_path):
    needs("kustomize", "helm")
    made = GitOps(tmp_path, APP)
    made.edit(
        {"../outside/private.yaml": config_map("private"), **chart_files("../outside/chart", {})}
    )
    made.write("../outside/kustomization.yaml", {"resources": ["private.yaml"]})
    return made


def references(path):
    """A kustomization for each way to name a file."""
    patcher = resource("builtin", "PatchTransformer", "p", path=path)
    lists = "resources bases components crds configurations generators transformers validators"
    yield from (
        {key: [path]}
        for key in (*lists.split(), "patchesStrategicMerge", "RESOURCES", "re\u017fources")
    )
    yield from ({key: [{"path": path}]} for key in ("patches", "patchesJson6902", "replacements"))
    for generator in ("configMapGenerator", "secretGenerator"):
        for entry in (
            {"files": [path]},
            {"files": [f"key={path}"]},
            {"envs": [path]},
            {"env": path},
        ):
            yield {generator: [{"name": "a", **entry}]}
    yield {"openapi": {"path": path}}
    yield {"transformers": [json.dumps(patcher)]}
    yield {"helmCharts": [{"name": "a", "valuesFile": path}]}
    yield {"helmGlobals": {"chartHome": path}}


def test_no_field_of_a_kustomization_leads_out(repo):
    log = repo.log_runs("kustomize")
    with serving() as server:
        for path, message in (
            ("../../outside/private.yaml", "leads out of the repository"),
            (str(repo.path.parent / "outside/private.yaml"), "leads out of the repository"),
            (f"{server.url}/base.git", "is remote"),
        ):
            for kustomization in references(path):
                repo.write("app/kustomization.yaml", kustomization)
                error = repo.error("app")
                assert message in error, kustomization
                assert "app/kustomization.yaml" in error
        assert server.requests == []
    assert log.read_text() == ""


@pytest.mark.parametrize("revision", [(), ("--rev=HEAD",)])
def test_a_link_is_followed_only_within_the_checkout(repo, revision):
    outside = repo.path.parent / "outside"
    repo.edit({**chart_files("chart", {}), "plain/a.yaml": config_map("plain")})
    repo.write("cluster/a.yaml", flux_kustomization("app", "./link"))
    for link, target in {
        "link": outside,
        "plain/b.yaml": "../../outside/private.yaml",
        "chart/templates/b.yaml": outside / "private.yaml",
        "inside": "app",
        "loop.yaml": "loop.yaml",
        "git.yaml": ".git/config",
    }.items():
        (repo.path / link).symlink_to(target)
    repo.commit({})
    for path in ("link", "link/private.yaml", "plain", "chart"):
        assert "leads out of the repository" in repo.error(*revision, path)
    assert "link: is a symbolic link" in repo.error(*revision, "cluster")
    assert "too many levels" in repo.error(*revision, "loop.yaml")
    assert "No such file" in repo.error(*revision, "git.yaml")
    assert repo.data(*revision, "inside") == {"a": {"v": "1"}}


def test_a_chart_or_a_flux_path_cannot_lead_out(repo):
    dependency = {"name": "chart", "version": "*", "repository": "file://../../outside/chart"}
    repo.edit(chart_files("chart", {}, dependencies=[dependency]))
    repo.write("cluster/a.yaml", flux_kustomization("app", "../outside"))
    repo.write(
        "app/kustomization.yaml",
        {"configMapGenerator": [{"name": "a", "files": ["../.git/config"]}]},
    )
    assert "leads out of the repository" in repo.error("chart")
    assert "leads out of the repository" in repo.error("cluster")
    assert ".git/config: no such file" in repo.error("app")


def test_no_program_of_the_repository_runs(repo):
    mark = repo.path.parent / "ran"
    repo.write("app/run", f"#!/bin/sh\ntouch {mark}\n")
    (repo.path / "app/run").chmod(0o755)
    function = resource("example.com/v1", "Function", "f")
    function["metadata"]["annotations"] = {"config.kubernetes.io/function": "exec: {path: ./run}"}
    repo.edit({"app/f.yaml": function, "app/more/kustomization.yaml": {"patches": []}})
    for kustomization, message in (
        ({"generators": ["f.yaml"]}, "would run a program"),
        ({"transformers": ["more"]}, "may list resources but not have patches"),
        ({"helmGlobals": {"configHome": "."}}, "could run a program"),
        ({"helmCharts": [{"name": "a", "releaseName": "--post-renderer=./run"}]}, "is a flag"),
    ):
        repo.write("app/kustomization.yaml", kustomization)
        assert message in repo.error("app")
    assert not mark.exists()


def test_git_runs_no_hook_or_filter_and_the_checkout_stays_as_it_is(repo):
    mark = repo.path.parent / "ran"
    repo.commit({".gitattributes": "* filter=mark diff=mark\n"})
    for setting in (
        "filter.mark.smudge",
        "filter.mark.clean",
        "diff.mark.textconv",
        "core.fsmonitor",
    ):
        repo.git("config", setting, f"touch {mark}; cat")
    repo.write(".git/hooks/post-checkout", f"#!/bin/sh\ntouch {mark}\n")
    (repo.path / ".git/hooks/post-checkout").chmod(0o755)
    repo.write("app/a.yaml", config_map("a", v="2"))

    def state():
        return {path: path.stat().st_mtime_ns for path in repo.path.rglob("*")}

    before = state()
    assert ".data" in repo.diff("app", status=1)
    assert state() == before
    assert not mark.exists()


def test_outside_git_a_kustomization_still_finds_its_base(repo):
    shutil.rmtree(repo.path / ".git")
    repo.write("overlays/prod/kustomization.yaml", {"resources": ["../../app"]})
    assert (
        "ConfigMap/a" in kubecanon("hash", "--render", ".", cwd=repo.path / "overlays/prod").stdout
    )


def test_kubectl_stands_in_for_kustomize_and_a_missing_tool_is_named(repo):
    needs("kubectl")
    folder = repo.path.parent / "only"
    folder.mkdir()
    repo.env["PATH"] = str(folder)
    assert "kustomize: cannot run: it is not installed" in repo.error("app")
    assert "git: cannot run: it is not installed" in repo.error("--rev=HEAD", "app")
    (folder / "kubectl").symlink_to(shutil.which("kubectl"))
    assert repo.data("app") == {"a": {"v": "1"}}


def test_cycles_end(repo):
    repo.edit(
        {"x/a.yaml": flux_kustomization("b", "./y"), "y/a.yaml": flux_kustomization("x", "./x")}
    )
    assert len(repo.objects("x")) == 2
    repo.write("app/kustomization.yaml", {"resources": ["../app"]})
    assert "cycle" in repo.error("app")


def test_depth_has_a_limit(repo):
    repo.edit({f"{n}/a.yaml": flux_kustomization(f"k{n}", f"./{n + 1}") for n in range(34)})
    assert "k32 (32/a.yaml): applications nest more than 32 deep" in repo.error("0")


def test_the_number_of_applications_has_a_limit(repo):
    repo.write(
        "many.json",
        "".join(json.dumps(flux_kustomization(f"k{n}", "./app")) for n in range(10_001)),
    )
    assert "more than 10000 applications" in repo.error("many.json")


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def has_ended(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] == "Z"
    except (FileNotFoundError, ProcessLookupError):
        return True


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_leaves_no_file_and_no_process(repo, number):
    started = repo.path.parent / "started"
    repo.wrap("kustomize", f"mktemp >/dev/null; sleep 600 & echo $! >{started}; wait")
    options = {"cwd": repo.path, "env": environment(**repo.env)}
    with running(
        "--render", "app", preexec_fn=lambda: signal.signal(number, signal.SIG_DFL), **options
    ) as process:
        wait_for(lambda: started.exists() and started.read_text())
        process.send_signal(number)
        assert process.wait(PATIENCE) == -number
        assert process.stderr.read() == b""
    assert list(repo.temporary.iterdir()) == []
    wait_for(lambda: has_ended(int(started.read_text())))


@pytest.mark.threads
def test_applications_render_at_once_and_a_terminal_shows_progress(repo):
    meeting = repo.path.parent / "meeting"
    meeting.mkdir()
    repo.write("other/kustomization.yaml", {"resources": ["../app"], "namePrefix": "other-"})
    # Each build waits for the other, and fails if it stays alone for 20 seconds.
    script = f"""
        [ "$1" = version ] && exec "$real" "$@"
        touch {meeting}/$$
        for _ in $(seq 400); do
            [ "$(ls {meeting} | wc -l)" = 2 ] && sleep 0.5 && exec "$real" "$@"
            sleep 0.05
        done
        exit 1"""
    repo.wrap("kustomize", script)
    screen, terminal = pty.openpty()
    options = {"cwd": repo.path, "env": environment(**repo.env), "stderr": terminal}
    with running("hash", "--render", "-j2", "app", "other", **options) as process:
        read_until(screen, b" of 2 applications")
        assert process.stdout.read().count(b"ConfigMap/") == 2
    os.close(screen)
    os.close(terminal)
