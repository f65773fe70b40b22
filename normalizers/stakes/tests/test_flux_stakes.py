"""What Flux prunes, makes anew or refuses: as `plan` foresees it, and as a real one does it."""

from dataclasses import dataclass, field

import pytest
from gitops import FLUX_SYSTEM, config_map, flux_kustomization, flux_source, helm_release, resource
from harness import needs
from planning import Checkout
from real_flux import condition, running

FLUX = "kustomize.toolkit.fluxcd.io"
KEEP = {"helm.sh/resource-policy": "keep"}
SUSPEND = {"suspend": True}
CLIENT_SIDE = {"serverSideApply": "disabled"}
TEMPLATE = "{{ range .Values.objects }}\n---\n{{ toYaml . }}\n{{ end }}\n"
ROOT = flux_kustomization("root", "./root")
REMOVALS = "remove", "delete", "declare"


@dataclass
class Case:
    """`action` is what the second commit does, and `then` what it sets in the declaration.
    `spec` is set once the application is deployed. That has one more object."""

    action: str
    outcome: str
    spec: dict = field(default_factory=dict)
    marks: dict = field(default_factory=dict)
    then: dict = field(default_factory=dict)

    def item(self, name, mode="fast"):
        if self.action in REMOVALS:
            spec = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}
            item = resource("v1", "PersistentVolumeClaim", "item", name, spec=spec)
        else:
            item = config_map("item", name, mode=mode) | {"immutable": self.action == "unfreeze"}
        item["metadata"]["annotations"] = self.marks
        return item

    def objects(self, name, is_new):
        item = self.item(name, "slow" if is_new else "fast")
        is_missing = self.action == ("remove" if is_new else "add")
        return [config_map("other", name)] + ([] if is_missing else [item])

    def declaration(self, name, is_new):
        return flux_kustomization(name, f"./apps/{name}")

    def files(self, name, stage):
        declaration = self.declaration(name, stage == "new")
        declaration["spec"] |= (self.spec if stage != "first" else {}) | (
            self.then if stage == "new" else {}
        )
        is_gone = stage == "new" and self.action == "delete"
        files = {f"root/{name}.yaml": [] if is_gone else declaration}
        if declaration["kind"] == "Kustomization":
            files[f"apps/{name}/all.yaml"] = self.objects(name, stage == "new")
        return files


class Release(Case):
    def declaration(self, name, is_new):
        values = {"objects": self.objects(name, is_new)}
        hasty = {"disableWait": True}
        manifest = helm_release(
            name, "charts/any", values=values, install=hasty, upgrade=hasty, uninstall=hasty
        )
        manifest["metadata"]["namespace"] = name
        return manifest


class OwnChart(Release):
    """The second commit edits its chart, which holds the object. `version` is the new chart's."""

    folder, version = "templates", "1.0.1"

    def objects(self, name, is_new):
        return [config_map("other", name)]

    def declaration(self, name, is_new):
        manifest = super().declaration(name, is_new)
        manifest["spec"] |= chart(name)
        return manifest

    def files(self, name, stage):
        is_new = stage == "new"
        item = self.item(name, "slow" if is_new else "fast")
        files = super().files(name, stage) | chart_of(
            name, name, self.version if is_new else "1.0.0"
        )
        is_there = is_new or self.action != "add"
        return files | ({f"charts/{name}/{self.folder}/item.yaml": item} if is_there else {})


class SameVersion(OwnChart):
    version = "1.0.0"


class CrdsFolder(OwnChart):
    folder = "crds"

    def item(self, name, mode="fast"):
        schema = {"openAPIV3Schema": {"type": "object", "properties": {mode: {"type": "string"}}}}
        version = {"name": "v1", "served": True, "storage": True, "schema": schema}
        names = {"kind": "Item", "plural": "items"}
        spec = {
            "group": f"{name}.example",
            "scope": "Cluster",
            "names": names,
            "versions": [version],
        }
        return resource(
            "apiextensions.k8s.io/v1",
            "CustomResourceDefinition",
            f"items.{name}.example",
            spec=spec,
        )


def chart_of(folder, name, version="1.0.0"):
    return {
        f"charts/{folder}/Chart.yaml": {"apiVersion": "v2", "name": name, "version": version},
        f"charts/{folder}/templates/all.yaml": TEMPLATE,
    }


def upgrading(**settings):
    return {"upgrade": {"disableWait": True, **settings}}


def chart(name, **spec):
    return {"chart": {"spec": {"chart": f"charts/{name}", "sourceRef": FLUX_SYSTEM, **spec}}}


def needing(*names):
    return {"dependsOn": [{"name": name} for name in names]}


CASES = {
    "pruned": Case("remove", "deleted"),
    "prune-false": Case("remove", "kept", {"prune": False}),
    "prune-disabled": Case("remove", "kept", marks={f"{FLUX}/prune": "disabled"}),
    "pruned-despite-keep": Case("remove", "deleted", marks=KEEP),
    "pruned-despite-orphan": Case("remove", "deleted", {"deletionPolicy": "Orphan"}),
    "cascade": Case("delete", "deleted"),
    "cascade-prune-false": Case("delete", "kept", {"prune": False}),
    "cascade-prune-disabled": Case("delete", "kept", marks={f"{FLUX}/prune": "disabled"}),
    "cascade-orphan": Case("delete", "kept", {"deletionPolicy": "Orphan"}),
    "cascade-delete": Case("delete", "deleted", {"prune": False, "deletionPolicy": "Delete"}),
    "cascade-suspended": Case("delete", "kept", SUSPEND),
    "immutable": Case("unfreeze", "refused"),
    "force": Case("unfreeze", "made anew", {"force": True}),
    "force-one": Case("unfreeze", "made anew", marks={f"{FLUX}/force": "enabled"}),
    "force-needless": Case("edit", "updated", {"force": True}),
    "if-not-present": Case("unfreeze", "kept", marks={f"{FLUX}/ssa": "IfNotPresent"}),
    "new-if-not-present": Case("add", "updated", marks={f"{FLUX}/ssa": "IfNotPresent"}),
    "new-ignored": Case("add", "kept", marks={f"{FLUX}/ssa": "Ignore"}),
    "new-disabled": Case("add", "kept", marks={f"{FLUX}/reconcile": "disabled"}),
    "suspended": Case("edit", "kept", SUSPEND),
    "needs-one": Case("edit", "updated", then=needing("pruned")),
    "needs-nothing-known": Case("declare", "waits", then=needing("nowhere")),
    "needs-the-removed": Case("declare", "waits", needing("cascade")),
    "needs-itself": Case("declare", "waits", then=needing("needs-itself")),
    "release-pruned": Release("remove", "deleted"),
    "release-keep": Release("remove", "kept", marks=KEEP),
    "release-despite-disabled": Release("remove", "deleted", marks={f"{FLUX}/prune": "disabled"}),
    "uninstall": Release("delete", "deleted"),
    "uninstall-keep": Release("delete", "kept", marks=KEEP),
    "uninstall-suspended": Release("delete", "kept", SUSPEND),
    "release-immutable": Release("unfreeze", "refused"),
    "release-force": Release("unfreeze", "refused", upgrading(force=True)),
    "release-suspended": Release("edit", "kept", SUSPEND),
    "release-renamed": Release("edit", "made anew", then={"releaseName": "another"}),
    "release-stored": Release("edit", "made anew", then={"storageNamespace": "flux-system"}),
    "release-named": Release("edit", "updated", then={"releaseName": "release-named"}),
    "release-other-chart": Release("edit", "made anew", then=chart("another")),
    "release-moved-chart": Release("edit", "updated", then=chart("moved")),
    "new-version": OwnChart("edit", "updated"),
    "same-version": SameVersion("edit", "kept"),
    "by-revision": SameVersion(
        "edit", "updated", chart("by-revision", reconcileStrategy="Revision")
    ),
    "crds": CrdsFolder("edit", "updated"),
    "crds-skip": CrdsFolder("edit", "kept", upgrading(crds="Skip")),
    "crds-client-side": CrdsFolder("edit", "kept", upgrading(**CLIENT_SIDE)),
    "crds-replace": CrdsFolder("edit", "updated", upgrading(crds="CreateReplace", **CLIENT_SIDE)),
    "new-crds": CrdsFolder("add", "updated"),
    "new-crds-skip": CrdsFolder("add", "kept", upgrading(crds="Skip")),
    "new-crds-client-side": CrdsFolder("add", "updated", upgrading(**CLIENT_SIDE)),
    "release-needs": Release("declare", "waits", then=needing("nowhere")),
}


def files(stage):
    found = {"root/namespaces.yaml": [resource("v1", "Namespace", name) for name in CASES]}
    for folder, name in (("any", "any"), ("moved", "any"), ("another", "another")):
        found |= chart_of(folder, name)
    for name, case in CASES.items():
        found |= case.files(name, stage)
    return found | {"cluster/root.yaml": ROOT}


@pytest.fixture(scope="module")
def foreseen(tmp_path_factory):
    needs("helm", "kustomize")
    checkout = Checkout(tmp_path_factory.mktemp("foreseen"), files("old"))
    checkout.edit(files("new"))
    return checkout.report("--base=HEAD", "cluster", status=1)


def foreseen_outcome(report, name):
    def is_about(entry):
        return entry["identity"].endswith((f"/{name}/item", f"/{name}", f".{name}.example"))

    for stake in filter(is_about, report["stakes"]):
        if "for ever" in stake["outcome"]:
            return "waits"
        if "anew" in stake["outcome"]:
            return "made anew"
        if stake["identity"].endswith("/item"):
            return {"refuse": "refused", "destroy": "deleted"}[stake["class"]]
    return "kept" if any(map(is_about, report["held"])) else "updated"


@pytest.mark.once
@pytest.mark.slow
@pytest.mark.parametrize("name", CASES)
def test_what_plan_foresees(foreseen, name):
    assert foreseen_outcome(foreseen, name) == CASES[name].outcome


def observed_outcome(flux, name, before):
    case = CASES[name]
    declaration = case.declaration(name, True)
    ready = {}
    if case.action != "delete" and "suspend" not in case.spec:
        if isinstance(case, OwnChart):
            flux.ready(flux_source("HelmChart", f"{name}-{name}"))
        flux.reconcile(declaration)
        ready = condition(flux.reconcile(declaration))
    now = flux.live(case.item(name))
    if ready.get("status") == "False":
        return "waits" if ready["reason"] == "DependencyNotReady" else "refused"
    if not before:
        return "updated" if now else "kept"
    if not now or "deletionTimestamp" in now["metadata"]:
        return "deleted"
    if now["metadata"]["uid"] != before["metadata"]["uid"]:
        return "made anew"
    return "kept" if all(now.get(key) == before.get(key) for key in ("data", "spec")) else "updated"


@pytest.fixture(scope="module")
def observed(tmp_path_factory):
    with running(tmp_path_factory.mktemp("flux")) as flux:
        flux.commit(files("first"))
        flux.ready(flux.apply(ROOT))
        for name, case in CASES.items():
            flux.ready(case.declaration(name, False))
        flux.commit(files("old"))
        flux.ready(ROOT)
        before = {name: flux.live(case.item(name)) for name, case in CASES.items()}
        flux.commit(files("new"))
        flux.ready(ROOT)
        for name, case in CASES.items():
            if case.action == "delete":
                flux.wait_until_gone(case.declaration(name, False))
        yield {name: observed_outcome(flux, name, before[name]) for name in CASES}


@pytest.mark.server
@pytest.mark.once
@pytest.mark.parametrize("name", CASES)
def test_what_flux_does(observed, name):
    assert observed[name] == CASES[name].outcome
