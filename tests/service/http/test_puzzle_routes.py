import pytest
from brute_force import winning_sticks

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
    for _ in range(len(course(theme))):
        seen.append(next_puzzle(theme, seen[-1].id))
    assert seen == [*course(theme), None]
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
        assert first["labels"] == "computed" and lesson["count"] == len(course(Theme(theme))) >= 60
        last = course(Theme(theme))[-1].id
        assert problem(following(theme=theme, after=last)) == (404, "not_found")
    assert following(theme="", after="").json()["id"] == course(None)[0].id
    assert problem(following(after="nothing")) == (422, "invalid_request")
    assert problem(following(theme="forks")) == (422, "invalid_request")


def test_the_list_leads_to_each_puzzle(server):
    listed = server.http.get("/api/puzzles").json()
    assert [puzzle["id"] for puzzle in listed] == [puzzle.id for puzzle in course(None)]
    assert server.http.get(f"/api/puzzles/position/{listed[7]['id']}").json() | listed[7] == (
        server.http.get("/api/puzzles/next", params={"after": listed[6]["id"]}).json()
    )
    assert problem(server.http.get("/api/puzzles/position/nothing")) == (404, "not_found")


def test_a_lesson_is_refereed_step_by_step(server):
    def after(*moves, path="course/double-cross"):
        return server.http.post(f"/api/{path}", json={"moves": moves})

    assert "double-cross" in [lesson["id"] for lesson in server.http.get("/api/course").json()]
    chain, _, line = after().json()["step"]["marked"]
    assert (chain["label"], len(chain["boxes"]), line["moves"]) == ("6", 6, [[0, 3, 1, 3]])
    assert after("e2").json()["reason"].endswith("open the chain of 6. You lose 3-6.")
    assert len(after("g2").json()["replies"]) == 2
    assert after("f3", path="puzzles/themes/long-chains").json()["verdict"] == "solved"
    assert problem(after("b1")) == (422, "illegal_move")
    assert problem(after("e2", "g2")) == (422, "invalid_request")
    assert problem(after(path="course/nothing")) == (404, "not_found")


def test_an_early_puzzle_is_won_by_taking_and_says_why_a_double_cross_fails(attempt):
    starts = [from_code(puzzle.code) for puzzle in course(Theme.double_cross)[:8]]
    answers = [(game, winning_sticks(game)[0]) for game in starts]
    game, move = next((game, move) for game, move in answers if game.copy().play(move))
    solved = attempt(code=game.code(), moves=[move]).json()
    assert solved["verdict"] == "solved" and "instead, you leave 2 boxes" in solved["reason"]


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
