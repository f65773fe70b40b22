"""How diff pairs the objects of a rendered repository, and the report that it gives."""

import base64
import json
import re

import pytest
import yaml
from harness import kubecanon, needs
from repository import Repository
from sides import config_map, deployment, live, manifest, wheel, wheel_crd

FORMATS = ["text", "unified", "markdown", "json", "name"]
URL = "https://git.example/shop.git"
SOURCE = {"kind": "GitRepository", "name": "flux-system", "namespace": "flux-system"}


def application(name, cluster="prod", namespace="mill", **spec):
    spec |= {
        "project": "default",
        "destination": {"name": cluster, "namespace": namespace},
        "source": {"repoURL": URL, "path": name},
    }
    return manifest("argoproj.io/v1alpha1", "Application", name, "argocd", spec=spec)


def kustomization(name, **spec):
    spec |= {"path": name, "sourceRef": SOURCE}
    return manifest("kustomize.toolkit.fluxcd.io/v1", "Kustomization", name, "flux", spec=spec)


def release(template, **spec):
    """The files of a HelmRelease whose chart has this one template."""
    needs("helm")
    spec |= {"chart": {"spec": {"chart": "chart", "sourceRef": SOURCE}}}
    return {
        "root": [manifest("helm.toolkit.fluxcd.io/v2", "HelmRelease", "web", spec=spec)],
        "chart/Chart.yaml": "apiVersion: v2\nname: web\nversion: 1.0.0\n",
        "chart/templates/all.yaml": template,
    }


class Shop(Repository):
    """A list of objects stands for a folder that holds them."""

    def __init__(self, path):
        super().__init__(path)
        self.git("remote", "add", "origin", URL)

    def put(self, **folders):
        for name, content in folders.items():
            if isinstance(content, str):
                self.write(name, content)
            else:
                self.write(f"{name}/all.yaml", yaml.safe_dump_all(content))

    def start(self, **folders):
        self.put(**folders)
        self.commit({})

    def changes(self, *flags, status=1):
        command = "diff", "--render", "--base", "HEAD", "root", *flags
        return kubecanon(*command, cwd=self.path, status=status)

    def report(self, *flags, status=1):
        return json.loads(self.changes("-o", "json", *flags, status=status).stdout)

    def drift(self, objects, *flags, status=1):
        """The report against a cluster that has these objects, and all of `root`."""
        declared = yaml.safe_load_all((self.path / "root/all.yaml").read_text())
        cluster = yaml.safe_dump_all(live(item) for item in [*declared, *objects])
        command = "diff", "--render", "-o", "json", "root", "-", *flags
        return json.loads(kubecanon(*command, stdin=cluster, cwd=self.path, status=status).stdout)


@pytest.fixture
def shop(tmp_path):
    return Shop(tmp_path)


def changed(report):
    return [
        (item["application"].rpartition("/")[2], change["path"])
        for item in report["objects"]
        for change in item["changes"]
    ]


def test_the_text_report(shop):
    policy = {"syncPolicy": {"automated": {"prune": True, "allowEmpty": True}}}
    apps = [application(*each, **policy) for each in (["a"], ["b", "test"], ["c", "test"])]
    volume = manifest("v1", "PersistentVolumeClaim", "data", None)
    shop.start(root=apps, a=[config_map(k="1", own="1")], b=[config_map(k="1")], c=[volume])
    shop.put(a=[config_map(k="2", own="2")], b=[config_map(k="2")], c=[])
    assert shop.changes("--title", "Release 7").stdout == (
        """\
Release 7

destroy   PersistentVolumeClaim/mill/data in root: test will be pruned, \
which may delete the data on the volume

CLUSTER      APPLICATION            CHANGED   ADDED   REMOVED
root: prod   Application/argocd/a         1       -         -
root: test   Application/argocd/b         1       -         -
root: test   Application/argocd/c         -       -         1

== In several clusters or applications

~ ConfigMap/mill/flour
  in root: prod  (a/all.yaml)
  in root: test  (b/all.yaml)
  .data.k
    old: "1"
    new: "2"

== root: prod: Application/argocd/a

~ ConfigMap/mill/flour  (a/all.yaml)
  .data.own
    old: "1"
    new: "2"
  and 1 more change, shown with the objects that share it

== root: test: Application/argocd/c

- PersistentVolumeClaim/mill/data is removed  (c/all.yaml)
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      name: data
      namespace: mill

Changes: 2 changed, 1 removed, 3 unchanged.
"""
    )
    report = shop.report()
    assert report["version"] == 1
    assert [(row["changed"], row["removed"]) for row in report["applications"]] == [
        (1, 0),
        (1, 0),
        (0, 1),
    ]
    assert report["objects"][2]["destructive"]
    assert report["objects"][2]["file"] == "c/all.yaml"
    assert len(set(shop.changes("-o", "name").stdout.splitlines())) == 3
    assert not re.search("(?i)drift", shop.changes("-o", "markdown").stdout)


def test_a_move_is_no_change_within_a_cluster_and_is_one_across(shop):
    apps = [application("a"), application("b"), application("c", "test")]
    shop.start(root=apps, a=[config_map()], b=[], c=[])
    shop.put(a=[], b=[config_map()])
    assert shop.changes(status=0).stdout.splitlines()[0] == (
        "moved: root: prod: ConfigMap/mill/flour from Application/argocd/a to Application/argocd/b"
    )
    shop.put(b=[], c=[config_map()])
    assert [item["state"] for item in shop.report()["objects"]] == ["removed", "added"]


def test_each_application_has_its_own_default_namespace(shop):
    bare = [config_map(namespace=None, k="1")]
    shop.start(
        root=[application("a", namespace="east"), application("b", namespace="west")],
        a=bare,
        b=bare,
    )
    shop.put(b=[config_map(namespace="west", k="2")])
    (item,) = shop.report()["objects"]
    assert (item["identity"], len(item["changes"])) == ("ConfigMap/west/flour", 1)


def test_a_crd_holds_for_its_own_application(shop):
    crd = wheel_crd(size={"type": "integer", "default": 1})
    apps = [application("a"), application("b")]
    shop.start(root=apps, a=[crd, wheel("a", size=1)], b=[wheel("b", size=1)])
    shop.put(a=[crd, wheel("a")], b=[wheel("b")])
    assert changed(shop.report()) == [("b", ".spec.size")]


def test_a_live_crd_holds_for_every_application(shop):
    crd = wheel_crd(size={"type": "integer", "default": 1})
    shop.start(root=[application("a"), application("b")], a=[crd], b=[wheel(rim=2)])
    shop.drift([crd, wheel(rim=2, size=1)], status=0)
    assert changed(shop.drift([crd, wheel(rim=2, size=3)])) == [("b", ".spec.size")]


def test_a_crd_whose_default_changes_hides_no_edit(shop):
    old, new = (wheel_crd(size={"type": "integer", "default": size}) for size in (1, 2))
    shop.start(root=[application("a")], a=[old, wheel()])
    shop.put(a=[new, wheel(size=2)])
    assert ("a", ".spec.size") in changed(shop.report())


@pytest.mark.parametrize("edited", ["a", "b"])
def test_an_object_that_two_applications_render(shop, edited):
    shop.start(
        root=[application("a"), application("b")], a=[config_map(k="1")], b=[config_map(k="1")]
    )
    report = shop.report(status=0)
    assert (report["summary"]["inSync"], len(report["shared"])) == (3, 1)
    shop.put(**{edited: [config_map(k="2")]})
    report = shop.report()
    assert changed(report) == [(edited, ".data.k")]
    assert report["shared"][0]["differs"]
    assert "is rendered differently by" in shop.changes().stdout
    assert changed(shop.drift([config_map(k="1")])) == [(edited, ".data.k")]


def test_a_copy_that_comes_into_line_is_a_change(shop):
    shop.start(
        root=[application("a"), application("b")], a=[config_map(k="1")], b=[config_map(k="2")]
    )
    for copies in ([config_map(k="1")], []):
        shop.put(b=copies)
        assert [path for _, path in changed(shop.report())] == [".data.k"]


def test_ignore_differences_excuses_only_its_own_live_values(shop):
    rule = {"kind": "ConfigMap", "jsonPointers": ["/data/k"], "jqPathExpressions": [".data.j"]}

    def maps(value):
        return [config_map(name, k=value, j=value) for name in "ab"]

    apps = [application("a", ignoreDifferences=[rule]), application("b")]
    shop.start(root=apps, a=maps("1")[:1], b=maps("1")[1:])
    report = shop.drift(maps("2"), "-v")
    assert changed(report) == [("b", ".data.j"), ("b", ".data.k")]
    assert [item["rule"] for item in report["ignored"]] == ["ignoreDifferences"] * 2
    shop.put(a=maps("2")[:1])
    assert changed(shop.report()) == [("a", ".data.j"), ("a", ".data.k")]


def test_drift_detection_ignore_follows_its_target(shop):
    def maps(value):
        items = [config_map(name, k=value) for name in ("web-1", "web-2", "my-web-3", "whole")]
        for item, tier in zip(items, ("front", "back", "front", "back"), strict=True):
            item["metadata"]["labels"] = {"tier": tier}
        return items

    target = {"kind": "(Secret|ConfigMap)", "name": "web-.*", "labelSelector": "tier in (front)"}
    ignore = [
        {"paths": ["/data/k"], "target": target},
        {"paths": [""], "target": {"name": "whole"}},
    ]
    shop.start(**release(yaml.safe_dump_all(maps("1")), driftDetection={"ignore": ignore}))
    drifted = [item["identity"] for item in shop.drift(maps("2"))["objects"]]
    assert drifted == ["ConfigMap/mill/my-web-3", "ConfigMap/mill/web-2"]
    shop.write("chart/templates/all.yaml", yaml.safe_dump_all(maps("2")))
    assert shop.report()["summary"]["changed"] == 4


@pytest.mark.parametrize(
    ("name", "label", "status"),
    [
        ("a", "a", 0),
        ("a", "argocd_a", 0),
        ("a", "other", 1),
        ("a" * 70, "a" * 63, 0),
        ("a" * 62 + "-north", "a" * 62, 0),
        ("a" * 60, "argocd_" + "a" * 56, 0),
        ("a" * 70, "a" * 62, 1),
    ],
)
def test_the_tracking_label_of_argo_cd_is_no_drift(shop, name, label, status):
    shop.start(root=[application(name)], **{name: [config_map()]})
    tracked = config_map()
    tracked["metadata"]["labels"] = {"app.kubernetes.io/instance": label}
    objects = shop.drift([tracked], status=status)["objects"]
    paths = [change["path"] for item in objects for change in item["changes"]]
    assert paths == ['.metadata.labels["app.kubernetes.io/instance"]'] * status


@pytest.mark.parametrize(("key", "status"), [("a.io/app", 0), ("app.kubernetes.io/instance", 1)])
def test_a_rendered_argocd_cm_names_the_tracking_label(shop, key, status):
    settings = config_map("argocd-cm", **{"application.instanceLabelKey": "a.io/app"})
    shop.start(root=[application("a"), settings], a=[config_map()])
    tracked = config_map()
    tracked["metadata"]["labels"] = {key: "a"}
    shop.drift([tracked], status=status)


def test_flux_applies_a_hook_like_any_other_object(shop):
    needs("kustomize")
    hook = config_map()
    hook["metadata"]["annotations"] = {"helm.sh/hook": "pre-install"}
    shop.start(root=[kustomization("a")], a=[hook])
    assert shop.drift([])["objects"][0]["state"] == "added"


def test_what_argo_cd_skips_need_not_exist_but_is_compared(shop):
    skipped = config_map(size="1")
    skipped["metadata"]["annotations"] = {"argocd.argoproj.io/hook": "Skip"}
    shop.start(root=[application("a")], a=[skipped])
    assert shop.drift([], status=0)["notCompared"][0]["reason"] == "hook"
    assert shop.drift([skipped | {"data": {"size": "2"}}])["objects"][0]["state"] == "changed"


def test_a_side_from_git_is_never_live(shop):
    service = live(manifest("v1", "Service", "web", spec={"ports": [{"port": 80}]}))
    shop.start(root=[service])
    service["spec"]["clusterIP"] = "10.0.0.7"
    shop.put(root=[service])
    report = shop.report()
    assert (report["to"], changed(report)) == ("new", [("root", ".spec.clusterIP")])


def test_what_a_chart_makes_up_is_named_and_the_rest_is_compared(shop):
    template = (
        "apiVersion: v1\nkind: Secret\nmetadata: {name: db}\n"
        'stringData: {url: "user=shop password={{ randAlpha 24 }}"}\n'
    )

    def secret(url):
        return manifest("v1", "Secret", "db", data={"url": base64.b64encode(url).decode()})

    shop.start(**release(template))
    for report in (
        shop.report(status=0),
        shop.drift([secret(b"user=shop password=madeUp")], status=0),
    ):
        assert [(n["reason"], n["path"]) for n in report["notCompared"]] == [
            ("random", ".stringData.url")
        ]
    assert changed(shop.drift([secret(b"user=root password=madeUp")])) == [("web", ".data.url")]


def test_a_value_from_a_secret_stays_hidden_in_other_objects(shop):
    needs("kustomize")

    def root(token):
        sources = [{"kind": "Secret", "name": "values"}]
        return [
            kustomization("a", postBuild={"substituteFrom": sources}),
            manifest("v1", "Secret", "values", "flux", stringData={"TOKEN": token}),
        ]

    shop.start(root=root("hush-old"), a=[config_map(url="db?token=${TOKEN}")])
    shop.put(
        root=root("hush-new"),
        a=[config_map(name, url="db?token=${TOKEN}") for name in ("flour", "rye")],
    )
    for output in FORMATS[:-1]:
        text = shop.changes("-o", output).stdout
        assert "hush" not in text
        assert text.count("db?token=(hidden") == 3
    assert "hush" not in json.dumps(shop.drift([config_map(url="db?token=hush-live")]))
    cluster = yaml.safe_dump(live(config_map(url="db?token=hush-live")))
    command = "diff", "--render", "-o", "unified", "root", "-"
    patch = kubecanon(*command, stdin=cluster, cwd=shop.path, status=1).stdout
    assert "(hidden, live)" in patch
    assert "hush" not in patch
    assert "token=hush-new" in shop.changes("--show-secrets").stdout


def test_new_ciphertext_is_a_change_and_its_mac_is_not(shop):
    def secret(data):
        value = f"ENC[AES256_GCM,data:{data},iv:AAAA,tag:AAAA,type:str]"
        sops = {"mac": value, "lastmodified": data}
        return [manifest("v1", "Secret", "db", stringData={"password": value}, sops=sops)]

    shop.start(root=secret("AAAA"))
    shop.put(root=secret("BBBB"))
    (item,) = shop.report()["objects"]
    assert [(c["path"], c["encrypted"]) for c in item["changes"]] == [(".data.password", True)]


@pytest.mark.parametrize("output", FORMATS)
def test_a_failure_is_named_and_nothing_under_it_is_removed(shop, output):
    volume = manifest("v1", "PersistentVolumeClaim", "data")
    shop.start(root=[application("a")], a=[application("b"), config_map()], b=[volume])
    shop.write("a/all.yaml", "apiVersion: v1\nkind: ConfigMap\nmetadata: [\n")
    result = shop.changes("--keep-going", "-o", output, status=2)
    said = result.stderr if output == "name" else result.stdout
    assert "Application/argocd/a" in said
    assert "a/all.yaml" in said
    assert not re.search("flour|Claim|argocd/b", result.stdout)
    assert output not in ("text", "markdown") or "Incomplete: 1 source failed." in said


def test_an_unreadable_file_covers_only_its_own_objects(shop):
    shop.put(**{"root/other.yaml": yaml.safe_dump(config_map("rye"))})
    shop.start(root=[config_map()])
    shop.write("root/all.yaml", "kind: [\n")
    (shop.path / "root/other.yaml").unlink()
    report = shop.report("--keep-going", status=2)
    assert [item["identity"] for item in report["objects"]] == ["ConfigMap/mill/rye"]
    assert report["incomplete"]


def test_a_version_label_is_shown_once(shop):
    def side(version):
        items = [config_map(), deployment()]
        for item in items:
            item["metadata"]["labels"] = {"chart": f"web-{version}", "version": f"v{version}"}
        return items

    shop.start(root=[application("a"), application("b", "test")], a=side(1), b=side(1))
    shop.put(a=side(2), b=side(2))
    markdown = shop.changes("-o", "markdown").stdout
    assert (markdown.count("web-2"), markdown.count("```diff")) == (1, 1)
    assert "~ The same changes in 4 objects\n" in markdown


@pytest.mark.slow
@pytest.mark.parametrize(("count", "lines"), [(30, 400), (900, 1)])
def test_a_long_comment_keeps_its_table_and_what_was_lost(shop, count, lines):
    names = [f"app-{i:03}" for i in range(count)]
    last = [manifest("v1", "Namespace", "last", None)]
    policy = {"automated": {"prune": True, "allowEmpty": True}}
    root = [application(name, syncPolicy=policy) for name in [*names, "z"]]
    shop.start(root=root, z=last, **dict.fromkeys(names, ()))
    text = "a line of some length\n" * lines
    shop.put(z=[], **{name: [config_map(name, text=text)] for name in names})
    markdown = shop.changes("-o", "markdown").stdout
    assert len(markdown) <= 65536
    opening, _, rest = markdown.partition("| Cluster")
    assert "**destroy** | `Namespace/last`" in opening
    rows = [row.split("|")[-3] for row in rest.splitlines() if row.startswith("| ")]
    assert sum(int(cell) for cell in rows if cell.strip()) == count
    assert len(rows) >= min(count, 300)
    assert markdown.count("<details>") == markdown.count("</details>")
    assert "This report was cut" in markdown


def test_names_stay_text_in_markdown(shop):
    name = "a|`<img src=x>@all"
    app = application("a", cluster=name)
    shop.start(root=[app], a=[])
    shop.put(**{f"a/{name}.yaml": yaml.safe_dump(config_map(name))})
    prose = re.sub(r"(?ms)^(`{3,}).*?^\1$", "", shop.changes("-o", "markdown").stdout)
    assert prose.count("a&#124;&#96;&#60;img src=x&#62;&#64;all") == 4
    assert not re.search("<img|@all", prose)


def test_two_rendered_paths_go_under_the_second(shop):
    shop.put(old=[config_map(k="1"), config_map("rye")], new=[config_map(k="2")])
    text = kubecanon("diff", "--render", "old", "new", cwd=shop.path, status=1).stdout
    assert text.startswith(
        "APPLICATION   CHANGED   ADDED   REMOVED\n"
        "new                 1       -         1\n\n== new\n"
    )
    assert "moved:" not in text
