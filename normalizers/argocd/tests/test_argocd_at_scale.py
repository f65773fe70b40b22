"""`argocd diff` on many Applications, on many fields, and on what was not rendered."""

import json
import resource

import pytest
from harness import json_lines, kubecanon

URL = "https://git.example/shop.git"
RENDER = ["--render", "--repo", f"{URL}=.", "apps.yaml", "live.yaml"]
LOCAL = {"repoURL": URL, "path": "shop"}
CHART = {"repoURL": "https://charts.example", "chart": "cache", "targetRevision": "1.0.0"}


def config_map(name="a", **data):
    return {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": name}, "data": data}


def tracked(manifest, owner):
    tracking = f"{owner}:/{manifest['kind']}:{owner}/{manifest['metadata']['name']}"
    annotations = {"argocd.argoproj.io/tracking-id": tracking}
    metadata = {"namespace": owner, "uid": "1", "annotations": annotations}
    return manifest | {"metadata": manifest["metadata"] | metadata}


def application(name, *sources, **spec):
    spec |= {"destination": {"name": "in-cluster", "namespace": name}, "sources": sources}
    metadata = {"name": name, "namespace": "argocd"}
    head = {"apiVersion": "argoproj.io/v1alpha1", "kind": "Application", "metadata": metadata}
    return head | {"spec": spec}


def write(folder, desired, live, applications=()):
    (folder / "shop").mkdir()
    for name, objects in (("shop/a", desired), ("live", live), ("apps", applications)):
        (folder / f"{name}.yaml").write_text("---\n".join(map(json_lines, objects)))


def timed(folder, *words, status):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    result = kubecanon(*words, cwd=folder, status=status)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return result.stdout, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def test_only_a_wholly_rendered_application_has_objects_to_prune(tmp_path):
    live = [tracked(config_map(name), owner) for name in "ab" for owner in ("part", "whole")]
    applications = [application("part", LOCAL, CHART), application("whole", LOCAL)]
    write(tmp_path, [config_map()], live, applications)
    words = ["argocd", "diff", "--charts=local", "-o", "name", *RENDER]
    (name,) = kubecanon(*words, cwd=tmp_path, status=1).stdout.splitlines()
    assert "ConfigMap/whole/b" in name


def test_an_application_that_renders_nothing_has_all_its_objects_pruned(tmp_path):
    write(tmp_path, [], [tracked(config_map(), "empty")], [application("empty", LOCAL)])
    report = kubecanon("argocd", "diff", *RENDER, cwd=tmp_path, status=1).stdout
    assert "ConfigMap/empty/a" in report
    assert "no longer in git" in report


def test_nothing_is_pruned_where_no_application_was_rendered(tmp_path):
    write(tmp_path, [], [tracked(config_map(), "part")], [application("part", CHART)])
    words = ["argocd", "diff", "--charts=local", *RENDER]
    report = kubecanon(*words, cwd=tmp_path, status=0).stdout
    assert "cache" in report
    assert "prun" not in report


@pytest.mark.once
def test_a_thousand_applications_cost_little_more_than_in_diff(tmp_path):
    rules = [{"kind": "ConfigMap", "jqPathExpressions": ['.data.b | select(. == "x")']}]
    names = [f"app{i}" for i in range(1000)]
    live = [tracked(config_map(a="1", b="x"), name) for name in names]
    applications = [application(name, LOCAL, ignoreDifferences=rules) for name in names]
    write(tmp_path, [config_map(a="1")], live, applications)
    _, plain = timed(tmp_path, "diff", *RENDER, status=1)
    _, argocd = timed(tmp_path, "argocd", "diff", *RENDER, status=0)
    assert argocd < 3 * plain


@pytest.mark.once
@pytest.mark.parametrize("kind", ["ConfigMap", "Secret"])
def test_three_thousand_changed_fields_take_under_a_second(tmp_path, kind):
    def holding(value):
        return config_map(**{f"k{i}": value for i in range(3000)}) | {"kind": kind}

    write(tmp_path, [holding("bmV3")], [tracked(holding("b2xk"), "shop")])
    report, seconds = timed(tmp_path, "argocd", "diff", "shop", "live.yaml", status=1)
    assert "Fields: 3000 real" in report.replace(",0", "0")
    assert seconds < 1


def test_a_default_is_spurious_however_many_there_are(tmp_path):
    def route(port, **filled):
        ports = [port if i == 333 else 80 for i in range(500)]
        rules = [{"backendRefs": [{"name": "web", "port": port, **filled}]} for port in ports]
        head = {"apiVersion": "gateway.networking.k8s.io/v1", "kind": "HTTPRoute"}
        return head | {"metadata": {"name": "a"}, "spec": {"rules": rules}}

    write(tmp_path, [route(81)], [tracked(route(80, weight=1, kind="Service"), "shop")])
    words = ["argocd", "diff", "--mode=server-side-apply", "-o", "json", "shop", "live.yaml"]
    report, seconds = timed(tmp_path, *words, status=1)
    fields = json.loads(report)["objects"][0]["fields"]
    assert len(fields) == 1001
    assert seconds < 1
    assert [field["path"] for field in fields if field["verdict"] == "real"] == [
        ".spec.rules[333].backendRefs[name=web].port"
    ]
