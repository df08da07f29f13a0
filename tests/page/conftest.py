import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from hosting import Server
from visitor import AXE, Visitor

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium or not AXE.exists():
        pytest.skip("the page's tests need Chromium, and npm for axe-core")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-quic"])


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    with Server(
        f"sqlite:///{tmp_path_factory.mktemp('page')}/games.db", "--no-rate-limit"
    ) as server:
        yield server


@pytest.fixture
def visit(browser, site):
    """Opens an address in a browser of its own. No test may leave an error in a console."""
    visitors = []

    def open_page(address="", **settings):
        visitors.append(Visitor(browser.new_context(base_url=site.url, **settings), site.url))
        visitors[-1].page.goto(address or "/")
        return visitors[-1]

    yield open_page
    for visitor in visitors:
        visitor.page.context.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []
