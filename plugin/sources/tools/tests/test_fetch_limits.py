"""What a stranger's pull request can make --fetch contact or read."""

import io
import json
import tarfile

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
from gitops import GitOps, config_map, flux_kustomization, flux_source, secret
from harness import needs

pytestmark = pytest.mark.slow
KINDS = ("git", "artifact", "chart", "registry", "file")


@pytest.fixture
def repo(tmp_path, server):
    """Its old revision names the server's host, by a source that nothing uses."""
    needs("helm", "kustomize", "flux", "curl")
    made = GitOps(tmp_path, {"root.yaml": flux_source("GitRepository", "old", url=server.web.url)})
    made.env["HOME"] = str(tmp_path)
    return made


def offer(repo, host, kind, value="found"):
    """Puts something on the server, and makes the new revision deploy it."""
    if kind == "git":
        root = application(host.repository("new", level(value)).url, "main")
    elif kind == "artifact":
        host.push("new", "1.0.0", level(value))
        root = from_source("OCIRepository", f"{host.registry}/new", semver="1.x")
    elif kind == "file":
        host.files["/a.yaml"] = json.dumps(config_map("web", level=value)).encode()
        repo.write("app/kustomization.yaml", {"resources": [f"{host.url}/a.yaml"]})
        root = flux_kustomization("a", "./app")
    else:
        host.publish(leveled_chart("1.0.0", value))
        root = release(host.url if kind == "chart" else host.registry, "1.0.0")
    repo.write("root.yaml", root)


def is_found(report):
    return '"found"' in report["text"]


@pytest.mark.parametrize("kind", KINDS)
def test_a_new_host_is_contacted_only_if_it_is_allowed(repo, other, kind):
    offer(repo, other, kind)
    report = compare(repo)
    assert f"--allow-host {other.host}" in unfetched(report)[0]
    assert report["summary"]["unknownEffect"] > 0
    assert other.logins == []
    assert is_found(compare(repo, "--allow-host", other.host))


@pytest.mark.parametrize("kind", KINDS)
def test_a_redirect_leads_to_no_new_host(repo, server, other, kind):
    offer(repo, other, kind)
    offer(repo, server, kind, "not this")
    server.redirects["/"] = f"{other.url}/"
    assert f"it leads to {other.host}" in unfetched(compare(repo))[0]
    assert other.logins == []
    assert is_found(compare(repo, "--allow-host=127.0.0.1"))


def test_neither_does_an_index_or_a_token_service(repo, server, other):
    offer(repo, server, "chart")
    index = server.files["/index.yaml"]
    server.files["/index.yaml"] = index.replace(b"web-1.0.0", f"{other.url}/web-1.0.0".encode())
    assert f"it leads to {other.host}" in unfetched(compare(repo))[0]
    offer(repo, server, "registry")
    server.realm = f"{other.url}/token"
    assert f"it leads to {other.host}" in unfetched(compare(repo))[0]
    assert other.logins == []
    server.realm = f"{server.url}/token"
    assert is_found(compare(repo))


def log_in(repo, server):
    """Gives every tool the user's credentials for the server, in each way that it has."""
    home = repo.path.parent
    server.require_login("me", "hunter2")
    (home / ".netrc").write_text("machine 127.0.0.1 login me password hunter2\n")
    (home / ".curlrc").write_text("netrc\n")
    (home / ".gitconfig").write_text(f"[http]\nextraHeader = Authorization: {server.login}\n")
    (home / "config.json").write_text(
        json.dumps({"auths": {server.host: {"auth": server.login.split()[1]}}})
    )
    entry = {"name": "own", "url": server.url, "username": "me", "password": "hunter2"}
    (home / "repositories.yaml").write_text(json.dumps({"repositories": [entry]}))
    repo.env |= {
        "DOCKER_CONFIG": str(home),
        "HELM_REGISTRY_CONFIG": str(home / "config.json"),
        "HELM_REPOSITORY_CONFIG": str(home / "repositories.yaml"),
        "GIT_CONFIG_COUNT": "1",
        "GIT_CONFIG_KEY_0": "credential.helper",
        "GIT_CONFIG_VALUE_0": "!echo username=me; echo password=hunter2; :",
    }


@pytest.mark.parametrize("kind", KINDS[:-1])
def test_a_new_repository_gets_no_credentials_and_nothing_cached_with_them(repo, server, kind):
    offer(repo, server, kind)
    log_in(repo, server)
    assert list(repo.data("--fetch", "root.yaml").values()) == [{"level": "found"}]
    server.logins.clear()
    assert not is_found(compare(repo))
    assert {login for _, login in server.logins} == {None}
    assert not is_found(compare(repo, "--offline"))
    repo.commit({})
    assert unfetched(compare(repo, status=0)) == []


def test_an_old_repository_keeps_its_credentials_and_its_address(repo, server):
    log_in(repo, server)
    repo.write("root.yaml", application(f"ssh://{server.host}/team/web", "v2"))
    assert '"loud"' in compare(repo)["text"]


def test_a_new_repository_gets_no_ssh_and_none_gets_another_transport(repo, server, tmp_path):
    ran = tmp_path / "ran"
    repo.wrap("ssh", f"touch {ran}; exit 255")
    repo.wrap("git-remote-own", f"touch {ran}; exit 1")
    (tmp_path / ".gitconfig").write_text("[protocol]\nallow = always\n")
    local = server.web.path
    never = [f"file://{local}", str(local), f"ext::touch {ran}", "own::a", "own://127.0.0.1/a"]
    never += [f"--upload-pack=touch {ran}", "ssh://-oProxyCommand=ssh/a", "git@127.0.0.1:-a"]
    never += [f"git://{server.host}/a", f"{server.url}\\@127.0.0.1/a"]
    for urls in (["ssh://127.0.0.1/a.git", "git@127.0.0.1:a.git"], never):
        repo.write("root.yaml", [application(url, name=f"a{i}") for i, url in enumerate(urls)])
        if urls is never:
            repo.commit({"other.txt": ""})
        report = compare(repo, "--allow-host=127.0.0.1", status=0 if urls is never else 1)
        assert len(unfetched(report)) == len(urls)
    assert not ran.exists()
    assert server.logins == []


def test_a_revision_is_no_option_and_no_path(repo, server, tmp_path):
    ran = tmp_path / "ran"
    option = f"--upload-pack=touch {ran}"
    registry = f"{server.registry}/web"
    for root in (
        application(server.web.url, option),
        from_source("GitRepository", server.web.url, commit=option),
        from_source("OCIRepository", registry, tag="../../private/manifests/1"),
        release(server.registry, "1.0.0/../private"),
        release(server.registry, "1.0.0", chart="../private"),
    ):
        repo.write("root.yaml", root)
        compare(repo, "--keep-going", status=2)
    assert not ran.exists()
    assert not [path for path, _ in server.logins if "private" in path]


def test_no_submodule_is_fetched_and_no_link_leads_out(repo, server, other, tmp_path):
    web = server.web
    (tmp_path / ".gitconfig").write_text("[submodule]\nrecurse = true\n")
    web.commit({".gitmodules": f'[submodule "a"]\npath = lib\nurl = {other.url}/team/a.git\n'})
    web.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},lib")
    web.git("commit", "-m", "Add a submodule")
    repo.write("root.yaml", application(web.url, "main", path="lib"))
    assert "no submodule is fetched" in unfetched(compare(repo))[0]
    assert other.logins == []

    private = tmp_path / "private.yaml"
    private.write_text(json.dumps(config_map("private", level="found")))
    (web.path / "web/link.yaml").symlink_to(private)
    web.commit({})
    repo.write("root.yaml", application(web.url, "main"))
    assert not is_found(compare(repo, "--keep-going", status=2))

    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w:gz") as packing:
        packing.add(web.path / "web", "web")
    server.push("new", "1.0.0", archive=archive.getvalue())
    repo.write("root.yaml", from_source("OCIRepository", f"{server.registry}/new", tag="1.0.0"))
    assert "holds a link" in unfetched(compare(repo))[0]


def test_a_secret_goes_into_no_request(repo, server):
    post_build = {"substituteFrom": [{"kind": "Secret", "name": "vars"}]}
    root = [
        secret("vars", "flux-system", TOKEN="hunter2hunter2"),
        flux_kustomization("all", "./all", postBuild=post_build),
    ]
    sources = [
        application(server.url + "/${TOKEN}/a.git"),
        *release(server.url + "/${TOKEN}", "1.0.0"),
    ]
    repo.edit({"root.yaml": root, "all/a.yaml": sources})
    report = compare(repo)
    assert len(unfetched(report)) == 2
    assert "hunter2" not in report["text"]
    assert server.logins == []


def test_a_target_that_the_change_adds_vouches_for_nothing(repo, other):
    fleet = other.repository("fleet", level("found"))
    repo.commit({".kubecanon.yaml": {"targets": [{"path": "root.yaml"}]}})
    targets = [{"path": "root.yaml"}, {"repo": fleet.url, "path": "web"}]
    repo.write(".kubecanon.yaml", {"targets": targets, "allowHost": ["127.0.0.1"]})
    assert "--allow-host" in repo.kubecanon("plan", "--base=HEAD", status=None).stdout
    assert other.logins == []
