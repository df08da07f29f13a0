"""What users stored with a release opens whole in every later one."""

import json
import pickle
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import MetaData, create_engine, insert

from doublecross import (
    Analysis,
    Candidate,
    DotsAndBoxes,
    Record,
    Result,
    Review,
    Solution,
    Tomek,
    Verdict,
    from_code,
    read_games,
)
from doublecross.service.storage.database import VERSION_TABLE, Database

from servers import eventually, steady_server
from support import json_lines

HERE = Path(__file__).parent
BOX = [(0, 0, 0, 1), (0, 0, 1, 0), (1, 0, 1, 1), (0, 1, 1, 1)]


def test_version_1_records():
    whole, resigned, tomek, begun = read_games(HERE / "v1.jsonl", strict=True)
    assert (whole.players, whole.event, whole.date) == (("Zoë", "蓝方"), "Club night", "2026-12-25")
    assert (whole.game.scores(), whole.game.rules, whole.game.ply) == ((0, 2), "classic", 7)
    assert (resigned.game.owners(), resigned.game.movers) == ({(0, 0): 1}, [2])
    assert resigned.result == Result(2, "resignation")
    assert (tomek.game.status(), tomek.game.wild) == ("X won", (0, 3))
    assert begun.game.to_rows() == ["X...", "....", "....", "...O"]


@pytest.mark.parametrize("stored", json_lines((HERE / "v1-codes.jsonl").read_text()))
def test_version_1_codes(stored):
    position = dict(stored)
    code = position.pop("code")
    if "board" in position:
        game = Tomek.from_rows(position.pop("board"), **position)
    else:
        owners = {(r, c): owner for r, c, owner in position.pop("owners", ())}
        game = DotsAndBoxes.from_position(**position, owners=owners)
    assert (from_code(code), game.code()) == (game, code)


@pytest.fixture
def pickled():
    return pickle.loads((HERE / "v1.pickle").read_bytes())


def test_pickled_games_of_boxes(pickled):
    game, begun, grid = pickled["boxes"], pickled["boxes_from_position"], pickled["grid"]
    assert (game.rows, game.cols, game.rules, game.history) == (3, 4, "classic", BOX)
    assert (game.movers, game.owners(), game.player) == ([1, 2, 1, 2], {(0, 0): 2}, 2)
    assert (begun.movers, begun.undo()) == ([2], (0, 1, 0, 2))
    assert begun == DotsAndBoxes.from_position(2, 3, sticks=BOX, owners={(0, 0): 1}, player=2)
    assert (repr(grid), grid.place(*BOX[3])) == ("<DotGrid 3x3 dots>", 1)


def test_pickled_games_of_tomek(pickled):
    game, begun = pickled["tomek"], pickled["tomek_from_position"]
    assert (game.wild, game.history) == ((0, 3), [(0, 0), (1, 0), (0, 1), (1, 1), (0, 2)])
    assert (game.status(), begun.movers, begun.undo()) == ("X won", [2], (3, 3))
    assert begun == Tomek.from_rows(["X...", "....", "..T.", "...."])


def test_a_pickled_record(pickled):
    record = pickled["record"]
    game = from_code("boxes_1x2_classic_xxxxxxx_BB_over")
    said = (("Zoë", "蓝方"), Result(2, "resignation", (0, 2)), ["a warning"])
    assert record == Record(game, *said, event="Club night", date="2026-12-25")
    assert (record.game.history[:4], record.game.ply, record.line, record.case) == (BOX, 7, 3, 1)


def test_a_pickled_solution_and_review(pickled):
    solution, review = pickled["solution"], pickled["review"]
    line = [(0, 2, 1, 2), (1, 1, 1, 2), (0, 1, 0, 2)]
    values = dict.fromkeys(line, 2)
    assert solution == Solution(
        exact=True, value=2, lower=2, upper=2, move=line[0], line=line, move_values=values
    )
    assert solution.nodes == 5
    slip = {"value": -2, "best_value": 0, "best_move": BOX[3], "boxes_lost": 2}
    assert review.moves[0] == Verdict(number=1, player=1, move=BOX[0], changed_result=True, **slip)
    assert [verdict.mark for verdict in review.moves] == ["??"] + [""] * 6
    assert (review.losing_move, review.loser, review.proven_from) == (1, 1, 1)
    assert review.summary.startswith("A lost the game at move 1")
    assert (review.moves[0].reason, review.accuracy[0].mistakes) == (None, [1])


@pytest.fixture
def second_pickled():
    """The second release named other modules in its pickles than the first did."""
    return pickle.loads((HERE / "v2.pickle").read_bytes())


def test_a_solution_pickled_by_the_second_release(second_pickled):
    line = [(0, 2, 1, 2), (1, 1, 1, 2), (0, 1, 0, 2)]
    proven = {"exact": True, "value": 2, "lower": 2, "upper": 2, "winner": 2, "move": line[0]}
    solution = second_pickled["solution"]
    assert solution == Solution(**proven, line=line, move_values=dict.fromkeys(line, 2))
    assert solution.nodes == 4


def test_analyses_pickled_by_the_second_release(second_pickled):
    moves = [(0, 2, 1, 2), (0, 1, 0, 2), (1, 1, 1, 2)]
    won = {"expected": 1.0, "margin": 2.0, "lower": 2, "upper": 2}
    candidates = [Candidate(move=move, **won) for move in moves]
    assert second_pickled["analysis"] == Analysis(
        exact=True, value=2, winner=2, move=moves[0], candidates=candidates, **won
    )
    unproven = second_pickled["open_analysis"]
    assert (unproven.exact, unproven.value, unproven.winner) == (False, None, None)
    assert unproven.candidates[0] == Candidate(
        move=(5, 3, 5, 4), expected=0.5, margin=0.0, lower=-25, upper=25
    )


def test_a_review_pickled_by_the_second_release(second_pickled):
    review = second_pickled["review"]
    assert review == Review(
        moves=review.moves,
        losing_move=1,
        loser=1,
        proven_from=1,
        win_proven_until=7,
        summary="A lost the game at move 1: b1 is worth -2, but c2 would have tied (0). "
        + review.moves[0].explanation,
    )
    values = dict.fromkeys(["value", "lower", "upper", "best_value", "best_lower", "best_upper"], 2)
    best = {"move": BOX[1], "best_move": BOX[1], "boxes_lost": 0, "changed_result": False}
    assert review.moves[1] == Verdict(number=2, player=2, **values, **best)
    assert [verdict.mark for verdict in review.moves] == ["??"] + [""] * 6


def test_a_pickled_reason_and_structure():
    stored = pickle.loads((HERE / "v3-reasons.pickle").read_bytes())
    reason = stored["review"].moves[2].reason
    assert (reason.kind, reason.scores, reason.best_scores) == ("captures", (3, 6), (7, 2))
    assert (reason.ending.opener, len(reason.ending.chains[0].boxes)) == (1, 6)
    assert [region.nimstring for region in stored["structure"].regions] == [0, 0]


def restore(version, address, scratch):
    is_sqlite = address.startswith("sqlite")
    path = address.removeprefix("sqlite:///") if is_sqlite else scratch / "stored.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript((HERE / f"v{version}.sql").read_text())
    if is_sqlite:
        return
    # On PostgreSQL: the same rows, in the tables of that version's migration.
    database, source, tables = Database(address), create_engine(f"sqlite:///{path}"), MetaData()
    database.migrate(f"{version:04}")
    tables.reflect(source, only=lambda name, _: name != VERSION_TABLE)
    with source.connect() as old, database.write() as new:
        for table in tables.sorted_tables:
            new.execute(table.delete())
            if rows := old.execute(table.select()).mappings().all():
                new.execute(insert(table), rows)


def holds(answer, stored):
    """Later releases may add fields."""
    if isinstance(stored, dict):
        return all(holds(answer[key], value) for key, value in stored.items())
    if isinstance(stored, list):
        return len(answer) == len(stored) and all(map(holds, answer, stored))
    return answer == stored


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_stored_database_answers_as_it_did(version, new_database, tmp_path):
    address = new_database()
    restore(version, address, tmp_path)
    known = json.loads((HERE / f"v{version}-answers.json").read_text())
    with steady_server(address) as server:
        for exchange in known["exchanges"]:
            answer = server.http.request(**exchange["request"]).raise_for_status().json()
            assert holds(answer, exchange["answer"]), exchange["request"]
        eventually(lambda: server.http.get(known["computer_to_move"]).json()["moves"])
        if version == 1:  # What the migration adds.
            state = server.http.get("/api/games/4a61ce9ff857d07579b7").json()
            assert (state["rematch_offered_by"], state["start"], state["given"]) == (1, None, [])
        if version == 2:
            state = server.http.get("/api/games/fd5d1229ee19dc89f098").json()
            assert (state["clock"], state["series"]) == (None, {"wins": [1, 0], "ties": 0})
        if version == 3:  # Its clock was running when it was stored, and has not run since.
            clock = server.http.get(known["clock_running"]).json()["clock"]
            assert clock["running"] == 1 and 3000 < clock["remaining"][0] <= 3600
