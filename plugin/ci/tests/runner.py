"""Runs the steps of action.yml as GitHub's runner does, with a stand-in for its cache."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

import yaml
from forge import TOKEN, write_program, write_watched_kubecanon
from harness import ROOT
from repository import NO_SETTINGS

ACTION = yaml.safe_load((ROOT / "plugin/ci/action.yml").read_text())


class Job(NamedTuple):
    passed: bool
    outputs: dict
    summary: str
    log: str

    def commands(self):
        """The workflow commands that the runner would obey, in either of their two forms."""
        found, resume = [], None
        for line in self.log.splitlines():
            if resume:
                resume = None if line == resume else resume
            elif stop := re.fullmatch(r"::stop-commands::(\w{32})", line):
                resume = f"::{stop[1]}::"
            elif line.lstrip().startswith("::") or "##[" in line:
                found.append(line)
        assert resume is None
        return found


def evaluate(expression, values):
    """Knows only the operators that action.yml uses."""
    results = []
    for term in expression.removeprefix("${{").removesuffix("}}").split("&&"):
        if term.strip() == "!cancelled()":
            continue
        name, operator, literal = re.fullmatch(r" *(\S+) ([=!]=) '(.*)' *", term).groups()
        results.append((values.get(name, "") == literal) == (operator == "=="))
    return all(results)


def expand(text, values):
    return re.sub(r"\$\{\{ (\S+) \}\}", lambda match: values.get(match[1], ""), text)


class Runner:
    """The Action lies in a source tree whose `./dev` only copies the program under test."""

    def __init__(self, forge):
        self.forge, self.folder = forge, forge.folder
        self.source, self.machine = self.folder / "action", self.folder / "machine"
        self.builds, self.plans = self.folder / "builds", self.folder / "plans"
        self.caches = {}
        self.env = {}
        shutil.copytree(ROOT / "plugin/ci", self.source / "plugin/ci")
        for name in ("CMakeLists.txt", "src/a.c", "normalizers/b.c"):
            write_program(self.source / name, "")
        write_watched_kubecanon(self.source / "build/kubecanon", self.plans)
        write_program(self.source / "dev", f'echo "$* CI=$CI" >>"{self.builds}"')

    def pull_request(self, source="team/shop"):
        head = {"sha": self.forge.head, "repo": source and {"full_name": source}}
        return {"pull_request": {"number": 7, "head": head, "base": {"ref": self.forge.target}}}

    def use_cache(self, action, settings, values):
        settings = {key: expand(text, values) for key, text in settings.items()}
        paths, key = [Path(line) for line in settings["path"].splitlines()], settings["key"]
        if action == "actions/cache/save":
            files = [file for path in paths for file in (path, *path.rglob("*")) if file.is_file()]
            assert key not in self.caches
            self.caches[key] = (paths, {f: (f.read_bytes(), f.stat().st_mode) for f in files})
            return {}
        assert action == "actions/cache/restore"
        near = [name for name in self.caches if name.startswith(settings.get("restore-keys", key))]
        saved_paths, files = self.caches[near[-1]] if near else (paths, {})
        assert saved_paths == paths
        for file, (content, mode) in files.items():
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
            file.chmod(mode)
        return {"cache-hit": "true"} if key in self.caches else {}

    def run_script(self, step, values, checkout, env):
        assert step["shell"] == "bash"
        output = self.machine / "output"
        output.write_text("")
        own = {name: expand(text, values) for name, text in step.get("env", {}).items()}
        result = subprocess.run(
            ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]],
            cwd=checkout / expand(step.get("working-directory", "."), values),
            env=env | own | {"GITHUB_OUTPUT": str(output)},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )
        return result, dict(line.split("=", 1) for line in output.read_text().splitlines())

    def environment(self, event_name, event, commit):
        """That of a fresh machine."""
        shutil.rmtree(self.machine, ignore_errors=True)
        (self.machine / "temp").mkdir(parents=True)
        event = {"repository": {"default_branch": "main"}, **event}
        (self.machine / "event").write_text(json.dumps(event))
        (self.machine / "summary").write_text("")
        kept = {k: v for k, v in os.environ.items() if k == "PATH" or k.endswith("SAN_OPTIONS")}
        return {
            **kept,
            **NO_SETTINGS,
            "CI": "true",
            "HOME": str(self.machine / "home"),
            "RUNNER_OS": "Linux",
            "RUNNER_TEMP": str(self.machine / "temp"),
            "GITHUB_ACTION_PATH": str(self.source / "plugin/ci"),
            "GITHUB_API_URL": f"{self.forge.url}/github",
            "GITHUB_GRAPHQL_URL": f"{self.forge.url}/github/graphql",
            "GITHUB_SERVER_URL": self.forge.url,
            "GITHUB_EVENT_NAME": event_name,
            "GITHUB_EVENT_PATH": str(self.machine / "event"),
            "GITHUB_PATH": str(self.machine / "path"),
            "GITHUB_REPOSITORY": "team/shop",
            "GITHUB_SHA": commit,
            "GITHUB_STEP_SUMMARY": str(self.machine / "summary"),
            **self.env,
        }

    def run(self, event_name="pull_request", event=None, commit=None, **inputs):
        commit = commit or self.forge.merge
        checkout = self.forge.check_out(commit)
        env = self.environment(event_name, self.pull_request() if event is None else event, commit)
        values = {"github.token": TOKEN, "github.sha": commit}
        for name, spec in ACTION["inputs"].items():
            default = expand(spec.get("default", ""), values)
            values[f"inputs.{name}"] = inputs.pop(name.replace("-", "_"), default)
        assert not inputs
        passed, log = True, ""
        for step in ACTION["runs"]["steps"]:
            condition = step.get("if", "!cancelled()")
            if not (passed or "cancelled" in step.get("if", "")) or not evaluate(condition, values):
                continue
            if "uses" in step:
                outputs = self.use_cache(step["uses"].partition("@")[0], step["with"], values)
            else:
                result, outputs = self.run_script(step, values, checkout, env)
                passed &= result.returncode == 0
                log += result.stdout
            values |= {f"steps.{step.get('id')}.outputs.{k}": v for k, v in outputs.items()}
        outputs = {name: expand(spec["value"], values) for name, spec in ACTION["outputs"].items()}
        return Job(passed, outputs, (self.machine / "summary").read_text(), log)
