"""The script of gitlab-ci.yaml, on a shallow clone of a private project or of its fork."""

import os
import subprocess

import pytest
import yaml
from forge import ACCOUNT, BROKEN, LOUD, TOKEN, Forge, write_watched_kubecanon
from gitops import config_map
from harness import ROOT, environment
from planning import application
from repository import NO_SETTINGS

pytestmark = [pytest.mark.slow, pytest.mark.once]

JOB = yaml.safe_load((ROOT / "plugin/ci/gitlab-ci.yaml").read_text())["kubecanon"]


@pytest.fixture
def forge(tmp_path):
    with Forge(tmp_path, target="staging") as forge:
        yield forge


def run_job(forge, status=0, project="shop.git", **variables):
    """Gives the artifact."""
    commit = variables.setdefault("CI_COMMIT_SHA", forge.head)
    checkout = forge.check_out(commit, project)
    write_watched_kubecanon(forge.folder / "bin/kubecanon", forge.folder / "plans")
    env = {
        "PATH": f"{forge.folder}/bin:{os.environ['PATH']}",
        "CI_API_V4_URL": f"{forge.url}/gitlab",
        "CI_SERVER_URL": forge.url,
        "CI_JOB_NAME": "kubecanon",
        "CI_JOB_TOKEN": TOKEN,
        "CI_MERGE_REQUEST_DIFF_BASE_SHA": forge.base,
        "CI_MERGE_REQUEST_IID": "7",
        "CI_MERGE_REQUEST_PROJECT_ID": "3",
        "CI_MERGE_REQUEST_PROJECT_URL": f"{forge.url}/shop",
        "CI_MERGE_REQUEST_SOURCE_BRANCH_SHA": "",
        "CI_MERGE_REQUEST_TARGET_BRANCH_NAME": forge.target,
        "CI_MERGE_REQUEST_TARGET_BRANCH_SHA": "",
        "no_proxy": "*",
    }
    if project == "shop.git":
        env["GITLAB_TOKEN"] = TOKEN
    script = "\n".join(JOB["script"]).replace("/usr/local/share/kubecanon", str(ROOT / "plugin"))
    result = subprocess.run(
        ["sh", "-ec", script],
        cwd=checkout,
        env=environment(**NO_SETTINGS, **env | variables),
        capture_output=True,
        text=True,
        check=False,
    )
    assert result.returncode == status, result.stdout + result.stderr
    (artifact,) = JOB["artifacts"]["paths"]
    return (checkout / artifact).read_text()


def fork(forge):
    forge.repository.git("clone", "--mirror", ".", forge.folder / "fork.git")
    forge.repository.git("-C", "../fork.git", "config", "uploadpack.allowAnySHA1InWant", "true")
    return "fork.git"


def test_one_comment_is_kept_in_plain_and_in_merged_results_pipelines(forge):
    forge.propose(LOUD)
    first = run_job(forge)
    assert "-   old: quiet\n+   new: loud\n" in first
    assert forge.own_comments() == [first]
    others = [("stranger", first)] * 100
    forge.comments[:0] = others

    forge.propose({"web/settings.yaml": config_map("web", level="louder")})
    second = run_job(
        forge,
        CI_COMMIT_SHA=forge.merge,
        CI_MERGE_REQUEST_SOURCE_BRANCH_SHA=forge.head,
        CI_MERGE_REQUEST_TARGET_BRANCH_SHA=forge.commit_at(forge.target),
    )
    assert "new: louder" in second
    assert "somebody-else" not in first + second
    assert forge.comments == [*others, (ACCOUNT, second)]
    assert TOKEN not in (forge.folder / "plans").read_text()


@pytest.mark.parametrize("forbidden", [[], ["/shop.git"]])
def test_a_fork_stands_for_the_project_that_applications_name(forge, forbidden):
    forge.propose(LOUD)
    forge.forbidden = forbidden
    assert "-   old: quiet\n+   new: loud\n" in run_job(forge, project=fork(forge))
    assert forge.requests == []


def test_a_fork_reads_a_tag_that_only_the_project_has(forge):
    app = application("web", "web", f"{forge.url}/shop.git", targetRevision="v2.0.0")
    forge.propose({"apps/web.yaml": app})
    project = fork(forge)
    forge.repository.commit(LOUD)
    forge.repository.git("tag", "v2.0.0")
    assert "new: loud" in run_job(forge, project=project)


def test_the_gate_and_an_error_fail_the_job_after_the_comment(forge):
    forge.propose({}, removed=["web/claim.yaml"])
    assert "destroy" in run_job(forge, status=3)
    forge.propose({"web/settings.yaml": BROKEN})
    report = run_job(forge, status=2)
    assert "web/settings.yaml" in report
    assert forge.own_comments() == [report]


def test_the_artifact_is_not_written_through_a_link(forge):
    kept = forge.folder / "kept"
    kept.write_text("kept")
    (forge.repository.path / "kubecanon-report.md").symlink_to(kept)
    forge.propose(LOUD)
    assert "new: loud" in run_job(forge)
    assert kept.read_text() == "kept"
