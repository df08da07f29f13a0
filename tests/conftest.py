import asyncio
import signal
from importlib import import_module

import pytest
from hypothesis import settings
from typer.testing import CliRunner

from doublecross.cli.main import app
from doublecross.engine import kernel

from clocks import WorkClock
from servers import Postgres, postgres_programs
from support import ROOT

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

# A shell starts a background job with Ctrl-C ignored, which the tests' own processes would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)

NO_SAMPLES = "the third-party sample files in ../shared/data are not here"


def pytest_addoption(parser):
    parser.addoption(
        "--fail-on-skip", action="store_true", help="fail if a test lacks a program that it needs"
    )


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    skipped = reporter.stats.get("skipped", []) if reporter else []
    lacks_a_program = any(NO_SAMPLES not in str(report.longrepr) for report in skipped)
    if session.config.getoption("--fail-on-skip") and lacks_a_program:
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(autouse=True)
def no_loop_left_running():
    """A loop left running would break every later test that starts one, so its owner fails."""
    yield
    assert asyncio._get_running_loop() is None


@pytest.fixture
def shared():
    """Other people's game files, which are kept beside the checkout and not in it."""
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip(NO_SAMPLES)
    return folder


@pytest.fixture
def cli():
    def run(*arguments, stdin=None):
        return CliRunner().invoke(app, list(map(str, arguments)), stdin, catch_exceptions=False)

    return run


@pytest.fixture
def work_clock(monkeypatch):
    """For a test whose searches have a time limit, be it only the default."""
    return WorkClock(monkeypatch)


@pytest.fixture
def no_kernel(monkeypatch):
    monkeypatch.setattr(kernel, "load_kernel", lambda: None)
    monkeypatch.setattr(kernel, "warn_without_kernel", lambda: None)


@pytest.fixture(params=["best kernel", "portable kernel", "plain Python"])
def every_searcher(request, monkeypatch):
    if request.param == "plain Python":
        request.getfixturevalue("no_kernel")
    elif request.param == "portable kernel":
        monkeypatch.setattr(kernel, "load_kernel", lambda: import_module("doublecross._kernel"))


@pytest.fixture(scope="session")
def postgres():
    if not postgres_programs():
        pytest.skip("PostgreSQL is not installed")
    with Postgres() as running:
        yield running


@pytest.fixture(scope="session")
def new_sqlite(tmp_path_factory):
    return lambda: f"sqlite:///{tmp_path_factory.mktemp('service')}/games.db"


@pytest.fixture(params=["sqlite", "postgresql"])
def new_database(request, new_sqlite):
    if request.param == "postgresql":
        return request.getfixturevalue("postgres").new_database
    return new_sqlite
