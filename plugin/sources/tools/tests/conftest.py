import pytest
from chart_server import serving
from fetched import level
from source_server import SourceServer


@pytest.fixture
def server(tmp_path):
    """It has the repository `web`, which is quiet at v1, and loud at v2 and on main."""
    with serving(SourceServer(tmp_path / "served")) as running:
        running.web = running.repository("web", level("quiet"))
        running.web.git("tag", "-a", "-m", "v1", "v1")
        running.web.commit(level("loud"))
        running.web.git("tag", "v2")
        yield running


@pytest.fixture
def other(tmp_path):
    """A server that the old revision does not name."""
    with serving(SourceServer(tmp_path / "other")) as running:
        yield running
