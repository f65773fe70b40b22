"""`-o prometheus` of the commands that read files. The monitor's tests have that of `drift`."""

import copy
import subprocess

from gauges import series, total
from harness import canonical, json_lines, kubecanon, needs
from sides import config_map, live


def entry(manager, second, *keys):
    return {
        "apiVersion": "v1",
        "manager": manager,
        "operation": "Update",
        "time": f"2025-01-01T00:00:0{second}Z",
        "fieldsType": "FieldsV1",
        "fieldsV1": {"f:data": {f"f:{key}": {} for key in keys}},
    }


def synced(manifest, application="shop"):
    stored = live(manifest, managedFields=[entry("argocd-controller", 0, *manifest["data"])])
    tracking = f"{application}:/ConfigMap:mill/{manifest['metadata']['name']}"
    stored["metadata"].setdefault("annotations", {})["argocd.argoproj.io/tracking-id"] = tracking
    annotations = {f"f:{key}": {} for key in stored["metadata"]["annotations"]}
    stored["metadata"]["managedFields"][0]["fieldsV1"]["f:metadata"] = {
        "f:annotations": annotations
    }
    return stored


def edited(stored, *managers):
    """Each manager adds a key, the last one last."""
    stored = copy.deepcopy(stored)
    for second, manager in enumerate(managers, 1):
        stored["data"][f"key{second}"] = "private-text"
        stored["metadata"]["managedFields"].append(entry(manager, second, f"key{second}"))
    return stored


def stamped(*names):
    manifests = [config_map(name, a="1") for name in names]
    return [synced(each) for each in canonical(manifests, "--for", "apply", "--stamp")]


def verify(*objects, status):
    return kubecanon("verify", "-o", "prometheus", stdin=json_lines(*objects), status=status).stdout


def test_verify_counts_each_object_once_under_the_last_person_who_wrote():
    a, b, c = stamped("a", "b", "c")
    edits = edited(b, "kubectl-patch", "kubectl-edit"), edited(c, "kubectl-edit", "helm")
    page = verify(a, *edits, synced(config_map("plain")), status=1)
    shop = {"application": "shop", "kind": "ConfigMap"}
    assert series(page, "kubecanon_drifted_objects") == [
        ({**shop, "state": "changed", "manager": "kubectl-edit"}, 2)
    ]
    assert series(page, "kubecanon_not_compared") == [({**shop, "reason": "unstamped"}, 1)]
    assert total(page, "kubecanon_objects", state="in-sync") == 1
    assert total(page, "kubecanon_objects", state="changed") == 2
    assert "private-text" not in page


def test_a_label_stays_text_and_prometheus_takes_the_page():
    needs("promtool")
    manager = 'a"} 1 \\ é,b="'
    a, b = stamped("a", "b")
    page = verify(edited(a, manager), edited(b, "two\nlines" + "é" * 5000), status=1)
    names = [labels["manager"] for labels, _ in series(page, "kubecanon_drifted_objects")]
    assert names[0] == manager
    assert names[1].startswith("two\\nlinesé")
    assert len(names[1].encode()) <= 400
    subprocess.run(["promtool", "check", "metrics"], input=page, text=True, check=True)


def test_the_series_are_bounded_and_their_sum_is_right():
    objects = [synced(config_map(f"c{n}"), f"app-{n // 2}") for n in range(2400)]
    page = verify(*objects, *stamped("a"), status=0)
    found = series(page, "kubecanon_not_compared")
    assert len(found) == 1001
    assert found[-1] == ({"overflow": "true", "kind": "ConfigMap", "reason": "unstamped"}, 400)
    assert total(page, "kubecanon_not_compared") == 2400


def test_the_series_that_overflow_are_bounded_too():
    objects = stamped(*(f"c{n}" for n in range(1110)))
    page = verify(*(edited(each, f"tool-{n:04}") for n, each in enumerate(objects)), status=1)
    found = series(page, "kubecanon_drifted_objects")
    assert len(found) == 1101
    assert total(page, "kubecanon_drifted_objects", overflow="true", manager="tool-1000") == 1
    assert found[-1] == ({"overflow": "rest"}, 10)


def test_input_that_cannot_be_read_gives_no_gauge():
    broken = json_lines(*stamped("a")) + "{"
    assert kubecanon("verify", "-o", "prometheus", stdin=broken, status=2).stdout == ""


def test_argocd_diff_counts_by_cause_and_what_argocd_overlooks(tmp_path):
    wanted = [config_map(name, a="1") for name in ("added-to", "changed", "missing")]
    stored = [edited(synced(wanted[0]), "kubectl-edit"), synced(config_map("changed", a="2"))]
    sides = tmp_path / "git.json", tmp_path / "live.json"
    for side, objects in zip(sides, (wanted, stored), strict=True):
        side.write_text(json_lines(*objects))
    page = kubecanon("argocd", "diff", "-o", "prometheus", *sides, status=1).stdout
    assert total(page, "kubecanon_argocd_objects", status="Synced") == 1
    assert total(page, "kubecanon_argocd_objects", status="OutOfSync") == 2
    causes = series(page, "kubecanon_argocd_out_of_sync_objects")
    assert [count for _, count in causes] == [1, 1]
    assert total(page, "kubecanon_argocd_out_of_sync_objects", cause="missing") == 1
    assert series(page, "kubecanon_argocd_overlooked_objects") == [
        ({"kind": "ConfigMap", "manager": "kubectl-edit"}, 1)
    ]
    assert "private-text" not in page
    refused = kubecanon("argocd", "audit", "-o", "prometheus", *sides, status=2)
    assert "goes with argocd diff" in refused.stderr
