"""Serves a folder on loopback: its git repositories by git's smart protocol, all else as files.

It is run as a script, `web_folder.py PORT FOLDER`, so that it can live in a network namespace.
"""

import functools
import gzip
import http.server
import subprocess
import sys

ADVERTISEMENT = "/info/refs?service=git-upload-pack"
UPLOAD = "/git-upload-pack"


class Handler(http.server.SimpleHTTPRequestHandler):
    def do_GET(self):
        if not self.path.endswith(ADVERTISEMENT):
            super().do_GET()
            return
        references = self.upload_pack(ADVERTISEMENT, b"", "--advertise-refs")
        self.answer("advertisement", b"001e# service=git-upload-pack\n0000" + references)

    def do_POST(self):
        request = self.rfile.read(int(self.headers["Content-Length"]))
        if self.headers["Content-Encoding"] == "gzip":
            request = gzip.decompress(request)
        self.answer("result", self.upload_pack(UPLOAD, request))

    def upload_pack(self, suffix, request, *flags):
        repository = self.translate_path(self.path.removesuffix(suffix))
        argv = ["git", "upload-pack", "--stateless-rpc", *flags, repository]
        return subprocess.run(argv, input=request, stdout=subprocess.PIPE, check=False).stdout

    def answer(self, kind, body):
        self.send_response(200)
        self.send_header("Content-Type", f"application/x-git-upload-pack-{kind}")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


if __name__ == "__main__":
    handler = functools.partial(Handler, directory=sys.argv[2])
    http.server.ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1])), handler).serve_forever()
