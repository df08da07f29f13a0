"""A reload, Back, a link or a second window finds you where you were."""

import json
import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from visitor import Hosted, lost_game, released


def test_an_analysis_keeps_its_move_and_line_in_a_link(visit):
    reader = visit("#open")
    record = {"rows": 3, "cols": 3, "rules": "classic", "players": ["Zo\xeb", "\u84dd\u65b9"]}
    text = json.dumps(record | {"moves": [[0, 0, 0, 1], [0, 1, 0, 2], [0, 0, 1, 0]]})
    reader.paste(text)
    reader.press("Previous move")
    reader.page.wait_for_url("**ply=2")
    reader.page.reload()
    reader.sees("ply", "Move 2 of 3")
    reader.play("d5")
    friend = visit(reader.copy("Copy a link to here"))
    friend.sees("comment", "Trying d5 after move 2")
    friend.sees("value", "\u84dd\u65b9 to move")
    friend.page.goto("/#record=eyJ2ZX")
    friend.sees("detail", "This link is cut short")
    reader.page.go_back()
    expect(reader.page.get_by_label("Paste a game")).to_have_value(text)


def test_back_finds_the_place_in_a_long_list(visit):
    reader = visit("#open")
    expect(reader.part("form")).to_be_visible()
    reader.drop("A.in", "300\n" + "XXXT\n....\nOO..\n....\n\n" * 300)
    case = reader.page.locator(".found li:nth-child(250) button")
    case.click()
    reader.sees("value", "X won")
    reader.page.go_back()
    expect(case).to_be_focused()
    expect(case).to_be_in_viewport()


def test_a_rematch_is_offered_in_the_list_and_the_review_and_its_link_seats(visit, site):
    game = lost_game(site)
    stored = game.saved(2)
    host = visit(game.address, game.saved(1))
    host.press("Rematch")
    expect(host.part("link")).to_be_visible()

    friend = visit(stored=stored)
    friend.sees("games", "Ann offers a rematch")
    friend.page.goto(f"/#review={game.id}")
    friend.sees("offer", "Ann offers a rematch")

    elsewhere = visit(host.part("link").input_value())
    elsewhere.press("Join the game")
    elsewhere.play("b1")
    host.sees("status", "Your turn")
    expect(friend.part("offer")).to_be_hidden()  # Accepting now would put two on one seat.


def test_a_second_window_notices_that_its_owner_has_joined(visit, site):
    game = Hosted(site, ["Ann"])
    game.post("moves", 1, move="b1", move_id="1")
    first = visit(game.invitation)
    second = visit(game.invitation, beside=first)
    second.sees("status", "You are invited")
    first.press("Join the game")
    second.play("d1")
    first.counts(".taken", 2)


def test_the_list_marks_purged_games_removes_rows_and_keeps_the_focus(visit, site):
    game, purged = Hosted(site).play("b1"), Hosted(site)
    lost = {
        k.replace(purged.id, "0" * 20): v.replace(purged.id, "0" * 20)
        for k, v in purged.saved(1).items()
    }
    player = visit(stored=game.saved(1))
    player.expects_failed_requests = True
    player.page.evaluate("lost => Object.assign(localStorage, lost)", lost)
    game.play("d1")
    release = player.hold("**/api/games/*")
    player.page.reload()
    row = player.page.locator(f".saved a[href$='{game.id}']")
    row.focus()
    release()
    player.sees("games", "No longer on the server")
    expect(row).to_contain_text("Your turn")
    expect(row).to_be_focused()
    player.page.locator("li:has-text('No longer') .remove").press("Enter")
    player.counts(".saved li", 1)
    player.press("Remove Ann vs Bea")
    player.press("Remove it")
    player.counts(".saved li", 0)


def test_a_purged_rematch_blocks_no_new_one(visit, site):
    game = lost_game(site)
    first = game.post("rematch", 2)["id"]
    player = visit(game.address, game.saved(1))
    player.sees("rematch", "Accept the rematch")
    with closing(sqlite3.connect(site.database.removeprefix("sqlite:///"))) as database, database:
        database.execute("DELETE FROM games WHERE id = ?", [first])
    player.part("rematch").click()
    player.sees("status", "Waiting for an opponent")
    assert first not in player.page.url


def test_blocked_storage_is_warned_of(visit):
    block = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('no'); }})"
    player = visit(script=block)
    player.press("Two at this screen")
    player.play("b1", "d1")
    expect(player.part("unstored")).to_be_visible()


def test_what_the_first_release_stored_still_works(visit, site):
    game, invited = Hosted(site), Hosted(site, ["Cy"])
    invite = invited.invitation.partition("invite=")[2]
    stored = released(
        "v1-browser.json", id=game.id, token=game.tokens[1], invited=invited.id, invite=invite
    )
    player = visit(stored=stored)
    expect(player.page.get_by_label("Your name")).to_have_value("Ann")
    expect(player.page.locator("[name=level]:checked")).to_have_value("12")
    player.sees("games", "Cy vs Ann")
    player.waits_for(lambda: game.moves() == ["b1"])
    game.play("d1")
    player.page.goto(f"/{game.address}")
    player.play("f1")

    kept = {"record": site.http.get(f"/api/games/{game.id}/record").json(), "warnings": ["old"]}
    player.page.evaluate("kept => history.pushState(kept, '', '#analyse')", kept)
    player.page.reload()
    player.sees("ply", "Move 3 of 3")
    player.sees("notice", "Warning: old")


def test_the_second_release_s_outbox_and_progress_still_work(visit, site):
    game = Hosted(site).play("b1 b3 d1 d3 f1 f3 h1 a2")
    player = visit("#puzzles", game.saved(1) | released("v2-browser.json", id=game.id))
    player.sees("themes", "1 of")
    player.waits_for(lambda: game.state()["is_over"])
    assert game.moves()[8:] == ["c2", "e2"]


def test_the_third_release_s_outbox_and_settings_still_work(visit, site):
    game = Hosted(site, opponent="1")
    player = visit(stored=game.saved(1) | released("v3-browser-play.json", id=game.id))
    player.sees("chosen", "4\xd74 boxes, classic rule \xb7 level 7")
    player.counts("[data-part=outbox] li", 0)
    assert game.state()["last_event_id"] >= 2 and game.moves() == []
    player.page.locator(".saved a").click()
    player.sees("sound", "Turn sound on")
