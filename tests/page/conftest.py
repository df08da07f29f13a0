import asyncio
import shutil
from contextlib import contextmanager
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect, sync_playwright

from servers import PATIENCE, steady_server
from visitor import AXE, CLICKS_SLOWLY, NEVER_GIVES_UP, Visitor

expect.set_options(timeout=1000 * PATIENCE)

# Asking again for every module at every visit would take most of these tests' time.
WITH_CACHED_FILES = """
from doublecross.service import page
page._HEADERS["Cache-Control"] = "max-age=3600"
"""
DESKTOP = {"width": 900, "height": 640}
# The shell has no window of its own to draw, and takes half the time.
CHROMIUMS = ["chromium-headless-shell", "chromium", "chromium-browser"]
FLAGS = [
    "--disable-quic",
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--disable-smooth-scrolling",
    "--disable-site-isolation-trials",
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
]


@contextmanager
def marked_as_running(loop):
    asyncio._set_running_loop(loop)
    try:
        yield
    finally:
        asyncio._set_running_loop(None)


@pytest.fixture(scope="session")
def parked_browser():
    """Playwright marks its loop as running in this thread until it stops, and meanwhile no other
    loop can start. So the mark is taken off, and is put back only for a test with a browser."""
    chromium = next(filter(None, map(shutil.which, CHROMIUMS)), None)
    if not chromium or not AXE.exists():
        pytest.skip("the page's tests need Chromium, and npm for axe-core")
    playwright = sync_playwright().start()
    loop = asyncio.get_running_loop()
    try:
        with marked_as_running(loop):
            browser = playwright.chromium.launch(executable_path=chromium, args=FLAGS)
        yield browser, loop
    finally:
        with marked_as_running(loop):
            playwright.stop()


@pytest.fixture
def browser(parked_browser):
    browser, loop = parked_browser
    with marked_as_running(loop):
        yield browser


@pytest.fixture(scope="session")
def site(new_sqlite):
    with steady_server(new_sqlite(), "--no-rate-limit", after=WITH_CACHED_FILES) as server:
        yield server


@pytest.fixture(scope="session")
def spare_visitors():
    """A used tab has its process, and the page's files compiled, so it is much the quicker."""
    return []


@pytest.fixture
def visit(browser, site, spare_visitors):
    """Opens an address in a browser of its own, which has `stored` things, or `beside` another tab.

    A tab with a `script`, or one that a test will `alter`, is not used again. No test may leave an
    error in a console.
    """
    visitors, to_close = [], []

    def new_visitor():
        settings = {"has_touch": True, "permissions": ["clipboard-read", "clipboard-write"]}
        settings |= {"device_scale_factor": 0.5, "reduced_motion": "reduce"}
        context = browser.new_context(base_url=site.url, **settings)
        context.set_default_timeout(1000 * PATIENCE)
        context.add_init_script(f"({NEVER_GIVES_UP})(); ({CLICKS_SLOWLY})()")
        visitor = Visitor(context.new_page())
        visitor.leave()
        return visitor

    def open_page(
        address="", stored=None, *, beside=None, viewport=DESKTOP, script="", alter=False
    ):
        if beside:
            visitor = Visitor(beside.page.context.new_page())
            to_close.append(visitor.page)
        else:
            visitor = spare_visitors.pop() if spare_visitors else new_visitor()
            store = "s => { localStorage.clear(); Object.assign(localStorage, s); }"
            visitor.page.evaluate(store, stored)
        if script or alter:
            to_close.append(visitor.page.context)
        if script:
            visitor.page.add_init_script(script)
        visitors.append(visitor)
        visitor.page.set_viewport_size(viewport)
        visitor.page.goto(urljoin(site.url, address))
        return visitor

    yield open_page
    faults = [fault for visitor in visitors for fault in visitor.faults]
    for altered in to_close:
        altered.close()
    for visitor in visitors:
        if not visitor.page.is_closed():
            visitor.leave()
            visitor.faults.clear()
            spare_visitors.append(visitor)
    assert faults == []
