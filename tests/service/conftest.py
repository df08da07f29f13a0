from contextlib import ExitStack, closing

import pytest
from hosting import Processes

from doublecross.service.storage.database import Database

from servers import steady_server


@pytest.fixture(scope="session")
def pairs():
    """Each kind of database keeps its servers, so that tests may alternate between the kinds."""
    running = {}
    with ExitStack() as stack:

        def pair_on(new_database):
            if new_database not in running:
                database = new_database()
                started = [steady_server(database, "--no-rate-limit") for _ in range(2)]
                running[new_database] = tuple(map(stack.enter_context, started))
            return running[new_database]

        yield pair_on


@pytest.fixture
def pair(new_database, pairs):
    """Two processes that start, and so migrate, at the same moment."""
    return pairs(new_database)


@pytest.fixture
def server(pair):
    return pair[0]


@pytest.fixture
def processes(new_database):
    with closing(Database(new_database())) as database:
        database.migrate()
        yield Processes(database)
