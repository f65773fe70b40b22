"""The steps of action.yml, on a shallow clone of a private repository."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml
from forge import ACCOUNT, BROKEN, LOUD, TOKEN, Forge, deployment, write_program
from gitops import config_map
from harness import ROOT, needs
from runner import ACTION, Runner

pytestmark = [pytest.mark.slow, pytest.mark.once]

OVERLAY = {"web/kustomization.yaml": "resources: [settings.yaml, claim.yaml, web.yaml]\n"}


@pytest.fixture
def forge(tmp_path):
    with Forge(tmp_path) as forge:
        yield forge


@pytest.fixture
def runner(forge):
    return Runner(forge)


def verdict(job):
    return job.passed, *(job.outputs[name] for name in ("status", "changed", "routine"))


def test_a_change_gets_a_comment_from_one_plan_that_has_no_token(forge, runner):
    forge.propose(LOUD)
    runner.env = {"GH_TOKEN": TOKEN, "GITHUB_TOKEN": TOKEN, "ACTIONS_ID_TOKEN_REQUEST_TOKEN": TOKEN}
    job = runner.run(fail_on="destroy")
    assert verdict(job) == (True, "1", "true", "false"), job.log
    assert forge.own_comments() == [job.summary]
    assert "-   old: quiet\n+   new: loud\n" in job.summary
    assert "somebody-else" not in job.summary
    assert f"As of {forge.head}." in job.summary
    assert json.loads(Path(job.outputs["json"]).read_text())["summary"]["changed"] == 1
    seen = runner.plans.read_text()
    assert len(re.findall("^plan ", seen, re.M)) == 1
    assert "GITHUB_OUTPUT" not in seen
    assert TOKEN not in seen + job.log + (forge.folder / "checkout/.git/config").read_text()


def test_only_its_own_comment_is_edited_on_whatever_page(forge, runner):
    forge.propose(LOUD)
    first = runner.run().summary
    others = [("stranger", first), (ACCOUNT, f"Another workflow quotes {first}")] * 75
    forge.comments[:0] = others
    forge.propose({"web/web.yaml": deployment("shop/web:1.1")})
    job = runner.run()
    assert verdict(job) == (True, "1", "true", "true"), job.log
    assert forge.comments == [*others, (ACCOUNT, job.summary)]
    assert "`1.1`" in job.summary

    named = runner.run(name="edge")
    assert "### kubecanon: edge\n" in named.summary
    assert forge.comments == [*others, (ACCOUNT, job.summary), (ACCOUNT, named.summary)]


def test_a_run_that_was_overtaken_leaves_the_comment_alone(forge, runner):
    forge.propose(LOUD)
    event, forge.head = runner.pull_request(), "0" * 40
    assert runner.run(event=event).passed
    assert forge.comments == []


def test_fail_on_gates_after_the_comment_is_written(forge, runner):
    forge.propose({}, removed=["web/claim.yaml"])
    job = runner.run(fail_on="refuse, destroy")
    assert verdict(job) == (False, "3", "true", "false")
    (comment,) = forge.own_comments()
    assert "PersistentVolumeClaim/shop/orders" in comment
    assert "The check fails on what is at stake" in comment
    assert runner.run(fail_on="access").passed


def test_a_failed_render_gets_its_comment_and_its_text_is_no_command(forge, runner):
    name = "##[error]$(touch ran)`touch ran`.yaml"
    forge.propose({f"web/{name}": BROKEN})
    job = runner.run()
    assert verdict(job) == (False, "2", "true", "false")
    (comment,) = forge.own_comments()
    assert "Incomplete" in comment
    assert "touch ran" in comment
    assert [command[:18] for command in job.commands()] == ["::error::kubecanon"]
    assert list(forge.folder.rglob("ran")) == []


def test_an_error_with_no_report_is_the_comment_and_its_text_is_no_command(forge, runner):
    forge.propose({".kubecanon.yaml": {"##[error]``` @team": 1}})
    job = runner.run()
    assert verdict(job) == (False, "2", "true", "false")
    assert "##[error]" in job.log
    assert [command[:18] for command in job.commands()] == ["::error::kubecanon"]
    assert re.search(r"^    \.kubecanon.yaml:1:.* unknown key .*@team", forge.comments[0][1], re.M)


def test_a_branch_of_any_name_is_the_base(tmp_path):
    with Forge(tmp_path, target="a$(touch${IFS}ran);`id`'\"") as forge:
        forge.propose(LOUD)
        job = Runner(forge).run(args="--title 'Two $words'")
    assert job.passed, job.log
    assert "Changes: 1 changed" in job.summary
    assert "### Two &#36;words\n" in job.summary
    assert list(tmp_path.rglob("ran")) == []


def test_the_longest_report_fits_a_comment(forge, runner):
    maps = [config_map(f"m{n}", **{f"k{n}": "x"}) for n in range(4000)]
    forge.propose({"web/many.json": "\n".join(map(json.dumps, maps))}, ["web/claim.yaml"])
    runner.run(fail_on="destroy")
    (comment,) = forge.own_comments()
    assert len(comment) > 60000
    assert "cut to fit" in comment


@pytest.mark.parametrize("source", ["stranger/shop", None])
def test_a_fork_gets_the_summary_and_no_cache(forge, runner, source):
    forge.propose(LOUD)
    runner.run()
    caches, forge.requests = dict(runner.caches), []
    job = runner.run(event=runner.pull_request(source))
    assert job.passed
    assert "new: loud" in job.summary
    assert forge.requests == []
    assert runner.caches == caches
    assert len(runner.builds.read_text().splitlines()) == 2


def test_a_push_fills_the_caches_for_pull_requests_until_the_source_changes(forge, runner):
    needs("kustomize")
    calls, tools = forge.folder / "calls", forge.folder / "tools"
    real = shutil.which("kustomize")
    write_program(tools / "kustomize", f'echo "$1" >>{calls}; exec {real} "$@"')
    runner.env = {"PATH": f"{tools}:/usr/bin:/bin"}
    forge.repository.commit(OVERLAY)
    job = runner.run("push", {}, forge.commit_at("main"))
    assert verdict(job) == (True, "0", "false", "false"), job.log
    assert forge.requests == []
    renders = calls.read_text().count("build")
    assert renders

    forge.propose({"README": "Hello"})
    assert runner.run().passed
    assert calls.read_text().count("build") == renders
    assert runner.builds.read_text() == "run --version CI=\n"

    (runner.source / "src/a.c").write_text("int newer;")
    assert runner.run().passed
    assert calls.read_text().count("build") > renders
    assert len(runner.builds.read_text().splitlines()) == 2


def test_pull_request_target_fails_on_the_base_and_saves_nothing(forge, runner):
    forge.propose(LOUD)
    event = runner.pull_request("stranger/shop")
    assert not runner.run("pull_request_target", event, forge.commit_at("main")).passed
    assert "lacks the pull request's last commit" in forge.comments[0][1]
    assert runner.run("pull_request_target", commit=forge.head).passed
    assert "new: loud" in forge.comments[0][1]
    assert runner.caches == {}


def test_a_merge_queue_is_gated(forge, runner):
    forge.propose({}, removed=["web/claim.yaml"])
    event = {"merge_group": {"base_ref": "refs/heads/main"}}
    assert verdict(runner.run("merge_group", event, fail_on="destroy"))[:2] == (False, "3")


FAULTS = {
    "fetch-depth: 0": lambda runner: runner.forge.forbidden.append("/shop.git"),
    "could not be built": lambda runner: write_program(runner.source / "dev", "exit 1"),
    "status 139": lambda runner: write_program(runner.source / "build/kubecanon", "exit 139"),
    "status 0": lambda runner: write_program(runner.source / "build/kubecanon", "exit 0"),
}


@pytest.mark.parametrize("message", FAULTS)
def test_a_fault_of_the_job_is_never_a_result(forge, runner, message):
    forge.propose(LOUD)
    FAULTS[message](runner)
    job = runner.run()
    assert not job.passed
    assert job.outputs["routine"] != "true"
    (comment,) = forge.own_comments()
    assert "nothing is known about this change" in comment
    assert message in comment


def test_a_missing_tool_is_named(forge, runner):
    tools = forge.folder / "tools"
    tools.mkdir()
    for program in Path("/usr/bin").iterdir():
        if program.name not in ("helm", "kustomize", "kubectl"):
            (tools / program.name).symlink_to(program)
    runner.env = {"PATH": str(tools)}
    forge.propose(OVERLAY)
    job = runner.run()
    assert not job.passed
    assert "::warning::This runner lacks kustomize" in job.log
    assert re.search("kustomize.*(PATH|install)", forge.comments[0][1])


def test_a_token_that_may_not_comment_fails_with_the_cure(forge, runner):
    forge.propose(LOUD)
    forge.may_comment = False
    job = runner.run()
    assert not job.passed
    assert "pull-requests: write" in job.commands()[-1]
    assert "new: loud" in job.summary


def test_no_script_holds_an_expression():
    assert [step for step in ACTION["runs"]["steps"] if "${{" in step.get("run", "")] == []


def test_actionlint_accepts_the_steps_and_the_workflow_of_the_manual(tmp_path):
    """actionlint does not read a composite action's steps, so they are given to it as a job."""
    needs("actionlint", "shellcheck")
    page = (ROOT / "docs/pull-requests.md").read_text()
    (example,) = re.findall(r"```yaml\n(name: .*?)```", page, re.S)
    local, count = re.subn(r"OWNER/kubecanon/(\S+)@\S+", r"./\1", example)
    assert count == 1
    inputs = {name: {"type": "string"} for name in ACTION["inputs"]}
    job = {"runs-on": "ubuntu-latest", "steps": ACTION["runs"]["steps"]}
    workflows = tmp_path / ".github/workflows"
    workflows.mkdir(parents=True)
    (tmp_path / ".git").mkdir()
    shutil.copytree(ROOT / "plugin/ci", tmp_path / "plugin/ci")
    (workflows / "manual.yml").write_text(local)
    (workflows / "steps.yml").write_text(
        yaml.safe_dump({"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"action": job}})
    )
    subprocess.run(["actionlint"], cwd=tmp_path, check=True)
