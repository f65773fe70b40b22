"""How --help arranges the options of each command."""

import re
import subprocess

import pytest
from harness import BUILD, command_names

CLUSTER_COMMANDS = ["drift", "learn", "diff", "get", "argocd"]


def groups(program, command):
    text = subprocess.check_output([BUILD / program, "help", command], text=True)
    tables = re.findall(r"^((?:Other o|O)ptions.*):\n((?:  .*\n)*)", text, re.MULTILINE)
    return {title: re.findall(r"^  (?:-., )?--(\S+)", rows, re.MULTILINE) for title, rows in tables}


@pytest.fixture(scope="module")
def helps():
    commands = [("kubecanon", name) for name in command_names()]
    commands += [("kubectl-canon", name) for name in CLUSTER_COMMANDS]
    return {command: groups(*command) for command in commands}


def test_each_command_opens_with_a_few_options(helps):
    for command, tables in helps.items():
        title, options = next(iter(tables.items()))
        assert title == "Options that most people need", command
        assert 1 <= len(options) <= 7, command
    assert next(iter(helps["kubecanon", "plan"].values()))[:3] == ["base", "output", "fail-on"]


def test_each_option_stands_once_under_a_task(helps):
    for command, tables in helps.items():
        options = [option for table in tables.values() for option in table]
        assert len(options) == len(set(options)), command
        assert all(tables.values()), command
        assert tables["Other options"] == ["jobs", "help", "version"], "add it to a task in help.c"
