"""A room, as three browsers use it."""

import re

from playwright.sync_api import expect

from visitor import PHONE, released

SECOND_WINS = ["b1", "a2", "b3", "c2"]


def enter(visitor, name):
    visitor.page.get_by_label("Your name").fill(name)
    visitor.press("Enter the room")


def first_and_second(*players):
    for player in players:
        player.sees("status", re.compile("Your turn|to move"))
    return sorted(players, key=lambda player: player.part("status").inner_text() != "Your turn")


def standings(visitor):
    cells = visitor.part("members").locator("bdi, b").all_inner_texts()
    return " ".join(cells)


def test_three_browsers_play_in_a_room(visit):
    host = visit()
    host.choose_size(1, 1)
    host.press("Make a room")
    host.page.locator("dialog select").select_option("None")
    host.page.get_by_label("Name of the room").fill("<b>Club</b>")
    host.page.keyboard.press("Enter")
    host.sees("title", "<b>Club</b>")
    link = host.copy("Copy the link")
    ann, bea = visit(link), visit(link, viewport=PHONE)
    enter(ann, "Ann")
    ann.sees("status", "You are here as Ann.")
    bea.expects_failed_requests = True
    enter(bea, "ann")
    bea.sees("alert", "has that name")
    enter(bea, "=Bea")
    expect(bea.part("hosting")).to_be_hidden()

    ann.press("Challenge =Bea")
    bea.press("Decline")
    ann.sees("status", "You are here as Ann.")
    ann.press("Challenge =Bea")
    bea.sees("challenges", "Ann challenges you.")
    bea.check_accessible()
    requests = []
    host.page.on("request", lambda request: requests.append(request.url))
    bea.press("Accept")
    for number, (player, move) in enumerate(zip([ann, bea] * 2, SECOND_WINS, strict=True)):
        host.counts(".live-boards li", 1)
        host.counts(".live-boards .taken", number)
        player.play(move)
    host.waits_for(lambda: standings(host) == "=Bea 2 Ann 0")
    assert [url for url in requests if "/api/games/" in url] == []
    bea.sees("status", "You win")
    expect(bea.part("rematch")).to_be_hidden()
    bea.follow("Back to the room")

    enter(host, "Cy")
    host.sees("status", "You are here as Cy.")
    host.press("Start an event")
    first, second = first_and_second(host, bea)
    first.play("b1")
    ann.follow("Back to the room")
    ann.press("Pause")
    ann.counts(".live-boards .taken", 1)
    expect(ann.part("countdown")).to_be_visible()
    ann.check_accessible()
    for player, move in zip([second, first, second], SECOND_WINS[1:], strict=True):
        player.play(move)
    host.follow("Back to the room")
    host.press("End the event")
    host.press("Yes, end it")
    winner, loser = ("Cy", "=Bea") if second is host else ("=Bea", "Cy")
    host.sees("event", "Event 1 is over.")
    bea.follow("Back to the room")
    bea.sees("event", f"{winner} wins, with 2 points.")
    assert standings(bea) == f"{winner} 2 {loser} 0 Ann"
    bea.check_fits()

    host.choose("All games")
    expect(host.part("csv")).to_have_attribute("href", re.compile("standings$"))
    with host.page.expect_download() as download:
        host.follow("Download standings")
    assert '"\'=Bea",' in download.value.path().read_text("utf-8")
    host.press("Remove Ann")
    host.press("Yes, remove")
    ann.sees("status", "The host has removed you")
    host.sees("members", "Removed member")
    host.check_accessible()


def test_the_hosts_link_and_a_room_with_no_stream(visit, site):
    room = site.http.post("/api/rooms", json={"name": "Club"}).json()
    host = visit(alter=True)
    host.expects_failed_requests = True
    refusal = {"status": 429, "json": {"code": "rate_limited"}, "headers": {"Retry-After": "9999"}}
    host.page.route("**/rooms/*/events", lambda route: route.fulfill(**refusal))
    host.page.goto(f"#room={room['id']}&host={room['token']}")
    host.press("Start an event")
    host.sees("event", "Event 1 is on.")
    assert room["token"] not in host.page.url
    host.follow("Play")
    host.sees("rooms", "ClubYou are the host")


def test_leaving_a_room_withdraws_a_request_for_a_game(visit, site):
    room = site.http.post("/api/rooms", json={}).json()
    ann = visit(room["url"])
    enter(ann, "Ann")
    ann.press("Find me an opponent")
    ann.sees("status", "Looking for an opponent")
    with ann.page.expect_response("**/withdraw") as withdrawn:
        ann.follow("Puzzles")
    assert withdrawn.value.status == 204


def test_a_place_that_a_release_stored_is_kept(visit, site):
    room = site.http.post("/api/rooms", json={"name": "Club"}).json()
    path = f"/api/rooms/{room['id']}"
    tokens = [site.http.post(f"{path}/join", json={"name": name}).json()["token"] for name in "ab"]
    while not (games := site.http.get(path).json()["games"]):
        for token, opponent in zip(tokens, (2, 1), strict=True):
            bearer = {"Authorization": f"Bearer {token}"}
            site.http.post(f"{path}/seek", json={"opponent": opponent}, headers=bearer)
    known = {"room": room["id"], "host": room["token"], "token": tokens[0], "game": games[0]["id"]}
    member = visit(room["url"], released("v3-browser-rooms.json", **known))
    expect(member.part("hosting")).to_be_visible()
    member.follow("Go to your game")
    member.play("b1")
    expect(member.part("transfer")).to_be_hidden()
