"""The real Flux beside a throwaway control plane, in its network namespace.

FLUX_CONTROLLERS names the folder that holds source-controller, kustomize-controller and
helm-controller. Without it the tests are skipped. The CRDs come from the `flux` program.

def test_something(flux_cluster):
    flux_cluster.commit({"shop/web.yaml": manifest})
    apps = flux_cluster.apply(flux_kustomization("shop", "./shop"))
    assert is_ready(flux_cluster.reconcile(apps))
"""

import os
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
import yaml
from cluster import started
from gitops import GitOps, flux_source, resource
from harness import needs

NAMESPACE = "flux-system"
WEB, ARTIFACTS = 8000, 9090
WAIT_SECONDS = 600
REQUESTED_AT = "reconcile.fluxcd.io/requestedAt"
FAILURES = {"BuildFailed", "ReconciliationFailed", "InstallFailed", "UpgradeFailed"}
RETRY = ["--requeue-dependency=1s", "--min-retry-delay=500ms", "--max-retry-delay=3s"]
FLAGS = {
    "source-controller": [
        f"--storage-addr=127.0.0.1:{ARTIFACTS}",
        f"--storage-adv-addr=127.0.0.1:{ARTIFACTS}",
    ],
    "kustomize-controller": ["--no-remote-bases"],
    "helm-controller": [],
}


def condition(item, name="Ready"):
    conditions = item.get("status", {}).get("conditions", [])
    return next((each for each in conditions if each["type"] == name), {})


def is_ready(item):
    return condition(item).get("status") == "True"


class Flux:
    """Its programs end with `cluster`.

    The GitRepository flux-system/flux-system, `source`, reads the branch main of `repository`.
    `charts_url` is a Helm repository. An object is named by its manifest.
    """

    def __init__(self, cluster, programs, folder):
        self.cluster = cluster
        self.url = f"http://127.0.0.1:{WEB}/repo"
        self.charts_url = f"http://127.0.0.1:{WEB}/charts"
        self._folder = folder
        self.repository = GitOps(folder, {"README": "Manifests for Flux.\n"})
        self._install()
        self._start(programs)
        self.source = self.apply(
            flux_source("GitRepository", "flux-system", url=self.url, ref={"branch": "main"})
        )

    def version(self):
        return self.cluster.run(["flux", "version", "--client"]).stdout.split()[1]

    def commit(self, files):
        """Each path gets a text, an object or a list of them, or goes if it is given None.

        Returns the commit's hash, once Flux has fetched it.
        """
        for name in (name for name, content in files.items() if content is None):
            (self.repository.path / name).unlink()
        self.repository.commit({name: each for name, each in files.items() if each is not None})
        assert is_ready(self.reconcile(self.source))
        return self.repository.git("rev-parse", "HEAD").strip()

    def publish(self, *charts):
        """Adds the chart in each of the folders to the Helm repository."""
        served = self._folder / "charts"
        self.cluster.run(["helm", "package", *charts, f"--destination={served}"])
        self.cluster.run(["helm", "repo", "index", served])

    def apply(self, manifest):
        """Applies it on the server's side, as `flux bootstrap` does, and returns it."""
        path = f"{self._path(manifest)}?fieldManager=flux&force=true"
        reply = self.cluster.request("PATCH", path, manifest, "application/apply-patch+yaml")
        assert reply.ok, reply.body
        return manifest

    def live(self, manifest):
        """The object as the cluster has it, or None."""
        reply = self.cluster.request("GET", self._path(manifest))
        assert reply.ok or reply.status == 404, reply.body
        return reply.body if reply.ok else None

    def edit(self, manifest, patch, manager="kubectl-edit"):
        """Applies a JSON merge patch."""
        path = f"{self._path(manifest)}?fieldManager={manager}"
        reply = self.cluster.request("PATCH", path, patch, "application/merge-patch+json")
        assert reply.ok, reply.body

    def delete(self, manifest):
        """Returns once Flux has done what it does on a deletion."""
        assert self.cluster.request("DELETE", self._path(manifest)).ok
        self.wait_until_gone(manifest)

    def wait_until_gone(self, manifest):
        self.wait(lambda: not self.live(manifest), f"the end of {self._path(manifest)}")

    def reconcile(self, manifest):
        """Has Flux try once, and returns the object. A suspended object never answers."""
        now = str(time.time_ns())
        self.edit(manifest, {"metadata": {"annotations": {REQUESTED_AT: now}}}, "flux")

        def has_answered():
            item = self.live(manifest)
            is_handled = item.get("status", {}).get("lastHandledReconcileAt") == now
            return is_handled and condition(item).get("status") in {"True", "False"} and item

        return self.wait(has_answered, f"a reconcile of {self._path(manifest)}")

    def ready(self, manifest):
        """Waits for the object to exist and be ready, and returns it. A failure is an error."""
        self.wait(lambda: self.live(manifest), self._path(manifest))
        deadline = time.monotonic() + WAIT_SECONDS
        while not is_ready(item := self.reconcile(manifest)):
            if condition(item)["reason"] in FAILURES or time.monotonic() > deadline:
                raise RuntimeError(condition(item)["message"])
            time.sleep(1)
        return item

    def wait(self, answer, what):
        """Returns the first answer that is true."""
        deadline = time.monotonic() + WAIT_SECONDS
        while not (found := answer()):
            self.cluster.check_running()
            if time.monotonic() > deadline:
                raise TimeoutError(f"waited in vain for {what}")
            time.sleep(0.3)
        return found

    def _path(self, manifest):
        return f"{self.cluster.collection(manifest)}/{manifest['metadata']['name']}"

    def _install(self):
        self.apply(resource("v1", "Namespace", NAMESPACE))
        exported = self.cluster.run(
            ["flux", "install", "--export", f"--components={','.join(FLAGS)}"]
        )
        for item in yaml.load_all(exported.stdout, yaml.CSafeLoader):
            if item and item["kind"] == "CustomResourceDefinition":
                spec = self.apply(item)["spec"]
                version = next(each["name"] for each in spec["versions"] if each["storage"])
                self.cluster.wait_for(f"/apis/{spec['group']}/{version}/{spec['names']['plural']}")

    def _start(self, programs):
        script = Path(__file__).with_name("web_folder.py")
        self.cluster.start(sys.executable, str(script), str(WEB), str(self._folder), name="web")
        for name in ("tmp", "artifacts"):
            (self._folder / name).mkdir()
        env = {
            "HOME": str(self._folder),
            "TMPDIR": str(self._folder / "tmp"),
            "STORAGE_PATH": str(self._folder / "artifacts"),
            "KUBECONFIG": str(self.cluster.kubeconfig),
            "RUNTIME_NAMESPACE": NAMESPACE,
        }
        quiet = ["--metrics-addr=0", "--health-addr=0"]
        for name, flags in FLAGS.items():
            self.cluster.start(str(programs / name), *quiet, *RETRY, *flags, env=env)
        self.wait(lambda: all(map(self.cluster.listens, (WEB, ARTIFACTS))), "source-controller")


@contextmanager
def running(folder, **options):
    """A Flux with a control plane of its own, which takes the `options`; or a skipped test."""
    programs = os.environ.get("FLUX_CONTROLLERS")
    if not programs:
        pytest.skip("FLUX_CONTROLLERS does not name the folder of Flux's controllers")
    needs("git", "flux", "helm")
    with started(**options) as cluster:
        yield Flux(cluster, Path(programs).resolve(), Path(folder))


@pytest.fixture(scope="session")
def flux_cluster(tmp_path_factory):
    """Tests share it, so each keeps to its own names."""
    with running(tmp_path_factory.mktemp("flux")) as flux:
        yield flux
