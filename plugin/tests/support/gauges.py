"""Reads Prometheus' text format."""

import json
import re

SAMPLE = re.compile(r"(\w+)\{(.*)\} (\S+)")
LABEL = re.compile(r'(\w+)=("(?:[^"\\]|\\[\\"n])*")(?:,|$)')


def series(page, name):
    """The labels and the value of each series of one metric."""
    found = []
    for line in page.split("\n"):
        if not line or line.startswith("#"):
            continue
        metric, labels, value = SAMPLE.fullmatch(line).groups()
        assert not LABEL.sub("", labels), line
        if metric == name:
            found.append(({k: json.loads(v) for k, v in LABEL.findall(labels)}, float(value)))
    return found


def total(page, name, **labels):
    """The sum of the series that have these labels, or None if there is no such series."""
    values = [value for own, value in series(page, name) if labels.items() <= own.items()]
    return sum(values) if values else None
