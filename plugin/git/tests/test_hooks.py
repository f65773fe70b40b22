"""The hooks of .pre-commit-hooks.yaml, run by real git with the command line that pre-commit
builds: the entry, the user's arguments, then the staged files."""

import re
import shlex

import yaml
from harness import ROOT
from repository import CONFIG_MAP, DEPLOYMENT, Repository

HOOKS = {hook["id"]: hook for hook in yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())}


def try_commit(repository, hook_id, *args, status):
    hook = HOOKS[hook_id]
    repository.git("add", "--all")
    staged = repository.git("diff", "--cached", "--name-only").splitlines()
    files = [name for name in staged if re.search(hook.get("files", ""), name)]
    words = [*shlex.split(hook["entry"]), *args, *(files * hook.get("pass_filenames", True))]
    repository.write(".git/hooks/pre-commit", f"#!/bin/sh\nexec {shlex.join(words)}\n")
    (repository.path / ".git/hooks/pre-commit").chmod(0o755)
    return repository.run("git", "commit", "--message=Change", status=status).stderr


def test_a_manifest_that_kubectl_cannot_read_stops_the_commit(tmp_path):
    repository = Repository(tmp_path)
    repository.write("notes.txt", "no manifest")
    repository.write("web.yaml", DEPLOYMENT.replace("name: web", "name: web\n  labels: {a: 1}", 1))
    assert "web.yaml:5:" in try_commit(repository, "kubecanon", status=1)
    repository.write("web.yaml", DEPLOYMENT)
    try_commit(repository, "kubecanon", status=0)


def test_a_stale_rendering_stops_the_commit(tmp_path):
    repository = Repository(tmp_path)
    args = ("--out-dir", "rendered", "source")
    repository.write("source/settings.yaml", CONFIG_MAP)
    repository.run("kubecanon", *args)
    try_commit(repository, "kubecanon-rendered", *args, status=0)
    repository.write("source/settings.yaml", CONFIG_MAP.replace("fast", "slow"))
    assert "settings" in try_commit(repository, "kubecanon-rendered", *args, status=1)
