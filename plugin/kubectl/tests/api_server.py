"""An API server on loopback that has only ConfigMaps, logs each request, and fails on demand."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

PREFIX = "/k8s/clusters/one"  # as behind Rancher
OBJECTS = re.compile(r"/api/v1(?:/namespaces/([^/]+))?/configmaps(?:/([^/]+))?")
RESOURCE = {"name": "configmaps", "kind": "ConfigMap", "namespaced": True, "verbs": ["list"]}
DOCUMENTS = {
    "/version": {"gitVersion": "v1.34.3"},
    "/apis": {"groups": [{"versions": [{"groupVersion": "extra.example/v1"}]}]},
    "/api/v1": {"resources": [RESOURCE]},
    "/apis/extra.example/v1": {"resources": [{"name": "things", "kind": "Thing"}]},
}


def refusal(code, message="no"):
    return code, {"kind": "Status", "message": message}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        assert self.path.startswith(PREFIX)
        path = self.path.removeprefix(PREFIX)
        self.server.log.append(path)
        code, body = self.server.fault(path) or self.server.answer(path)
        data = (body if isinstance(body, str) else json.dumps(body)).encode()
        self.send_response(code)
        if code == self.server.asks_to_retry:
            self.send_header("Retry-After", "1")
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


class ApiServer(ThreadingHTTPServer):
    request_queue_size = 128
    asks_to_retry = None

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}{PREFIX}"
        self.objects, self.log, self.listed = [], [], []
        self.fault = lambda _: None
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def answer(self, path):
        url = urlsplit(path)
        if url.path in DOCUMENTS:
            return 200, DOCUMENTS[url.path]
        namespace, name = OBJECTS.fullmatch(url.path).groups()
        found = [
            {**item, "metadata": {**item["metadata"], "uid": "1"}}
            for item in self.objects
            if namespace in (None, item["metadata"]["namespace"])
            and name in (None, item["metadata"]["name"])
        ]
        if name:
            return (200, found[0]) if found else refusal(404)
        query = parse_qs(url.query)
        start = int(query.get("continue", ["0"])[0].removeprefix("a+b="))
        end = start + int(query["limit"][0])
        rest = {"continue": f"a+b={end}", "remainingItemCount": len(found) - end}
        items = [{"metadata": item["metadata"], "data": item["data"]} for item in found[start:end]]
        self.listed += items
        return 200, {"items": items, "metadata": rest if end < len(found) else {}}

    def requests(self):
        """Those for ConfigMaps, but Argo CD's."""
        return [path for path in self.log if "configmaps" in path and "argocd" not in path]
