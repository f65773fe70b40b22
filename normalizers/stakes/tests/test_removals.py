"""What a removal takes with it in a repository that Argo CD deploys."""

import pytest
from gitops import config_map, resource
from planning import Checkout, application

pytestmark = pytest.mark.slow
NAMESPACE = resource("v1", "Namespace", "shop")
CLAIM = resource("v1", "PersistentVolumeClaim", "orders", "shop")


def pruning(name, path, **source):
    made = application(name, path, **source)
    made["spec"]["syncPolicy"] = {"automated": {"prune": True}}
    return made


def stakes(report):
    return {(stake["class"], stake["identity"]) for stake in report["stakes"]}


@pytest.fixture
def bootstrapped(tmp_path):
    """The folder that was applied by hand is also what the application `own` deploys."""
    files = {
        "boot/apps.yaml": [pruning("own", "boot"), pruning("web", "web")],
        "boot/namespace.yaml": NAMESPACE,
        "web/settings.yaml": config_map("web"),
    }
    return Checkout(tmp_path, files)


def test_a_bootstrap_folder_takes_over_nothing_that_its_application_drops(bootstrapped):
    narrowed = pruning("own", "boot", directory={"include": "apps.yaml"})
    bootstrapped.edit({"boot/apps.yaml": [narrowed, pruning("web", "web")]})
    report = bootstrapped.report("boot", status=1)
    assert stakes(report) == {("destroy", "Namespace/shop")}
    assert report["moved"] == []


def test_an_edit_shows_even_if_only_the_bootstrap_folder_still_has_the_object(bootstrapped):
    narrowed = pruning("own", "boot", directory={"include": "apps.yaml"})
    edited = resource("v1", "Namespace", "shop")
    edited["metadata"]["labels"] = {"tier": "gold"}
    bootstrapped.edit(
        {"boot/apps.yaml": [narrowed, pruning("web", "web")], "boot/namespace.yaml": edited}
    )
    assert "gold" in bootstrapped.plan("boot", status=1).stdout


def test_a_broken_file_invents_no_change_to_the_applications_that_it_defined(tmp_path):
    far = application("far", "x", url="https://git.example/far.git")
    files = {"root/root.yaml": pruning("root", "apps"), "apps/far.yaml": far}
    checkout = Checkout(tmp_path, files | {"apps/settings.yaml": config_map("a")})
    checkout.edit({"apps/settings.yaml": "apiVersion: v1\nkind: ConfigMap\nmetadata: [\n"})
    report = checkout.report("--offline", "root", status=2)
    assert (report["objects"], report["stakes"]) == ([], [])


@pytest.mark.parametrize("keeps_namespace", [True, False])
def test_nothing_is_left_behind_in_a_namespace_that_is_pruned(tmp_path, keeps_namespace):
    files = {
        "root/root.yaml": pruning("root", "apps"),
        "apps/all.yaml": [config_map("a", "argocd"), NAMESPACE, application("db", "db")],
        "db/claim.yaml": CLAIM,
    }
    checkout = Checkout(tmp_path, files)
    checkout.edit({"apps/all.yaml": [config_map("a", "argocd")] + [NAMESPACE] * keeps_namespace})
    report = checkout.report("root", status=1)
    inside = {"Application.argoproj.io/argocd/db", "PersistentVolumeClaim/shop/orders"}
    if keeps_namespace:
        assert (stakes(report), {each["identity"] for each in report["held"]}) == (set(), inside)
    else:
        assert stakes(report) == {("destroy", each) for each in inside | {"Namespace/shop"}}
        assert "held" not in report


@pytest.mark.parametrize(
    ("api_version", "kind"),
    [
        ("postgresql.cnpg.io/v1", "Cluster"),
        ("postgres-operator.crunchydata.com/v1beta1", "PostgresCluster"),
        ("acid.zalan.do/v1", "postgresql"),
        ("elasticsearch.k8s.elastic.co/v1", "Elasticsearch"),
    ],
)
def test_pruning_a_database_destroys(tmp_path, api_version, kind):
    database = resource(api_version, kind, "orders", "shop")
    files = {"root/db.yaml": pruning("db", "db"), "db/all.yaml": [config_map("a"), database]}
    checkout = Checkout(tmp_path, files)
    checkout.edit({"db/all.yaml": config_map("a")})
    assert "claims" in checkout.plan("--fail-on=destroy", "root", status=3).stdout


def test_an_edit_in_a_fork_names_the_application_that_has_its_folder(tmp_path):
    names = ["other", "web"]
    apps = [application(name, name, url=f"https://git.example/{name}.git") for name in names]
    checkout = Checkout(tmp_path, {"root/apps.yaml": apps, "web/all.yaml": config_map("a")})
    checkout.edit({"web/all.yaml": config_map("a", mode="new")})
    said = checkout.plan("--offline", "root", status=1).stdout
    assert "Application/argocd/web takes such a folder" in said
    cure = "--repo=https://git.example/web.git=."
    assert ".data" in checkout.plan("--offline", cure, "root", status=1).stdout
