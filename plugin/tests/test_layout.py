"""Dependencies point one way, and only a host prints or changes the process."""

import re
import subprocess

import pytest
from harness import BUILD, ROOT

HOSTS = ("argocd", "cli", "git", "kubectl")
PROCESS_WIDE = {
    *("exit", "_exit", "_Exit", "quick_exit", "signal", "sigaction", "chdir", "umask"),
    *("setenv", "putenv", "unsetenv", "clearenv", "stdout", "stderr", "puts", "printf"),
}
# Between fork and exec it is the child that changes and ends.
AFTER_FORK = {"child.c.o": {"_exit", "chdir", "putenv", "unsetenv"}}


def sources(part):
    found = [p.relative_to(ROOT) for p in (ROOT / part).rglob("*.[ch]")]
    return [p for p in found if not {"tests", "bench"} & set(p.parts)]


def may_include(source, header):
    part, folder = source.split("/")[:2]
    wanted_part, wanted_folder = header.split("/")[:2]
    if wanted_part == "src":
        return True
    if wanted_part == "normalizers":
        return part == "normalizers" or (part == "plugin" and header == "normalizers/engine.h")
    if part != "plugin":
        return False
    if wanted_folder in HOSTS:
        return folder in (wanted_folder, "main.c")
    return folder != "sources" or wanted_folder in ("sources", "cluster")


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
        ("plugin/sources/paths.c", "plugin/common/terminal.h"),
        ("normalizers/steps/job.c", "plugin/common/options.h"),
        ("src/read/yaml.c", "normalizers/engine.h"),
    ],
)
def test_a_wrong_include_is_found(source, header):
    assert not may_include(source, header)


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
