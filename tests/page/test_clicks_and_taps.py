"""Every move that is played was meant, and every one that was meant is played."""

from playwright.sync_api import expect

from visitor import PHONE, Hosted

# The first player is to move, and can take three boxes with c2, e2 and g2.
CHAIN = "b1 b3 d1 d3 f1 f3 h1 a2"


def test_a_double_click_does_not_reach_the_board_that_follows(visit, site):
    def check(visitor, control):
        visitor.page.evaluate(count_moves)
        assert visitor.double_click(control, ".table .open"), "the second click must hit something"
        assert visitor.page.evaluate("sent") == 0

    count_moves = """() => {
        window.sent = 0;
        const send = fetch;
        window.fetch = (url, ...rest) => ((sent += url.endsWith("/moves")), send(url, ...rest));
    }"""
    player = visit(viewport={"width": 1280, "height": 800})
    check(player, player.page.get_by_role("button", name="Play the computer"))
    player.press("Resign")
    check(player, player.page.get_by_role("button", name="Play on", exact=True))

    game = Hosted(site, rows=6, cols=6)
    player = visit(stored=game.saved(1), viewport={"width": 700, "height": 700})
    player.part("form").evaluate("form => form.style.cssText = 'height: 160px; overflow: hidden'")
    check(player, player.page.locator(".saved a"))

    game = Hosted(site, ["Ann"], rows=6, cols=6)
    game.post("moves", 1, move="b1", move_id="1")
    guest = visit(game.invitation)
    check(guest, guest.page.get_by_role("button", name="Join the game"))

    game = Hosted(site, rows=6, cols=6)
    game.post("resign", 1)
    following = game.post("rematch", 1)["id"]
    guest = visit(f"#game={following}", game.saved(2))
    check(guest, guest.page.get_by_role("button", name="Accept the rematch"))


def test_a_double_tap_on_the_winning_move_asks_for_no_rematch(visit, site):
    game = Hosted(site, cols=2).play("b1 a2 b3")
    winner = visit(game.address, game.saved(2), viewport=PHONE)
    winner.double_click(winner.target("c2"), until="[data-part=rematch]")
    winner.sees("status", "You win")
    assert game.state()["rematch"] is None


def test_a_double_click_takes_back_one_move_and_each_deliberate_press_another(visit, site):
    game = Hosted(site, rows=6, cols=6, opponent="beginner")
    player = visit(game.address, game.saved(1))
    for count in (2, 4, 6):
        player.page.locator(".open").first.click()
        player.counts(".taken", count)
    expect(player.part("undo")).to_be_enabled()
    player.double_click(player.part("undo"), until="[data-part=detail]:has-text('Move 4')")
    player.sees("status", "Your turn")
    assert len(game.moves()) == 4

    release = player.hold("**/undo")
    for _ in range(2):
        player.part("undo").press("Enter")
    expect(player.part("undo")).to_be_disabled()
    release()
    player.counts(".taken", 0)
    assert game.moves() == []


def test_quick_captures_are_played_in_order_and_none_after_the_turn_has_passed(visit, site):
    game = Hosted(site).play(CHAIN)
    player = visit(game.address, game.saved(1))
    release = player.hold("**/moves")
    for name in ("c2", "e2", "h3", "g2"):
        player.target(name).click()
    player.counts(".pending", 4)
    player.sees("status", "Sending your move c2")
    release()
    player.sees("alert", "Your move g2 did not count: the turn had passed.")
    player.counts(".pending", 0)
    assert game.moves()[8:] == ["c2", "e2", "h3"]


def test_quick_moves_at_one_screen_are_each_the_right_player_s(visit, site):
    game = Hosted(site)
    both = visit(game.address, game.saved(1, 2))
    release = both.hold("**/moves")
    for name in ("b1", "d1", "f1"):
        both.target(name).click()
    release()
    both.counts(".taken", 3)
    assert game.state()["movers"] == [1, 2, 1]


def test_analysis_keeps_quick_clicks(visit, site):
    reader = visit(f"#review={Hosted(site).play(CHAIN).id}")
    reader.counts(".taken", 8)
    reader.expects_failed_requests = True
    release = reader.hold("**/replay")
    for name in ("c2", "e2", "g2"):
        reader.target(name).click()
    reader.counts(".pending", 3)
    release()
    reader.counts(".box.player-1", 3)


def test_the_board_never_moves(visit, site):
    game = Hosted(site, ["Wolfeschlegelsteinhausen Bergerdorff Sr.", "Bea"]).play(CHAIN)
    player = visit(game.address, game.saved(2), viewport=PHONE)
    board = player.page.locator(".board")
    place = board.bounding_box()
    game.play("c2 e2 g2 h3")
    player.sees("detail", "cannot be caught")
    assert board.bounding_box() == place
    player.go_offline()
    player.target("i2").click()
    player.sees("trouble", "Offline")
    player.sees("outbox", "i2")
    assert board.bounding_box() == place
    player.go_offline(False)
    player.sees("status", "wins")
    assert board.bounding_box() == place
