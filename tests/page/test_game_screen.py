import re

from playwright.sync_api import expect

from support import read_one
from visitor import PHONE, Hosted

MARKUP = "<img src=x onerror=alert(1)>"


def friends(visit, site):
    game = Hosted(site)
    return visit(game.address, game.saved(1)), visit(game.address, game.saved(2), viewport=PHONE)


def test_two_play_a_whole_game_while_a_third_watches(visit):
    host = visit()
    host.choose_size(1, 2)
    host.page.get_by_label("Your name").fill(MARKUP)
    guest = visit(host.invite(), viewport=PHONE)
    guest.sees("inviter", f"{MARKUP} invites you")
    guest.page.get_by_label("Your name").fill("Bea")
    guest.press("Join the game")
    host.sees("status", "Your turn")
    watcher = visit(guest.page.url)
    watcher.sees("detail", "You are watching")
    assert "invite" not in watcher.page.url
    for player, move in zip([host, guest] * 3, ["b1", "d1", "b3", "d3", "a2", "c2"], strict=True):
        player.play(move)
    watcher.counts(".box.player-2", 1)
    watcher.counts(".open", 0)
    guest.page.locator(".open[data-move=e2]").tap()
    guest.sees("status", "You win")
    for other in (host, watcher):
        other.sees("status", "Bea wins")
        other.counts(".target.recent", 2)
        other.sees("scoreboard", MARKUP)
        other.counts("main img", 0)

    guest.press("Rematch")
    host.press("Accept the rematch")
    guest.play("b1")
    watcher.page.get_by_role("link", name="Watch the rematch").click()
    watcher.counts(".taken", 1)
    host.page.get_by_role("link", name="Play", exact=True).click()
    host.counts(".saved li", 2)
    host.check_accessible()
    host.page.get_by_role("link", name="Your turn").click()
    host.play("d1")


def test_a_reload_and_a_restart_lose_nothing(visit, site):
    host, guest = friends(visit, site)
    host.expects_failed_requests = guest.expects_failed_requests = True
    host.play("b1")
    guest.page.reload()
    guest.play("d1")
    host.sees("status", "Your turn")

    site.process.kill()
    guest.sees("trouble", "Offline")
    host.page.locator("[data-move=f1]").click()
    host.sees("outbox", "Your move f1")
    site.kill_and_restart()
    guest.play("a2")
    for player in (host, guest):
        player.counts(".taken", 4)
        expect(player.part("trouble")).to_be_hidden()


def test_a_move_whose_answer_is_lost_is_retried_under_its_id(visit, site):
    game = Hosted(site)
    host = visit(game.address, game.saved(1))
    host.expects_failed_requests = True
    sent = []

    def lose_the_first_answer(route):
        sent.append(route.request.post_data_json)
        answer = route.fetch()
        route.fulfill(response=answer) if len(sent) > 1 else route.abort()

    host.page.route("**/moves", lose_the_first_answer)
    host.play("b1")
    host.waits_for(lambda: len(sent) == 2)
    assert sent[0] == sent[1]
    game.play("d1")
    host.counts(".taken", 2)


def test_a_game_against_the_computer_by_keyboard_alone(visit, site):
    player = visit()
    keys = player.page.keyboard
    player.tab_to("[name=size]")
    keys.press("ArrowLeft")
    keys.press("ArrowLeft")
    player.tab_to("[value=computer]")
    keys.press("Enter")
    player.sees("title", "3\xd73 boxes, classic")
    player.tab_to(".target")
    # Along each row of sticks in turn, playing whichever are still open.
    for row in range(7):
        for _ in range(4):
            player.sees("status", re.compile("Your turn|win|tie"))
            if player.page.locator(".open:focus").count():
                keys.press("Enter")
                player.counts(".taken:focus", 1)
            keys.press("ArrowLeft" if row % 2 else "ArrowRight")
        keys.press("ArrowDown")
    player.counts(".box", 9)
    expect(player.page.locator("#announcer")).to_contain_text("Computer (level 1) played")
    game_id = player.page.url.partition("=")[2]
    assert read_one(site.http.get(f"/api/games/{game_id}/record").content).game.is_over


def test_tomek_at_one_screen_and_its_review(visit):
    both = visit(viewport=PHONE)
    both.choose("Tic-Tac-Toe-Tomek", "No T")
    both.press("Two at this screen")
    both.play("a1", "a2", "b1", "b2", "c1", "c2", "d1")
    both.sees("status", "Player X wins")
    both.tab_to(".target")
    for _ in range(3):
        both.page.keyboard.press("ArrowRight")
    cell, ring = (both.page.locator(f".recent:focus .{part}") for part in ("cell", "reach"))
    assert ring.bounding_box()["width"] < 0.9 * cell.bounding_box()["width"]
    both.counts(".winning", 4)
    both.check_accessible()
    both.page.get_by_role("link", name="Review the game").click()
    both.sees("summary", "O lost the game at move 6")
    both.press("Show the losing move")
    both.sees("comment", "played c2, which loses, where d1 draws")


def test_resigning_a_taken_seat_and_a_missing_game(visit, site):
    host = visit()
    link = host.invite()
    host.check_accessible()
    late = visit(link)
    late.sees("status", "You are invited")
    game_id, invite = re.findall(r"=([\w-]+)", link)
    token = site.http.post(f"/api/games/{game_id}/join", json={"invite": invite}).json()["token"]
    late.sees("detail", "already been used, and it seats only one person. You are watching")
    site.http.post(f"/api/games/{game_id}/resign", headers={"Authorization": f"Bearer {token}"})
    host.sees("status", "You win by resignation")
    late.expects_failed_requests = True
    late.page.goto("#game=0123")
    late.sees("detail", "There is no such game")


def test_choosing_alternate_says_which_seat_is_favoured(visit):
    player = visit(viewport=PHONE)
    expect(player.part("favoured")).to_be_hidden()
    player.choose("Alternate")
    player.sees("favoured", "favours whoever moves second")
    player.choose_size(7, 8)
    player.sees("favoured", "favours whoever moves first")
    player.choose("Tic-Tac-Toe-Tomek")
    expect(player.part("favoured")).to_be_hidden()


def test_a_hint_and_taking_back(visit, site):
    game = Hosted(site, rows=3, cols=3, opponent="casual")
    player = visit(game.address, game.saved(1))
    expect(player.part("undo")).to_be_disabled()
    player.press("Hint")
    player.sees("advice", "Hint:")
    player.counts(".marking, .target.proven", 0)
    player.press("Show where")
    player.counts(".marking", 1)
    player.counts(".target.proven", 0)
    player.press("Show move")
    player.sees("advice", "Proven: play")
    player.sees("advice", player.page.locator(".target.proven").get_attribute("data-move"))
    for _ in range(2):
        player.play("b1")
        player.counts(".taken", 2)
        expect(player.part("advice")).to_be_hidden()
        expect(player.part("undo")).to_be_enabled()
        player.part("undo").press("Enter")
        player.counts(".taken", 0)
    assert game.moves() == []
