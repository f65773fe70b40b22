"""What Argo CD prunes, makes anew or refuses: as `plan` foresees it, and as a real one does it."""

from dataclasses import dataclass, field

import pytest
from gitops import config_map, resource
from planning import URL, Checkout
from real_argocd import APPLICATIONS, own_object, running

OPTIONS = "argocd.argoproj.io/sync-options"
KEEP = {"helm.sh/resource-policy": "keep"}
PRUNE = {"automated": {"prune": True}}
SETS = "/apis/argoproj.io/v1alpha1/namespaces/argocd/applicationsets"
SERVER_SIDE = "ServerSideApply=true"


def asks(*options):
    return PRUNE | {"syncOptions": list(options)}


@dataclass
class Case:
    """`action` is what the second commit does. The application has one more object."""

    action: str
    outcome: str
    policy: dict = field(default_factory=lambda: PRUNE)
    marks: dict = field(default_factory=dict)
    finalizer: bool = True
    set_policy: dict = field(default_factory=dict)

    def item(self, name, mode="fast"):
        if self.action in ("remove", "empty", "delete", "unlist"):
            spec = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}
            item = resource("v1", "PersistentVolumeClaim", "item", name, spec=spec)
        elif self.action == "grow":
            item = config_map("item", name, mode=mode * (70000 if mode == "slow" else 1))
        else:
            item = config_map("item", name, mode=mode) | {"immutable": self.action == "unfreeze"}
        item["metadata"]["annotations"] = (
            {} if (self.action, mode) == ("mark", "fast") else self.marks
        )
        return item

    def files(self, name, is_new):
        item, other = self.item(name), config_map("other", name)
        if not is_new or self.action in ("delete", "unlist"):
            objects = [item, other]
        elif self.action in ("remove", "empty"):
            objects = [other] if self.action == "remove" else []
        elif self.action == "edit-other":
            objects = [item, config_map("other", name, mode="slow")]
        else:
            objects = [self.item(name, "slow"), other]
        return {f"{name}/all.yaml": objects}

    def declaration(self, name, url, is_new=False):
        spec = {
            "project": "default",
            "source": {"repoURL": url, "targetRevision": "main", "path": name},
            "destination": {"server": "https://kubernetes.default.svc", "namespace": name},
            "syncPolicy": self.policy | {"retry": {"limit": 0}},
        }
        if self.action == "unlist":
            spec = {
                "generators": [{"list": {"elements": [] if is_new else [{"name": name}]}}],
                "template": {"metadata": {"name": "{{name}}"}, "spec": spec},
                "syncPolicy": self.set_policy,
            }
            return own_object("argoproj.io/v1alpha1", "ApplicationSet", name, spec=spec)
        manifest = own_object("argoproj.io/v1alpha1", "Application", name, spec=spec)
        if self.finalizer:
            manifest["metadata"]["finalizers"] = ["resources-finalizer.argocd.argoproj.io"]
        return manifest


CASES = {
    "pruned": Case("remove", "deleted"),
    "no-pruning": Case("remove", "kept", {"automated": {}}),
    "manual": Case("remove", "kept", {}),
    "switched-off": Case("remove", "kept", {"automated": {"prune": True, "enabled": False}}),
    "prune-false": Case("remove", "kept", marks={OPTIONS: "Prune=false"}),
    "prune-false-for-all": Case("remove", "kept", asks("Prune=false")),
    "prune-confirm": Case("remove", "kept", marks={OPTIONS: "Prune=confirm"}),
    "pruned-despite-keep": Case("remove", "deleted", marks=KEEP),
    "pruned-despite-delete-false": Case("remove", "deleted", marks={OPTIONS: "Delete=false"}),
    "emptied": Case("empty", "kept"),
    "may-be-emptied": Case("empty", "deleted", {"automated": {"prune": True, "allowEmpty": True}}),
    "cascade": Case("delete", "deleted", {}),
    "no-finalizer": Case("delete", "kept", finalizer=False),
    "delete-false": Case("delete", "kept", marks={OPTIONS: "Delete=false"}),
    "cascade-keep": Case("delete", "kept", marks=KEEP),
    "cascade-despite-prune-false": Case("delete", "deleted", marks={OPTIONS: "Prune=false"}),
    "set": Case("unlist", "deleted"),
    "set-preserves": Case("unlist", "kept", set_policy={"preserveResourcesOnDeletion": True}),
    "set-deletes-none": Case("unlist", "kept", set_policy={"applicationsSync": "create-update"}),
    "immutable": Case("unfreeze", "refused"),
    "replace": Case("unfreeze", "refused", asks("Replace=true")),
    "force": Case("unfreeze", "made anew", marks={OPTIONS: "Force=true"}),
    "force-for-all": Case("unfreeze", "refused", asks("Force=true")),
    "force-server-side": Case("mark", "refused", asks(SERVER_SIDE), {OPTIONS: "Force=true"}),
    "force-needless": Case("edit", "kept", marks={OPTIONS: "Force=true"}),
    "force-replace": Case("edit", "made anew", marks={OPTIONS: "Force=true,Replace=true"}),
    "force-unchanged": Case(
        "edit-other", "made anew", asks("Replace=true"), {OPTIONS: "Force=true"}
    ),
    "too-large": Case("grow", "refused"),
    "large-server-side": Case("grow", "kept", asks(SERVER_SIDE)),
    "large-replaced": Case("grow", "kept", marks={OPTIONS: "Replace=true"}),
}


@pytest.fixture(scope="module")
def foreseen(tmp_path_factory):
    def files(is_new):
        declarations = [
            case.declaration(name, URL, is_new)
            for name, case in CASES.items()
            if not (is_new and case.action == "delete")
        ]
        each = [case.files(name, is_new) for name, case in CASES.items()]
        return {"root/all.yaml": declarations} | {k: v for one in each for k, v in one.items()}

    checkout = Checkout(tmp_path_factory.mktemp("foreseen"), files(False))
    checkout.edit(files(True))
    return checkout.report("--base=HEAD", "root", status=1)["stakes"]


@pytest.mark.parametrize("name", CASES)
def test_what_plan_foresees(foreseen, name):
    outcomes = [
        "refused"
        if stake["class"] == "refuse"
        else "made anew"
        if "anew" in stake["outcome"]
        else "deleted"
        for stake in foreseen
        if stake["identity"].endswith(f"/{name}/item")
    ]
    assert (outcomes or ["kept"]) == [CASES[name].outcome]


def test_only_a_removal_that_cascades_is_a_stake_of_the_application(foreseen):
    prefix = "Application.argoproj.io/argocd/"
    names = {
        s["identity"].removeprefix(prefix) for s in foreseen if s["identity"].startswith(prefix)
    }
    assert names == {
        "cascade",
        "delete-false",
        "cascade-keep",
        "cascade-despite-prune-false",
        "set",
    }


def live(argocd, name):
    reply = argocd.cluster.request(
        "GET", f"{argocd.cluster.collection(CASES[name].item(name))}/item"
    )
    return reply.body["metadata"] if reply.ok else None


def is_settled(argocd, name):
    """A deletion has no more to do once it has reached the other object, or the Application is
    gone. With no garbage collector running, an object that is deleted in the foreground stays."""
    case = CASES[name]
    reply = argocd.cluster.request("GET", f"{APPLICATIONS}/{name}")
    if case.action in ("delete", "unlist") and "applicationsSync" not in case.set_policy:
        other = argocd.cluster.request("GET", f"/api/v1/namespaces/{name}/configmaps/other")
        return not reply.ok or not other.ok or "deletionTimestamp" in other.body["metadata"]
    message = reply.body["status"].get("operationState", {}).get("message", "")
    return not reply.body.get("operation") or "confirm" in message


@pytest.fixture(scope="module")
def observed(tmp_path_factory):
    with running(tmp_path_factory.mktemp("argocd")) as argocd:
        request = argocd.cluster.request
        argocd.start_set_controller()
        argocd.commit({k: v for n, c in CASES.items() for k, v in c.files(n, False).items()})
        for name, case in CASES.items():
            request("POST", "/api/v1/namespaces", {"metadata": {"name": name}})
            argocd.post(case.declaration(name, argocd.url))
        for name, case in CASES.items():
            if case.policy.get("automated", {"enabled": False}).get("enabled") is False:
                argocd.sync(name)
            argocd.wait(lambda name=name: live(argocd, name), f"the object of {name}")
            argocd.wait(lambda name=name: not argocd.application(name).get("operation"), name)
        before = {name: live(argocd, name)["uid"] for name in CASES}
        argocd.commit({k: v for n, c in CASES.items() for k, v in c.files(n, True).items()})
        for name, case in CASES.items():
            if case.action == "delete":
                argocd.delete(name)
            elif case.action == "unlist":
                patch = {"spec": case.declaration(name, argocd.url, True)["spec"]}
                assert request("PATCH", f"{SETS}/{name}", patch, "application/merge-patch+json").ok
        for name, case in CASES.items():
            if case.action not in ("delete", "unlist"):
                argocd.refresh(name)
        for name in CASES:
            argocd.wait(lambda name=name: is_settled(argocd, name), f"the end of {name}")
        outcomes = {}
        for name in CASES:
            now = live(argocd, name)
            status = request("GET", f"{APPLICATIONS}/{name}").body.get("status")
            if not now or "deletionTimestamp" in now:
                outcomes[name] = "deleted"
            elif now["uid"] != before[name]:
                outcomes[name] = "made anew"
            else:
                failed = isinstance(status, dict) and status["operationState"]["phase"] == "Failed"
                outcomes[name] = "refused" if failed else "kept"
        yield outcomes


@pytest.mark.server
@pytest.mark.once
@pytest.mark.parametrize("name", CASES)
def test_what_argo_cd_does(observed, name):
    assert observed[name] == CASES[name].outcome
