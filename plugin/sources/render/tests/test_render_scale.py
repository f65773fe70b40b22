"""Time and memory grow with the number of applications, and no faster."""

import json

import pytest
from flux_repository import RENDER, write_repository
from gitops import GitOps, config_map, flux_kustomization
from harness import kubecanon, needs
from processes import is_sanitized, measured

pytestmark = [pytest.mark.slow, pytest.mark.once]


def test_the_benchmarks_repository_changes_one_application(tmp_path):
    needs("kustomize")
    write_repository(tmp_path, 3)
    result = kubecanon("diff", "--base=HEAD~", "-o", "name", *RENDER, cwd=tmp_path, status=1)
    assert result.stdout == "HelmRelease.helm.toolkit.fluxcd.io/ns0/app0\n"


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
