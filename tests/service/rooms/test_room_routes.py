"""Rooms over HTTP."""

import json
import re
from contextlib import ExitStack

import jsonschema_rs

from classroom import Classroom
from game_client import problem
from servers import eventually, steady_server

WITHOUT_WAITING = """
from doublecross.service.rooms import pairing
pairing.GATHERING_SECONDS = pairing.REPEAT_SECONDS = 0
"""


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def events_of(response):
    lines = response.iter_lines()
    for line in lines:
        if line.startswith("event: "):
            yield {"event": line[7:], "data": json.loads(next(lines).removeprefix("data: "))}


def test_one_stream_tells_of_all_that_another_process_does(pair):
    here, there = (server.http for server in pair)
    settings = {"name": "Club", "start": "tomek_XX1TOO10_X", "clock": {"seconds": 3600}}
    created = here.post("/api/rooms", json=settings)
    id, host = created.json()["id"], created.json()["token"]
    path = f"/api/rooms/{id}"
    assert (created.status_code, created.headers["location"]) == (201, pair[0].url + path)
    assert created.json()["url"] == f"{pair[0].url}/#room={id}"
    document = here.get("/openapi.json").json()

    def checked(route, media_type, body):
        answers = document["paths"]["/api/rooms/{id}" + route]["get"]["responses"]
        schema = answers["200"]["content"][media_type]["schema"]
        jsonschema_rs.validate(schema | {"components": document["components"]}, body)
        return body

    with there.stream("GET", f"{path}/events") as response:
        events = (checked("/events", "text/event-stream", each) for each in events_of(response))

        def hear(name, condition):
            return next(e["data"] for e in events if e["event"] == name and condition(e["data"]))

        room = hear("room", bool)
        assert (room["members"], room["game"], len(room["given"])) == ([], "tomek", 4)
        here.post(f"{path}/start", json={"event": 1, "seconds": 3600}, headers=bearer(host))
        tokens = [here.post(f"{path}/join", json={"name": name}).json()["token"] for name in "ab"]
        while not here.get(path).json()["games"]:
            for token in tokens:
                here.post(f"{path}/seek", json={"games": 0}, headers=bearer(token))
        game = hear("game", bool)
        mover = bearer(tokens[game["members"][0] - 1])
        assert (game["board"]["moves"], game["event"]) == ([], 1)
        here.post(
            f"/api/games/{game['id']}/moves", json={"move_id": "1", "move": "c1"}, headers=mover
        )
        standings = hear("room", lambda room: room["standings"])["event"]["standings"]
        assert [place["points"] for place in standings] == [2, 0]
        assert hear("game", lambda game: game["is_over"])["winner"] == 1

    state = here.get(path)
    assert len(checked("", "application/json", state.json())["games"]) == 1
    assert not re.search("|".join([host, *tokens, "hash", "salt"]), state.text)
    record = checked("/records", "application/x-ndjson", there.get(f"{path}/records").json())
    assert (record["event"], record["moves"]) == ("Club, event 1", [[0, 2]])
    assert problem(here.get(f"{path}/records?event=2")) == (422, "invalid_request")
    assert problem(here.post(f"{path}/remove", json={"member": 1})) == (401, "unauthorized")
    assert problem(here.post("/api/rooms", json={"opponent": 3})) == (422, "invalid_request")
    for route in ("", "/events", "/records", "/standings"):
        assert problem(here.get(f"/api/rooms/{'0' * 20}{route}")) == (404, "room_not_found")


def test_a_class_at_one_address_is_within_the_limits_and_survives_a_kill(new_sqlite):
    """No limit refills on this server."""
    with steady_server(new_sqlite(), after=WITHOUT_WAITING) as server:
        settings = {"rows": 2, "cols": 3, "rules": "classic"}
        with Classroom([server], settings, pupils=3, bots=["random"]) as room:
            [bot] = room.bots
            eventually(lambda: room.state() and bot.said())
            room.host.ask(f"{room.path}/start", {"event": 1, "seconds": 3600})
            eventually(lambda: len(bot.said().splitlines()) > 1)
            server.kill_and_restart()
            eventually(lambda: re.search(r"in contact again\n(Won|Lost|Tied)", bot.said()))
            room.host.ask(f"{room.path}/end", {"event": 1})
            assert room.check()["games of bots"] > 0

        http = server.http
        path = f"/api/rooms/{http.post('/api/rooms', json={}).json()['id']}"
        tokens = [
            http.post(f"{path}/join", json={"name": f"p{n}"}).json()["token"] for n in range(31)
        ]
        with ExitStack() as streams:
            for token in tokens:
                stream = http.stream("GET", f"{path}/events", headers=bearer(token))
                streams.enter_context(stream).raise_for_status()
                http.post(f"{path}/seek", json={}, headers=bearer(token)).raise_for_status()
