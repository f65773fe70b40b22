"""A stand-in on loopback for GitHub and GitLab: private git repositories, and the comments of
pull request 7."""

import base64
import functools
import http.server
import json
import re
import shutil
import threading
from urllib.parse import parse_qs, urlsplit

import web_folder
from gitops import GitOps, config_map, resource
from harness import BINARY, needs
from planning import application

TOKEN = "made-up-token"
ACCOUNT = "robot[bot]"
CLAIM = resource("v1", "PersistentVolumeClaim", "orders")
LOUD = {"web/settings.yaml": config_map("web", level="loud")}
BROKEN = "apiVersion: v1\nkind: ConfigMap\nmetadata: [\n"
GITHUB_MOST_CHARACTERS = 65536


def deployment(image):
    pod = {"spec": {"containers": [{"name": "web", "image": image}]}}
    return resource("apps/v1", "Deployment", "web", spec={"template": pod})


class Handler(web_folder.Handler, http.server.BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def reply(self, status, value=None):
        body = json.dumps(value).encode()
        self.send_response(status)
        self.send_header("WWW-Authenticate", 'Basic realm="forge"')
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def serve_git(self, serve):
        login = base64.b64decode(self.headers.get("Authorization", "").removeprefix("Basic "))
        if not login.endswith(f":{TOKEN}".encode()):
            self.reply(401)
        elif self.path.startswith(tuple(self.server.forbidden)):
            self.reply(403)
        else:
            serve()

    def serve_api(self):
        forge, url = self.server, urlsplit(self.path)
        request = f"{self.command} {url.path}"
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        forge.requests.append(request)
        if self.headers["Authorization"] != f"Bearer {TOKEN}":
            return self.reply(401)
        if request in (
            "GET /github/repos/team/shop/pulls/7",
            "GET /gitlab/projects/3/merge_requests/7",
        ):
            return self.reply(200, {"sha": forge.head, "head": {"sha": forge.head}})
        if request == "POST /github/graphql" and "viewer" in body["query"]:
            return self.reply(200, {"data": {"viewer": {"login": ACCOUNT}}})
        if request == "GET /gitlab/user":
            return self.reply(200, {"username": ACCOUNT})
        notes = "/gitlab/projects/3/merge_requests/7/notes"
        issues = "/github/repos/team/shop/issues"
        is_list = url.path in (notes, f"{issues}/7/comments")
        if is_list and self.command == "GET":
            return self.reply(200, self.page(parse_qs(url.query), url.path == notes))
        if not forge.may_comment:
            return self.reply(403)
        if len(body.get("body", "")) > GITHUB_MOST_CHARACTERS:
            return self.reply(422)
        if is_list and self.command == "POST":
            forge.comments.append((ACCOUNT, body["body"]))
            return self.reply(201)
        if edit := re.fullmatch(rf"(?:PUT {notes}|PATCH {issues}/comments)/(\d+)", request):
            # Both sites let a maintainer's token edit what others wrote.
            forge.comments[int(edit[1])] = (forge.comments[int(edit[1])][0], body["body"])
            return self.reply(200)
        return self.reply(404)

    def page(self, query, is_gitlab):
        size = min(int(query.get("per_page", [20])[0]), 100)
        start = (int(query.get("page", [1])[0]) - 1) * size
        role, key = ("author", "username") if is_gitlab else ("user", "login")
        comments = enumerate(self.server.comments)
        items = [{"id": n, role: {key: who}, "body": body} for n, (who, body) in comments]
        return items[start : start + size]

    def do_GET(self):
        self.serve_git(super().do_GET) if ".git/" in self.path else self.serve_api()

    def do_POST(self):
        self.serve_git(super().do_POST) if ".git/" in self.path else self.serve_api()

    def do_PUT(self):
        self.serve_api()

    def do_PATCH(self):
        self.serve_api()


class Forge(http.server.ThreadingHTTPServer):
    """Its repository deploys the folder `web` of the branch `target` through an Application."""

    def __init__(self, folder, target="main"):
        needs("curl", "jq")
        super().__init__(("127.0.0.1", 0), functools.partial(Handler, directory=folder))
        self.folder, self.target = folder, target
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.comments, self.requests, self.forbidden = [], [], []
        self.may_comment = True
        app = application("web", "web", f"{self.url}/shop.git", targetRevision=target)
        app["spec"]["syncPolicy"] = {"automated": {"prune": True}}
        files = {
            "apps/web.yaml": app,
            "web/settings.yaml": config_map("web", level="quiet"),
            "web/claim.yaml": CLAIM,
            "web/web.yaml": deployment("shop/web:1.0"),
        }
        self.repository = GitOps(folder, files, "shop.git")
        self.repository.git("config", "uploadpack.allowAnySHA1InWant", "true")
        if target != "main":
            self.repository.git("switch", "--create", target)
        self.base = self.commit_at("HEAD")
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def commit_at(self, revision):
        return self.repository.git("rev-parse", revision).strip()

    def propose(self, files, removed=()):
        """Pushes a change, while the target branch moves on, and makes their merge commit. No
        branch holds either."""
        git = self.repository.git
        self.base = self.commit_at(self.target)
        git("switch", "--detach", self.target)
        for name in removed:
            git("rm", name)
        self.repository.commit(files)
        self.head = self.commit_at("HEAD")
        git("switch", self.target)
        self.repository.commit({"web/other.yaml": config_map("somebody-else", at=self.head)})
        git("switch", "--detach")
        git("merge", "--no-ff", "--no-edit", self.head)
        self.merge = self.commit_at("HEAD")
        git("update-ref", "refs/pull/7/merge", self.merge)
        git("switch", self.target)

    def check_out(self, commit, name="shop.git"):
        """A fresh clone of one commit, as a runner makes it, which keeps no credentials."""
        path = self.folder / "checkout"
        shutil.rmtree(path, ignore_errors=True)
        git = functools.partial(self.repository.git, "-C", path)
        self.repository.git("init", path)
        git("remote", "add", "origin", f"{self.url}/{name}")
        git("fetch", "--depth=1", "--no-tags", f"file://{self.folder}/{name}", commit)
        git("checkout", "--detach", commit)
        return path

    def own_comments(self):
        return [body for who, body in self.comments if who == ACCOUNT]


def write_program(path, script):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)


def write_watched_kubecanon(path, log):
    """The real program, which first notes each plan and its environment."""
    note = f'[ "$1" != plan ] || {{ echo "plan $*"; env; }} >>"{log}"'
    write_program(path, f'{note}\nexec "{BINARY}" "$@"')
