import os
import subprocess
import sys
from pathlib import Path

import pytest
from sqlalchemy import select

from doublecross import DotsAndBoxes
from doublecross.service.storage.database import Database
from doublecross.service.storage.tables import events, games

from game_client import Hosted, problem
from servers import PATIENCE, eventually, steady_server
from support import ROOT, read_one

BOX = [[0, 0, 0, 1], [0, 0, 1, 0], [1, 0, 1, 1], [0, 1, 1, 1]]
KEY = {"Idempotency-Key": "a-long-random-key-0001"}


def test_a_whole_game_and_its_record(server):
    game = Hosted(server, rows=2, cols=2, rules="classic", name="Robert'); DROP TABLE games;--")
    for ply, move in enumerate(BOX):
        assert game.state()["winner"] is None
        result = game.move(1 + ply % 2, move, ply=ply).json()
    assert (result["gained"], result["scores"], result["winner"]) == (1, [0, 1], 2)
    assert (game.state()["moves"], game.state()["owners"]) == (BOX, [[0, 0, 2]])
    record = read_one(server.http.get(f"{game.path}/record").content, strict=True)
    assert (record.game.winner(), record.players[0]) == (2, "Robert'); DROP TABLE games;--")
    assert game.move(2, BOX[3]).json() == result
    assert problem(game.move(2, BOX[3], "new")) == (409, "game_over")


def test_tomek_from_the_second_seat(server):
    game = Hosted(server, game="tomek", wild=[0, 3], seat=2)
    for ply, cell in enumerate([[0, 0], [1, 0], [0, 1], [1, 1], [0, 2]]):
        assert game.move(1 + ply % 2, cell).status_code == 200
    assert game.state()["winning_line"] == [[0, 0], [0, 1], [0, 2], [0, 3]]


def test_moves_by_name_are_answered_as_integers(server):
    game = Hosted(server, rows=2, cols=2)
    first, second = game.move(1, "b1", "a").json(), game.move(2, BOX[1], "b").json()
    assert (game.move(1, BOX[0], "a").json(), game.move(2, "a2", "b").json()) == (first, second)
    assert (first["move"], game.state()["moves"]) == (BOX[0], BOX[:2])
    assert problem(game.move(1, "b3", "a")) == (422, "move_id_reused")
    assert problem(game.move(1, "b2")) == (422, "malformed_move")
    tomek = Hosted(server, game="tomek", wild="d1")
    assert (tomek.state()["wild"], tomek.move(1, "a2").json()["move"]) == ([0, 3], [1, 0])


def test_refused_moves_change_nothing(server):
    game = Hosted(server)
    first = game.move(1, BOX[0], "a").json()
    before = game.state()
    game.tokens["stranger"] = Hosted(server).tokens[2]
    for response, expected in [
        (game.move(1, BOX[1]), (409, "not_your_turn")),
        (game.move(2, BOX[1], ply=0), (409, "stale_ply")),
        (game.move(1, BOX[1], "a"), (422, "move_id_reused")),
        (game.move(2, BOX[0]), (422, "illegal_move")),
        (game.move(2, [0, 0, 1, 1]), (422, "malformed_move")),
        (game.move(2, [True, 0, 2, 0]), (422, "invalid_request")),
        (game.move(2, BOX[1], "\0"), (422, "invalid_request")),
        (game.move("stranger", BOX[1]), (401, "unauthorized")),
        (server.http.get("/api/games/%00"), (404, "game_not_found")),
    ]:
        assert problem(response) == expected
    assert game.state() == before
    assert game.move(1, [0, 1, 0, 0], "a").json() == first
    assert game.move(2, BOX[1], "a").status_code == 200


def test_creating_and_joining_are_safe_to_retry(pair):
    answers = [s.http.post("/api/games", json={}, headers=KEY).json() for s in pair]
    assert len({(a["id"], a["token"], a["invite"]) for a in answers}) == 1
    assert problem(pair[0].http.post("/api/games", json={"rows": 3}, headers=KEY)) == (
        422,
        "key_reused",
    )
    game = Hosted(pair[0], join=False)
    assert game.join(headers=KEY).json() == game.join(pair[1], headers=KEY).json()
    assert problem(game.join()) == (409, "seat_taken")
    game.created["invite"] = "wrong"
    assert problem(game.join(headers=KEY)) == (403, "bad_invite")


def test_secrets_are_not_stored_shown_or_logged(server):
    game = Hosted(server)
    game.move(1, BOX[0])
    with Database(server.database).read() as connection:
        stored = str([connection.execute(select(table)).all() for table in (games, events)])
    everything = stored + str(game.state()) + server.output()
    assert game.created["id"] in stored
    assert not any(
        secret in everything for secret in (*game.tokens.values(), game.created["invite"])
    )


def test_resigning_and_a_rematch(server):
    game = Hosted(server, rows=3, cols=4, name="Ann")
    assert problem(game.post("rematch", 1)) == (409, "game_not_over")
    assert [game.post("resign", 1).json()["winner"] for _ in range(2)] == [2, 2]
    assert problem(game.post("resign", 2)) == (409, "game_over")
    assert read_one(server.http.get(f"{game.path}/record").content, strict=True).result.winner == 2
    seats = [game.post("rematch", seat).json() for seat in (1, 2, 1)]
    assert [seat["seat"] for seat in seats] == [2, 1, 2] and seats[0] == seats[2]
    game.path = f"/api/games/{game.state()['rematch']}"
    assert problem(game.move(1, BOX[0])) == (401, "unauthorized")
    game.tokens = {seat["seat"]: seat["token"] for seat in seats}
    assert game.move(1, BOX[0]).status_code == 200
    assert (game.state()["cols"], game.state()["players"][1]["name"]) == (4, "Ann")


def test_a_game_against_the_computer(server):
    game = Hosted(server, rows=3, cols=3, rules="classic", opponent="expert", seat=2)

    def my_turn():
        state = game.state()
        return state if state["player"] == 2 or state["is_over"] else None

    while not (state := eventually(my_turn))["is_over"]:
        move = next(m for m in DotsAndBoxes(3, 3).legal_moves() if list(m) not in state["moves"])
        assert game.move(2, move).status_code == 200
    assert state["winner"] == 1


@pytest.mark.parametrize(
    "body",
    [
        {"rows": 32},
        {"name": "x" * 41},
        {"rule": "classic"},
        {"game": "tomek", "wild": [4, 0]},
        {"game": "tomek", "wild": "e1"},
        {"game": "tomek", "rows": 4},
        {"wild": "a1"},
        {"opponent": "perfect"},
    ],
)
def test_games_past_the_limits(server, body):
    assert problem(server.http.post("/api/games", json=body)) == (422, "invalid_request")


def test_a_large_body_is_refused_even_in_chunks(server):
    for content in (b" " * 20_000, iter([b" " * 5000] * 4)):
        assert problem(server.http.post("/api/games", content=content)) == (413, "body_too_large")


def test_a_large_body_changes_nothing_where_none_is_read(server):
    game = Hosted(server)
    assert problem(game.post("resign", 1, " " * 20_000)) == (413, "body_too_large")
    assert not game.state()["is_over"]


def test_rate_limits_proxies_and_cors(tmp_path):
    site = "https://games.example"
    typed = "https://Games.example:443/"
    options = ["--trusted-proxy", "127.0.0.0/8", "--cors-origin", typed, "--public-url", site]
    with steady_server(f"sqlite:///{tmp_path}/games.db", *options) as server:

        def create(client):
            return server.http.post(
                "/api/games", json={}, headers={"X-Forwarded-For": client, "Origin": site}
            )

        *allowed, refusal = map(create, ["192.0.2.1"] * 61)
        assert all(answer.is_success for answer in allowed)
        assert (problem(refusal), refusal.headers["Retry-After"]) == ((429, "rate_limited"), "2")
        other = create("192.0.2.2")
        assert other.json()["invite_url"].startswith(site)
        assert other.headers["Access-Control-Allow-Origin"] == site


def test_schemathesis_finds_no_500(server, tmp_path):
    game = Hosted(server)
    # Half the requests go to a real game, with a real token.
    (tmp_path / "schemathesis.toml").write_text(
        f'[dictionaries.ids]\nvalues = ["{game.created["id"]}"]\n'
        '[parameters]\n"path.id" = { dictionary = "ids", probability = 0.5 }\n'
    )
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/openapi.json"]
    conformance = "response_schema_conformance,status_code_conformance,content_type_conformance"
    command += ["--checks", f"not_a_server_error,{conformance}", "--seed", "1"]
    # Analysis and puzzles never reach the database, so one run covers them.
    skipped = "events" if server.database.startswith("sqlite") else "events|analysis|puzzles"
    command += ["--exclude-path-regex", skipped]
    command += ["--phases", "coverage,fuzzing", "--max-examples", "20"]
    command += ["--request-timeout", str(PATIENCE), "--suppress-health-check", "too_slow"]
    command += ["--header", f"Authorization: Bearer {game.tokens[1]}"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


def test_the_manuals_game_with_curl(server):
    script = (ROOT / "docs/reference/service.md").read_text().split("```bash\n")[1].split("```")[0]
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    settings = {"API": f"{server.url}/api", "PATH": path}
    assert "Result: B wins" in subprocess.check_output(
        ["bash", "-ec", script], env=settings, text=True
    )


@pytest.mark.parametrize(
    "body",
    [
        '{"move_id": "1", "move": [0, 0, 0, 1], "ply": 0}',
        '{"move_id": "1", "move": "a1", "move": "b\\u0031"}',
        '{"move_id": "1", "move": [0, 0, 0, 1.0]}',
        '{"move_id": "1", "move": "b1", "ply": false}',
        '{"move_id": 1, "move": "b1"}',
    ],
)
def test_the_fast_path_for_moves_answers_as_the_ordinary_one(server, body):
    answers = []
    for media_type in ("application/json", "application/json; charset=utf-8"):
        game = Hosted(server)
        headers = {"Authorization": f"Bearer {game.tokens[1]}", "Content-Type": media_type}
        answers.append(server.http.post(f"{game.path}/moves", content=body, headers=headers).json())
    assert answers[0] == answers[1]
