import pytest

from doublecross import from_code, solve
from doublecross.puzzles.collection import course, next_puzzle
from doublecross.puzzles.themes import Theme
from doublecross.records.formats.record import from_json
from doublecross.records.model import Options

from game_client import problem
from servers import steady_server

SMALL = {"rows": 3, "cols": 3, "rules": "classic", "moves": ["b1", "d1"]}


@pytest.fixture(scope="module")
def server(new_sqlite):
    """No puzzle touches the database, so one kind is enough."""
    with steady_server(new_sqlite()) as server:
        yield server


@pytest.fixture
def attempt(server):
    return lambda **body: server.http.post("/api/puzzles/attempt", json=body)


@pytest.mark.parametrize("theme", [None, *Theme])
def test_next_visits_each_puzzle_once_and_never_gets_easier(theme):
    seen = [next_puzzle(theme, None)]
    for _ in range(60):
        seen.append(next_puzzle(theme, seen[-1].id))
    assert seen == [*course(theme), None][:61]
    assert sorted(course(theme), key=lambda puzzle: puzzle.difficulty) == course(theme)


def test_themes_and_their_puzzles(server):
    def following(**query):
        return server.http.get("/api/puzzles/next", params=query)

    lessons = server.http.get("/api/puzzles/themes").json()
    assert [lesson["theme"] for lesson in lessons] == list(Theme)
    for lesson in lessons:
        theme, example = lesson["theme"], lesson["example"]
        first = following(theme=theme).json()
        assert first["theme"] == example["theme"] == theme and first["id"] != example["id"]
        assert from_json(first["record"], Options()).game == from_code(first["code"])
        assert first["labels"] == "computed" and lesson["count"] == 60
        last = course(Theme(theme))[-1].id
        assert problem(following(theme=theme, after=last)) == (404, "not_found")
    assert following(theme="", after="").json()["id"] == course(None)[0].id
    assert problem(following(after="nothing")) == (422, "invalid_request")
    assert problem(following(theme="forks")) == (422, "invalid_request")


def test_an_attempt_by_code_or_record_even_after_an_analysis(server, attempt):
    puzzle = server.http.get("/api/puzzles/next", params={"theme": "long-chains"}).json()
    server.http.post("/api/analysis/position", json={"record": SMALL})  # It ends with a stop.
    values = solve(from_code(puzzle["code"]), time_limit=None, all_moves=True).move_values
    good = attempt(code=puzzle["code"], moves=[max(values, key=values.get)]).json()
    assert good["verdict"] != "fails" and good["replies"] and not good["refutation"]
    bad = attempt(record=puzzle["record"], ply=0, moves=[min(values, key=values.get)]).json()
    assert bad["verdict"] == "fails" and bad["refutation"] and not bad["replies"]


@pytest.mark.parametrize(
    ("body", "code", "words"),
    [
        ({"moves": ["a2"]}, "invalid_request", "either record or code"),
        ({"code": "x", "record": SMALL, "moves": ["a2"]}, "invalid_request", "either record"),
        ({"code": "boxes", "moves": ["a2"]}, "invalid_record", "not a position's code"),
        ({"record": SMALL, "ply": 3, "moves": ["a2"]}, "invalid_record", "no move 3"),
        ({"record": SMALL, "moves": ["b1"]}, "illegal_move", "move 1: the stick"),
        ({"record": SMALL, "moves": ["a1"]}, "malformed_move", "names a dot"),
        ({"record": SMALL, "moves": ["a2", "e2"]}, "invalid_request", "the last move"),
        (
            {"record": {**SMALL, "rows": 12, "cols": 12}, "moves": ["a2"]},
            "unproven",
            "cannot prove",
        ),
    ],
)
def test_a_refusal_names_its_cause(attempt, body, code, words):
    answer = attempt(**body)
    assert problem(answer) == (422, code) and words in answer.json()["detail"]
