"""A throwaway etcd and kube-apiserver, cut off from every network.

with ControlPlane() as cluster:
    cluster.kubectl("apply", "-f", "-", stdin=manifest)
    cluster.get("/api/v1/namespaces/default")
"""

import http.client
import json
import os
import secrets
import shutil
import ssl
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple, Self

from network_namespace import NetworkNamespace, UnavailableError

Json = Any

API_PORT = 6443
ETCD_PORT = 2379
START_SECONDS = 180
HELPERS = ("etcd", "openssl", "unshare", "nsenter", "setpriv")
# Nothing can answer a webhook here, so one applied manifest would block all later ones.
NO_WEBHOOKS = "--disable-admission-plugins=MutatingAdmissionWebhook,ValidatingAdmissionWebhook"


class Reply(NamedTuple):
    status: int
    body: Json

    @property
    def ok(self) -> bool:
        return self.status < http.HTTPStatus.MULTIPLE_CHOICES


class ControlPlane:
    """Runs from `with` to its end. Programs come from PATH, unless `server` is a path."""

    def __init__(
        self,
        *,
        controllers: bool = False,
        server: str = "kube-apiserver",
        flags: Sequence[str] = (NO_WEBHOOKS,),
    ) -> None:
        self._controllers = controllers
        self._server = server
        self._flags = flags
        self._token = secrets.token_hex(16)
        self._connections: dict[int, http.client.HTTPConnection] = {}
        self._resources: dict[tuple[str, str], Json] = {}
        self._processes: dict[str, subprocess.Popen[bytes]] = {}

    def __enter__(self) -> Self:
        controllers = ["kube-controller-manager"] if self._controllers else []
        for program in (*HELPERS, self._server, *controllers):
            if not shutil.which(program):
                raise UnavailableError(f"{program} is not on PATH")
        with ExitStack() as cleanup:
            self._folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="kube-")))
            self.kubeconfig = self._folder / "kubeconfig"
            self._network = NetworkNamespace()
            cleanup.callback(self._network.close)
            cleanup.callback(self._stop)
            self._write_credentials()
            self._start_etcd()
            self._start_server()
            self.wait_for("/readyz")
            self.wait_for("/api/v1/namespaces/default")
            if self._controllers:
                self._start_controllers()
                self.wait_for("/api/v1/namespaces/default/serviceaccounts/default")
            self._cleanup = cleanup.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def run(
        self,
        argv: Sequence[str | Path],
        *,
        stdin: str = "",
        env: Mapping[str, str] | None = None,
        cwd: Path | None = None,
        status: int | None = 0,
    ) -> subprocess.CompletedProcess[str]:
        """Runs a client, with `env` added to ours. Checks its exit status, unless that is None."""
        merged = {**os.environ, **(env or {})}
        direct = {k: v for k, v in merged.items() if not k.lower().endswith("_proxy")}
        ours = {"KUBECONFIG": str(self.kubeconfig), "KUBECACHEDIR": str(self._folder / "cache")}
        result = subprocess.run(
            self._network.command([str(word) for word in argv]),
            input=stdin,
            env=direct | ours,
            cwd=cwd,
            capture_output=True,
            text=True,
            timeout=600,
            check=False,
        )
        if status is not None and result.returncode != status:
            raise RuntimeError(f"{argv} exited {result.returncode}: {result.stdout}{result.stderr}")
        return result

    def kubectl(
        self,
        *args: str | Path,
        stdin: str = "",
        env: Mapping[str, str] | None = None,
        status: int | None = 0,
    ) -> subprocess.CompletedProcess[str]:
        return self.run(["kubectl", *args], stdin=stdin, env=env, status=status)

    def request(
        self, method: str, path: str, body: Json = None, content_type: str = "application/json"
    ) -> Reply:
        """One REST call, on a connection that stays open. It is not for several threads."""
        headers = {"Authorization": f"Bearer {self._token}", "Content-Type": content_type}
        return self._exchange(API_PORT, method, path, body, headers)

    def get(self, path: str) -> Json:
        return _body_of(self.request("GET", path), path)

    def etcd(self, call: str, body: Json) -> Json:
        """A call to etcd's JSON gateway, such as "kv/txn"."""
        return _body_of(self._exchange(ETCD_PORT, "POST", f"/v3/{call}", body, {}), call)

    def local_get(self, port: int, path: str) -> Reply:
        """A GET to another server in the namespace, over plain HTTP."""
        return self._exchange(port, "GET", path, None, {})

    def collection(self, manifest: Json) -> str:
        """The path to which a manifest is posted."""
        prefix = api_path(manifest["apiVersion"])
        if (prefix, manifest["kind"]) not in self._resources:
            for resource in self.get(prefix)["resources"]:
                if "/" not in resource["name"]:
                    self._resources[prefix, resource["kind"]] = resource
        resource = self._resources[prefix, manifest["kind"]]
        if resource["namespaced"]:
            prefix += "/namespaces/" + (manifest["metadata"].get("namespace") or "default")
        return f"{prefix}/{resource['name']}"

    def wait_for(self, path: str) -> None:
        """Returns once a GET of `path` succeeds."""
        deadline = time.monotonic() + START_SECONDS
        while time.monotonic() < deadline:
            self.check_running()
            try:
                if self.request("GET", path).ok:
                    return
            except OSError:
                pass  # not listening yet
            time.sleep(0.2)
        raise TimeoutError(f"no answer at {path}:\n{self._log_tail('kube-apiserver')}")

    def start(
        self, program: str, *flags: str, name: str = "", env: Mapping[str, str] | None = None
    ) -> None:
        """Starts a server in the namespace, with only PATH and `env`. It ends with the others."""
        name = name or Path(program).name
        with (self._folder / f"{name}.log").open("wb") as log:
            self._processes[name] = subprocess.Popen(
                self._network.command([program, *flags]),
                env={"PATH": os.environ["PATH"], **(env or {})},
                cwd=self._folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    def stop(self, name: str) -> None:
        process = self._processes.pop(name)
        process.kill()
        process.wait()

    def pid(self, name: str) -> int:
        return self._processes[name].pid

    def log(self, name: str) -> str:
        """All that a server has written to standard output and error."""
        return (self._folder / f"{name}.log").read_text(errors="replace")

    def check_running(self) -> None:
        for name, process in self._processes.items():
            if process.poll() is not None:
                raise RuntimeError(f"{name} exited:\n{self._log_tail(name)}")

    def listens(self, port: int) -> bool:
        try:
            self._network.connect(port).close()
        except ConnectionRefusedError:
            return False
        return True

    def _exchange(
        self, port: int, method: str, path: str, body: Json, headers: Mapping[str, str]
    ) -> Reply:
        connection = self._connections.pop(port, None)
        if connection is None or connection.sock is None:
            connection = self._connect(port)
        payload = None if body is None else json.dumps(body).encode()
        try:
            connection.request(method, path, payload, headers)
            response = connection.getresponse()
        except (http.client.RemoteDisconnected, BrokenPipeError, ssl.SSLEOFError):
            # The server hangs up on a connection that has been idle for long.
            connection.close()
            connection = self._connect(port)
            connection.request(method, path, payload, headers)
            response = connection.getresponse()
        data = response.read()
        self._connections[port] = connection
        is_json = data.startswith(b"{")  # older servers call some JSON plain text
        return Reply(response.status, json.loads(data) if is_json else data.decode())

    def _connect(self, port: int) -> http.client.HTTPConnection:
        connection = http.client.HTTPConnection("127.0.0.1", port)
        connection.auto_open = 0  # it would connect outside the namespace
        connection.sock = self._network.connect(port)
        if port == API_PORT:
            trust = ssl.create_default_context(cafile=self._folder / "server.crt")
            connection.sock = trust.wrap_socket(connection.sock, server_hostname="127.0.0.1")
        return connection

    def _write_credentials(self) -> None:
        """One key serves for TLS and for signing service account tokens."""
        request = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=kube-apiserver"]
        files = ["-keyout", "server.key", "-out", "server.crt"]
        address = ["-addext", "subjectAltName=IP:127.0.0.1"]
        self.run(["openssl", *request, *files, *address], cwd=self._folder)
        (self._folder / "tokens.csv").write_text(f"{self._token},admin,admin,system:masters\n")
        cluster = {
            "server": f"https://127.0.0.1:{API_PORT}",
            "certificate-authority": str(self._folder / "server.crt"),
        }
        config = {
            "apiVersion": "v1",
            "kind": "Config",
            "clusters": [{"name": "local", "cluster": cluster}],
            "users": [{"name": "admin", "user": {"token": self._token}}],
            "contexts": [{"name": "local", "context": {"cluster": "local", "user": "admin"}}],
            "current-context": "local",
        }
        self.kubeconfig.write_text(json.dumps(config))

    def _start_etcd(self) -> None:
        self.start(
            "etcd",
            f"--listen-client-urls=http://127.0.0.1:{ETCD_PORT}",
            f"--advertise-client-urls=http://127.0.0.1:{ETCD_PORT}",
            "--max-txn-ops=1000",
            "--unsafe-no-fsync",
        )

    def _start_server(self) -> None:
        self.start(
            self._server,
            f"--etcd-servers=http://127.0.0.1:{ETCD_PORT}",
            f"--secure-port={API_PORT}",
            "--bind-address=127.0.0.1",
            "--advertise-address=127.0.0.1",
            "--endpoint-reconciler-type=none",
            "--tls-cert-file=server.crt",
            "--tls-private-key-file=server.key",
            "--token-auth-file=tokens.csv",
            "--authorization-mode=RBAC",
            "--allow-privileged",
            "--service-cluster-ip-range=10.96.0.0/16",
            "--service-account-key-file=server.key",
            "--service-account-signing-key-file=server.key",
            "--service-account-issuer=https://localhost",
            *self._flags,
        )

    def _start_controllers(self) -> None:
        self.start(
            "kube-controller-manager",
            f"--kubeconfig={self.kubeconfig}",
            "--secure-port=0",
            "--leader-elect=false",
            "--service-account-private-key-file=server.key",
            "--root-ca-file=server.crt",
            # These two wait for every API to answer, which a stray APIService never does.
            "--controllers=*,-garbage-collector-controller,-resourcequota-controller",
        )

    def _log_tail(self, name: str) -> str:
        return self.log(name)[-3000:]

    def _stop(self) -> None:
        for connection in self._connections.values():
            connection.close()
        for process in self._processes.values():
            process.kill()
            process.wait()


def api_path(api_version: str) -> str:
    return f"/apis/{api_version}" if "/" in api_version else f"/api/{api_version}"


def _body_of(reply: Reply, subject: str) -> Json:
    if not reply.ok:
        raise RuntimeError(f"{subject}: {reply.status} {reply.body}")
    return reply.body
