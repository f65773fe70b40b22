"""`plan` keeps results and passes over charts, and still says what a full render says.

KUBECANON_SEEDS says how many series of random edits are tried with each deploy tool.
"""

import json
import os
import random
import re

import pytest
from chart_server import serving
from gitops import (
    as_text,
    chart_files,
    config_map,
    flux_kustomization,
    flux_source,
    helm_release,
    resource,
)
from harness import needs
from planning import URL, Checkout, application

pytestmark = [pytest.mark.slow, pytest.mark.once]

SEEDS = range(int(os.environ.get("KUBECANON_SEEDS", "1")))
API = "orchard.example/v1"
TOOLS = ["flux", "argocd"]


def deployment(name, image, **spec):
    labels = {"app": name}
    pod = {"metadata": {"labels": labels}, "spec": {"containers": [{"name": "a", "image": image}]}}
    spec |= {"selector": {"matchLabels": labels}, "template": pod, "minReadySeconds": 7}
    return resource("apps/v1", "Deployment", name, "shop", spec=spec)


def autoscaler(name, workload):
    target = {"apiVersion": "apps/v1", "kind": "Deployment", "name": workload}
    spec = {"scaleTargetRef": target, "maxReplicas": 3}
    return resource("autoscaling/v2", "HorizontalPodAutoscaler", name, "shop", spec=spec)


def crd(group, kind):
    fields = {"size": {"type": "integer", "default": 3}, "ripe": {"type": "boolean"}}
    schema = {"type": "object", "properties": {"spec": {"type": "object", "properties": fields}}}
    version = {"name": "v1", "served": True, "storage": True, "schema": {"openAPIV3Schema": schema}}
    plural = f"{kind.lower()}s"
    spec = {"group": group, "scope": "Namespaced", "names": {"kind": kind, "plural": plural}}
    name = f"{plural}.{group}"
    spec["versions"] = [version]
    return resource("apiextensions.k8s.io/v1", "CustomResourceDefinition", name, spec=spec)


def chart(name, objects=None, data=None, version="1.0.0"):
    files = chart_files(name, data or {"word": "{{ .Values.word }}"}, version)
    return files | ({f"{name}/templates/more.yaml": objects} if objects else {})


def if_served(api):
    return f'{{{{ if .Capabilities.APIVersions.Has "{api}" }}}}{{{{ .Values.word }}}}{{{{ end }}}}x'


@pytest.fixture(scope="module")
def server():
    needs("helm", "kustomize")
    provided = [
        crd("orchard.example", "Tree"),
        autoscaler("scaler", "plain"),
        deployment("unscaled", "unscaled:1", replicas=2),
        config_map("exported", "shop", word="exported"),
    ]
    with serving() as server:
        server.publish(chart("web", deployment("{{ .Release.Name }}", "web:1")))
        server.publish(chart("web", deployment("{{ .Release.Name }}", "web:2"), version="1.1.0"))
        server.publish(chart("provider", provided))
        server.publish(chart("asker", data={"a": if_served(API), "b": if_served("new.example/v1")}))
        server.publish(chart("bundle-for-flux", flux_kustomization("inner", "./inner")))
        server.publish(chart("bundle-for-argocd", application("inner", "inner")))
        yield server


def release(tool, url, name, word):
    if tool == "flux":
        source = {"kind": "HelmRepository", "name": "charts", "namespace": "flux-system"}
        spec = {"chart": name, "version": "1.0.0", "sourceRef": source}
        return helm_release(name, chart={"spec": spec}, values={"word": word})
    helm = {"valuesObject": {"word": word}}
    return application(name, "", url, chart=name, targetRevision="1.0.0", helm=helm)


def repository(tool, url):
    """`provider` has a CRD, an autoscaler and a ConfigMap that others need. The bundle defines
    an application, and nothing in git says so."""
    files = {
        f"root/{name}.yaml": release(tool, url, name, f"{name}-word")
        for name in ("web", "provider", "asker", f"bundle-for-{tool}")
    }
    files |= {
        "plain/kustomization.yaml": {
            "resources": ["all.yaml", "../shared"],
            "patches": [{"patch": as_text(config_map("shared", "shop", masked="fixed"))}],
        },
        "plain/all.yaml": [
            deployment("plain", "plain:1"),
            resource(API, "Tree", "pear", "shop", spec={"ripe": True}),
            config_map("values", "shop", word="given"),
        ],
        "shared/kustomization.yaml": {"resources": ["a.yaml"]},
        "shared/a.yaml": config_map("shared", "shop", masked="under"),
        "inner/kustomization.yaml": {"resources": ["a.yaml", "../shared"], "namePrefix": "inner-"},
        "inner/a.yaml": config_map("own", "shop", word="deep"),
        "README.md": "A shop.\n",
    }
    if tool == "argocd":
        files["root/plain.yaml"] = application("plain", "plain")
    else:
        files["root/plain.yaml"] = flux_kustomization("plain", "./plain")
        files["root/charts.yaml"] = flux_source("HelmRepository", "charts", url=url)
        for name in ("values", "exported"):
            taker = release(tool, url, "web", "taken")
            source = {"kind": "ConfigMap", "name": name, "valuesKey": "word", "targetPath": "word"}
            taker["metadata"]["name"] = f"takes-{name}"
            taker["spec"] |= {"valuesFrom": [source | {"optional": True}], "targetNamespace": name}
            taker["spec"]["values"] = {"other": f"{name}-other"}
            files[f"root/takes-{name}.yaml"] = taker
    return {name: as_text(content) for name, content in files.items()}


def addition(item):
    return "plain/all.yaml", "apiVersion", f"{as_text(item)}---\napiVersion"


# A file, a text in it and another for that; then what the report must hold.
ALONE = {
    "values": ("root/web.yaml", "web-word", "other-word", "web-web"),
    "version": ("root/web.yaml", "1.0.0", "1.1.0", "web:2"),
    "image": ("plain/all.yaml", "plain:1", "plain:2", "restart"),
    "comment": ("shared/a.yaml", "data:", "# A comment.\ndata:", None),
    "readme": ("README.md", "shop", "store", None),
    "taken": ("plain/all.yaml", "given", "handed", "handed"),
}
WIDE = {
    "breaks a release": ("root/web.yaml", "web-word", "'a: b: c'", "failed"),
    "asks for a chart's CRD": ("root/asker.yaml", "asker-word", "seen", "seenx"),
    "breaks a chart's CRD": ("plain/all.yaml", "ripe: true", "ripe: true\n  sise: 4", "refuse"),
    "fights an autoscaler": ("plain/all.yaml", "  minR", "  replicas: 1\n  minR", "autoscaled"),
    "scales a chart's workload": (*addition(autoscaler("own", "unscaled")), "autoscaled"),
    "repeats a chart's object": (*addition(config_map("exported", "shop")), "repeated"),
    "serves an API": (*addition(crd("new.example", "Bush")), "asker-asker"),
    "is for a chart's application": ("inner/a.yaml", "deep", "deeper", "inner-own"),
    "shows only there": ("shared/a.yaml", "under", "over", "inner-shared"),
}
EDITS = ALONE | WIDE


def checkout(tmp_path, server, tool):
    files = repository(tool, server.url)
    return Checkout(tmp_path, files), files


def apply(repo, files, names):
    edited = dict(files)
    for name in names:
        path, old, new, _ = EDITS[name]
        edited[path] = edited[path].replace(old, new, 1)
    repo.edit(edited)


def plan(repo, *args):
    """The exit status with the report, less its counts; and how many releases were passed over."""
    result = repo.plan("--base=HEAD", "-o", "json", "--fail-on=refuse", *args, status=None)
    report = json.loads(result.stdout)
    spared = re.search(r"passed over (\d+) release", result.stdout)
    del report["summary"]["inSync"]
    report["hints"] = [hint for hint in report["hints"] if "does not reach" not in hint]
    return (result.returncode, report), int(spared[1]) if spared else 0


@pytest.fixture(scope="module", params=TOOLS)
def shop(request, server, tmp_path_factory):
    """The tests share its cache."""
    return checkout(tmp_path_factory.mktemp("shop"), server, request.param)


@pytest.mark.parametrize("name", EDITS)
def test_passing_over_charts_changes_no_report(shop, name):
    repo, files = shop
    apply(repo, files, [name])
    outcome, spared = plan(repo, "root")
    assert (outcome, 0) == plan(repo, "root", "--charts=all")
    assert bool(spared) == (name in ALONE)
    sign = EDITS[name][3]
    assert sign in json.dumps(outcome) if sign else outcome[0] == 0


def with_a_line_edited(rng, files):
    """Drops one value or gives it another, whatever that breaks."""
    values = [
        (name, match)
        for name, text in files.items()
        for match in re.finditer(r"(?m)^ *\w+: (\w.*)\n", text)
    ]
    name, match = rng.choice(values)
    others = ["", match[0].replace(match[1], rng.choice(values)[1][1]), f"{match[0][:-1]}1\n"]
    text = files[name]
    return files | {name: text[: match.start()] + rng.choice(others) + text[match.end() :]}


@pytest.mark.parametrize("seed", SEEDS)
def test_random_edits_give_the_report_of_a_full_render(shop, seed):
    repo, files = shop
    rng = random.Random(seed)
    known = rng.sample(list(ALONE), rng.randint(1, 3)) + rng.sample(list(WIDE), rng.randint(0, 1))
    for edited, names in ((files, known), (with_a_line_edited(rng, files), [])):
        apply(repo, edited, names)
        outcome = plan(repo, "root")[0]
        assert outcome == plan(repo, "root", "--charts=all", "--no-cache")[0], repo.git("diff")


@pytest.mark.parametrize("tool", TOOLS)
def test_only_the_chart_that_is_reached_is_downloaded_and_templated(tmp_path, server, tool):
    repo, files = checkout(tmp_path, server, tool)
    log = repo.log_runs("helm")
    apply(repo, files, ["values"])
    server.requests.clear()
    assert plan(repo, "root")[0][0] == 1
    assert [path for path in server.requests if path.endswith(".tgz")] == ["/web-1.0.0.tgz"]
    assert len(re.findall("^template", log.read_text(), re.MULTILINE)) == 2
    (_, report), _ = plan(repo, "root", "--offline")
    assert "provider 1.0.0" in json.dumps(report["notCompared"])
    assert plan(repo, "root", "--app=*/provider")[0][1]["objects"] == []
    assert "/provider-1.0.0.tgz" in server.requests


def test_a_chart_whose_values_name_the_repository_is_never_passed_over(tmp_path, server):
    """It may define an application that shares a file with another."""
    repo, files = checkout(tmp_path, server, "argocd")
    name = "root/bundle-for-argocd.yaml"
    files[name] = files[name].replace("bundle-for-argocd-word", URL)
    repo.commit(files)
    repo.write("shared/a.yaml", config_map("shared", "shop", masked="under", more="both"))
    names = [identity for _, _, identity in repo.changes("root", "--base=HEAD")]
    assert names == ["ConfigMap/shop/inner-shared", "ConfigMap/shop/shared"]


def test_the_dependencies_of_a_target_wait_until_it_is_reached(tmp_path, server):
    files = {}
    for name in ("web", "provider"):
        dependency = {"name": name, "version": "1.0.0", "repository": server.url}
        files |= chart_files(f"charts/our-{name}", {"a": "b"}, dependencies=[dependency])
        files[f"charts/our-{name}/values.yaml"] = {name: {"word": "one"}}
    repo = Checkout(tmp_path, files)
    server.requests.clear()
    (status, report), spared = plan(repo)
    assert (status, "incomplete" in report, spared, server.requests) == (0, False, 2, [])
    repo.write("charts/our-web/values.yaml", {"web": {"word": "two"}})
    outcome, spared = plan(repo)
    assert (outcome[0], spared) == (1, 1)
    assert outcome == plan(repo, "--charts=all")[0]
