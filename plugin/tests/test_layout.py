"""Dependencies point one way, and only a host prints or changes the process."""

import re
import subprocess
from pathlib import Path

import pytest
from harness import BUILD, ROOT

HOSTS = ["plugin/argocd", "plugin/cli", "plugin/git", "plugin/kubectl"]
ONE_LEVEL = ["normalizers/canon", "normalizers/rules", "normalizers/packs", "normalizers/steps"]


def within(parent, names):
    return [f"{parent}/{name}" for name in names.split()]


# A room includes only itself and those before it. CONTRIBUTING.md has the same order.
ROOMS = [
    *within("src", "base process scalar value write schema match read jq diff edit stream"),
    *within("normalizers", "schema secrets deployers"),
    *ONE_LEVEL,
    *within("normalizers", "report compare stamp argocd admission lint stakes engine.h engine"),
    "plugin/cluster",
    *within("plugin/sources", "repository tools render flux argocd targets sources.h sources.c"),
    "plugin/common",
    *HOSTS,
    "plugin/main.c",
    "plugin/monitor",
]
# From outside such a folder, only this header may be included.
DOORS = {"normalizers/": "normalizers/engine.h", "plugin/sources/": "plugin/sources/sources.h"}
PROCESS_WIDE = {
    *("exit", "_exit", "_Exit", "quick_exit", "signal", "sigaction", "chdir", "umask"),
    *("setenv", "putenv", "unsetenv", "clearenv", "stdout", "stderr", "puts", "printf"),
}
# Between fork and exec it is the child that changes and ends.
AFTER_FORK = {"child.c.o": {"_exit", "chdir", "putenv", "unsetenv"}}


def sources(part):
    found = [p.relative_to(ROOT) for p in (ROOT / part).rglob("*.[ch]")]
    return [p for p in found if not {"tests", "bench"} & set(p.parts)]


def room_of(path):
    rooms = [room for room in ROOMS if Path(path).is_relative_to(room)]
    assert rooms, f"{path} is in no room: add its folder to ROOMS and to CONTRIBUTING.md"
    return rooms[0]


def may_include(source, header):
    for folder, door in DOORS.items():
        if header.startswith(folder) and not source.startswith(folder) and header != door:
            return False
    here, there = room_of(source), room_of(header)
    if here == "plugin/monitor":  # it only runs kubecanon
        return there == here or there.startswith("src/")
    if here in ONE_LEVEL and there in ONE_LEVEL:
        return True
    if here in HOSTS and there in HOSTS:
        return here == there
    return ROOMS.index(there) <= ROOMS.index(here)


@pytest.mark.parametrize("part", ["src", "normalizers", "plugin"])
def test_includes_follow_the_layout(part):
    includes = [
        (str(source), header)
        for source in sources(part)
        for header in re.findall(r'^\s*#\s*include "(.*)"', (ROOT / source).read_text(), re.M)
    ]
    assert includes
    assert [pair for pair in includes if ".." in pair[1] or not may_include(*pair)] == []


@pytest.mark.parametrize(
    ("source", "header"),
    [
        ("plugin/cli/hash.c", "normalizers/canon/canon.h"),
        ("plugin/cli/hash.c", "plugin/kubectl/words.h"),
        ("plugin/common/session.c", "plugin/git/anything.h"),
        ("plugin/sources/sources.c", "plugin/common/terminal.h"),
        ("normalizers/steps/job.c", "plugin/common/options.h"),
        ("plugin/kubectl/drift.c", "plugin/cli/hash.h"),
        ("plugin/cli/hash.c", "plugin/sources/tools/sops.h"),
        ("plugin/sources/tools/helm.c", "plugin/sources/render/tree.h"),
        ("plugin/sources/flux/source.c", "plugin/sources/sources.h"),
        ("plugin/cluster/live.c", "plugin/sources/sources.h"),
        ("normalizers/schema/crds.c", "normalizers/canon/canon.h"),
        ("normalizers/compare/pair.c", "normalizers/engine.h"),
        ("src/read/yaml.c", "normalizers/engine.h"),
        ("plugin/monitor/check.c", "normalizers/engine.h"),
        ("plugin/main.c", "plugin/monitor/server.h"),
        ("src/value/value.c", "src/write/json.h"),
    ],
)
def test_a_wrong_include_is_found(source, header):
    assert not may_include(source, header)


def test_the_manual_lists_the_rooms_in_order():
    page = (ROOT / "CONTRIBUTING.md").read_text()
    cells = " ".join(re.findall(r"^\| (`(?:src|normalizers|plugin)/.*?) \|", page, re.M))
    assert re.findall(r"`(.*?)`", cells) == ROOMS


def test_src_names_no_deploy_tool():
    named = [p for p in sources("src") if re.search(r"flux|argo", (ROOT / p).read_text(), re.I)]
    assert named == []


def test_only_the_platform_names_a_system_or_needs_proc():
    """The compiler for macOS can't see these. A control group that is missing sets no limit."""
    telling = re.compile(r'__APPLE__|__linux__|__GLIBC__|"[^"\n]*/proc/(?!self/cgroup)')
    files = [p for part in ("src", "normalizers", "plugin") for p in sources(part)]
    found = {p.name for p in files if telling.search((ROOT / p).read_text())}
    assert found == {"platform.h", "platform.c", "platform_linux.c", "platform_portable.c"}


def test_steps_holds_one_normalizer_a_file_and_nothing_else():
    files = sorted((ROOT / "normalizers/steps").glob("*.*"))
    assert files
    for file in files:
        defined = re.findall(r"^const Normalizer (\w+) =", file.read_text(), re.M)
        assert defined == [f"{file.stem}_normalizer"]


@pytest.mark.parametrize("library", ["libcore.a", "libnormalizers.a"])
def test_library_code_leaves_the_process_alone(library):
    listing = subprocess.run(
        ["nm", "--undefined-only", "--print-file-name", BUILD / library],
        capture_output=True,
        text=True,
        check=True,
    ).stdout
    uses = re.findall(r":([^:]+\.o):\s+U (\w+)", listing)
    assert uses
    assert [
        (file, symbol)
        for file, symbol in uses
        if symbol in PROCESS_WIDE - AFTER_FORK.get(file, set())
    ] == []
