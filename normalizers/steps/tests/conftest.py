import pytest
from cluster import started
from judge import EVERYTHING_ON, furnish, install_crds


@pytest.fixture(scope="session")
def gated_cluster():
    """A server with every API and feature on, so that it discards no field. For dry runs."""
    with started(flags=EVERYTHING_ON) as cluster:
        furnish(cluster)
        install_crds(cluster)
        yield cluster
