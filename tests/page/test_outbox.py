"""What waits to be sent, and what is tried again."""

import json

from playwright.sync_api import expect

from visitor import Hosted


def test_a_move_and_a_resignation_made_offline_are_shown_and_sent_from_any_screen(visit, site):
    game = Hosted(site)
    player = visit(game.address, game.saved(1))
    player.sees("status", "Your turn")
    player.go_offline()
    for name in ("b1", "d1"):
        player.target(name).click()
    player.press("Cancel your move d1")
    player.press("Resign")
    player.press("Yes, resign")
    player.sees("status", "Sending your resignation")
    player.follow("Play")
    expect(player.part("outbox").get_by_role("link")).to_have_text(
        ["Your move b1 will be sent.", "Your resignation will be sent."]
    )
    player.go_offline(False)
    player.sees("games", "Bea wins by resignation")
    assert game.moves() == ["b1"]
    expect(player.page.locator("#tray")).to_be_hidden()


def test_what_has_left_the_browser_cannot_be_cancelled_and_a_join_keeps_its_key(visit, site):
    guest = visit(Hosted(site, ["Ann"]).invitation)
    guest.expects_failed_requests = True

    def lose_the_answer(route):
        route.fetch()
        route.fulfill(status=403, body="A proxy's own page")

    guest.page.route("**/join", lose_the_answer)
    guest.press("Join the game")
    guest.sees("trouble", "Trying")
    guest.sees("outbox", "Your request to join is on its way.")
    guest.counts("[data-part=outbox] button", 0)
    guest.page.unroute_all(behavior="ignoreErrors")
    guest.sees("status", "Ann to move")
    guest.counts("[data-part=outbox] li", 0)
    expect(guest.part("resign")).to_be_visible()


def test_a_game_that_could_not_be_started_does_not_turn_up_later(visit):
    player = visit(alter=True)
    player.page.clock.install()
    keys = []
    player.page.on(
        "request", lambda r: r.method == "POST" and keys.append(r.headers["idempotency-key"])
    )
    player.go_offline()
    player.press("Play the computer")
    player.sees("alert", "No game was started. The server cannot be reached.")
    player.go_offline(False)
    player.page.clock.run_for(60_000)
    assert len(keys) == 1
    player.press("Play the computer")
    player.sees("status", "Your turn")
    assert keys == [keys[0]] * 2


def test_a_408_drops_no_move(visit, site):
    game = Hosted(site)
    player = visit(game.address, game.saved(1))
    player.expects_failed_requests = True
    player.page.route("**/moves", lambda route: route.fulfill(status=408), times=1)
    player.play("b1")
    assert game.moves() == ["b1"]


def test_a_stream_that_does_not_repeat_a_move_is_replaced(visit, site):
    cut_the_first_stream = """{
        const send = fetch;
        window.fetch = (url, options) => {
            if (!url.includes("/events") || window.isCut) return send(url, options);
            window.isCut = true;
            return new Promise((_, fail) => options.signal.addEventListener("abort", fail));
        };
    }"""
    game = Hosted(site)
    player = visit(game.address, game.saved(1), script=cut_the_first_stream)
    player.play("b1")
    game.play("d1")
    player.counts(".taken", 2)


def test_a_failed_analysis_is_retried_and_its_error_goes(visit, site):
    reader = visit(f"#review={Hosted(site).play('b1 d1').id}")
    expect(reader.page.get_by_text("Proven best line")).to_be_visible()
    reader.expects_failed_requests = True
    reader.page.route("**/position", lambda route: route.fulfill(status=503))
    reader.press("Previous move")
    reader.sees("trouble", "The server is busy")
    reader.page.unroute("**/position")
    expect(reader.page.get_by_text("Proven best line")).to_be_visible()
    expect(reader.page.locator("#tray")).to_be_hidden()

    def cut_short(code):
        line = json.dumps({"type": "error", "code": code, "detail": "it broke"})
        reader.page.route("**/position", lambda route: route.fulfill(body=f"{line}\n"), times=1)

    cut_short("engine_busy")
    reader.press("First position")
    reader.sees("value", "Ann to move")
    expect(reader.page.get_by_text("Proven best line")).to_be_visible()
    cut_short("internal_error")
    reader.press("Last position")
    reader.sees("alert", "The server failed")


def test_a_game_goes_on_without_a_stream_when_the_server_has_no_room(visit, site):
    game, player = Hosted(site), visit()
    player.expects_failed_requests = True
    refusal = {"json": {"code": "too_many_streams"}, "headers": {"Retry-After": "600"}}
    player.page.route("**/events?*", lambda route: route.fulfill(status=503, **refusal))
    with player.page.expect_response("**/events?*"):
        player.page.goto(f"/{game.address}")
    game.play("b1")
    player.counts(".taken", 1)
    expect(player.page.locator("#tray")).to_be_hidden()
