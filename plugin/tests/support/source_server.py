"""A server on loopback for git repositories, OCI artifacts and charts, which can be difficult."""

import json
import subprocess

from chart_server import ChartServer, Handler, digest, package
from gitops import GitOps
from harness import environment

TOKEN = "Bearer for-anyone"


class SourceHandler(Handler):
    def send(self, status, headers=(), body=b""):
        self.send_response(status)
        for name, value in (*headers, ("Content-Length", str(len(body)))):
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def answer_as_git(self, path, query):
        request = {
            "GIT_PROJECT_ROOT": str(self.server.folder),
            "GIT_HTTP_EXPORT_ALL": "1",
            "PATH_INFO": path,
            "QUERY_STRING": query,
            "REQUEST_METHOD": self.command,
            "CONTENT_TYPE": self.headers.get("Content-Type", ""),
            "GIT_PROTOCOL": self.headers.get("Git-Protocol", ""),
        }
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.on_git(sent)
        argv = ["git", "http-backend"]
        done = subprocess.run(
            argv, input=sent, env=environment(**request), capture_output=True, check=False
        )
        head, _, body = done.stdout.partition(b"\r\n\r\n")
        headers = dict(line.split(": ", 1) for line in head.decode().splitlines())
        self.send(int(headers.pop("Status", "200")[:3]), headers.items(), body)

    def answer(self):
        server = self.server
        path, _, query = self.path.partition("?")
        login = self.headers["Authorization"]
        server.logins.append((path, login))
        moved = [start for start in server.redirects if path.startswith(start)]
        if server.busy:
            self.send(server.busy.pop())
        elif moved:
            self.send(302, [("Location", server.redirects[moved[0]] + self.path[len(moved[0]) :])])
        elif server.realm and path.startswith("/v2/") and login != TOKEN:
            self.send(401, [("WWW-Authenticate", f'Bearer realm="{server.realm}",service="a"')])
        elif server.login and login != server.login:
            self.send(401, [("WWW-Authenticate", 'Basic realm="a"')])
        elif path.endswith(("/info/refs", "/git-upload-pack")):
            server.requests.append(path)
            self.answer_as_git(path, query)
        else:
            super().answer()

    do_GET = do_HEAD = do_POST = answer  # noqa: N815


class SourceServer(ChartServer):
    def __init__(self, folder):
        super().__init__(SourceHandler)
        self.folder = folder
        self.logins = []  # the path and the Authorization header of every request
        self.busy = []  # the statuses of the next answers
        self.redirects = {}  # from the start of a path to a URL
        self.realm = None  # where a registry's clients get their token
        self.on_git = lambda request: None
        self.files["/token"] = json.dumps({"token": TOKEN.split()[1]}).encode()
        self.host = f"127.0.0.1:{self.server_port}"
        (folder / "team").mkdir(parents=True)

    def repository(self, name, files):
        """Makes the repository, whose `url` is then served."""
        made = GitOps(self.folder / "team", files, f"{name}.git")
        made.url = f"{self.url}/team/{name}.git"
        return made

    def push(self, name, tag, files=None, archive=None):
        """Publishes an artifact as `flux push artifact` does, and gives its digest."""
        layer = self.add_blob(name, "", archive or package(files))
        config = self.add_blob(name, "", b"{}")
        layer["mediaType"] = "application/vnd.cncf.flux.content.v1.tar+gzip"
        config["mediaType"] = "application/vnd.cncf.flux.config.v1+json"
        manifest = json.dumps({"schemaVersion": 2, "config": config, "layers": [layer]}).encode()
        start = f"/v2/charts/{name}"
        for reference in (tag, digest(manifest)):
            self.files[f"{start}/manifests/{reference}"] = manifest
        tags = json.loads(self.files.get(f"{start}/tags/list", '{"tags": []}'))["tags"]
        self.files[f"{start}/tags/list"] = json.dumps({"name": name, "tags": [*tags, tag]}).encode()
        return digest(manifest)
