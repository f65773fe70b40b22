"""A Helm repository and an OCI registry on loopback, which serve the same charts."""

import base64
import contextlib
import hashlib
import http.server
import io
import json
import tarfile
import threading

from gitops import as_text

MANIFEST_TYPE = "application/vnd.oci.image.manifest.v1+json"


def package(files):
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w:gz") as archive:
        for name, content in files.items():
            data = as_text(content).encode()
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return out.getvalue()


def digest(data):
    return f"sha256:{hashlib.sha256(data).hexdigest()}"


class Handler(http.server.BaseHTTPRequestHandler):
    def answer(self):
        path = self.path.partition("?")[0]
        self.server.requests.append(path)
        body = self.server.files.get(path)
        status = 404 if body is None else 200
        if self.server.login and self.headers["Authorization"] != self.server.login:
            status, body = 401, None
        self.send_response(status)
        self.send_header("Content-Length", str(len(body or b"")))
        if body and "/manifests/" in path:
            self.send_header("Content-Type", MANIFEST_TYPE)
            self.send_header("Docker-Content-Digest", digest(body))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body or b"")

    do_GET = do_HEAD = answer  # noqa: N815

    def log_message(self, *_):
        pass


class ChartServer(http.server.ThreadingHTTPServer):
    def __init__(self, handler=Handler):
        super().__init__(("127.0.0.1", 0), handler)
        self.files = {"/v2/": b"{}"}
        self.requests = []
        self.entries = {}
        self.login = None
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.registry = f"oci://127.0.0.1:{self.server_port}/charts"

    def require_login(self, user, password):
        self.login = "Basic " + base64.b64encode(f"{user}:{password}".encode()).decode()

    def add_blob(self, name, media_type, data):
        self.files[f"/v2/charts/{name}/blobs/{digest(data)}"] = data
        return {
            "mediaType": f"application/vnd.cncf.helm.{media_type}",
            "digest": digest(data),
            "size": len(data),
        }

    def publish(self, files):
        """Gives the digest of the chart's OCI manifest."""
        metadata = next(iter(files.values()))
        name, version = metadata["name"], metadata["version"]
        archive = self.files[f"/{name}-{version}.tgz"] = package(files)
        versions = self.entries.setdefault(name, [])
        versions.append(metadata | {"urls": [f"{name}-{version}.tgz"]})
        self.files["/index.yaml"] = as_text({"apiVersion": "v1", "entries": self.entries}).encode()
        config = self.add_blob(name, "config.v1+json", json.dumps(metadata).encode())
        layer = self.add_blob(name, "chart.content.v1.tar+gzip", archive)
        manifest = json.dumps({"schemaVersion": 2, "config": config, "layers": [layer]}).encode()
        for reference in (version, digest(manifest)):
            self.files[f"/v2/charts/{name}/manifests/{reference}"] = manifest
        listing = {"name": name, "tags": [each["version"] for each in versions]}
        self.files[f"/v2/charts/{name}/tags/list"] = json.dumps(listing).encode()
        return digest(manifest)


@contextlib.contextmanager
def serving(server=None):
    server = server or ChartServer()
    with server:
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        try:
            yield server
        finally:
            server.shutdown()
            thread.join()
