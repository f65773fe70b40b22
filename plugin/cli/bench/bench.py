"""Times kubecanon beside the bare parsers that it is built on, on live objects that it makes up.

It also times `plan` beside `flux build`, on a repository that it makes up, and `drift` beside
`kubectl get`, on a throwaway cluster that is 60 ms away, and the monitor's rounds.
The two commands of a ratio run in turn, and the best time of each counts, since load only adds.
Exits 1 if a figure misses its target.
"""

import argparse
import json
import math
import os
import shutil
import subprocess
import sys
import tempfile
import textwrap
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import far_cluster
import local_server
import monitored_cluster
import yaml
from applications import Application, Json
from control_plane import ControlPlane
from flux_repository import FLUX_BUILD, PLAN, RENDER, edit_application, write_repository

Command = list[str | Path]

FLUX_APPLICATIONS = 78
MONITORED_APPLICATIONS = 200
SCALES = 100, 1000
YQ_RECIPE = (
    "del(.status, .metadata.managedFields, .metadata.uid, .metadata.resourceVersion)"
    " | sort_keys(..)"
)


class Inputs(NamedTuple):
    stream: Path
    yaml_list: Path
    json_list: Path
    tenth: Path
    one: Path


class Figure(NamedTuple):
    name: str
    value: float
    at_most: float


class KubectlDumper(yaml.CSafeDumper):  # type: ignore[misc]
    """Writes as kubectl does: no anchors, and text with line breaks as a literal block."""

    def ignore_aliases(self, _: Json) -> bool:
        return True

    def represent_scalar(self, tag: str, value: str, style: str | None = None) -> Json:
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)


def write_inputs(folder: Path, count: int) -> Inputs:
    applications = math.ceil(count / len(Application(0).objects()))
    objects = [item for n in range(applications) for item in Application(n).objects()][:count]
    documents = [yaml.dump(item, Dumper=KubectlDumper) for item in objects]
    items = "".join("-" + textwrap.indent(document, "  ")[1:] for document in documents)
    whole = {"apiVersion": "v1", "items": objects, "kind": "List"}
    texts = {
        "stream.yaml": "---\n".join(documents),
        "list.yaml": f"apiVersion: v1\nitems:\n{items}kind: List\n",
        "list.json": json.dumps(whole, indent=4, sort_keys=True),
        "tenth.yaml": "---\n".join(documents[: math.ceil(count / 10)]),
        "one.yaml": documents[0],
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        (folder / name).write_text(text)
    return Inputs(*(folder / name for name in texts))


def seconds(command: Command) -> float:
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def ratio_of_best(times: list[tuple[float, float]]) -> float:
    return min(ours for ours, _ in times) / min(theirs for _, theirs in times)


def peak_mib(command: Command) -> float:
    """GNU time starts the command, since a child of ours would inherit our own peak."""
    with tempfile.NamedTemporaryFile("r") as report:
        seconds(["time", "--format=%M", f"--output={report.name}", *command])
        return int(report.read()) / 1024


def has_yq() -> bool:
    version = shutil.which("yq") and subprocess.check_output(["yq", "--version"], text=True)
    return "mikefarah" in (version or "")


def speed(build: Path, inputs: Inputs, runs: int) -> Iterator[Figure]:
    def ratio(ours: Command, theirs: Command, runs: int = runs) -> float:
        ours = [build / "kubecanon", *ours]
        return ratio_of_best([(seconds(ours), seconds(theirs)) for _ in range(runs)])

    def parser(path: Path) -> Command:
        return [build / "parse_only", path.suffix[1:], path]

    stream, yaml_list, json_list, tenth, one = inputs
    libyaml = parser(stream)
    yield Figure("hash, one thread / libyaml", ratio(["hash", "-j1", stream], libyaml), 1.2)
    yield Figure("hash / libyaml", ratio(["hash", stream], libyaml), 0.65)
    yield Figure("normalize / libyaml", ratio(["normalize", stream], libyaml), 0.75)
    yield Figure("hash, YAML List / libyaml", ratio(["hash", yaml_list], parser(yaml_list)), 0.7)
    yield Figure("hash, JSON List / jansson", ratio(["hash", json_list], parser(json_list)), 0.4)
    yield Figure("diff / libyaml on one side", ratio(["diff", stream, yaml_list], libyaml), 1.5)
    yield Figure("hash, one object / libyaml", ratio(["hash", one], parser(one), 10 * runs), 2.0)
    small: Command = [build / "kubecanon", "hash", "-j1", tenth]
    yield Figure("hash / hash of a tenth", ratio(["hash", "-j1", stream], small), 12)
    if has_yq():
        yield Figure("normalize / yq", ratio([tenth], ["yq", YQ_RECIPE, tenth]), 0.04)
    else:
        print("normalize / yq: not measured, since mikefarah's yq is not on PATH")


def memory(build: Path, inputs: Inputs) -> Iterator[Figure]:
    kubecanon = build / "kubecanon"
    yield Figure("peak MiB, stream", peak_mib([kubecanon, "hash", inputs.stream]), 32)
    yield Figure("peak MiB, YAML List", peak_mib([kubecanon, "hash", inputs.yaml_list]), 32)
    yield Figure("peak MiB, JSON List", peak_mib([kubecanon, "hash", inputs.json_list]), 32)
    sides = inputs.stream, inputs.yaml_list
    input_mib = sum(side.stat().st_size for side in sides) / 2**20
    yield Figure("peak of diff / its input", peak_mib([kubecanon, "diff", *sides]) / input_mib, 1)


def timed(command: Command, folder: Path, status: int = 0) -> tuple[float, float]:
    """Runs in a repository, with a cache beside it. Gives the seconds, and the peak MiB of the
    largest process."""
    env = os.environ | {"XDG_CACHE_HOME": f"{folder}-cache"}
    with tempfile.NamedTemporaryFile("r") as usage:
        argv = ["time", "--quiet", "--format=%M", f"--output={usage.name}", *command]
        start = time.perf_counter()
        result = subprocess.run(argv, cwd=folder, env=env, capture_output=True, check=False)
        elapsed = time.perf_counter() - start
        if result.returncode != status:
            sys.exit(f"{command[0]} exited with {result.returncode}: {result.stderr.decode()}")
        return elapsed, int(usage.read()) / 1024


def rendering(build: Path, folder: Path, runs: int) -> Iterator[Figure]:
    """A warm run has an edit that no run has seen, as a new push to a pull request has."""
    kubecanon = build.resolve() / "kubecanon"

    def cold(arguments: list[str], status: int) -> float:
        shutil.rmtree(f"{folder}-cache", ignore_errors=True)
        return timed([kubecanon, *arguments], folder, status)[0]

    def warm(repository: Path, run: int) -> tuple[float, float]:
        edit_application(repository, f"2.0.{run}")
        return timed([kubecanon, *PLAN], repository, 1)

    def ratio(ours: Callable[[int], float]) -> float:
        return ratio_of_best([(ours(n), timed([*FLUX_BUILD], folder)[0]) for n in range(runs)])

    if not (shutil.which("flux") and shutil.which("kustomize")):
        print("plan / flux build: not measured, since flux or kustomize is not on PATH")
        return
    write_repository(folder, FLUX_APPLICATIONS)
    yield Figure("--render / flux build", ratio(lambda _: cold(RENDER, 0)), 1.5)
    yield Figure("plan, no cache / flux build", ratio(lambda _: cold(PLAN, 1)), 1.0)
    yield Figure("plan, warm / flux build", ratio(lambda run: warm(folder, run)[0]), 0.25)
    few, many = (folder.with_name(f"flux-{count}") for count in SCALES)
    for repository, count in zip((few, many), SCALES, strict=True):
        write_repository(repository, count)
        timed([kubecanon, *PLAN], repository, 1)
    pairs = [(warm(many, run), warm(few, run)) for run in range(runs)]
    times = [(large[0], small[0]) for large, small in pairs]
    yield Figure("plan, warm: 1,000 / 100", ratio_of_best(times), 10)
    yield Figure("peak MiB, plan of 1,000", max(large[1] for large, _ in pairs), 256)


def trial(build: Path, folder: Path, runs: int) -> Iterator[Figure]:
    if not all(map(shutil.which, ("kubectl", "kube-apiserver", "etcd"))):
        print("--local-server: not measured, since kubectl or a server is not on PATH")
        return
    added = local_server.added_seconds(build.resolve() / "kubecanon", folder, runs)
    yield Figure("seconds for --local-server", added, 10)


def drift(build: Path, folder: Path, runs: int) -> Iterator[Figure]:
    """A peak is that of the largest process, which may be kubectl."""
    if not all(map(shutil.which, ("kubectl", "kube-apiserver", "etcd"))):
        print("drift / kubectl get: not measured, since kubectl or a server is not on PATH")
        return
    objects = far_cluster.manifests()
    git, usage = folder / "git.yaml", folder / "usage"
    git.write_text(yaml.dump_all(objects, Dumper=KubectlDumper))
    kinds = ",".join(sorted({item["kind"] for item in objects}))
    ours: Command = [build.resolve() / "kubectl-canon", "drift", "-f", git]
    theirs: Command = ["kubectl", "get", kinds, "--all-namespaces"]
    with ControlPlane() as cluster:

        def seconds_and_mib(command: Command) -> tuple[float, float]:
            timer = ["time", "--format=%e %M", f"--output={usage}"]
            cluster.run([*timer, *command, far_cluster.FAR_SERVER])
            elapsed, kib = usage.read_text().split()
            return float(elapsed), int(kib) / 1024

        far_cluster.prepare(cluster)
        pairs = [(seconds_and_mib(ours), seconds_and_mib(theirs)) for _ in range(runs)]
        (best, peak), (their_best, _) = map(min, zip(*pairs, strict=True))
        print(f"{len(objects)} objects: drift takes {best} s, and kubectl get {their_best} s")
        yield Figure("drift / kubectl get", best / their_best, 2)
        yield Figure("peak MiB, drift", peak, 128)
        far_cluster.create(cluster, far_cluster.strangers())
        yield Figure("the same beside 100 MB more", seconds_and_mib(ours)[1], 128)


def monitor(build: Path, folder: Path, runs: int) -> Iterator[Figure]:
    if not all(map(shutil.which, ("kubectl", "kube-apiserver", "etcd", "helm", "kustomize"))):
        print("the monitor: not measured, since a server or a tool is not on PATH")
        return
    count = MONITORED_APPLICATIONS
    with ControlPlane() as cluster:
        env = monitored_cluster.prepare(cluster, build, folder, count)
        cold, *warm = (monitored_cluster.round_cost(cluster, env, count) for _ in range(1 + runs))
        print(f"{count} applications: the first round takes {cold[0]:.1f} s of CPU", flush=True)
        yield Figure("warm round, s of CPU", min(warm)[0], 10)
        yield Figure("peak MiB, warm round", min(warm)[1], 256)
        early, late = monitored_cluster.resident_kib(cluster, env, [20, 520])
        print(f"the monitor holds {early} KiB after 20 rounds, and {late} KiB after 520")
        yield Figure("growth in 500 rounds, KiB", late - early, 256)


def report(figures: Iterator[Figure]) -> bool:
    """Prints each figure as it comes. True if all meet their targets."""
    all_met = True
    for name, value, at_most in figures:
        verdict = "" if value <= at_most else "  MISSED"
        all_met &= not verdict
        print(f"{name:28} {value:7.3f}   at most {at_most:.3g}{verdict}", flush=True)
    return all_met


def positive(word: str) -> int:
    if int(word) < 1:
        raise ValueError
    return int(word)


def main() -> int:
    arguments = argparse.ArgumentParser("./dev bench", description=__doc__)
    arguments.add_argument("build", type=Path, help=argparse.SUPPRESS)
    arguments.add_argument("--objects", type=positive, default=10_000, help="default: 10000")
    arguments.add_argument("--runs", type=positive, default=5, help="for each ratio; default: 5")
    arguments.add_argument("--keep", type=Path, metavar="DIR", help="leave the inputs there")
    arguments.add_argument(
        "--only", choices=["files", "render", "server", "drift", "monitor"], help="run one part"
    )
    options = arguments.parse_args()
    all_met = True
    with tempfile.TemporaryDirectory() as scratch:
        if options.only in (None, "files"):
            inputs = write_inputs(options.keep or Path(scratch), options.objects)
            megabytes = inputs.stream.stat().st_size / 1e6
            print(f"{options.objects} objects, {megabytes:.1f} MB of YAML", flush=True)
            all_met &= report(speed(options.build, inputs, options.runs))
            all_met &= report(memory(options.build, inputs))
        if options.only in (None, "render"):
            all_met &= report(rendering(options.build, Path(scratch) / "flux", options.runs))
        if options.only in (None, "server"):
            all_met &= report(trial(options.build, Path(scratch) / "server", options.runs))
        if options.only in (None, "drift"):
            all_met &= report(drift(options.build, Path(scratch), options.runs))
        if options.only in (None, "monitor"):
            all_met &= report(monitor(options.build, Path(scratch) / "monitor", options.runs))
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
