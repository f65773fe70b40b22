"""What `argocd fix` writes, committed for a real Argo CD. Skipped without ARGOCD_BINARY."""

import pytest
from gitops import as_text, chart_files, secret
from harness import ROOT, environment, needs
from real_argocd import APPLICATIONS, own_object, running, verdicts
from stuck import ROUTE_CRD, route

pytestmark = [pytest.mark.server, pytest.mark.once]
API = "argoproj.io/v1alpha1"
HERE = "https://kubernetes.default.svc"
OPTIONS = "argocd.argoproj.io/compare-options"


@pytest.fixture(scope="module")
def argocd(tmp_path_factory):
    """The Application `root` deploys the folder `apps`."""
    with running(tmp_path_factory.mktemp("argocd")) as server:
        needs("helm")
        server.post(ROUTE_CRD)
        server.start_set_controller()
        server.start_plugin(ROOT / "plugin/argocd/deploy/plugin.yaml")
        server.create("root", {"path": "apps"}, namespace="argocd")
        yield server


def spec_of(argocd, name, **source):
    return {
        "project": "default",
        "source": {"repoURL": argocd.url, "targetRevision": "main", "path": name, **source},
        "destination": {"server": HERE, "namespace": name},
        "syncPolicy": {"syncOptions": ["CreateNamespace=true", "ServerSideApply=true"]},
    }


def deploy(argocd, name, files):
    argocd.commit(files)
    argocd.sync("root")
    argocd.cluster.wait_for(f"{APPLICATIONS}/{name}")
    argocd.sync(name)


def fix(argocd, name, *flags):
    """Commits what it writes, and waits until the Application has it."""

    def written():
        application = argocd.application(name)
        return application["spec"], application["metadata"].get("annotations", {}).get(OPTIONS)

    before = written()
    command = ["kubectl-canon", "argocd", "fix", name, "--write", *flags]
    env = environment(XDG_CACHE_HOME=str(argocd.repository.with_name("cache")))
    argocd.cluster.run(command, cwd=argocd.repository, env=env)
    argocd.commit({})
    argocd.sync("root")
    argocd.wait(lambda: written() != before, "the cure")


def stuck(argocd, name):
    found = verdicts(argocd.refresh(name))
    assert found
    return {identity.rpartition("/")[2] for identity, each in found.items() if each != "Synced"}


@pytest.mark.parametrize("cure", ["server-side-diff", "rules"])
def test_a_cure_in_a_template_lasts_and_an_edit_beside_it_shows(argocd, cure):
    template = {"metadata": {"name": "{{name}}"}, "spec": spec_of(argocd, "{{name}}")}
    spec = {"generators": [{"list": {"elements": [{"name": cure}]}}], "template": template}
    files = {f"apps/{cure}.yaml": as_text(own_object(API, "ApplicationSet", cure, spec=spec))}
    deploy(argocd, cure, files | {f"{cure}/all.yaml": [route("a"), route("b")]})
    assert stuck(argocd, cure) == {"a", "b"}
    fix(argocd, cure, f"--cure={cure}")
    assert stuck(argocd, cure) == set()
    edit = '[{"op": "replace", "path": "/spec/backends/0/name", "value": "other"}]'
    argocd.cluster.kubectl("patch", "route", "b", "-n", cure, "--type=json", "-p", edit)
    argocd.wait(lambda: stuck(argocd, cure) == {"b"}, "the edit")


def test_a_made_up_password_survives_a_sync(argocd):
    login = as_text(secret("login")).replace("{}", "{word: '{{ randAlpha 9 | b64enc }}'}")
    files = chart_files("login", {"level": "quiet"}) | {"login/templates/login.yaml": login}
    files["apps/login.yaml"] = own_object(
        API, "Application", "login", spec=spec_of(argocd, "login")
    )
    deploy(argocd, "login", {name: as_text(each) for name, each in files.items()})
    assert stuck(argocd, "login") == {"login"}
    address = "/api/v1/namespaces/login/secrets/login"
    before = argocd.cluster.get(address)["data"]
    fix(argocd, "login")
    assert stuck(argocd, "login") == set()
    argocd.sync("login")
    assert argocd.cluster.get(address)["data"] == before


def test_a_converted_application_deploys_the_same_objects(argocd):
    spec = spec_of(argocd, "web", helm={"valuesObject": {"level": "loud"}, "releaseName": "front"})
    files = chart_files("web", {"level": "{{ .Values.level }}"})
    files["apps/web.yaml"] = own_object(API, "Application", "web", spec=spec)
    deploy(argocd, "web", {name: as_text(each) for name, each in files.items()})
    fix(argocd, "web", "--cure=plugin", "--local")  # no file:// URL is fetched
    status = argocd.refresh("web")
    assert status["sourceType"] == "Plugin"
    assert verdicts(status) == {"ConfigMap/web/front-web": "Synced"}
