"""Time and memory grow with the number of applications, and no faster."""

import json
import os
import pty

import pytest
from flux_repository import PLAN, RENDER, write_repository
from gitops import GitOps, config_map, flux_kustomization
from harness import environment, kubecanon, needs
from processes import PATIENCE, is_sanitized, measured, read_until, running

pytestmark = [pytest.mark.slow, pytest.mark.once]


def test_the_benchmarks_repository_changes_one_application(tmp_path):
    needs("kustomize")
    write_repository(tmp_path, 3)
    result = kubecanon("diff", "--base=HEAD~", "-o", "name", *RENDER, cwd=tmp_path, status=1)
    assert result.stdout == "HelmRelease.helm.toolkit.fluxcd.io/ns0/app0\n"
    assert kubecanon(*PLAN, "-o", "name", cwd=tmp_path, status=1).stdout == result.stdout


def test_four_times_the_applications_cost_about_four_times_as_much(tmp_path):
    """They share one build, so that what is measured is kubecanon and not kustomize."""
    needs("kustomize")
    settings = config_map("${APP}", **{f"key{n}": "${APP}-${SHARED}" for n in range(50)})
    files = {"app/a.yaml": settings}
    for count in (500, 2000):
        objects = [config_map("shared", "flux-system", SHARED="x")]
        for n in range(count):
            references = [{"kind": "ConfigMap", "name": "shared"}]
            post_build = {"substitute": {"APP": f"app{n}"}, "substituteFrom": references}
            objects.append(flux_kustomization(f"app{n}", "./app", postBuild=post_build))
        files[f"{count}.json"] = "".join(map(json.dumps, objects))
    repo = GitOps(tmp_path, files)

    def cost(count):
        result, usage = measured("diff", "--render", "--base=HEAD", f"{count}.json", cwd=repo.path)
        assert f"{2 * count + 1} objects unchanged" in result.stdout.replace(",", "")
        return usage

    few, many = cost(500), cost(2000)
    assert is_sanitized() or many.seconds < 8 * few.seconds + 0.5
    assert is_sanitized() or many.mebibytes < 5 * few.mebibytes


def test_a_terminal_shows_a_render_that_has_not_ended(tmp_path):
    needs("kustomize")
    files = {"root.yaml": flux_kustomization("a", "./app"), "app/a.yaml": config_map("a")}
    repo = GitOps(tmp_path, files)
    gate = tmp_path / "gate"
    repo.wrap("kustomize", f'until [ -e "{gate}" ]; do sleep 0.05; done; exec "$real" "$@"')
    screen, terminal = pty.openpty()
    options = {"cwd": repo.path, "env": environment(**repo.env), "stderr": terminal}
    with running("hash", "--render", "root.yaml", **options) as process:
        read_until(screen, b"rendered 0 of 1 applications")
        gate.touch()
        read_until(screen, b"\r\x1b[K")
        assert process.wait(PATIENCE) == 0
    os.close(screen)
    os.close(terminal)
