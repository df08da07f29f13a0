import pytest

from hosting import Server


@pytest.fixture(scope="session")
def pair(new_database):
    """Two processes that start, and so migrate, at the same moment."""
    database = new_database()
    first, second = (Server(database, "--no-rate-limit") for _ in range(2))
    with first, second:
        yield first, second


@pytest.fixture
def server(pair):
    return pair[0]
