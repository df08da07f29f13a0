import json
import shutil
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect, sync_playwright

from hosting import Server
from visitor import AXE, Visitor

expect.set_options(timeout=20_000)

STORE_ONCE = """stored => {
    if (sessionStorage.length) return;
    sessionStorage.isStored = true;
    localStorage.clear();
    Object.assign(localStorage, stored);
}"""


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


@pytest.fixture(scope="session")
def spare_contexts():
    """A used context has the page's files cached and compiled, so it is much the quicker."""
    return []


@pytest.fixture
def visit(browser, site, spare_contexts):
    """Opens an address in a browser of its own, which has `stored` things, or `beside` another tab.

    No test may leave an error in a console.
    """
    visitors, borrowed = [], []

    def open_page(address="", stored=None, beside=None, viewport=None, script=None):
        if not beside:
            settings = {"has_touch": True, "permissions": ["clipboard-read", "clipboard-write"]}
            borrowed.append(
                spare_contexts.pop()
                if spare_contexts
                else browser.new_context(base_url=site.url, **settings)
            )
        visitors.append(Visitor(beside.page.context if beside else borrowed[-1], site.url))
        page = visitors[-1].page
        if viewport:
            page.set_viewport_size(viewport)
        if not beside:
            page.add_init_script(f"({STORE_ONCE})({json.dumps(stored)})")
        if script:
            page.add_init_script(script)
        page.goto(urljoin(site.url, address))
        return visitors[-1]

    yield open_page
    for visitor in visitors:
        visitor.page.close()
    for context in borrowed:
        context.set_offline(False)
    spare_contexts.extend(borrowed)
    assert [fault for visitor in visitors for fault in visitor.faults] == []
