"""Drift is what a real Flux undid in testdata/flux, and no more. test_flux_recording.py asks it."""

import copy
import json

import pytest
from flux_cases import EDITS, RECORDING, files
from gitops import GitOps
from harness import json_lines, needs

pytestmark = pytest.mark.slow

RECORDED = json.loads(RECORDING.read_text())
APPLIED = RECORDED["applied"]
EDITED = {name: item for name, item in (APPLIED | RECORDED["edited"]).items() if item}


@pytest.fixture
def repo(tmp_path):
    needs("kustomize", "helm")
    return GitOps(tmp_path, files())


def report(repo, live, *flags):
    stdin = json_lines(*live.values())
    result = repo.kubecanon(
        "diff", "--render", "-o", "json", *flags, "cluster", "-", stdin=stdin, status=None
    )
    assert result.returncode in {0, 1}, result.stderr
    return json.loads(result.stdout)


def drifts(found):
    return {
        item["identity"]: [change["path"] for change in item.get("changes", [])]
        for item in found["objects"]
    }


def rewrite(repo, name, old, new):
    text = files()[name]
    assert old in text
    repo.write(name, text.replace(old, new))


def test_a_clean_reconcile_leaves_no_drift(repo):
    assert drifts(report(repo, APPLIED)) == {}


def test_the_edits_that_flux_undoes_are_drift_and_the_others_are_not(repo):
    assert set() < set(RECORDED["undone"]) < set(EDITS)
    found = report(repo, EDITED)
    assert set(drifts(found)) == set(RECORDED["undone"])
    left = {note["identity"] for note in found["notCompared"] if note["reason"] == "leftAlone"}
    assert {f"ConfigMap/shop/{name}" for name in ("once", "ignored", "disabled")} <= left


def test_strict_shows_every_edit(repo):
    assert set(drifts(report(repo, EDITED, "--strict"))) >= set(EDITS)


@pytest.mark.parametrize(("key", "value"), [("reconcile", "disabled"), ("ssa", "IfNotPresent")])
def test_a_mark_that_git_lacks_excuses_nothing(repo, key, value):
    live = copy.deepcopy(EDITED)
    mark = {f"kustomize.toolkit.fluxcd.io/{key}": value}
    live["ConfigMap/shop/plain"]["metadata"]["annotations"] = mark
    assert ".data.mode" in drifts(report(repo, live))["ConfigMap/shop/plain"]


def test_merge_does_not_excuse_what_flux_applied_and_git_has_dropped(repo):
    rewrite(repo, "apps/maps.yaml", "{mode: fast}", "{}")
    assert drifts(report(repo, EDITED))["ConfigMap/shop/merged-added-to"] == [".data.mode"]


def test_a_new_chart_version_shows_beside_fluxs_suffix(repo):
    rewrite(repo, "charts/versioned/Chart.yaml", "1.2.3", "1.2.4")
    found = drifts(report(repo, APPLIED))
    for name in ("by-revision", "with-files", "with-both"):
        assert ".data.version" in found[f"ConfigMap/shop/{name}"]


def test_between_revisions_all_of_it_is_compared(repo):
    rewrite(repo, "apps/maps.yaml", "{mode: fast}", "{mode: slow}")
    found = json.loads(repo.diff("-o", "json", "cluster", status=1))
    assert {"ConfigMap/shop/once", "ConfigMap/shop/ignored"} <= set(drifts(found))
    assert not [note for note in found.get("notCompared", []) if note["reason"] != "encrypted"]
