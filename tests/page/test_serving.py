import httpx
from playwright.sync_api import expect

from doublecross.engine.play.levels import Level
from doublecross.games.setup import FOR_PEOPLE

from support import ROOT

STATIC = ROOT / "src" / "doublecross" / "service" / "static"


def test_a_browser_must_ask_again_for_every_file(site):
    files = [f"/page/{path.relative_to(STATIC).as_posix()}" for path in STATIC.rglob("[!.]*.*")]
    assert "/page/screens/home.js" in files
    with httpx.Client(base_url=site.url, trust_env=False) as http:
        for path in ["/", "/page/choices.js", *files]:
            assert http.get(path).raise_for_status().headers["Cache-Control"] == "no-cache"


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
