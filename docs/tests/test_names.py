"""The manual names each option, normalizer and pack that the binary has."""

import re
import subprocess

from harness import BUILD, ROOT, environment, kubecanon
from manual import MANUAL

OPTION = re.compile(r"(?<![\w-])--[a-z][a-z-]+")


def page(name):
    return (ROOT / name).read_text()


def names_for_skip(heading):
    table = kubecanon("help", "explain").stdout.partition(f"{heading}, for --skip:\n")[2]
    names = [row.split()[0] for row in table.partition("\n\n")[0].splitlines()]
    assert names
    return names


def help_of(program, *command):
    return subprocess.check_output(
        [BUILD / program, *command, "--help"], env=environment(KUBECONFIG="/dev/null"), text=True
    )


def options_in_help():
    options = set()
    for program in ("kubecanon", "kubectl-canon"):
        for command in re.findall(r"^  ([a-z]+)  ", help_of(program), re.MULTILINE):
            rows = re.findall(r"^  (?:-\w, )?(--[a-z-]+)", help_of(program, command), re.MULTILINE)
            options.update(rows)
    return options


def test_the_commands_page_has_the_options_that_help_has():
    kubectls = {"--kubeconfig", "--as", "--context"}
    assert set(OPTION.findall(page("docs/commands.md"))) | kubectls == options_in_help() | kubectls


def test_no_page_tells_of_an_option_that_does_not_exist():
    """In prose, these belong to other programs or to the monitor."""
    others = {"--kubeconfig", "--as", "--context", "--show-managed-fields", "--no-textconv"}
    others |= {"--only", "--recursive", "--listen", "--interval", "--timeout", "--argocd"}
    known = options_in_help() | others
    for path in MANUAL:
        spans = re.findall(r"`(--[a-z][a-z-]+)", path.read_text())
        assert set(spans) <= known or path.name == "install.md", path


def test_the_normalizers_are_listed_in_their_order():
    sentence = page("docs/commands.md").partition("describes the normalizers")[2].partition(".")[0]
    table = page("CONTRIBUTING.md").partition("## The normalizers")[2].partition("\n## ")[0]
    assert re.findall(r"`(.*?)`", sentence) == names_for_skip("Normalizers")
    assert re.findall(r"^\| `([a-z-]+)`", table, re.MULTILINE) == names_for_skip("Normalizers")


def test_every_pack_is_listed():
    rows = "".join(re.findall(r"^\|.*", page("docs/packs.md"), re.MULTILINE))
    assert sorted(re.findall(r"`((?!v1)[a-z-]+)`", rows)) == sorted(names_for_skip("Rule packs"))
