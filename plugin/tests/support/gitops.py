"""Small GitOps repositories, and the objects that kubecanon renders from them."""

import base64
import json
import shutil

import yaml
from harness import environment, kubecanon
from repository import Repository

FLUX_SYSTEM = {"kind": "GitRepository", "name": "flux-system", "namespace": "flux-system"}
SOURCE_API = "source.toolkit.fluxcd.io/v1"


def resource(api_version, kind, name, namespace=None, **rest):
    metadata = {"name": name} | ({"namespace": namespace} if namespace else {})
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata, **rest}


def config_map(name, namespace=None, **data):
    return resource("v1", "ConfigMap", name, namespace, data=data)


def secret(name, namespace=None, **data):
    encoded = {key: base64.b64encode(value.encode()).decode() for key, value in data.items()}
    return resource("v1", "Secret", name, namespace, data=encoded)


def flux_kustomization(name, path, **spec):
    spec = {"interval": "1h", "prune": True, "path": path, "sourceRef": {**FLUX_SYSTEM}, **spec}
    return resource(
        "kustomize.toolkit.fluxcd.io/v1", "Kustomization", name, "flux-system", spec=spec
    )


def helm_release(name, folder=None, **spec):
    chart = {"chart": {"spec": {"chart": folder, "sourceRef": {**FLUX_SYSTEM}}}} if folder else {}
    spec = {"interval": "1h", **chart, **spec}
    return resource("helm.toolkit.fluxcd.io/v2", "HelmRelease", name, "shop", spec=spec)


def flux_source(kind, name, namespace="flux-system", **spec):
    return resource(SOURCE_API, kind, name, namespace, spec={"interval": "1h", **spec})


def chart_files(folder, data, version="1.0.0", **metadata):
    """A chart of one ConfigMap, which is named after the release and holds `data`."""
    name = folder.rpartition("/")[2]
    lines = "".join(f"  {key}: {value}\n" for key, value in data.items())
    return {
        f"{folder}/Chart.yaml": {"apiVersion": "v2", "name": name, "version": version, **metadata},
        f"{folder}/templates/settings.yaml": "apiVersion: v1\nkind: ConfigMap\nmetadata:\n"
        f"  name: {{{{ .Release.Name }}}}-{{{{ .Chart.Name }}}}\ndata:\n{lines}",
    }


def as_text(content):
    if isinstance(content, str | bytes):
        return content
    return yaml.safe_dump_all(content if isinstance(content, list) else [content])


class GitOps(Repository):
    """Files may be given as text, as an object or as a list of objects."""

    def __init__(self, parent, files, name="repo"):
        super().__init__(parent / name)
        self.temporary = parent / f"{name}-tmp"
        self.temporary.mkdir()
        self.env = {"TMPDIR": str(self.temporary)}
        for kind in ("CACHE", "CONFIG", "DATA"):
            self.env[f"XDG_{kind}_HOME"] = str(parent / kind.lower())
        self.commit(files)

    def write(self, name, text):
        super().write(name, as_text(text))

    def edit(self, files):
        for name, content in files.items():
            self.write(name, content)

    def kubecanon(self, *args, status=0, **options):
        result = kubecanon(*args, status=status, env=self.env, cwd=self.path, **options)
        assert list(self.temporary.iterdir()) == []
        return result

    def objects(self, *args):
        output = self.kubecanon("--render", "--skip=all", "-o", "json", *args).stdout
        return [json.loads(line) for line in output.splitlines()]

    def data(self, *args):
        """The data of each rendered ConfigMap, by its name."""
        found = [item for item in self.objects(*args) if item["kind"] == "ConfigMap"]
        return {item["metadata"]["name"]: item.get("data") for item in found}

    def error(self, *args):
        result = self.kubecanon("hash", "--render", *args, status=2)
        assert result.stdout == ""
        return result.stderr

    def diff(self, *args, status):
        return self.kubecanon("diff", "--render", "--base=HEAD", *args, status=status).stdout

    def wrap(self, program, script):
        """Puts a shell script in place of a program. `$real` is the program itself."""
        folder = self.path.parent / "bin"
        folder.mkdir(exist_ok=True)
        (folder / program).write_text(f"#!/bin/sh\nreal='{shutil.which(program)}'\n{script}\n")
        (folder / program).chmod(0o755)
        self.env["PATH"] = f"{folder}:{environment()['PATH']}"

    def log_runs(self, program):
        """Gives a file that gets a line of arguments for each run of the program."""
        log = self.path.parent / f"{program}.log"
        log.touch()
        self.wrap(program, f'echo "$*" >>"{log}"; exec "$real" "$@"')
        return log
