"""What a real Flux deletes, makes anew or leaves, and where it records what it has applied."""

import pytest
from gitops import chart_files, config_map, flux_kustomization, helm_release, resource
from real_flux import condition, is_ready

pytestmark = pytest.mark.once

KUSTOMIZE = "kustomize.toolkit.fluxcd.io"
NO_MARK = {}


@pytest.fixture
def name(request, flux_cluster):
    """A name of the test's own."""
    flux_cluster.apply(resource("v1", "Namespace", "shop"))
    return f"case-{request.session.items.index(request.node)}"


def marked(item, marks):
    return {**item, "metadata": {**item["metadata"], **marks}}


def annotation(key, value):
    return {"annotations": {key: value}}


def claim(name, storage_class):
    spec = {
        "accessModes": ["ReadWriteOnce"],
        "resources": {"requests": {"storage": "1Gi"}},
        "storageClassName": storage_class,
    }
    return resource("v1", "PersistentVolumeClaim", name, "shop", spec=spec)


def frozen(name, mode):
    return config_map(name, "shop", mode=mode) | {"immutable": True}


def deploy(flux, name, item, **spec):
    """Gives a Kustomization that has applied the object and one more."""
    flux.commit({f"{name}/item.yaml": item, f"{name}/other.yaml": config_map(f"{name}-x", "shop")})
    apps = flux.apply(flux_kustomization(name, f"./{name}", **spec))
    flux.ready(apps)
    return apps


def install(flux, name, item, **spec):
    """Gives a HelmRelease that has installed the object and one more."""
    flux.commit(chart_files(name, {"a": "b"}) | {f"{name}/templates/item.yaml": item})
    release = helm_release(name, f"./{name}", **spec)
    release["spec"]["chart"]["spec"]["reconcileStrategy"] = "Revision"
    flux.ready(flux.apply(release))
    return release


def upgrade(flux, release, files):
    commit = flux.commit(files)

    def has_tried():
        item = flux.reconcile(release)
        return item["status"]["lastAttemptedRevision"].endswith(commit[:12]) and item

    return flux.wait(has_tried, "an upgrade")


@pytest.mark.parametrize(
    ("prune", "marks", "stays"),
    [
        (True, NO_MARK, False),
        (False, NO_MARK, True),
        (True, annotation(f"{KUSTOMIZE}/prune", "disabled"), True),
        (True, {"labels": {f"{KUSTOMIZE}/prune": "Disabled"}}, True),
        (False, annotation(f"{KUSTOMIZE}/prune", "enabled"), True),
        (True, annotation(f"{KUSTOMIZE}/ssa", "IfNotPresent"), False),
        (True, annotation("helm.sh/resource-policy", "keep"), False),
    ],
)
def test_an_object_that_leaves_a_kustomization(flux_cluster, name, prune, marks, stays):
    item = marked(config_map(name, "shop"), marks)
    apps = deploy(flux_cluster, name, item, prune=prune)
    flux_cluster.commit({f"{name}/item.yaml": None})
    entries = flux_cluster.ready(apps)["status"]["inventory"]["entries"]
    assert bool(flux_cluster.live(item)) == stays
    assert [entry["id"] for entry in entries] == [f"shop_{name}-x__ConfigMap"]


@pytest.mark.parametrize(("key", "value"), [("reconcile", "disabled"), ("ssa", "Ignore")])
@pytest.mark.parametrize("is_in_git", [True, False])
def test_only_the_live_objects_mark_keeps_it(flux_cluster, name, key, value, is_in_git):
    item = config_map(name, "shop")
    marks = annotation(f"{KUSTOMIZE}/{key}", value)
    apps = deploy(flux_cluster, name, item)
    if is_in_git:
        flux_cluster.commit({f"{name}/item.yaml": marked(item, marks)})
        flux_cluster.ready(apps)
    else:
        flux_cluster.edit(item, {"metadata": marks})
    flux_cluster.commit({f"{name}/item.yaml": None})
    flux_cluster.ready(apps)
    assert bool(flux_cluster.live(item)) != is_in_git


@pytest.mark.parametrize(
    ("spec", "marks", "stays"),
    [
        ({"prune": True}, NO_MARK, False),
        ({"prune": False}, NO_MARK, True),
        ({"prune": False, "deletionPolicy": "Delete"}, NO_MARK, False),
        ({"prune": False, "deletionPolicy": "WaitForTermination"}, NO_MARK, False),
        ({"prune": True, "deletionPolicy": "Orphan"}, NO_MARK, True),
        ({"deletionPolicy": "Delete"}, annotation(f"{KUSTOMIZE}/prune", "disabled"), True),
        ({"deletionPolicy": "Delete", "suspend": True}, NO_MARK, True),
    ],
)
def test_the_objects_of_a_deleted_kustomization(flux_cluster, name, spec, marks, stays):
    item = marked(config_map(name, "shop"), marks)
    apps = deploy(flux_cluster, name, item)
    flux_cluster.edit(apps, {"spec": spec})
    flux_cluster.delete(apps)
    assert bool(flux_cluster.live(item)) == stays


@pytest.mark.parametrize(
    ("spec", "marks", "is_made_anew"),
    [
        ({}, NO_MARK, False),
        ({"force": True}, NO_MARK, True),
        ({}, annotation(f"{KUSTOMIZE}/force", "enabled"), True),
        ({"force": True}, annotation(f"{KUSTOMIZE}/force", "disabled"), True),
        ({"force": True}, annotation(f"{KUSTOMIZE}/prune", "disabled"), True),
    ],
)
def test_an_immutable_change_in_a_kustomization(flux_cluster, name, spec, marks, is_made_anew):
    old, new = (marked(frozen(name, mode), marks) for mode in ("fast", "slow"))
    apps = deploy(flux_cluster, name, old, **spec)
    uid = flux_cluster.live(old)["metadata"]["uid"]
    beside = config_map(f"{name}-x", "shop", mode="slow")
    flux_cluster.commit({f"{name}/item.yaml": new, f"{name}/other.yaml": beside})
    assert is_ready(flux_cluster.reconcile(apps)) == is_made_anew
    assert (flux_cluster.live(old)["metadata"]["uid"] != uid) == is_made_anew
    assert ("data" in flux_cluster.live(beside)) == is_made_anew


def test_force_deletes_a_claim(flux_cluster, name):
    item = claim(name, "slow")
    apps = deploy(flux_cluster, name, claim(name, "fast"), force=True)
    flux_cluster.commit({f"{name}/item.yaml": item})
    flux_cluster.wait(
        lambda: flux_cluster.live(item)["metadata"].get("deletionTimestamp"), "the deletion"
    )
    # Flux waits for as long as the claim's finalizer holds, as it does while a pod uses the claim.
    flux_cluster.edit(item, {"metadata": {"finalizers": None}})
    flux_cluster.wait(lambda: flux_cluster.live(item), "the new claim")
    assert flux_cluster.live(item)["spec"]["storageClassName"] == "slow"
    flux_cluster.ready(apps)


def test_a_suspended_kustomization_applies_nothing(flux_cluster, name):
    item = config_map(name, "shop", mode="fast")
    apps = deploy(flux_cluster, name, item)
    witness = deploy(flux_cluster, f"{name}-witness", config_map(f"{name}-witness", "shop"))
    flux_cluster.edit(apps, {"spec": {"suspend": True}})
    commit = flux_cluster.commit({f"{name}/item.yaml": config_map(name, "shop", mode="slow")})
    flux_cluster.ready(witness)
    assert flux_cluster.live(item)["data"] == {"mode": "fast"}
    assert is_ready(flux_cluster.live(apps))
    assert not flux_cluster.live(apps)["status"]["lastAppliedRevision"].endswith(commit)


@pytest.mark.parametrize("make", [flux_kustomization, helm_release])
def test_a_dependency_that_does_not_exist_is_waited_for(flux_cluster, name, make):
    files = chart_files(name, {"a": "b"}) | {f"{name}/plain/a.yaml": config_map(name, "shop")}
    flux_cluster.commit(files)
    path = name if make is helm_release else f"{name}/plain"
    item = flux_cluster.apply(make(name, path, dependsOn=[{"name": "nowhere"}]))
    waiting = flux_cluster.reconcile(item)
    assert condition(waiting)["reason"] == "DependencyNotReady"
    assert "inventory" not in waiting["status"]
    flux_cluster.delete(item)


@pytest.mark.parametrize(
    ("marks", "stays"),
    [
        (NO_MARK, False),
        (annotation("helm.sh/resource-policy", "keep"), True),
        (annotation(f"{KUSTOMIZE}/prune", "disabled"), False),
    ],
)
@pytest.mark.parametrize("is_release_deleted", [False, True])
def test_an_object_that_leaves_a_release(flux_cluster, name, marks, stays, is_release_deleted):
    item = marked(config_map(name, "shop"), marks)
    release = install(flux_cluster, name, item)
    if is_release_deleted:
        flux_cluster.delete(release)
    else:
        assert is_ready(upgrade(flux_cluster, release, {f"{name}/templates/item.yaml": None}))
    assert bool(flux_cluster.live(item)) == stays


def test_a_suspended_release_is_not_uninstalled(flux_cluster, name):
    item = config_map(name, "shop")
    release = install(flux_cluster, name, item)
    flux_cluster.edit(release, {"spec": {"suspend": True}})
    flux_cluster.delete(release)
    assert flux_cluster.live(item)


@pytest.mark.parametrize("key", ["releaseName", "storageNamespace"])
def test_a_release_that_moves_is_uninstalled_first(flux_cluster, name, key):
    item = config_map(name, "shop")
    release = install(flux_cluster, name, item)
    uid = flux_cluster.live(item)["metadata"]["uid"]
    flux_cluster.edit(release, {"spec": {key: "default"}})
    flux_cluster.ready(release)
    assert flux_cluster.live(item)["metadata"]["uid"] != uid


def test_removal_cascades_through_a_pruned_release(flux_cluster, name):
    item = config_map(name, "shop")
    release = install(flux_cluster, name, item)
    apps = deploy(flux_cluster, f"{name}-apps", release)
    flux_cluster.commit({f"{name}-apps/item.yaml": None})
    flux_cluster.ready(apps)
    flux_cluster.wait_until_gone(release)
    assert not flux_cluster.live(item)


@pytest.mark.parametrize(
    "settings", [{}, {"force": True}, {"force": True, "serverSideApply": "disabled"}]
)
def test_no_release_forces_an_immutable_change(flux_cluster, name, settings):
    release = install(flux_cluster, name, frozen(name, "fast"), upgrade=settings)
    failed = upgrade(flux_cluster, release, {f"{name}/templates/item.yaml": frozen(name, "slow")})
    assert "immutable" in condition(failed)["message"]
    assert flux_cluster.live(frozen(name, "fast"))["data"] == {"mode": "fast"}


def test_a_kustomization_names_the_commits_that_it_applied_and_tried(flux_cluster, name):
    apps = deploy(flux_cluster, name, config_map(name, "shop"))
    good = flux_cluster.repository.git("rev-parse", "HEAD").strip()
    bad = flux_cluster.commit({f"{name}/item.yaml": config_map(name, "nowhere")})
    status = flux_cluster.reconcile(apps)["status"]
    assert status["lastAppliedRevision"] == f"main@sha1:{good}"
    assert status["lastAttemptedRevision"] == f"main@sha1:{bad}"


def test_a_release_names_its_charts_version_and_no_commit(flux_cluster, name):
    first = flux_cluster.commit(chart_files(name, {"mode": "fast"}))
    release = flux_cluster.apply(helm_release(name, f"./{name}"))
    flux_cluster.ready(release)
    second = flux_cluster.commit(chart_files(name, {"mode": "slow"}))
    chart = resource("source.toolkit.fluxcd.io/v1", "HelmChart", f"shop-{name}", "flux-system")
    seen = flux_cluster.ready(chart)["status"]["observedSourceArtifactRevision"]
    status = flux_cluster.ready(release)["status"]
    assert status["helmChart"] == f"flux-system/shop-{name}"
    assert status["history"][0]["chartVersion"] == status["lastAttemptedRevision"] == "1.0.0"
    assert first not in str(status)
    # An edit that leaves the chart's version alone is seen, and not deployed.
    assert seen == f"main@sha1:{second}"
    assert flux_cluster.live(config_map(f"{name}-{name}", "shop"))["data"] == {"mode": "fast"}
