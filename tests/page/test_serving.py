import asyncio
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import httpx
from fastapi import FastAPI
from playwright.sync_api import expect

from doublecross.engine import Level
from doublecross.games.setup import FOR_PEOPLE
from doublecross.service.page import add_page

from support import ROOT

STATIC = ROOT / "src" / "doublecross" / "service" / "static"
JAVASCRIPT = "text/javascript"


def fetch(path, public_url=None):
    add_page(app := FastAPI())
    app.state.service = SimpleNamespace(settings=SimpleNamespace(public_url=public_url))
    http = httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://127.0.0.1")
    with ThreadPoolExecutor(1) as thread:  # A test with a browser has a loop in this one.
        return thread.submit(asyncio.run, http.get(path)).result()


def test_a_browser_must_ask_again_for_every_file():
    files = [f"/page/{path.relative_to(STATIC).as_posix()}" for path in STATIC.rglob("[!.]*.*")]
    assert "/page/screens/play/home.js" in files
    for path in ["/", "/page/choices.js", *files]:
        headers = fetch(path).raise_for_status().headers
        assert headers["Cache-Control"] == "no-cache"
        assert headers["Content-Security-Policy"].startswith("default-src 'none'")


def test_the_form_offers_the_librarys_levels_and_board_and_remembers_choices(visit):
    player = visit()
    numbered = [level for level in Level if level.isdigit()]
    expect(player.part("levels").locator("label")).to_have_text(["Beginner", *numbered])
    expect(player.page.locator("[name=level]:checked")).to_have_value("1")
    player.press("Two at this screen")
    rows, cols, rules = FOR_PEOPLE.rows, FOR_PEOPLE.cols, FOR_PEOPLE.rules
    player.sees("title", f"{rows - 1}\N{MULTIPLICATION SIGN}{cols - 1} boxes, {rules} rule")

    player.follow("Play")
    player.choose("Alternate", "12")
    player.press("Two at this screen")
    player.sees("title", "alternate")
    player.page.goto("/")
    expect(player.page.locator("[name=level]:checked")).to_have_value("12")
    expect(player.page.get_by_label("Alternate")).to_be_checked()


def test_an_invitation_has_the_page_s_own_address_or_the_public_one(visit, site):
    host = visit()
    misled = {"x-forwarded-prefix": "/wrong"}
    host.page.route("**/api/games", lambda r: r.continue_(headers=r.request.headers | misled))
    assert host.invite().startswith(f"{site.url}/#game=")

    choices = fetch("/page/choices.js", "https://games.example/dots").text
    host.page.route("**/choices.js", lambda r: r.fulfill(body=choices, content_type=JAVASCRIPT))
    host.page.goto("/")
    assert host.invite().startswith("https://games.example/dots/#game=")
