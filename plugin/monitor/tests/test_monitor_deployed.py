"""The shipped manifests: the monitor runs as their service account, and Prometheus scrapes it."""

import json
import shutil
import subprocess
import time
from pathlib import Path

import pytest
import yaml
from cluster import started
from gauges import series, total
from gitops import GitOps, config_map, resource, secret
from harness import ROOT, environment, needs
from processes import PATIENCE
from real_argocd import definition, running

DEPLOY = ROOT / "plugin/monitor/deploy"
MONITOR, PROMETHEUS = 9808, 9090
URL = "ssh://git.example/fleet.git"
ACCOUNT = "system:serviceaccount:kubecanon:kubecanon-monitor"
# As in a Pod, kubectl has no kubeconfig, and finds the account's files in their usual place.
IN_POD = """mount -t tmpfs none /var/run && mkdir -p /var/run/secrets/kubernetes.io &&
cp -r "$HOME/serviceaccount" /var/run/secrets/kubernetes.io && exec "$@"
"""


class Deployed:
    """The monitor with the shipped role and settings, and Prometheus with the shipped alerts."""

    def __init__(self, cluster, folder, repository, *args):
        needs("prometheus", "promtool", "git")
        self.cluster, self.home = cluster, folder / "home"
        cluster.kubectl("apply", "-k", DEPLOY, "--validate=strict", "--warnings-as-errors")
        path = "/apis/apps/v1/namespaces/kubecanon/deployments/kubecanon-monitor"
        [container] = cluster.get(path)["spec"]["template"]["spec"]["containers"]
        self._write_home(repository)
        env = {
            each["name"]: each["value"].replace("/etc/kubecanon", str(self.home))
            for each in container["env"]
        } | {
            "HOME": str(self.home),
            "PATH": environment()["PATH"],
            "KUBERNETES_SERVICE_HOST": "127.0.0.1",
            "KUBERNETES_SERVICE_PORT": "6443",
        }
        command = [*container["command"], "--interval=1s", *args]
        cluster.start("unshare", "--mount", "sh", "-c", IN_POD, "-", *command, name="pod", env=env)
        self._start_prometheus(folder)
        self.wait(lambda: cluster.listens(MONITOR) and cluster.listens(PROMETHEUS))

    def _write_home(self, repository):
        account = self.home / "serviceaccount"
        account.mkdir(parents=True)
        token = self.cluster.kubectl("create", "token", "-nkubecanon", "kubecanon-monitor").stdout
        (account / "token").write_text(token.strip())
        (account / "namespace").write_text("kubecanon")
        shutil.copy(self.cluster.kubeconfig.with_name("server.crt"), account / "ca.crt")
        ssh = self.home / "ssh"
        ssh.write_text(f'#!/bin/sh\n[ "$1" = -G ] || exec git upload-pack "{repository}"\n')
        ssh.chmod(0o755)
        (self.home / "credentials").mkdir()
        (self.home / "credentials/gitconfig").write_text(f"[core]\nsshCommand = {ssh}\n")

    def _start_prometheus(self, folder):
        job = {"job_name": "kubecanon", "static_configs": [{"targets": [f"127.0.0.1:{MONITOR}"]}]}
        config = {
            "global": {"scrape_interval": "1s", "evaluation_interval": "1s"},
            "rule_files": [str(DEPLOY / "alerts.yaml")],
            "scrape_configs": [job],
        }
        (folder / "prometheus.yaml").write_text(json.dumps(config))
        self.cluster.start(
            "prometheus",
            f"--config.file={folder}/prometheus.yaml",
            f"--storage.tsdb.path={folder}/data",
            f"--web.listen-address=127.0.0.1:{PROMETHEUS}",
        )

    def wait(self, condition):
        deadline = time.monotonic() + 3 * PATIENCE
        while not (result := condition()):
            self.cluster.check_running()
            assert time.monotonic() < deadline, self.cluster.log("pod")
            time.sleep(0.2)
        return result

    def page(self):
        return self.cluster.local_get(MONITOR, "/metrics").body

    def next_page(self):
        """The page once every check has run anew from start to end."""

        def rounds():
            return [count for _, count in series(self.page(), "kubecanon_rounds_total")]

        before = max(rounds())
        self.wait(lambda: min(rounds()) >= before + 2)
        return self.page()

    def query(self, expression):
        reply = self.cluster.local_get(PROMETHEUS, f"/api/v1/query?query={expression}")
        return reply.body["data"]["result"] if reply.ok else []

    def firing(self):
        alerts = self.cluster.local_get(PROMETHEUS, "/api/v1/alerts").body["data"]["alerts"]
        return [alert for alert in alerts if alert["state"] == "firing"]

    def events(self, event):
        records = map(json.loads, self.cluster.log("pod").split("\n")[:-1])
        return [record for record in records if record["event"] == event]

    def wait_until_all_is_well(self):
        self.wait(lambda: self.query("kubecanon_objects>0"))
        assert self.firing() == []

    def edit_by_hand(self):
        patch = json.dumps({"data": {"byhand": "private-text"}})
        self.cluster.kubectl("patch", "configmap", "settings", "-nshop", "-p", patch)

    def check_alert(self):
        [alert] = self.wait(self.firing)
        assert alert["labels"]["alertname"] == "KubecanonEditedOutsideGit"
        assert alert["annotations"]["summary"] == (
            "kubectl-patch changed a ConfigMap of Application/argocd/shop outside git"
        )
        page = self.next_page()
        [drift] = self.events("drift")
        assert drift["identity"] == "ConfigMap/shop/settings"
        assert drift["changes"] == [{"path": ".data.byhand", "manager": "kubectl-patch"}]
        assert "private-text" not in page + self.cluster.log("pod")
        subprocess.run(["promtool", "check", "metrics"], input=page, text=True, check=True)
        return page


def post(cluster, manifest):
    path = f"{cluster.collection(manifest)}?fieldManager=argocd-controller"
    reply = cluster.request("POST", path, manifest)
    assert reply.ok, reply.body


def install_kind(cluster, group, kind):
    crd = definition(kind)
    crd["metadata"]["name"], crd["spec"]["group"] = f"{kind.lower()}s.{group}", group
    post(cluster, crd)
    cluster.wait_for(f"/apis/{group}/v1alpha1/{kind.lower()}s")


def sync_by_hand(cluster, folder):
    """Leaves the cluster as Argo CD would, and gives the repository."""
    for group, kind in [("argoproj.io", "Application"), ("keda.sh", "Dial"), ("a.example", "Cog")]:
        install_kind(cluster, group, kind)
    objects = [
        config_map("settings", "shop", level="low"),
        secret("login", "shop", password="private-text"),
        resource("keda.sh/v1alpha1", "Dial", "listed", "shop"),
        resource("a.example/v1alpha1", "Cog", "unlisted", "shop"),
    ]
    applications = {"shop": objects, "mill": [config_map("other", "shop", level="low")]}
    repository = GitOps(folder, {f"{name}/all.yaml": own for name, own in applications.items()})
    status = {"sync": {"revision": repository.git("rev-parse", "HEAD").strip()}}
    for name in ("shop", "argocd"):
        post(cluster, resource("v1", "Namespace", name))
    for name, own in applications.items():
        spec = {"source": {"repoURL": URL, "path": name}, "destination": {"name": "in-cluster"}}
        head = "argoproj.io/v1alpha1", "Application", name, "argocd"
        for manifest in [*own, resource(*head, spec=spec, status=status)]:
            post(cluster, manifest)
    return repository.path


def check_role(cluster):
    """Nothing may be written, and nothing read that leads to a Secret or into a container."""
    review = {"spec": {"namespace": "shop"}}
    path = "/apis/authorization.k8s.io/v1/selfsubjectrulesreviews"
    answer = cluster.kubectl(
        "create", f"--as={ACCOUNT}", "--raw", path, "-f-", stdin=json.dumps(review)
    )
    rules = json.loads(answer.stdout)["status"]["resourceRules"]
    rules = [rule for rule in rules if not rule["resources"][0].startswith("selfsubject")]
    assert {verb for rule in rules for verb in rule["verbs"]} == {"get", "list"}
    core = {name for r in rules if {"", "*"} & set(r["apiGroups"]) for name in r["resources"]}
    assert "configmaps" in core
    assert [name for name in core if name in ("secrets", "*") or "/" in name] == []


@pytest.mark.server
@pytest.mark.once
def test_an_edit_by_hand_fires_the_alert_under_the_shipped_role(tmp_path):
    with started() as cluster:
        deployed = Deployed(cluster, tmp_path, sync_by_hand(cluster, tmp_path), "--argocd")
        assert deployed.events("listening")[0]["message"] == "http://127.0.0.1:9808/metrics"
        check_role(cluster)
        deployed.wait_until_all_is_well()
        deployed.edit_by_hand()
        page = deployed.check_alert()
        assert total(page, "kubecanon_round_success") == 2
        assert total(page, "kubecanon_objects") == 3
        unread = {"application": "Application/argocd/shop", "reason": "failed"}
        assert series(page, "kubecanon_not_compared") == [
            ({**unread, "kind": kind}, 1) for kind in ("Cog", "Secret")
        ]
        assert total(page, "kubecanon_argocd_overlooked_objects", manager="kubectl-patch") == 1

        lost = json.dumps({"status": {"sync": {"revision": "1" * 40}}})
        cluster.kubectl("patch", "application", "shop", "-nargocd", "--type=merge", "-p", lost)
        page = deployed.next_page()
        assert total(page, "kubecanon_objects") == 1
        assert total(page, "kubecanon_drifted_objects", manager="kubectl-patch") == 1

        cluster.kubectl("delete", "clusterrolebinding", "kubecanon-monitor")
        page = deployed.next_page()
        assert total(page, "kubecanon_round_success") == 0
        assert total(page, "kubecanon_objects") is None
        assert "forbidden" in deployed.events("round-failed")[-1]["message"]
        assert len(deployed.firing()) == 1


@pytest.mark.server
@pytest.mark.once
def test_the_alert_fires_for_an_edit_that_the_real_argocd_calls_synced(tmp_path):
    with running(tmp_path) as argocd:
        objects = [config_map("settings", "shop", level="low"), secret("login", "shop", key="a")]
        argocd.commit({"shop/all.yaml": objects})
        argocd.create("shop", {"path": "shop"})
        assert argocd.sync("shop")["sync"]["status"] == "Synced"
        own = f"--repo={argocd.url}={argocd.repository}"
        deployed = Deployed(argocd.cluster, tmp_path, argocd.repository, "--", own)
        deployed.wait_until_all_is_well()
        deployed.edit_by_hand()
        deployed.check_alert()
        assert argocd.refresh("shop")["sync"]["status"] == "Synced"


def test_each_alert_fires_when_it_should_and_none_when_all_is_well():
    needs("promtool")
    cases = Path(__file__).with_name("alerts-test.yaml")
    subprocess.run(["promtool", "test", "rules", cases], check=True)


def test_the_operator_gets_the_same_alerts_and_finds_the_pod(tmp_path):
    needs("kustomize")
    shutil.copytree(DEPLOY, tmp_path, dirs_exist_ok=True)
    with (tmp_path / "kustomization.yaml").open("a") as file:
        file.write("components: [prometheus-operator]\n")
    built = yaml.safe_load_all(subprocess.check_output(["kustomize", "build", tmp_path]))
    kinds = {each["kind"]: each for each in built}
    assert kinds["PrometheusRule"]["spec"] == yaml.safe_load((DEPLOY / "alerts.yaml").read_text())
    pod, scrape = kinds["Deployment"]["spec"]["template"], kinds["PodMonitor"]
    assert scrape["metadata"]["namespace"] == kinds["Deployment"]["metadata"]["namespace"]
    assert scrape["spec"]["selector"]["matchLabels"] == pod["metadata"]["labels"]
    [container] = pod["spec"]["containers"]
    [port] = container["ports"]
    assert scrape["spec"]["podMetricsEndpoints"] == [{"port": port["name"]}]
    assert container["args"] == [f"--listen=0.0.0.0:{port['containerPort']}"]
