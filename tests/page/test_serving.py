import asyncio

import httpx
from fastapi import FastAPI
from playwright.sync_api import expect

from doublecross.engine.play.levels import Level
from doublecross.games.setup import FOR_PEOPLE
from doublecross.service.page import add_page

from support import ROOT

STATIC = ROOT / "src" / "doublecross" / "service" / "static"


def test_a_browser_must_ask_again_for_every_file():
    files = [f"/page/{path.relative_to(STATIC).as_posix()}" for path in STATIC.rglob("[!.]*.*")]
    assert "/page/screens/play/home.js" in files
    add_page(app := FastAPI())
    http = httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://127.0.0.1")
    for path in ["/", "/page/choices.js", *files]:
        headers = asyncio.run(http.get(path)).raise_for_status().headers
        assert headers["Cache-Control"] == "no-cache"
        assert headers["Content-Security-Policy"].startswith("default-src 'none'")


def test_the_form_offers_the_librarys_levels_and_board(visit):
    player = visit()
    expect(player.page.locator("[name=level] option")).to_have_text(
        [level.capitalize() for level in Level]
    )
    expect(player.page.locator("[name=level]")).to_have_value("casual")
    player.press("Two at this screen")
    rows, cols, rules = FOR_PEOPLE.rows, FOR_PEOPLE.cols, FOR_PEOPLE.rules
    player.sees("title", f"{rows - 1}\N{MULTIPLICATION SIGN}{cols - 1} boxes, {rules} rule")


def test_the_form_remembers_the_last_choices(visit):
    player = visit()
    player.choose("Alternate")
    player.page.locator("[name=level]").select_option("expert")
    player.press("Two at this screen")
    player.sees("title", "alternate")
    player.page.goto("/")
    expect(player.page.locator("[name=level]")).to_have_value("expert")
    expect(player.page.get_by_label("Alternate")).to_be_checked()
