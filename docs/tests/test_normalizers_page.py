"""normalizers.md lists the normalizers that the binary has, in their order."""

import re

from harness import ROOT, kubecanon


def test_every_normalizer_is_listed():
    help_text = kubecanon("help", "explain").stdout
    table = help_text.partition("Normalizers, for --skip:\n")[2].partition("\n\n")[0]
    page = (ROOT / "docs/normalizers.md").read_text()
    section = page.partition("## The list")[2].partition("\n## ")[0]
    listed = re.findall(r"^\| `([a-z-]+)`", section, re.MULTILINE)
    assert listed
    assert listed == [row.split()[0] for row in table.splitlines()]
