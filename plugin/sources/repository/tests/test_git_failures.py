"""Each call of git fails in turn, and none of them may change the verdict in silence."""

import pytest
from gitops import GitOps, config_map, flux_kustomization, flux_source
from harness import needs

pytestmark = [pytest.mark.slow, pytest.mark.once]
URL = "https://git.example/apps.git"
FAILING = """case "$*" in "$(cat "{failing}")") echo "fatal: out of memory" >&2; exit 128;; esac
echo "$*" >>"{log}"; exec "$real" "$@"
"""


def cluster(branch):
    source = {"kind": "GitRepository", "name": "apps"}
    return [
        flux_source("GitRepository", "apps", url=URL, ref={"branch": branch}),
        flux_kustomization("app", "./app", sourceRef=source),
    ]


def check_each_call(repo, *args):
    log, failing = repo.path.parent / "calls", repo.path.parent / "failing"
    failing.touch()
    repo.wrap("git", FAILING.format(log=log, failing=failing))
    expected = repo.kubecanon(*args, status=1).stdout
    assert "new: loud" in expected
    calls = sorted(set(log.read_text().splitlines()))
    assert len(calls) > 4
    for call in calls:
        failing.write_text(call)
        result = repo.kubecanon(*args, status=None)
        said = result.stdout + result.stderr
        assert (result.returncode, "out of memory" in said) == (2, True), (call, said)


@pytest.fixture
def apps(tmp_path):
    needs("kustomize")
    repo = GitOps(tmp_path, {"app/a.yaml": config_map("web", "shop", level="quiet")})
    repo.git("remote", "add", "origin", URL)
    repo.git("branch", "release")
    return repo


def test_plan(apps):
    apps.commit({"cluster/a.yaml": cluster("release")})
    apps.git("branch", "-f", "release")
    apps.git("checkout", "-qb", "topic")
    apps.commit({"app/a.yaml": config_map("web", "shop", level="loud")})
    apps.write(".kubecanon.yaml", {"targets": [{"path": "cluster"}]})
    check_each_call(apps, "plan", "--offline", "--base=release")


def test_a_root_in_another_repository(apps, tmp_path):
    fleet = GitOps(tmp_path, {"cluster/a.yaml": cluster("next")}, name="fleet")
    apps.git("clone", "-q", ".", "../clone")
    apps.git("-C", "../clone", "remote", "set-url", "origin", URL)
    apps.write("../clone/app/a.yaml", config_map("web", "shop", level="loud"))
    flags = "--render", "--base=HEAD", f"--repo={URL}=../clone"
    check_each_call(apps, "diff", *flags, fleet.path / "cluster")
