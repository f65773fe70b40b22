"""Reads the manual: its pages, their examples, their headings and their links."""

import re
import textwrap
from typing import NamedTuple

from harness import ROOT

FENCED = re.compile(r"^( *)(`{3,})(\w*)\n(.*?)^\1\2$", re.MULTILINE | re.DOTALL)
CODE_SPAN = re.compile(r"(`+)[^\n]+?\1")
HEREDOC = re.compile(r"(?<!<)<<-? *['\"]?(\w+)")
MANUAL = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PAGES = sorted(
    [
        *ROOT.glob("*.md"),
        *(
            page
            for part in ("docs", "src", "normalizers", "plugin", "testdata")
            for page in (ROOT / part).rglob("*.md")
        ),
    ]
)


class Example(NamedTuple):
    command: str
    output: str


def take_command(lines):
    """Takes one command off `lines`, with its continuation lines and its here-document."""
    command = lines.pop(0).removeprefix("$ ")
    while command.endswith(("\\\n", "|\n", "&&\n")):
        command += lines.pop(0)
    if heredoc := HEREDOC.search(command):
        while not command.endswith(f"\n{heredoc[1]}\n"):
            command += lines.pop(0)
    return command


def block_examples(block):
    lines = textwrap.dedent(block).splitlines(keepends=True)
    while lines:
        assert lines[0].startswith("$ "), f"a console block must start with a command:\n{block}"
        command, output = take_command(lines), ""
        while lines and not lines[0].startswith("$ "):
            output += lines.pop(0)
        yield Example(command, output)


def examples(text):
    blocks = [match[4] for match in FENCED.finditer(text) if match[3] == "console"]
    return [example for block in blocks for example in block_examples(block)]


def anchors(text):
    """The fragment that GitHub gives each heading."""
    headings = re.findall(r"^#+ (.*)", FENCED.sub("", text), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def relative_links(text):
    prose = CODE_SPAN.sub("", FENCED.sub("", text))
    inline = re.findall(r"\]\(([^)\s]+)", prose)
    defined = re.findall(r"^\[[^]]+\]: +(\S+)", prose, re.MULTILINE)
    return [link for link in inline + defined if not re.match(r"[a-z]+:", link)]
