"""From the first tap on the home page to the result, and the game after it."""

import re

from playwright.sync_api import expect

from doublecross import DotsAndBoxes
from doublecross.games.codes import code_of

from support import read_one
from visitor import Hosted

SMALL_PHONE = {"width": 360, "height": 640}
COUNT_NOTES = """() => {
    window.notes = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (when) { notes++; start.call(this, when); };
}"""


def in_view(player, *parts):
    for locator in (player.page.locator(".board"), *map(player.part, parts)):
        expect(locator).to_be_in_viewport(ratio=0.99)


def chain_for(player):
    """The code of a chain of three boxes that player 1 must open, or that player 2 can take."""
    game = DotsAndBoxes(2, 4, extra_turn=True)
    for name in ("b1", "b3", "d1", "d3", "f1", "f3", "a2")[: 5 + player]:
        game.play(name)
    return code_of(game)


def test_one_tap_starts_a_game_and_a_phone_shows_each_answer_with_the_board(visit):
    player = visit(viewport=SMALL_PHONE)
    player.go_offline()
    player.target("b1").tap()
    player.sees("alert", "No game was started. The server cannot be reached.")
    in_view(player, "alert")
    player.go_offline(False)
    player.choose("3\xd73")
    player.sees("chosen", "3\xd73 boxes")
    player.target("d1").tap()
    player.counts(".taken", 2)
    player.counts(".taken.player-1[data-move=d1]", 1)
    expect(player.page.locator(".seat bdi")).to_have_text(["You", "Computer (level 1)"])
    player.page.evaluate(COUNT_NOTES)
    for step in ("Hint", "Show where", "Show move"):
        player.press(step)
    player.sees("advice", re.compile(r"play \w"))
    in_view(player, "advice")

    for switch, is_heard in [("Turn sound off", False), ("Turn sound on", True)]:
        player.press(switch)
        player.page.evaluate("notes = 0")
        drawn = player.page.locator(".taken").count()
        player.page.locator(".open").first.click()
        player.waits_for(lambda drawn=drawn: player.page.locator(".taken").count() > drawn + 1)
        player.sees("status", "Your turn")
        assert bool(player.page.evaluate("notes")) == is_heard


def test_a_win_leads_to_the_next_level_whose_chain_is_taken_box_by_box(visit, site):
    game = Hosted(site, [None], cols=4, start=chain_for(2), seat=2, opponent="casual")
    player = visit(game.address, game.saved(2), viewport=SMALL_PHONE)
    player.play("c2", "e2", "g2")
    player.sees("headline", re.compile("You win\\s*3\u20130"))
    in_view(player, "headline", "afterwards")
    with player.page.expect_download() as download:
        player.follow("Download")
    record = read_one(download.value.path().read_bytes())
    assert record.game.is_over
    player.follow("Review the game")
    player.sees("value", "You won")
    assert read_one(player.download("Download record")).players == record.players
    player.page.go_back()
    player.press("Play level 2")
    player.sees("scoreboard", "Computer (level 2)")
    player.follow("Play")
    expect(player.page.get_by_label("2", exact=True)).to_be_checked()

    game = Hosted(site, cols=4, start=chain_for(1), opponent="1")
    player = visit(game.address, game.saved(1), alter=True)
    player.page.emulate_media(reduced_motion="no-preference")
    player.sees("status", "Your turn")
    player.page.clock.install(time=0)
    player.page.clock.pause_at(60)
    # That leap may have timed the stream out, and only moves that come by the stream are paced.
    with player.page.expect_response("**/events?*"):
        player.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    game.play("a2")
    player.waits_for(lambda: game.state()["is_over"])
    counts = {0}
    while max(counts) < 3:
        player.page.clock.run_for(100)
        counts.add(player.page.locator(".box").count())
    assert counts == {0, 1, 2, 3}
    player.counts(".box.fresh", 1)
    player.sees("headline", re.compile("The computer wins\\s*3\u20130"))


def test_two_of_one_name_start_by_enter_and_are_told_apart_also_offline(visit):
    both = visit(viewport={"width": 640, "height": 300})
    in_view(both, "prompt", "together")
    both.choose("8\xd78")
    both.page.get_by_label("Your name").fill("Sam")
    both.page.get_by_label("Other player").fill("Sam")
    both.page.get_by_label("Other player").press("Enter")
    both.sees("status", "Sam (A) to move")
    in_view(both, "scoreboard", "status")
    both.go_offline()
    names = ["b1", "a2", "b3", "c2", "d1"]
    for name in names:
        both.target(name).click()
    both.counts(".pending", 5)
    colours = [re.findall(r"player-(\d)", both.target(n).get_attribute("class")) for n in names]
    assert colours == [["1"], ["2"], ["1"], ["2"], []]


def test_a_rematch_can_be_declined_and_is_not_offered_once_it_is_over(visit, site):
    game = Hosted(site)
    game.post("resign", 1)
    host, friend = visit(game.address, game.saved(1)), visit(game.address, game.saved(2))
    host.press("Rematch")
    friend.press("Decline")
    host.sees("status", "The rematch was declined")
    expect(host.part("invitation")).to_be_hidden()
    expect(friend.part("rematch")).to_have_text("Rematch")

    again = game.post("rematch", 1)
    stored = game.saved(2)
    headers = {"Authorization": f"Bearer {again['token']}"}
    site.http.post(f"/api/games/{again['id']}/resign", headers=headers)
    friend.page.reload()
    friend.sees("next", "See how the rematch ended")
    expect(friend.part("rematch")).to_be_hidden()
    friend.page.evaluate("stale => Object.assign(localStorage, stale)", stored)
    friend.follow("Play")
    friend.counts(".saved li", 1)
    friend.counts(".offer", 0)


def test_a_game_that_has_never_loaded_is_listed(visit):
    player = visit()
    player.expects_failed_requests = True
    player.page.route("**/api/games/*", lambda route: route.abort())
    player.press("Play the computer")
    player.sees("trouble", "Offline")
    player.follow("Play")
    player.sees("games", "Not loaded yet")
    player.page.unroute_all(behavior="ignoreErrors")
    player.follow("Continue your last game")
    player.sees("status", "Your turn")
