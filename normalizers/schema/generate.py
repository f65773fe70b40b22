#!/usr/bin/env python3
"""Makes table.c, the schema of the built-in kinds, by asking real API servers."""

import functools
import os
import subprocess
import sys
from pathlib import Path
from typing import Any, NamedTuple

from by_hand import HandKept
from constants import reduce_defaults
from control_plane import NO_WEBHOOKS, ControlPlane
from emit import TableWriter
from merging import add_merge_flags, fetch_definitions
from model import Catalog
from openapi import Description
from probe import Prober
from releases import add_releases, minor_of
from storage import Storage

HERE = Path(__file__).resolve().parent
TOOLS = HERE.parents[1] / ".tools"
ETCD = "3.4.16"  # the one that every release below can use


class Release(NamedTuple):
    version: str
    alpha: bool = False  # with its alpha APIs, and every feature gate on
    retired: tuple[str, ...] = ()  # resources that it serves only when asked for by name


EXTENSIONS = ("daemonsets", "deployments", "networkpolicies", "podsecuritypolicies", "replicasets")
# The newest first. Each of the others is the last at hand to serve some API version.
RELEASES = [
    Release("1.34.3", alpha=True),
    Release("1.31.4"),
    Release("1.25.3"),
    Release("1.24.3"),
    Release("1.21.2"),
    Release("1.17.5", retired=tuple(f"extensions/v1beta1/{name}" for name in EXTENSIONS)),
]


def install(package: str, version: str) -> Path:
    """The folder that holds a package's programs."""
    prefix = TOOLS / f"{package}-{version}"
    if not (prefix / "bin").exists():
        options = ["--yes", "--quiet", "--prefix", str(prefix), "--channel", "conda-forge"]
        subprocess.run(["micromamba", "create", *options, f"{package}={version}"], check=True)
    return prefix / "bin"


def server_options(release: Release) -> dict[str, Any]:
    apis = ",".join(f"{api}=true" for api in ("api/all", *release.retired))
    gates = ["--feature-gates=AllAlpha=true,AllBeta=true"] if release.alpha else []
    return {
        "server": str(install("kubernetes-server", release.version) / "kube-apiserver"),
        "flags": [f"--runtime-config={apis}", "--watch-cache=false", NO_WEBHOOKS, *gates],
    }


def learn(release: Release, catalog: Catalog, by_hand: HandKept) -> None:
    """Adds the kinds that no newer release has. Their parts are today's, where those live on."""
    settled = {name: types[0] for name, types in catalog.variants().items() if len(types) == 1}
    with ControlPlane(**server_options(release)) as server:
        description = Description(server, settled)
        kinds = [
            kind
            for api_version in description.api_versions()
            if release.alpha or "alpha" not in api_version
            for kind in description.persisted_kinds(api_version)
            if (kind.api_version, kind.name) not in catalog.kinds
        ]
        for kind in kinds:
            siblings = functools.partial(by_hand.siblings, kind)
            Prober(Storage(server, kind), kind.root, siblings).run()
            by_hand.settle(kind)
            reduce_defaults(kind)
            catalog.add(kind)
    print(f"{release.version}: {len(kinds)} kinds", file=sys.stderr)


def main() -> None:
    os.environ["PATH"] = f"{install('etcd', ETCD)}{os.pathsep}{os.environ['PATH']}"
    catalog, by_hand = Catalog(), HandKept(HERE / "by_hand.toml")
    for release in RELEASES:
        learn(release, catalog, by_hand)
    if complaints := [f"by_hand.toml: {complaint}" for complaint in by_hand.complaints()]:
        sys.exit("\n".join(complaints))
    with ControlPlane(**server_options(RELEASES[0])) as server:
        add_merge_flags(catalog, fetch_definitions(server))
    add_releases(catalog)
    versions = [release.version for release in RELEASES]
    (HERE / "table.c").write_text(TableWriter(catalog, minor_of(versions[0])).text(versions))


if __name__ == "__main__":
    main()
