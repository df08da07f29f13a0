import pytest

from hosting import Postgres, Server, postgres_programs


@pytest.fixture(scope="session")
def postgres():
    if not postgres_programs():
        pytest.skip("PostgreSQL is not installed")
    with Postgres() as running:
        yield running


@pytest.fixture(scope="session", params=["sqlite", "postgresql"])
def new_database(request, tmp_path_factory):
    if request.param == "postgresql":
        return request.getfixturevalue("postgres").new_database
    return lambda: f"sqlite:///{tmp_path_factory.mktemp('service')}/games.db"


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
