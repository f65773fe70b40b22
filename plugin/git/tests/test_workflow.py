"""The pull request recipe's own steps, on a real merge commit, with a stand-in for gh."""

import os

import pytest
import yaml
from harness import BUILD, ROOT
from repository import CONFIG_MAP, DEPLOYMENT, Repository

WORKFLOW = yaml.safe_load((ROOT / "plugin/git/github-workflow.yaml").read_text())
STEPS = {step.get("name"): step for step in WORKFLOW["jobs"]["report"]["steps"]}


@pytest.fixture
def comment_on(tmp_path):
    """Runs the job for a pull request, and gives the comment that it posts."""
    repository = Repository(tmp_path / "repository")
    gh = tmp_path / "gh"
    gh.write_text('#!/bin/bash\n[[ "$1 $2 $3" == "pr comment 7" ]] && cat "${@: -1}"\n')
    gh.chmod(0o755)
    env = WORKFLOW["env"] | {
        "RUNNER_TEMP": str(tmp_path),
        "GITHUB_STEP_SUMMARY": str(tmp_path / "summary"),
        "NUMBER": "7",
        "PATH": os.pathsep.join([str(tmp_path), str(BUILD), os.environ["PATH"]]),
    }

    def run(before, after, status=0):
        repository.commit({"README": "", **before})
        repository.git("switch", "--create", "topic")
        repository.commit(after)
        repository.git("switch", "main")
        repository.git("merge", "--no-ff", "topic")
        script = STEPS["Compare"]["run"] + STEPS["Comment"]["run"]
        return repository.run("bash", "-eo", "pipefail", "-c", script, env=env, status=status)

    return run


def test_the_comment_runs_from_the_target_branch_to_the_pull_request(comment_on):
    before = {"manifests/prod/web.yaml": DEPLOYMENT, "manifests/test/web.yaml": DEPLOYMENT}
    comment = comment_on(
        before, {"manifests/test/web.yaml": DEPLOYMENT.replace("web:1", "web:2")}
    ).stdout
    assert "1 changed, 1 in sync" in comment
    lines = comment.splitlines()
    assert [line[0] for line in lines if "web:1" in line or "web:2" in line] == ["-", "+"]


def test_the_first_manifests_are_added(comment_on):
    assert "1 added" in comment_on({}, {"manifests/settings.yaml": CONFIG_MAP}).stdout


def test_a_broken_manifest_fails_the_job_and_posts_nothing(comment_on):
    broken = {"manifests/settings.yaml": CONFIG_MAP + "a: [\n"}
    result = comment_on({"manifests/settings.yaml": CONFIG_MAP}, broken, status=1)
    assert "manifests/settings.yaml:" in result.stderr
    assert "###" not in result.stdout
