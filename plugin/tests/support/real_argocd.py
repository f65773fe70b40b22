"""A real Argo CD beside a throwaway control plane, in its network namespace.

The path of the `argocd` binary comes from ARGOCD_BINARY. Without it the tests are skipped.

def test_something(argocd_cluster):
    argocd_cluster.commit({"shop/web.yaml": manifest})
    argocd_cluster.create("shop", {"path": "shop"})
    assert argocd_cluster.sync("shop")["sync"]["status"] == "Synced"
"""

import json
import os
import shutil
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from cluster import started
from harness import environment, needs

NAMESPACE = "argocd"
APPLICATIONS = f"/apis/argoproj.io/v1alpha1/namespaces/{NAMESPACE}/applications"
MERGE_PATCH = "application/merge-patch+json"
REFRESH = "argocd.argoproj.io/refresh"
REDIS, REPO_SERVER, API = 6379, 8081, 8080
WAIT_SECONDS = 900
CONTROLLER = "argocd-application-controller"
SOCKETS = "sockets"
# What each mode of `kubecanon argocd diff` is in an Application.
MODES = {
    "legacy": {},
    "server-side-apply": {"options": ["ServerSideApply=true"]},
    "server-side-diff": {
        "options": ["ServerSideApply=true"],
        "annotations": {"argocd.argoproj.io/compare-options": "ServerSideDiff=true"},
    },
}


def definition(kind):
    """A CRD that stores whatever it is given, which is all that the controller needs."""
    plural = f"{kind.lower()}s"
    schema = {"type": "object", "x-kubernetes-preserve-unknown-fields": True}
    version = {"name": "v1alpha1", "served": True, "storage": True}
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"{plural}.argoproj.io"},
        "spec": {
            "group": "argoproj.io",
            "names": {"kind": kind, "plural": plural},
            "scope": "Namespaced",
            "versions": [{**version, "schema": {"openAPIV3Schema": schema}}],
        },
    }


def own_object(api_version, kind, name, **rest):
    labels = {"app.kubernetes.io/part-of": "argocd"}
    metadata = {"name": name, "namespace": NAMESPACE, "labels": labels}
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata, **rest}


class ArgoCD:
    """Its programs end with `cluster`. Applications read from one git repository, `repository`."""

    def __init__(self, cluster, binary, folder):
        self.cluster = cluster
        self.repository = folder / "repository"
        self.url = self.repository.as_uri()
        self._binary = binary
        self._folder = folder
        for name in (SOCKETS, "bin", "tmp", "repository"):
            (folder / name).mkdir()
        # The repo-server asks this script of its image for a commit's signature. Ours have none.
        (folder / "bin/git-verify-wrapper.sh").symlink_to(shutil.which("true"))
        (folder / "bin/argocd").symlink_to(binary)  # git asks it for passwords
        self._git("init", "--initial-branch=main")
        self._git("remote", "add", "origin", self.url)
        self.commit({"README": "Manifests for Argo CD.\n"})
        self._install()
        self._start_servers()

    def version(self):
        return self.cluster.run([self._binary, "version", "--client", "--short"]).stdout.split()[1]

    def start_plugin(self, plugin_yaml):
        """Runs a cmp-server for a ConfigManagementPlugin, with this build of kubecanon on PATH.
        It takes the place of an earlier one."""
        config = self._folder / "plugin"
        if config.exists():
            self.cluster.stop("argocd-cmp-server")
            next((self._folder / SOCKETS).iterdir()).unlink()
        config.mkdir(exist_ok=True)
        shutil.copy(plugin_yaml, config / "plugin.yaml")
        self._start("argocd-cmp-server", f"--config-dir-path={config}")
        self.wait(lambda: any((self._folder / SOCKETS).iterdir()), "the plugin's socket")

    def restart_controller(self):
        """Its view of the cluster can lag by minutes after CRDs change, unlike a new one's."""
        self.cluster.stop(CONTROLLER)
        self._start_controller()

    def start_api(self):
        """Runs the API server, for `cli`."""
        self.post(definition("ApplicationSet"))
        self.cluster.wait_for("/apis/argoproj.io/v1alpha1/applicationsets")
        self._start(
            "argocd-server",
            "--address=127.0.0.1",
            f"--port={API}",
            f"--namespace={NAMESPACE}",
            f"--redis=127.0.0.1:{REDIS}",
            f"--repo-server=127.0.0.1:{REPO_SERVER}",
            "--repo-server-plaintext",
            "--dex-server=127.0.0.1:5556",
            "--insecure",
            "--disable-auth",
        )
        self.wait(lambda: self.cluster.listens(API), "the API server")

    def start_set_controller(self):
        """Runs the controller of ApplicationSets."""
        crd = definition("ApplicationSet")
        crd["spec"]["versions"][0]["subresources"] = {"status": {}}
        self.post(crd)
        self.cluster.wait_for("/apis/argoproj.io/v1alpha1/applicationsets")
        self._start(
            "argocd-applicationset-controller",
            f"--namespace={NAMESPACE}",
            f"--argocd-repo-server=127.0.0.1:{REPO_SERVER}",
            "--repo-server-plaintext",
            "--metrics-addr=127.0.0.1:8087",
            "--probe-addr=127.0.0.1:8088",
            "--webhook-addr=127.0.0.1:8089",
        )

    def cli(self, *args, status=0):
        server = [f"--server=127.0.0.1:{API}", "--plaintext"]
        env = {"HOME": str(self._folder)}
        return self.cluster.run([self._binary, *args, *server], env=env, status=status)

    def cli_environment(self):
        """For a program that runs `argocd` itself."""
        return {
            "PATH": f"{self._folder / 'bin'}{os.pathsep}{environment()['PATH']}",
            "HOME": str(self._folder),
            "ARGOCD_OPTS": f"--server 127.0.0.1:{API} --plaintext",
        }

    def commit(self, files):
        """Each path gets a text or a list of objects, or goes if it is given None."""
        for name, content in files.items():
            path = self.repository / name
            if content is None:
                path.unlink()
                continue
            path.parent.mkdir(parents=True, exist_ok=True)
            is_text = isinstance(content, str)
            path.write_text(content if is_text else "\n---\n".join(map(json.dumps, content)) + "\n")
        self._git("add", "--all")
        self._git("commit", "--allow-empty", "--message=Change manifests")

    def configure(self, settings):
        """Sets keys of argocd-cm, or removes those that are None."""
        self._patch(f"/api/v1/namespaces/{NAMESPACE}/configmaps/argocd-cm", {"data": settings})
        time.sleep(1)  # nothing tells when the controller has seen it

    def create(self, name, source, *, namespace=None, options=(), annotations=None, **spec):
        """Creates an Application and its destination namespace, and returns its manifest."""
        namespace = namespace or name
        self.cluster.request("POST", "/api/v1/namespaces", {"metadata": {"name": namespace}})
        manifest = own_object("argoproj.io/v1alpha1", "Application", name)
        manifest["metadata"]["annotations"] = annotations or {}
        manifest["spec"] = {
            "project": "default",
            "source": {"repoURL": self.url, "targetRevision": "main", **source},
            "destination": {"server": "https://kubernetes.default.svc", "namespace": namespace},
            "syncPolicy": {"syncOptions": list(options)},
            **spec,
        }
        self.post(manifest)
        return manifest

    def delete(self, name):
        """Deletes the Application, and leaves its objects."""
        assert self.cluster.request("DELETE", f"{APPLICATIONS}/{name}").ok

    def application(self, name):
        return self.cluster.get(f"{APPLICATIONS}/{name}")

    def change(self, name, patch):
        """Applies a JSON merge patch to the Application."""
        self._patch(f"{APPLICATIONS}/{name}", patch)

    def refresh(self, name):
        """Has git and the cluster compared afresh, and returns the Application's status."""
        self.change(name, {"metadata": {"annotations": {REFRESH: "hard"}}})
        self.wait(
            lambda: REFRESH not in self.application(name)["metadata"].get("annotations", {}),
            f"a refresh of {name}",
        )
        return self.application(name)["status"]

    def sync(self, name, *, must_succeed=True):
        """Syncs to the newest commit, and returns the status after a refresh."""
        options = self.application(name)["spec"].get("syncPolicy", {}).get("syncOptions")
        revision = self._git("rev-parse", "HEAD").strip()
        self.change(name, {"operation": {"sync": {"revision": revision, "syncOptions": options}}})
        self.wait(lambda: self._has_synced(name), f"a sync of {name}")
        state = self.application(name)["status"]["operationState"]
        assert state["phase"] == "Succeeded" or not must_succeed, state["message"]
        return self.refresh(name)

    def wait(self, condition, what):
        deadline = time.monotonic() + WAIT_SECONDS
        while not condition():
            self.cluster.check_running()
            if time.monotonic() > deadline:
                raise TimeoutError(f"waited in vain for {what}")
            time.sleep(0.5)

    def _has_synced(self, name):
        """The controller looks at a waiting sync again only when something changes, and on a busy
        machine it can miss that."""
        self.change(name, {"metadata": {"annotations": {"nudge": str(int(time.time() / 20))}}})
        return not self.application(name).get("operation")

    def _git(self, *args):
        author = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
        return self.cluster.run(["git", *author, *args], cwd=self.repository).stdout

    def post(self, manifest):
        reply = self.cluster.request("POST", self.cluster.collection(manifest), manifest)
        assert reply.ok, reply.body

    def _patch(self, path, patch):
        reply = self.cluster.request("PATCH", path, patch, MERGE_PATCH)
        assert reply.ok, reply.body

    def _install(self):
        self.post({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": NAMESPACE}})
        for kind in ("Application", "AppProject"):
            self.post(definition(kind))
            self.cluster.wait_for(f"/apis/argoproj.io/v1alpha1/{kind.lower()}s")
        self.post(own_object("v1", "ConfigMap", "argocd-cm"))
        self.post(own_object("v1", "Secret", "argocd-secret", stringData={"server.secretkey": "x"}))
        anything = {
            "sourceRepos": ["*"],
            "destinations": [{"server": "*", "namespace": "*"}],
            "clusterResourceWhitelist": [{"group": "*", "kind": "*"}],
        }
        self.post(own_object("argoproj.io/v1alpha1", "AppProject", "default", spec=anything))

    def _start_servers(self):
        redis = f"--redis=127.0.0.1:{REDIS}"
        self.cluster.start("redis-server", "--bind", "127.0.0.1", "--save", "")
        loopback = ["--address=127.0.0.1", "--metrics-address=127.0.0.1"]
        self._start("argocd-repo-server", redis, *loopback, "--disable-tls", "--client-ca-path=")
        self.wait(lambda: all(map(self.cluster.listens, (REDIS, REPO_SERVER))), "the repo-server")
        self._start_controller()

    def _start_controller(self):
        self._start(
            CONTROLLER,
            f"--redis=127.0.0.1:{REDIS}",
            f"--namespace={NAMESPACE}",
            f"--repo-server=127.0.0.1:{REPO_SERVER}",
            "--repo-server-plaintext",
            f"--repo-server-timeout-seconds={WAIT_SECONDS}",
            "--commit-server=127.0.0.1:8086",
            "--repo-error-grace-period-seconds=0",
            "--app-resync=0",
        )

    def _start(self, name, *flags):
        folders = {
            "HOME": self._folder,
            "TMPDIR": self._folder / "tmp",
            "KUBECONFIG": self.cluster.kubeconfig,
            "ARGOCD_PLUGINSOCKFILEPATH": self._folder / SOCKETS,
            "ARGOCD_ASK_PASS_SOCK": self._folder / "ask-pass",
        }
        env = {
            "PATH": f"{self._folder / 'bin'}{os.pathsep}{environment()['PATH']}",
            "ARGOCD_BINARY_NAME": name,
            "ARGOCD_FAKE_IN_CLUSTER": "true",
            "ARGOCD_REPO_SERVER_PLUGIN_USE_MANIFEST_GENERATE_PATHS": "true",
            "ARGOCD_GPG_ENABLED": "false",
            "ARGOCD_EXEC_TIMEOUT": f"{WAIT_SECONDS}s",
            **{key: str(path) for key, path in folders.items()},
        }
        self.cluster.start(self._binary, *flags, name=name, env=env)


def verdicts(status):
    """Synced, OutOfSync, Unknown or None, by the identity that kubecanon gives each object."""
    return {identity(resource): resource.get("status") for resource in status.get("resources", [])}


def identity(resource):
    kind = ".".join(filter(None, (resource["kind"], resource.get("group"))))
    return "/".join(filter(None, (kind, resource.get("namespace"), resource["name"])))


@contextmanager
def running(folder, **options):
    """An Argo CD with a control plane of its own, which takes the `options`; or a skipped test."""
    binary = os.environ.get("ARGOCD_BINARY")
    if not binary:
        pytest.skip("ARGOCD_BINARY does not give the path of Argo CD")
    needs("git", "redis-server")
    with started(**options) as cluster:
        yield ArgoCD(cluster, binary, Path(folder))


@pytest.fixture(scope="session")
def argocd_cluster(tmp_path_factory):
    """Tests share it, so each keeps to its own names and undoes what it sets in argocd-cm."""
    with running(tmp_path_factory.mktemp("argocd")) as argocd:
        yield argocd
