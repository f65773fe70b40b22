"""--fetch and --offline: other repositories, remote bases, artifacts and the cache."""

import os
import pty
import shutil
import signal
import threading

import pytest
from fetched import (
    application,
    compare,
    from_source,
    level,
    leveled_chart,
    release,
    unfetched,
)
from gitops import GitOps, config_map
from harness import environment, needs
from processes import PATIENCE, read_until, running

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def _tools():
    needs("helm", "kustomize", "curl")


def level_of(repo, *args):
    return repo.data("--fetch", *args)["web"]["level"]


@pytest.mark.oldest
def test_each_kind_of_revision_is_read(tmp_path, server):
    web = server.web
    first = web.git("rev-parse", "v1^{commit}").strip()
    web.git("branch", "stage-1", first)
    web.git("tag", "1.0.0", first)
    web.git("update-ref", "refs/pull/1/head", first)
    repo = GitOps(tmp_path, {"root.yaml": ""})
    for revision in ("v1", first, first[:9], "stage-1", "1.0.x", "refs/pull/1/head"):
        repo.write("root.yaml", application(web.url, revision))
        assert level_of(repo, "root.yaml") == "quiet", revision
    for ref in ({"branch": "main"}, {"semver": ">=2"}, {"name": "refs/tags/v2"}):
        repo.write("root.yaml", from_source("GitRepository", web.url, **ref))
        assert level_of(repo, "root.yaml") == "loud", ref
    web.git("branch", "master", first)
    repo.write("root.yaml", from_source("GitRepository", web.url))
    assert level_of(repo, "root.yaml") == "quiet"


def test_nothing_is_fetched_unless_asked(tmp_path, server):
    repo = GitOps(tmp_path, {"root.yaml": application(server.web.url)})
    said = repo.kubecanon("diff", "--render", "--base=HEAD", "root.yaml", status=2).stderr
    assert "pass --fetch" in said
    [source] = unfetched(compare(repo, "--offline", status=0))
    assert "v1 (it is not cached" in source
    assert server.logins == []


def test_what_is_pinned_stays_cached_and_a_branch_is_resolved_once_a_run(tmp_path, server):
    url = server.web.url
    repo = GitOps(tmp_path, {"root.yaml": application(url)})
    repo.write("root.yaml", application(url, "v2"))
    report = compare(repo)
    assert "loud" in report["text"]
    assert f"{server.host}/team/web/web/a.yaml" in report["text"]
    server.logins.clear()
    assert compare(repo) == compare(repo, "--offline") == report
    assert server.logins == []

    repo.commit({"root.yaml": [application(url, "main", name) for name in "abc"]})
    asked = []
    server.on_git = asked.append
    compare(repo, status=0)
    assert sum(b"ls-refs" in request for request in asked) == 1
    server.web.commit(level("moved"))
    assert level_of(repo, "--offline", "root.yaml") == "loud"
    assert level_of(repo, "root.yaml") == "moved"


def test_a_missing_tag_breaks_but_a_server_that_is_down_has_an_unknown_effect(tmp_path, server):
    repo = GitOps(tmp_path, {"root.yaml": application(server.web.url)})
    repo.write("root.yaml", application(server.web.url, "v9"))
    assert "no such branch or tag" in compare(repo, "--keep-going", status=2)["text"]
    server.busy = [500] * 9
    report = compare(repo)
    assert "500" in unfetched(report)[0]
    assert report["summary"]["unknownEffect"] == 1
    assert report["summary"]["removed"] == 0
    assert "500" in repo.error("--fetch", "root.yaml")


def test_a_tag_that_a_shallow_clone_lacks_is_fetched(tmp_path, server):
    repo = GitOps(tmp_path, {"root.yaml": application(server.web.url, "1.0.0")} | level("own"))
    server.web.git("tag", "1.0.0", "v1^{commit}")
    repo.git("remote", "add", "origin", server.web.url)
    assert level_of(repo, "root.yaml") == "quiet"


def test_offline_keeps_a_partial_clone_from_fetching(tmp_path, server):
    server.web.git("config", "uploadpack.allowFilter", "true")
    repo = GitOps(tmp_path, {"a.txt": ""})
    repo.git("clone", "--filter=blob:none", server.web.url, "clone")
    repo.path /= "clone"
    server.logins.clear()
    assert repo.kubecanon("diff", "--offline", "--base=v1", "web", status=None).returncode
    assert server.logins == []
    repo.kubecanon("diff", "--base=v1", "web", status=1)


@pytest.mark.parametrize("base", ["{}//web?ref=v1", "{}/web?version=v1", "git::{}//web?ref=v1"])
def test_a_remote_base_is_built_on(tmp_path, server, base):
    server.web.commit(level("quiet") | {"web/kustomization.yaml": {"resources": ["a.yaml"]}})
    server.web.git("tag", "-f", "v1")
    kustomization = {"resources": [base.format(server.web.url)], "namePrefix": "own-"}
    repo = GitOps(tmp_path, {"app/kustomization.yaml": kustomization})
    assert repo.data("--fetch", "app") == {"own-web": {"level": "quiet"}}


def test_a_remote_file_is_downloaded_or_else_the_rest_is_built(tmp_path, server):
    server.files["/v1/a.yaml"] = b"{apiVersion: v1, kind: ConfigMap, metadata: {name: far}}"
    server.files["/board.json"] = b"{}"
    kustomization = {"resources": [f"{server.url}/v1/a.yaml", "own.yaml"]}
    repo = GitOps(
        tmp_path, {"app/own.yaml": config_map("own"), "app/kustomization.yaml": kustomization}
    )
    assert set(repo.data("--offline", "app")) == {"own"}
    files = [f"{server.url}/board.json", f"key={server.url}/board.json"]
    generator = {"name": "made", "files": files, "options": {"disableNameSuffixHash": True}}
    repo.write("app/kustomization.yaml", kustomization | {"configMapGenerator": [generator]})
    made = repo.data("--fetch", "app")
    assert made["made"] == {"board.json": "{}", "key": "{}"}
    assert "far" in made
    assert repo.data("--offline", "app") == made


def test_an_artifact_is_pulled_by_flux(tmp_path, server):
    needs("flux")
    pinned = server.push("web", "1.0.0", level("quiet"))
    server.push("web", "1.1.0", level("loud"))
    server.push("web", "latest", level("newest"))
    repo = GitOps(tmp_path, {"root.yaml": ""})
    log = repo.log_runs("flux")
    for ref, expected in (
        ({"digest": pinned, "tag": "latest"}, "quiet"),
        ({"semver": "1.x"}, "loud"),
        ({}, "newest"),
        ({"tag": "1.0.0"}, "quiet"),
    ):
        repo.write("root.yaml", from_source("OCIRepository", f"{server.registry}/web", **ref))
        assert level_of(repo, "root.yaml") == expected
    assert level_of(repo, "root.yaml") == "quiet"
    assert log.read_text().count("pull artifact") == 4


@pytest.mark.oldest
def test_an_index_is_downloaded_once_and_offline_takes_the_last_of_a_range(tmp_path, server):
    for name in ("web", "db"):
        server.publish(leveled_chart("1.0.0", "quiet", name))
    roots = release(server.url, "1.0.0") + release(server.url, "1.x", "b", "db")
    repo = GitOps(tmp_path, {"root.yaml": roots})
    assert repo.data("--offline", "root.yaml") == {}
    assert server.logins == []
    online = repo.data("root.yaml")
    assert server.requests.count("/index.yaml") == 1
    server.logins.clear()
    assert repo.data("--offline", "root.yaml") == online
    assert set(online) == {"a-web", "b-db"}
    assert server.logins == []


@pytest.mark.parametrize(("kind", "status"), [("git", 429), ("chart", 503)])
def test_a_busy_server_is_asked_again(tmp_path, server, kind, status):
    server.publish(leveled_chart("1.0.0", "quiet"))
    root = application(server.web.url) if kind == "git" else release(server.url, "1.0.0")
    repo = GitOps(tmp_path, {"root.yaml": root})
    server.busy = [status]
    assert list(repo.data("--fetch", "root.yaml").values()) == [{"level": "quiet"}]


def test_a_terminal_shows_the_fetch_and_nothing_asks_for_a_password(tmp_path, server):
    server.require_login("me", "hunter2")
    roots = [application(server.web.url), application("ssh://127.0.0.1/web.git", name="b")]
    repo = GitOps(tmp_path, {"root.yaml": roots})
    asked = tmp_path / "asked"
    repo.wrap("ask", f"touch {asked}")
    repo.wrap("ssh", f"(: </dev/tty) 2>/dev/null && touch {asked}; exit 255")
    screen, terminal = pty.openpty()

    def take_terminal():
        os.setsid()
        os.close(os.open(os.ttyname(terminal), os.O_RDWR))

    env = environment(**repo.env, GIT_ASKPASS="ask", SSH_ASKPASS="ask")
    options = {"cwd": repo.path, "env": env, "stderr": terminal, "preexec_fn": take_terminal}
    with running("hash", "--render", "--fetch", "root.yaml", **options) as process:
        read_until(screen, f"fetching {server.host}/team/web".encode())
        assert process.wait(PATIENCE) == 2
    os.close(screen)
    os.close(terminal)
    assert not asked.exists()


@pytest.mark.threads
def test_the_cache_survives_a_kill_a_race_and_damage(tmp_path, server):
    repo = GitOps(tmp_path, {"root.yaml": application(server.web.url)})
    options = {"cwd": repo.path, "env": environment(**repo.env | {"TMPDIR": str(tmp_path)})}
    args = ("--render", "--fetch", "root.yaml")
    meeting = threading.Barrier(2, timeout=PATIENCE)
    server.on_git = lambda request: b"want" in request and meeting.wait()
    with running(*args, **options) as process:
        meeting.wait()
        process.send_signal(signal.SIGKILL)
    with running(*args, **options) as first, running(*args, **options) as second:
        assert b"quiet" in first.stdout.read()
        assert b"quiet" in second.stdout.read()
    server.on_git = lambda request: None
    assert level_of(repo, "--offline", "root.yaml") == "quiet"
    for packs in (tmp_path / "cache").glob("**/objects/pack"):
        shutil.rmtree(packs)
    assert level_of(repo, "root.yaml") == "quiet"
    repo.env["XDG_CACHE_HOME"] = "/dev/null"
    assert level_of(repo, "root.yaml") == "quiet"
