"""Times `plan` with and without --local-server, on a change to 50 objects of eleven kinds, one of
which has a CRD and an admission policy."""

import json
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import far_cluster
from control_plane import Json
from flux_repository import commit, resource
from network_namespace import NetworkNamespace

CHANGED = 50
ADMISSION = "admissionregistration.k8s.io/v1"


def rules() -> Iterator[Json]:
    spec = {"type": "object", "properties": {"size": {"type": "integer", "maximum": 100}}}
    schema = {"openAPIV3Schema": {"type": "object", "properties": {"spec": spec}}}
    yield resource(
        *("apiextensions.k8s.io/v1", "CustomResourceDefinition", "tills.example.com"),
        group="example.com",
        scope="Namespaced",
        names={"kind": "Till", "plural": "tills"},
        versions=[{"name": "v1", "served": True, "storage": True, "schema": schema}],
    )
    rule = {key: ["*"] for key in ("apiVersions", "operations", "resources")}
    yield resource(
        *(ADMISSION, "ValidatingAdmissionPolicy", "sized"),
        matchConstraints={"resourceRules": [{"apiGroups": ["example.com"], **rule}]},
        validations=[{"expression": "has(object.spec.size)"}],
    )
    yield resource(
        *(ADMISSION, "ValidatingAdmissionPolicyBinding", "sized"),
        policyName="sized",
        validationActions=["Deny"],
    )


def write_manifests(file: Path, revision: str) -> None:
    objects = [item for n in range(4) for item in far_cluster.application(f"web-{n}", f"team-{n}")]
    objects += [
        resource("example.com/v1", "Till", f"till-{n}", size=n)
        for n in range(len(objects), CHANGED)
    ]
    for item in objects:
        item["metadata"]["annotations"] = {"revision": revision}
    file.write_text("\n---\n".join(map(json.dumps, [*rules(), *objects])))


def added_seconds(kubecanon: Path, folder: Path, runs: int) -> float:
    def elapsed(*flags: str) -> float:
        command = [str(kubecanon), "plan", "--base=HEAD", "--output=json", *flags, "."]
        start = time.perf_counter()
        result = subprocess.run(
            network.command(command), cwd=folder, capture_output=True, text=True, check=False
        )
        if result.returncode != 1 or (flags and f'"tried":{CHANGED}' not in result.stdout):
            sys.exit(f"plan did not try {CHANGED} objects: {result.stdout}{result.stderr}")
        return time.perf_counter() - start

    folder.mkdir()
    write_manifests(folder / "all.yaml", "old")
    commit(folder)
    write_manifests(folder / "all.yaml", "new")
    with closing(NetworkNamespace()) as network:
        times = [(elapsed("--local-server"), elapsed()) for _ in range(runs)]
    return min(asked for asked, _ in times) - min(plain for _, plain in times)
