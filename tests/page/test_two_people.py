"""Clocks, presence, hidden tabs, take-backs, the running score and moving a seat."""

from playwright.sync_api import expect

from visitor import PHONE, Hosted, released

SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""
# The page's clock moves only when a test moves it.
STILL_CLOCK = "window.now = 0; performance.now = () => now;"


def test_a_chosen_clock_counts_down_from_the_servers_reading(visit):
    pair = visit(viewport=PHONE, script=STILL_CLOCK)
    pair.choose("Custom")
    pair.page.get_by_label("Minutes each").fill("90")
    pair.sees("limit", "Each player has 90 minutes, and gains 3 seconds")
    pair.press("Two at this screen")
    pair.sees("title", "90+3")
    pair.sees("detail", "The clocks start once both have moved")
    pair.counts(".open[data-move=b1]", 1)
    pair.hold("**/api/games/*")  # Reading the state again would bring a new reading.
    pair.play("b1", "a2")
    clocks = pair.page.get_by_role("timer")
    expect(clocks).to_have_text(["1:30:00", "1:30:00"])
    pair.page.evaluate("now += 5391_000")
    expect(clocks).to_have_text(["0:09.0", "1:30:00"])
    pair.counts(".clock.running.low", 1)
    pair.check_accessible()
    pair.page.evaluate("now += 60_000")
    expect(clocks.first).to_have_text("0:00.0")
    pair.sees("status", "to move")


def test_a_loss_on_time_is_told_and_scored_and_its_rematch_is_offered_in_the_review(visit, site):
    game = Hosted(site, clock={"seconds": 0.1}).play("b1 d1")
    loser = visit(game.address, game.saved(1))
    loser.sees("status", "Bea wins on time")
    loser.follow("Review the game")
    loser.sees("summary", "on time")
    game.post("rematch", 2)
    loser.press("Accept the rematch")
    loser.sees("series", "Games won: Bea 1, Ann 0.")


def test_a_take_back_is_asked_for_refused_and_allowed_and_absence_shows(visit, site):
    game = Hosted(site).play("b1 d1")
    ann = visit(game.address, game.saved(1))
    ann.sees("detail", "Bea is not connected")
    bea = visit(game.address, game.saved(2), viewport=PHONE)
    ann.counts(".presence.connected", 1)
    ann.press("Ask to take back")
    bea.sees("request", "Ann asks to take back")
    ann.sees("request", "You have asked")
    bea.check_accessible()
    bea.press("Refuse")
    ann.sees("alert", "Bea did not agree")
    ann.press("Ask to take back")
    bea.press("Allow it")
    for player in (ann, bea):
        player.counts(".taken", 0)
    ann.play("f1")


def test_two_at_one_screen_take_back_freely(visit, site):
    game = Hosted(site).play("b1 d1 f1")
    pair = visit(game.address, game.saved(1, 2))
    for left in (2, 1):
        pair.press("Take back")
        pair.counts(".taken", left)
    pair.play("h1")
    assert game.moves() == ["b1", "h1"]


def test_a_private_link_moves_a_seat_once(visit, site):
    game = Hosted(site)
    laptop = visit(game.address, game.saved(1))
    laptop.expects_failed_requests = True
    laptop.press("Play on another device")
    link = laptop.page.get_by_label("Private link").input_value()
    laptop.press("Close")
    phone = visit(link, viewport=PHONE)
    phone.press("Play on this device")
    laptop.sees("detail", "Your seat was moved to another device")
    laptop.counts(".open", 0)
    phone.play("b1")
    assert "seat" not in phone.page.url
    laptop.page.goto(link)
    laptop.press("Play on this device")
    laptop.sees("alert", "already been moved")


def test_a_rematch_whose_invitation_was_used_is_not_offered(visit, site):
    game = Hosted(site)
    game.post("resign", 1)
    offer = game.post("rematch", 2)
    site.http.post(f"/api/games/{offer['id']}/join", json={"invite": offer["invite"]})
    late = visit(game.address, game.saved(1))
    late.sees("detail", "The rematch was taken up on another device")
    late.sees("next", "Watch the rematch")
    expect(late.part("rematch")).to_be_hidden()


def test_a_hidden_tab_is_told_of_its_turn_with_no_timer_unless_newer_ones_listen(visit, site):
    game = Hosted(site)
    guest = visit(game.address, game.saved(2), alter=True)
    guest.expects_failed_requests = True
    guest.sees("status", "Ann to move")
    streams, ended = [], []
    guest.page.on("request", lambda request: "/events" in request.url and streams.append(request))
    for event in ("requestfailed", "requestfinished"):
        guest.page.on(event, lambda request: ended.append(request))
    guest.page.evaluate(SET_HIDDEN, True)
    guest.waits_for(lambda: streams and streams[-1] not in ended)
    # Only the wait between one stream and the next, of at most 250 ms, still runs out.
    guest.page.evaluate("""() => {
        const later = setTimeout;
        window.setTimeout = (work, ms) => later(ms > 100 && ms <= 250 ? work : () => {}, ms);
    }""")
    game.play("b1")
    expect(guest.page).to_have_title("Your turn · doublecross")

    guest.page.evaluate("""() => {
        const tabs = JSON.parse(localStorage["doublecross.hiddenTabs"]);
        localStorage["doublecross.hiddenTabs"] = JSON.stringify(["a", "b", "c", ...tabs]);
        dispatchEvent(new Event("storage"));
    }""")
    guest.waits_for(lambda: all(stream in ended for stream in streams))


def test_what_the_third_release_stored_for_two_people_is_carried_out(visit, site):
    game = Hosted(site).play("b1")
    stored = released("v3-browser-two-people.json", id=game.id, token=game.tokens[1])
    player = visit(stored=stored)
    player.sees("limit", "7 minutes, and gains 4 seconds")
    player.waits_for(lambda: game.state()["takeback_offered_by"] == 1)
