"""`doublecross connect`. A restart of the server is in `service/rooms/test_room_routes.py`."""

import pytest

from doublecross.online.client import service_and_room

from classroom import Caller, connected
from servers import eventually, free_port, steady_server

ID = "0123456789abcdef0123"


@pytest.fixture(scope="module")
def server(new_sqlite):
    with steady_server(new_sqlite(), "--no-rate-limit") as started:
        yield started


@pytest.mark.parametrize("service", ["http://localhost:8000", "https://example.org/games"])
@pytest.mark.parametrize("room", ["/#room=ID", "#room=ID", "/api/rooms/ID", "/#room=ID&host=x "])
def test_a_room_is_named_by_its_link_or_its_route(service, room):
    assert service_and_room(service + room.replace("ID", ID)) == (service, ID)


def test_what_cannot_work_is_refused_before_the_bot_enters(cli, server):
    room = server.http.post("/api/rooms", json={}).json()
    for url, player, words in [
        (server.url, "random", "expected a room's link"),
        (f"{server.url}/#room={ID}", "random", "there is no room with that id"),
        (f"http://127.0.0.1:{free_port()}/#room={ID}", "random", "cannot reach the service"),
        (room["url"], "nobody", "is not a player"),
        (room["url"], "cmd=no-such-program", "cannot run"),
    ]:
        result = cli("connect", url, player)
        assert result.exit_code and words in result.stderr
    assert server.http.get(f"/api/rooms/{room['id']}").json()["members"] == []


def test_a_bot_accepts_challenges_forfeits_when_it_fails_and_can_come_back(
    server, tmp_path, monkeypatch
):
    (tmp_path / "moody.py").write_text(
        "def move(game):\n"
        "    assert game.player == 2, 'I never start'\n"
        "    return next(iter(game.legal_moves()))\n"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=":")
    ann, settings = Caller([server.url]), {"rows": 2, "cols": 2, "clock": {"seconds": 3600}}
    room = ann.ask("rooms", settings).json()
    path, host = f"rooms/{room['id']}", {"Authorization": f"Bearer {room['token']}"}
    ann.token = ann.ask(f"{path}/join", {"name": "Ann"}).json()["token"]

    def challenge():
        games = ann.ask(path).json()["members"][0]["games"]
        ann.ask(f"{path}/seek", {"opponent": 2})
        return eventually(lambda: ann.ask(path).json()["games"][games:])[0]["id"]

    def ending_of(id):
        eventually(lambda: ann.ask(f"games/{id}").json()["is_over"])
        state = ann.ask(f"games/{id}").json()
        return state["players"][state["winner"] - 1]["name"], state["reason"]

    with connected(room["url"], "moody:move", "--name", "ann", "--secret", "s") as bot:
        eventually(lambda: "Entered the room as ann (2)." in bot.said())
        assert ann.ask(path).json()["members"][1]["is_bot"]
        game = challenge()
        ann.ask(f"games/{game}/moves", {"move_id": "1", "move": "c2"})
        eventually(lambda: ann.ask(f"games/{game}").json()["ply"] == 2)
        ann.ask(f"games/{game}/resign", {})
        assert ending_of(game) == ("ann (2)", "resignation")
        assert ending_of(challenge()) == ("Ann", "forfeit")
        eventually(lambda: "Lost to Ann by forfeit." in bot.said())
        assert "AssertionError: I never start" in bot.said()
        game = challenge()
    assert ending_of(game) == ("Ann", "forfeit")

    with connected(room["url"], "random", "--secret", "s") as bot:
        eventually(lambda: "Entered the room as ann (2)." in bot.said())
        server.http.post(f"/api/{path}/remove", json={"member": 2}, headers=host)
        assert bot.wait() == 1
        assert bot.said().endswith("error: the host has removed you from this room\n")
