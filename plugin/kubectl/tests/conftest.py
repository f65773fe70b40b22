import pytest
from shop import Shop, install_crd


@pytest.fixture(scope="session")
def till_cluster(cluster):
    install_crd(cluster)
    return cluster


@pytest.fixture(scope="session")
def shop(till_cluster):
    """For tests that leave it as it is."""
    return Shop(till_cluster)


@pytest.fixture
def own_shop(till_cluster):
    return Shop(till_cluster)
