"""Which tests run, in what order, and what the last lines say of those that could not."""

from collections import Counter

import pytest

LEFT_OUT_BY_FAST = ("server", "slow")
HOW_TO_RUN_THEM = (
    "To run them, put micromamba on PATH and run ./dev test again: it installs the servers and "
    "tools from conda-forge. The server tests also need permission to make a network namespace, "
    "which `unshare -rn true` shows."
)
HOW_TO_RUN_ARGO_CD = (
    "For those that need Argo CD, set ARGOCD_BINARY to the path of argocd 3.5.1, and put "
    "redis-server on PATH."
)
HOW_TO_RUN_FLUX = (
    "For those that need Flux, set FLUX_CONTROLLERS to a folder with source-controller, "
    "kustomize-controller and helm-controller."
)
HOW_TO_RUN_JUDGES = {"ARGOCD_BINARY": HOW_TO_RUN_ARGO_CD, "FLUX_CONTROLLERS": HOW_TO_RUN_FLUX}


def pytest_addoption(parser):
    parser.addoption("--fast", action="store_true", help="leave out the server and slow tests")


def is_slow(item):
    return any(map(item.get_closest_marker, LEFT_OUT_BY_FAST))


@pytest.hookimpl(tryfirst=True)  # before -m reads the markers
def pytest_collection_modifyitems(config, items):
    for item in items:
        if any(name.endswith("cluster") for name in item.fixturenames):
            item.add_marker("server")
    if config.getoption("--fast"):
        config.hook.pytest_deselected(items=list(filter(is_slow, items)))
        items[:] = [item for item in items if not is_slow(item)]
    # Slow files go first, so that no process is left to finish one alone.
    slow_files = {item.path for item in items if is_slow(item)}
    items.sort(key=lambda item: item.path not in slow_files)


def how_to_run(reason):
    return HOW_TO_RUN_JUDGES.get(reason.partition(" ")[0], HOW_TO_RUN_THEM)


@pytest.hookimpl(hookwrapper=True, tryfirst=True)  # after pytest's own summary
def pytest_terminal_summary(terminalreporter, config):
    yield
    skipped = terminalreporter.stats.get("skipped", [])
    reasons = Counter(report.longrepr[2].removeprefix("Skipped: ") for report in skipped)
    if skipped:
        terminalreporter.section(f"{len(skipped)} tests were skipped", yellow=True)
        for reason, count in reasons.most_common():
            terminalreporter.line(f"{count:5}  {reason}")
        for advice in dict.fromkeys(map(how_to_run, reasons)):
            terminalreporter.line(advice)
    if config.getoption("--fast"):
        terminalreporter.line("--fast left out the server and slow tests; ./dev test runs them.")
