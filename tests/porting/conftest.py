import pytest

from pickomino import conformance


@pytest.fixture(scope="session")
def generated():
    return list(conformance.cases(2000, seed=1))
