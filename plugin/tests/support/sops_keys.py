"""The real sops, with an age key of its own."""

import os
import subprocess

from harness import needs


class Sops:
    def __init__(self, folder):
        needs("sops", "age-keygen")
        key = folder / "age.key"
        self.env = {"SOPS_AGE_KEY_FILE": str(key), "SOPS_DISABLE_VERSION_CHECK": "true"}
        self._run("age-keygen", "-o", key)
        self._recipient = self._run("age-keygen", "-y", key).strip()

    def encrypt(self, text, kind="yaml", fields="^(data|stringData)$"):
        formats = (f"--input-type={kind}", f"--output-type={kind}")
        keys = (f"--age={self._recipient}", f"--encrypted-regex={fields}")
        return self._run("sops", "--encrypt", *formats, *keys, "/dev/stdin", stdin=text)

    def decrypt(self, path):
        return self._run("sops", "--decrypt", path)

    def _run(self, *argv, stdin=""):
        env = os.environ | self.env
        done = subprocess.run(
            argv, input=stdin, env=env, capture_output=True, text=True, check=False
        )
        assert done.returncode == 0, done.stderr
        return done.stdout
