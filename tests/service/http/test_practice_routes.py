"""Starting positions, taking back, hints, and rematches by invitation."""

from contextlib import closing

import pytest
from sqlalchemy import delete

from doublecross import from_code
from doublecross.service.storage.database import Database
from doublecross.service.storage.tables import games

from game_client import Hosted, problem
from servers import eventually
from support import read_one

TWO_LEFT = "boxes_1x1_classic_xx2_1_A"
B_TO_MOVE = "boxes_2x2_classic_x1xx1x6_A3_B"
TOMEK = "tomek_XX1TOO10_X"


def after(game, ply, server=None):
    return eventually(lambda: (state := game.state(server))["ply"] >= ply and state)


def test_a_game_from_a_position(server):
    game = Hosted(server, start=B_TO_MOVE, rows=3, opponent="casual")
    state, start = after(game, 1), from_code(B_TO_MOVE)
    assert (state["start"], state["rules"], state["movers"]) == (B_TO_MOVE, "classic", [2])
    assert [tuple(given["move"]) for given in state["given"]] == start.sticks()
    assert state["owners"] == [[0, 0, 1]]
    game.post("resign", 1)
    record = read_one(server.http.get(f"{game.path}/record").content, strict=True)
    assert (record.game.at(0), record.game.movers) == (start, [2])
    following = server.http.get(f"/api/games/{game.post('rematch', 1).json()['id']}").json()
    assert (following["start"], following["player"], following["ply"]) == (B_TO_MOVE, 2, 0)


def test_a_start_is_part_of_what_a_key_created(server):
    key = {"Idempotency-Key": "one-key-for-two-starts"}
    first, other = (
        server.http.post("/api/games", json={"start": code}, headers=key)
        for code in (TOMEK, "tomek_X2TO11_X")
    )
    assert (first.status_code, problem(other)) == (201, (422, "key_reused"))


@pytest.mark.parametrize(
    ("body", "field", "words"),
    [
        ({"start": TOMEK, "game": "boxes"}, "start", "game is boxes, which contradicts"),
        ({"start": TOMEK, "wild": "a4"}, "start", "wild is (3, 0), which contradicts"),
        ({"start": TWO_LEFT, "cols": 3}, "start", "cols is 3, which contradicts"),
        ({"start": TWO_LEFT, "rules": "alternate"}, "start", "rules is alternate, which"),
        ({"start": "boxes_1x1_classic_xxxx_A_over"}, "start", "is finished"),
        ({"start": "boxes_1x40_classic_121_40_A"}, "start", "up to 31x31 dots"),
        ({"start": ""}, "start", "is not a position's code"),
        ({"name": "a\nb"}, "name", "name may not hold line breaks"),
        ({"rows": 99, "nmae": 1}, "rows", "rows must be at most 31; nmae is not a field"),
        ({"wild": "b" * 41}, "wild", "wild may have at most 40 characters"),
        ([], None, "the body must be a JSON object"),
    ],
)
def test_a_refusal_names_its_field_in_plain_words(server, body, field, words):
    answer = server.http.post("/api/games", json=body)
    assert problem(answer) == (422, "invalid_request")
    assert answer.json()["field"] == field and words in answer.json()["detail"]


def test_taking_back_a_finished_game_in_two_processes(pair):
    first, second = pair
    game = Hosted(first, start=TWO_LEFT, opponent="casual")
    answer = game.move(1, "c2", "1").json()
    assert all(after(game, 2, server)["is_over"] for server in pair)
    undo = {"undo_id": "1", "ply": 2}
    state = game.post("undo", 1, undo).json()
    assert (state["ply"], state["is_over"], state["owners"]) == (0, False, [])
    assert game.move(1, "c2", "1", second).json() == answer
    assert game.state(second) == state
    with game.events(second, params={"after": 2}) as events:
        assert next(events) == (3, "undo", {"ply": 0})
        game.move(1, "b3", "2", second)
        assert [number for number, _, _ in events] == [4, 5]
    assert game.post("undo", 1, undo).json()["moves"] == [[1, 0, 1, 1], [0, 1, 1, 1]]


def test_help_is_only_for_the_player_against_the_computer(server):
    people, game = Hosted(server), Hosted(server, start=TOMEK, opponent="casual")
    assert problem(people.post("hint", 1)) == (409, "computer_only")
    assert problem(people.post("undo", 1, {"undo_id": "1"})) == (409, "computer_only")
    assert problem(server.http.post(f"{game.path}/hint")) == (401, "unauthorized")
    game.move(1, "c1")
    assert problem(game.post("hint", 1)) == (409, "game_over")


@pytest.mark.parametrize("by_link_first", [True, False])
def test_a_rematchs_link_or_the_old_token_seats_the_friend_but_never_both(server, by_link_first):
    game = Hosted(server, name="Ann")
    game.post("resign", 1)
    offer = game.post("rematch", 2).json()
    assert offer["invite_url"].endswith(f"#game={offer['id']}&invite={offer['invite']}")
    assert (game.state()["rematch_offered_by"], game.state()["rematch_is_accepted"]) == (2, False)
    path, invite = f"/api/games/{offer['id']}", {"invite": offer["invite"]}
    ways = [lambda: game.post("rematch", 1), lambda: server.http.post(f"{path}/join", json=invite)]
    seat, refused = (way() for way in (ways[::-1] if by_link_first else ways))
    assert (seat.json()["invite"], problem(refused)) == (None, (409, "seat_taken"))
    assert game.state()["rematch_is_accepted"]
    game.path, game.tokens[2] = path, seat.json()["token"]
    state = game.post("resign", 2).json()
    assert (state["winner"], state["players"][1]["name"]) == (1, "Ann")


def test_a_declined_rematch_cannot_be_played_and_makes_way_for_another(server):
    game = Hosted(server)
    game.post("resign", 1)
    offer = game.post("rematch", 2).json()
    path, declining = f"/api/games/{offer['id']}", {"rematch": offer["id"]}
    assert [game.post("decline", 1, declining).json()["rematch"] for _ in range(2)] == [None] * 2
    assert server.http.get(path).json()["is_declined"]
    joining = server.http.post(f"{path}/join", json={"invite": offer["invite"]})
    headers = {"Authorization": f"Bearer {offer['token']}"}
    moving = server.http.post(f"{path}/moves", json={"move": "b1", "move_id": "1"}, headers=headers)
    assert problem(joining) == problem(moving) == (409, "declined")

    again = game.post("rematch", 2).json()
    assert game.post("decline", 1, declining).json()["rematch"] == again["id"] != offer["id"]
    game.post("rematch", 1)
    assert problem(game.post("decline", 1, {"rematch": again["id"]})) == (409, "seat_taken")
    assert not game.state()["rematch_is_over"]
    headers = {"Authorization": f"Bearer {again['token']}"}
    server.http.post(f"/api/games/{again['id']}/resign", headers=headers)
    assert game.state()["rematch_is_over"]


def test_a_purged_rematch_makes_way_for_another(server):
    game = Hosted(server)
    game.post("resign", 1)
    purged = game.post("rematch", 1).json()["id"]
    with closing(Database(server.database)) as database, database.write() as connection:
        connection.execute(delete(games).where(games.c.id == purged))
    assert (game.state()["rematch"], game.state()["rematch_offered_by"]) == (None, None)
    again = game.post("rematch", 2).json()["id"]
    assert again != purged
    assert (game.state()["rematch"], game.state()["rematch_offered_by"]) == (again, 2)


def test_a_numbered_level_has_its_own_field_beside_the_nearest_name(server):
    for given, name, number in [(7, "strong", 7), ("12", "expert", 12), ("casual", "casual", None)]:
        computer = Hosted(server, rows=2, cols=2, opponent=given).state()["players"][1]
        assert (computer["computer"], computer["level"]) == (name, number)
    for bad in (0, 13, True, 7.5):
        answer = server.http.post("/api/games", json={"opponent": bad})
        assert answer.status_code == 422 and "opponent must be a number from 1 to 12" in answer.text
