"""The rule keys for what a cluster does to a manifest. None of them may hide an edit in git."""

import json

import pytest
import yaml
from harness import ROOT, canonical, hashes, json_lines, kubecanon
from rule_helpers import GONE, alike, as_live, edited, manifest, widget
from sides import drift

LAST_APPLIED = ("metadata", "annotations", "kubectl.kubernetes.io/last-applied-configuration")
RESTARTED = ("spec", "template", "metadata", "annotations", "kubectl.kubernetes.io/restartedAt")
RESTARTED_PATH = f'.spec.template.metadata.annotations["{RESTARTED[-1]}"]'
WEB = manifest("apps/v1", "Deployment", spec={"replicas": 2, "paused": True})
INJECTED = edited(
    manifest("apiregistration.k8s.io/v1", "APIService", namespace=None, spec={"group": "g"}),
    {"metadata.annotations": {"cert-manager.io/inject-ca-from": "yard/ca"}},
)
APPLICATION = manifest("argoproj.io/v1alpha1", "Application", spec={"project": "p"})


@pytest.fixture
def rule(tmp_path):
    def write(**keys):
        entry = {"group": "tools.example", "kind": "Widget", **keys}
        (tmp_path / "rules.yaml").write_text(json.dumps([entry]))
        return "--rules", tmp_path / "rules.yaml"

    return write


def drifts(git, live, *flags):
    """The paths at which `live`, as a cluster has it, differs from `git`."""
    return drift([git], [as_live(live)], *flags)


def verifies(git, changes, *flags):
    """Whether `git`, stamped and applied and then changed like this, is in sync.

    `verify` names no path without managedFields, so the object must be in sync before the changes.
    """
    [stamped] = canonical([git], "--for", "apply", "--stamp", *flags)
    objects = json_lines(as_live(stamped), as_live(edited(stamped, changes)))
    result = kubecanon("verify", "-o", "json", *flags, stdin=objects, status=None)
    before, after = (json.loads(line)["state"] for line in result.stdout.splitlines())
    assert (before, after, result.returncode) in [
        ("in-sync", "in-sync", 0),
        ("in-sync", "drifted", 1),
    ]
    return after == "in-sync"


def owned(item, **paths_by_manager):
    entries = []
    for manager, paths in paths_by_manager.items():
        ways = [path.split(".") if isinstance(path, str) else path for path in paths]
        fields = edited({}, {tuple(f"f:{key}" for key in way): {} for way in ways})
        entries.append({"manager": manager, "operation": "Update", "fieldsV1": fields})
    return edited(item, {"metadata.managedFields": entries})


def last_applied(item, applied):
    return edited(item, {LAST_APPLIED: json.dumps(applied)})


@pytest.mark.parametrize(
    ("plain", "path", "first", "second"),
    [
        (WEB, RESTARTED, "monday", "tuesday"),
        (WEB, ("metadata", "annotations", "argocd.argoproj.io/tracking-id"), "a", "b"),
        (WEB, ("metadata", "annotations", "meta.helm.sh/release-name"), "a", "b"),
        (WEB, ("metadata", "labels", "helm.toolkit.fluxcd.io/name"), "a", "b"),
        (INJECTED, "spec.caBundle", "YQ==", "Yg=="),
        (APPLICATION, "operation", {"sync": {}}, {"sync": {"prune": True}}),
    ],
)
@pytest.mark.parametrize("version", ["1", "2"])
def test_a_pack_compares_what_git_sets(plain, path, first, second, version):
    flags = "--hash-version", version
    old, new = edited(plain, {path: first}), edited(plain, {path: second})
    of_plain, of_old, of_new, of_live = hashes([plain, old, new, as_live(old)], *flags)
    assert len({of_plain, of_old, of_new}) == 3
    assert of_live == of_plain
    assert drifts(plain, old, *flags) == drifts(old, old, *flags) == []
    for live in (old, plain):
        [found] = drifts(new, live, *flags)
        assert (path if isinstance(path, str) else path[-1]) in found
    assert verifies(plain, {path: first}, *flags)
    assert verifies(old, {}, *flags)
    assert not verifies(old, {path: second}, *flags)
    assert not verifies(old, {path: GONE}, *flags)


def test_no_pack_ignores_what_git_could_set():
    ignored = {
        path
        for file in (ROOT / "normalizers/packs").glob("*.yaml")
        for document in yaml.load_all(file.read_text(), yaml.CSafeLoader)
        for entry in document["rules"]
        for key in ("ignore", "jsonPointers")
        for path in entry.get(key, [])
    }
    assert ignored == {".status", '.metadata.labels["app.kubernetes.io/managed-by"]'}


def test_a_restart_that_git_once_asked_for_is_gits():
    restarted = edited(WEB, {RESTARTED: "monday"})
    by_hand = owned(restarted, helm=["spec.replicas", "spec.paused"], k9s=[RESTARTED])
    assert alike(WEB, as_live(by_hand))
    assert not drifts(WEB, by_hand)
    for synced in (
        last_applied(restarted, restarted),
        owned(restarted, helm=["spec.replicas", RESTARTED], k9s=["spec.paused"]),
    ):
        assert alike(restarted, as_live(synced))
        assert drifts(WEB, synced) == [RESTARTED_PATH]


def test_a_restart_in_an_exported_file_is_compared():
    exported = edited(WEB, {RESTARTED: "tuesday", "metadata.uid": "u"})
    assert drifts(exported, edited(WEB, {RESTARTED: "monday"})) == [RESTARTED_PATH]


def test_added_values_can_be_narrowed(rule):
    flags = rule(added={".spec.zone": ["${.metadata.name}-*", 0], ".spec.tags[]": "auto"})
    assert alike(widget(tags=["a"]), as_live(widget(zone="one-b", tags=["auto", "a"])), *flags)
    assert alike(widget(a=1), as_live(widget(a=1, zone=0)), *flags)
    assert drifts(widget(a=1), widget(a=1, zone="two-b"), *flags) == [".spec.zone"]
    assert drifts(widget(tags=["auto"]), widget(tags=[]), *flags) == [".spec"]
    assert not drifts(widget(tags=["a", "auto"]), widget(tags=["a", "auto"], zone=0), *flags)


def test_only_a_placeholder_gives_way(rule):
    flags = rule(placeholders={".spec.key": ["todo*"]})
    assert alike(widget(key="todo!"), as_live(widget(key="real")), *flags)
    assert drifts(widget(key="mine"), widget(key="real"), *flags) == [".spec.key"]


def test_filled_needs_nobody_to_have_chosen_the_value(rule):
    flags = rule(filled=[".spec.store"])
    git, live = widget(a=1), widget(a=1, store={"size": 1})
    assert not drifts(git, owned(live, kubectl=["spec.a"]), *flags)
    assert drifts(git, live, *flags) == [".spec.store"]
    assert verifies(git, {"spec.store.size": 1}, *rule(filled={".spec.store": {"size": 1}}))
    flags = rule(filled=[".spec.store"])
    assert not alike(git, as_live(live), *flags)
    assert drifts(git, owned(live, kubectl=["spec.a"]), "--strict", *flags) == [".spec.store"]
    assert drifts(widget(a=1, store={"size": 2}), live, *flags) == [".spec.store.size"]
    assert not verifies(live, {"spec.store.size": 2}, *flags)
    assert drifts(git, last_applied(live, live), *flags) == [".spec.store"]
    assert drifts(git, owned(live, curl=["spec.store.size"]), *flags) == [".spec.store"]


def test_also_by_names_who_may_fill_a_value_in(rule):
    flags = rule(filled=[".spec.b"], alsoBy=["job-*"])
    git, live = widget(a=1), widget(a=1, b=2)
    assert not drifts(git, owned(live, kubectl=["spec.a"], **{"job-1": ["spec.b"]}), *flags)
    for writer in ("curl", "helm", "stranger"):
        actual = owned(live, kubectl=["spec.a"], **{writer: ["spec.b"]})
        assert drifts(git, actual, *flags) == [".spec.b"]


def test_written_by_needs_managed_fields(rule):
    flags = rule(filled=[".spec.b"], writtenBy=["job-*"])
    git, live = widget(a=1), widget(a=1, b=2)
    assert not drifts(git, owned(live, **{"job-1": ["spec.b"]}), *flags)
    assert drifts(git, owned(live, curl=["spec.b"]), *flags) == [".spec.b"]
    assert drifts(git, live, *flags) == [".spec.b"]


@pytest.mark.parametrize(
    ("names", "is_drift"),
    [
        (["core", "x-a"], False),
        (["core", "x-a", "x-b"], False),
        (["core"], True),
        (["x-a", "core"], True),
        (["core", "x-a", "mine"], True),
        (["core", "x-a", "..."], True),
        ([], True),
        ("core", True),
    ],
)
def test_a_list_in_an_appended_item_fits_item_by_item(rule, names, is_drift):
    flags = rule(appended={".spec.tags": [{"names": ["core", "x-*", "..."]}, {"names": ["y-*"]}]})
    assert (
        drifts(widget(a=1), widget(a=1, tags=[{"names": names}]), *flags)
        == [".spec.tags"] * is_drift
    )
    assert drifts(widget(a=1), widget(a=1, tags=[{"names": ["y-a", "y-b"]}]), *flags) == [
        ".spec.tags"
    ]


def test_appended_items(rule):
    flags = rule(appended={".spec.tags": [{"key": "auto-*"}]})
    mine, theirs = {"key": "team"}, {"key": "auto-a", "value": 1}
    live = widget(a=1, tags=[theirs, mine])
    assert not drifts(widget(a=1, tags=[mine]), live, *flags)
    assert not drifts(widget(a=1), widget(a=1, tags=[theirs]), *flags)
    assert verifies(widget(tags=[mine]), {"spec.tags": [mine, theirs]}, *flags)
    assert drifts(widget(a=1, tags=[{**theirs, "value": 2}, mine]), live, *flags) == [
        ".spec.tags[0].value"
    ]
    assert drifts(widget(a=1, tags=[mine]), last_applied(live, live), *flags) == [".spec.tags[0]"]
    assert drifts(widget(a=1), owned(live, **{"tag-controller": ["spec.tags"]}), *flags) == [
        ".spec.tags"
    ]


@pytest.mark.parametrize(
    ("git", "live", "is_drift"),
    [
        ({"mode": "lax"}, {"mode": "strict"}, False),
        ({"mode": "lax"}, {"mode": "off"}, True),
        ({"mode": "strict"}, {"mode": "lax"}, True),
        ({}, {"mode": "strict"}, True),
        ({}, {"mode": "auto"}, False),
        ({"mode": "old"}, {}, False),
        ({"mode": "lax"}, {}, True),
    ],
)
def test_overwritten_values(rule, git, live, is_drift):
    changes = [("lax", "strict"), (None, "auto"), ("old", None)]
    flags = rule(overwritten={".spec.mode": [{"git": a, "live": b} for a, b in changes]})
    assert drifts(widget(a=1, **git), widget(a=1, **live), *flags) == [".spec.mode"] * is_drift
    if live:
        assert verifies(widget(a=1, **git), {"spec.mode": live["mode"]}, *flags) != is_drift


def test_what_a_person_wrote_was_not_overwritten(rule):
    flags = rule(overwritten={".spec.mode": {"git": "lax", "live": "strict"}})
    git, live = widget(mode="lax"), widget(mode="strict")
    assert not drifts(git, owned(live, pilot=["spec.mode"]), *flags)
    assert drifts(git, owned(live, **{"kubectl-edit": ["spec.mode"]}), *flags) == [".spec.mode"]


def test_what_was_applied_was_not_overwritten(rule):
    flags = rule(overwritten={".spec.ways[].weight": {"git": 100, "live": "*"}}, writtenBy=["job"])
    git = widget(ways=[{"weight": 100}])
    live = owned(widget(ways=[{"weight": 30}]), job=["spec.ways"])
    assert not drifts(git, last_applied(live, git), *flags)
    assert drifts(git, last_applied(live, widget(ways=[{"weight": 30}])), *flags) == [
        ".spec.ways[0].weight"
    ]


@pytest.mark.parametrize(
    ("pattern", "weight", "is_drift"), [("[1-9]", 7, False), ("[1-9]", 70, True), ("7", 7, True)]
)
def test_a_glob_fits_an_overwritten_integer(rule, pattern, weight, is_drift):
    flags = rule(overwritten={".spec.weight": {"git": 0, "live": pattern}})
    assert drifts(widget(weight=0), widget(weight=weight), *flags) == [".spec.weight"] * is_drift


@pytest.mark.parametrize("editor", ["kubectl-edit", "kubectl-patch", "k9s"])
def test_an_addition_that_was_edited_by_hand(rule, editor):
    git, live = widget(a=1), widget(a=1, b=2)
    by_hand = owned(live, **{editor: ["spec.b"]})
    assert not drifts(git, by_hand, *rule(added=[".spec.b"]))
    flags = rule(added=[".spec.b"], unlessEdited=True)
    assert not drifts(git, owned(live, pilot=["spec.b"]), *flags)
    assert drifts(git, by_hand, *flags) == [".spec.b"]
    assert not alike(git, as_live(by_hand), *flags)


def test_an_injected_bundle_that_was_edited_by_hand():
    live = owned(edited(INJECTED, {"spec.caBundle": "Y2E="}), **{"kubectl-edit": ["spec.caBundle"]})
    assert drifts(INJECTED, live) == [".spec.caBundle"]
    assert not alike(INJECTED, as_live(live), "--hash-version", "1")


def test_a_list_that_git_dropped_is_not_a_controllers():
    applied = widget(a=1, ways=[{"to": "a"}])
    live = owned(widget(a=1, ways=[{"to": "a", "id": 1}]), **{"way-controller": ["spec.ways"]})
    assert not drifts(widget(a=1), last_applied(live, widget(a=1)))
    assert drifts(widget(a=1), last_applied(live, applied)) == [".spec.ways"]


def test_a_value_that_git_dropped_is_not_a_controllers_for_being_respelled():
    live = owned(widget(a=1, limit="1k"), **{"way-controller": ["spec.limit"]})
    assert not drifts(widget(a=1), last_applied(live, widget(a=1, limit="")))
    assert drifts(widget(a=1), last_applied(live, widget(a=1, limit=1000))) == [".spec.limit"]


def test_a_list_that_was_overwritten_in_part_is_still_gits(rule):
    flags = rule(overwritten={".spec.ways[].weight": {"git": None, "live": "*"}})
    live = owned(widget(a=1, ways=[{"to": "a", "weight": 3}]), **{"way-controller": ["spec.ways"]})
    assert not drifts(widget(a=1, ways=[{"to": "a"}]), live, *flags)
    assert drifts(widget(a=1), live, *flags) == [".spec.ways"]


def test_a_part_that_was_edited_by_hand_was_not_filled_in(rule):
    flags = rule(filled=[".spec.b"], writtenBy=["job"])
    git, live = widget(a=1), widget(a=1, b={"c": 2})
    assert not drifts(git, owned(live, job=["spec.b"]), *flags)
    assert drifts(git, owned(live, job=["spec.b"], k9s=["spec.b.c"]), *flags) == [".spec.b"]


@pytest.mark.parametrize(
    ("asked", "found", "is_drift"),
    [
        ("vpcIdRef", "vpcId", False),
        ("vpcIdSelector", "vpcIdRef", False),
        ("zoneRefs", "zones", False),
        ("zonesSelector", "zonesRefs", False),
        ("vpcIdRef", "vpc", True),
        ("vpcIdRef", "vpcIdSelector", True),
        ("vpcIdRef", "vpcIdRefs", True),
        ("vpcId", "vpcIdRef", True),
    ],
)
def test_resolved_references(rule, asked, found, is_drift):
    flags = rule(resolved=['.spec..["*"]'])
    git, live = widget(ways=[{asked: "a"}]), widget(ways=[{asked: "a", found: "b"}])
    assert (
        drifts(git, owned(live, **{"way-controller": ["spec.ways"]}), *flags)
        == [f".spec.ways[0].{found}"] * is_drift
    )
    assert drifts(git, live, *flags) == [f".spec.ways[0].{found}"]


def test_omitted_zeros(rule):
    flags = rule(omitted=[".spec.tls", ".spec.tls.verify"])
    assert not drifts(widget(a=1, tls={"verify": False, "names": []}), widget(a=1), *flags)
    assert not drifts(widget(a=1), widget(a=1, tls={}), *flags)
    assert drifts(widget(tls={"verify": False}), widget(tls={"verify": True}), *flags) == [
        ".spec.tls.verify"
    ]
    assert drifts(widget(a=1, tls={"other": False}), widget(a=1), *flags) == [".spec.tls"]
    assert not alike(widget(a=1, tls={}), widget(a=1), *flags)


def test_an_authored_value_is_not_a_controllers(rule):
    flags = rule(authored=[".spec.plan"])
    git = widget(a=1, plan={"b": 1})

    def written_back(**plan):
        return owned(widget(a=1, plan={"b": 1, **plan}), **{"plan-controller": ["spec.plan.c"]})

    assert not drifts(git, written_back(c=[{"weight": 5}]))
    assert drifts(git, written_back(c=[{"weight": 5}]), *flags) == [".spec.plan.c"]
    assert drifts(git, written_back(c="5m0s"), *flags) == [".spec.plan.c"]
    assert not drifts(git, written_back(c={}), *flags)


@pytest.mark.parametrize(
    ("api_version", "kind", "manager", "path", "value"),
    [
        (
            "argoproj.io/v1alpha1",
            "Rollout",
            "rollouts-controller",
            "strategy.canary.steps",
            [{"setWeight": 5}],
        ),
        (
            "argoproj.io/v1alpha1",
            "CronWorkflow",
            "workflow-controller",
            "workflowSpec.volumes",
            [{"name": "a"}],
        ),
        ("postgresql.cnpg.io/v1", "Cluster", "manager", "managed.roles", [{"name": "a"}]),
        ("source.toolkit.fluxcd.io/v1", "GitRepository", "source-controller", "timeout", "5m0s"),
    ],
)
def test_what_an_operator_wrote_back_is_drift_once_git_drops_it(
    api_version, kind, manager, path, value
):
    git = manifest(api_version, kind, spec={"a": 1})
    assert drifts(
        git, owned(edited(git, {f"spec.{path}": value}), **{manager: [f"spec.{path}"]})
    ) == [".spec." + path.split(".")[0]]


def test_a_generated_object_is_still_compared_if_git_has_it(rule):
    flags = rule(when={".metadata.name": "auto-*"}, generated=True)
    made = edited(widget(a=1), {"metadata.name": "auto-1"})
    sides = [widget(a=1)], [as_live(widget(a=1)), as_live(made)]
    assert drifts(edited(made, {"spec.a": 2}), made, *flags) == [".spec.a"]
    assert drift(*sides, *flags) == []
    assert drift(*sides) == ["removed Widget.tools.example/yard/auto-1"]


@pytest.mark.parametrize(
    ("entry", "status"),
    [
        ({"manager": "widget-maker"}, 0),
        ({"manager": "kubectl-annotate"}, 0),
        ({"manager": "kubectl", "subresource": "scale"}, 0),
        ({"manager": "argocd-controller"}, 1),
        ({"manager": "kubectl-client-side-apply"}, 1),
    ],
)
def test_what_was_deployed_and_left_git_is_not_generated(rule, entry, status):
    made = edited(widget(a=1), {"metadata.name": "auto-1", "metadata.managedFields": [entry]})
    sides = [widget(a=1)], [as_live(widget(a=1)), as_live(made)]
    assert drift(*sides, *rule(generated=True)) == []
    found = drift(*sides, *rule(generated=True, unlessDeployed=True))
    assert found == ["removed Widget.tools.example/yard/auto-1"] * status


def test_each_version_keeps_its_own_defaults_and_rules(tmp_path):
    (tmp_path / "rules.yaml").write_text(
        "- {group: '*', kind: Widget, versions: [v0], sameAs: tools.example/v1}\n"
        "- {group: '*', kind: Widget, versions: [v0], schema: {.spec.old: {default: 1}}}\n"
        "- {group: '*', kind: Widget, versions: [v0], ignore: [.spec.noise]}\n"
    )
    older = edited(widget(a=1, old=1, noise=2), {"apiVersion": "tools.example/v0"})
    found = canonical([older, widget(a=1, old=1)], "--rules", tmp_path / "rules.yaml")
    assert found == [widget(a=1), widget(a=1, old=1)]


def test_a_default_may_be_a_whole_item(rule):
    flags = rule(defaults={".spec.parts[]": {"name": "proxy", "size": 1}})
    assert alike(widget(a=1), widget(a=1, parts=[{"name": "proxy", "size": 1}]), *flags)
    assert not alike(widget(a=1), widget(a=1, parts=[{"name": "proxy", "size": 2}]), *flags)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"overwritten": {".a": {"git": 1}}}, "expected a map with `git` and `live`"),
        ({"unlessDeployed": True}, "unlessDeployed"),
        ({"appended": {".a": {"key": 1}}}, "what is appended must be a list"),
        ({"filled": {".a": "${b"}}, "lacks a closing }"),
        ({"writtenBy": ["job"]}, "`writtenBy` needs"),
        ({"generated": "yes"}, "`generated` must be"),
    ],
)
def test_mistakes(rule, keys, message):
    assert message in kubecanon("hash", *rule(**keys), status=2).stderr
