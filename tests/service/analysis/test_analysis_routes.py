import pytest

from doublecross import Tomek, from_code, read_games, review
from doublecross.records.formats.record import to_json
from doublecross.records.model import Record
from doublecross.render.graph import value_graph

from game_client import Hosted, problem
from server_clocks import UNTIL_STOPPED
from servers import steady_server
from support import EXAMPLES, exhaustive_move_values, json_lines, played, random_game

EMPTY_5X5 = {"rows": 6, "cols": 6, "rules": "classic", "moves": []}


@pytest.fixture(scope="module")
def limited(new_sqlite):
    with steady_server(new_sqlite(), "--trusted-proxy", "127.0.0.1") as server:
        yield server


@pytest.fixture
def ask(limited):
    return lambda route, **body: limited.http.post(f"/api/analysis/{route}", json=body)


def proofs_in(answer):
    return [line for line in json_lines(answer.text) if line["type"] != "estimate"]


@pytest.mark.parametrize("extra_turn", [True, False])
def test_a_positions_findings_agree_with_minimax(ask, extra_turn):
    game = random_game(3, extra_turn=extra_turn)
    _, value, *moves = proofs_in(ask("position", record=to_json(Record(game)), ply=14))
    expected = exhaustive_move_values(game.at(14))
    assert {tuple(found["move"]): found["value"] for found in moves} == expected
    assert value["exact"] and value["lower"] == expected[tuple(value["move"])] == max(
        expected.values()
    )


def test_what_is_not_proven_is_not_claimed(ask):
    for record in (EMPTY_5X5, {"rows": 31, "cols": 31, "moves": []}):
        _, value = proofs_in(ask("position", record=record, seconds=0.05))
        assert (value["exact"], value["move"]) == (False, None) and value["reason"]


def test_a_winner_is_given_without_a_margin(ask):
    _, value = proofs_in(ask("position", record={"moves": []}, seconds=0.05))
    assert (value["exact"], value["upper"], value["winner"]) == (False, -2, 2)
    assert value["result"] == "B wins by at least 2 with best play (proven)"


@pytest.mark.parametrize(
    "record", [EMPTY_5X5, {"moves": []}, {**EMPTY_5X5, "rows": 31, "cols": 31}]
)
def test_an_unproven_position_is_estimated(ask, record):
    lines = json_lines(ask("position", record=record, seconds=0.4).text)
    (value,) = (line for line in lines if line["type"] == "value")
    assert [line["type"] for line in lines[:2]] == ["chains", "estimate"]
    for estimate in (line for line in lines if line["type"] == "estimate"):
        assert set(estimate) == {"type", "expected", "margin", "move", "candidates", "has_opinion"}
        assert 0 <= estimate["expected"] <= (0 if value["winner"] == 2 else 1)
        assert estimate["move"] == estimate["candidates"][0]["move"]


def test_a_finished_game_is_not_estimated(ask):
    lines = json_lines(ask("position", record=to_json(Record(random_game(1)))).text)
    assert [line["type"] for line in lines] == ["chains", "value"]


def test_a_replay_and_a_review(ask):
    game = random_game(5, 3, 4)
    record = to_json(Record(game))
    moves = ask("replay", record=record).json()["moves"]
    assert {tuple(box): move["mover"] for move in moves for box in move["closed"]} == game.owners()
    *verdicts, summary = json_lines(ask("review", record=record).text)
    assert [v["number"] for v in verdicts if v["type"] == "verdict"] == list(range(17, 0, -1))
    assert summary["proven_from"] == 1


def test_a_reviews_estimates_have_their_own_fields(ask):
    record = to_json(Record(random_game(5, 9, 9, moves=3)))
    *lines, summary = json_lines(ask("review", record=record, seconds=1).text)
    verdicts = {line["number"]: line for line in lines if line["type"] == "verdict"}
    assert sorted(verdicts) == [1, 2, 3]
    for verdict in verdicts.values():
        assert (verdict["value"], verdict["changed_result"]) == (None, None)
        assert 0 <= verdict["expected"] <= 1 and verdict["likely_best_move"]
    assert summary["estimate_summary"] and summary["losing_move"] is None


def test_a_review_is_drawn_first_and_last_but_not_for_every_move(ask):
    game = random_game(5, 3, 4)
    lines = json_lines(ask("review", record=to_json(Record(game))).text)
    assert lines[0]["picture"]["attributes"]["data-proven"] == "0"
    proven = review(game, time_limit=None).moves
    assert lines[-2] == {"type": "graph", "picture": value_graph(proven, ("A", "B"))}
    assert sum(line["type"] == "graph" for line in lines) < game.ply


def test_tomek_has_no_chains_and_a_finished_game_no_moves(ask):
    game = Tomek.from_rows(["XXX.", "OOO.", "....", "...T"])
    value, best, *others = proofs_in(ask("position", record=to_json(Record(game))))
    assert (value["type"], value["lower"], best["value"], len(others)) == ("value", 1, 1, 8)
    (value,) = proofs_in(ask("position", record=to_json(Record(game.after("d1")))))
    assert (value["exact"], value["lower"], value["move"]) == (True, -1, None)


@pytest.mark.parametrize("name", ["ccgc.txt", "golem.txt", "endgame.txt", "table.csv", "tomek.in"])
def test_files_are_read(limited, ask, name):
    found = limited.http.post("/api/analysis/read", content=(EXAMPLES / name).read_bytes()).json()
    assert found["errors"] == []
    assert ask("svg", record=found["games"][0]["record"]).text.startswith("<svg")


@pytest.mark.parametrize(
    ("text", "missing", "remedy"),
    [
        ("[0,1,2]", "size", "rows= and cols="),
        ("+-+-+ +\n|A|A|\n+-+-+ +\nclassic", "turn", "player="),
        ("hello there", "format", "format="),
        ("Case #1: Draw", "input", "its input"),
        ("[[0,0,1,1]]", None, "move 1"),
    ],
)
def test_what_is_missing_is_data_and_the_remedy_is_the_query(limited, text, missing, remedy):
    found = limited.http.post("/api/analysis/read", content=text).json()
    (error,), (fault,) = found["errors"], found["faults"]
    assert fault["missing"] == missing and error.startswith(fault["cause"])
    assert remedy in error and "--" not in error
    assert (remedy in fault["cause"]) == (missing is None)


def test_the_encoding_may_be_stated(limited):
    def read(encoding):
        content = '{"players": ["Пётр", "b"], "moves": []}'.encode("koi8-r")
        return limited.http.post(f"/api/analysis/read?encoding={encoding}", content=content)

    assert read("koi8-r").json()["games"][0]["record"]["players"] == ["Пётр", "b"]
    assert read("utf-8").json()["faults"][0]["missing"] == "encoding"
    for unknown in ("klingon", "zlib", "%00"):
        assert problem(read(unknown)) == (422, "invalid_request")


def test_refusals(limited, ask):
    for body in (
        {"record": {"moves": [[0, 0, 1, 1]]}},
        {"record": {"rows": 10**9, "cols": 10**9, "moves": []}},
        {"record": EMPTY_5X5, "ply": 1},
    ):
        assert problem(ask("position", **body)) == (422, "invalid_record")
    assert problem(ask("review", record=EMPTY_5X5, seconds=31)) == (422, "invalid_request")
    assert problem(limited.http.post("/api/analysis/read", content=b" " * 300_000))[0] == 413
    in_chunks = [
        limited.http.post("/api/analysis/read", content=iter([b" " * 100_000] * count))
        for count in (2, 3)
    ]
    assert (in_chunks[0].status_code, problem(in_chunks[1])) == (200, (413, "body_too_large"))
    assert problem(limited.http.post("/api/analysis/read?rows=3")) == (422, "invalid_request")
    assert problem(limited.http.post("/api/analysis/read?format=pgn")) == (422, "invalid_request")


def test_searches_stop_when_the_client_leaves(limited, ask):
    request = {
        "json": {"record": EMPTY_5X5, "seconds": UNTIL_STOPPED},
        "headers": {"X-Forwarded-For": "192.0.2.7"},
    }
    post = limited.http.build_request("POST", "/api/analysis/position", **request)
    answers = [limited.http.send(post, stream=True) for _ in range(4)]
    assert [answer.status_code for answer in answers] == [200] * 4
    for answer in answers:
        answer.close()
    # Searches that went on would hold every worker for good.
    tiny = {"record": {"rows": 2, "cols": 2, "moves": []}}
    assert '"exact":true' in limited.http.post("/api/analysis/position", json=tiny).text


def test_the_page_has_a_strict_policy(limited):
    for path in ("/", "/page/main.js"):
        policy = limited.http.get(path).raise_for_status().headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy and "unsafe" not in policy


def test_a_hint_is_proven_only_if_it_is(ask, limited):
    game = random_game(3)
    hint = ask("hint", record=to_json(Record(game)), ply=14).json()
    values = exhaustive_move_values(game.at(14))
    assert hint["proven"] and values[tuple(hint["move"])] == max(values.values())
    assert problem(ask("hint", code=game.code())) == (409, "game_over")
    assert ask("hint", record=EMPTY_5X5).json()["proven"] is False
    hosted = Hosted(limited, start="tomek_XX1TOO10_X", opponent="casual")
    won = {"move": [0, 2], "reason": "It completes a line and wins.", "proven": True}
    assert won.items() <= hosted.post("hint", 1).json().items()


MISSED = next(iter(read_games(EXAMPLES / "missed-double-cross.json")))


def test_a_hint_comes_in_steps_and_says_when_the_game_is_lost(ask):
    hint = ask("hint", record=to_json(MISSED), ply=2).json()
    idea, place, move = hint["steps"]
    assert "g2" not in idea["text"] + place["text"] and place["boxes"] == [[0, 2]]
    assert move["text"].startswith("Play g2. With g2, you leave 2 boxes for your opponent")
    assert hint["comparison"]["best_line"][0] == hint["move"] and not hint["is_lost"]
    lost = ask("hint", record=to_json(MISSED), ply=0).json()
    assert lost["is_lost"] and "This position is lost" in lost["reason"]
    opening = ask("hint", record={"rows": 2, "cols": 4, "rules": "classic", "moves": []}).json()
    assert opening["is_lost"] and "best play. It " not in opening["reason"]


def test_a_review_has_reasons_and_accuracy(ask):
    lines = json_lines(ask("review", record=to_json(MISSED)).text)
    (mistake,) = (line for line in lines if line.get("reason"))
    reason = mistake["reason"]
    assert (mistake["number"], reason["kind"], reason["scores"]) == (3, "captures", [3, 6])
    assert mistake["line_movers"] == [1, 1, 1, 2, 2, 2, 2, 2, 2]
    assert mistake["best_line_movers"] == [1, 2, 2, 1, 1, 1, 1, 1, 1]
    assert mistake["explanation"] == f"{reason['sentence']} {reason['best_sentence']}"
    assert [(each["percent"], each["mistakes"]) for each in lines[-1]["accuracy"]] == [
        (75, [3]),
        (100, []),
    ]


def test_an_unproven_position_has_an_estimated_line_on_request(ask):
    (record,) = read_games(EXAMPLES / "ccgc.txt")
    body = {"record": to_json(record), "ply": 12, "seconds": 0.3}
    *earlier, line = json_lines(ask("position", **body, best_line=True).text)
    estimate = [found for found in earlier if found["type"] == "estimate"][-1]
    assert line["type"] == "estimated_line" and "line" not in [found["type"] for found in earlier]
    assert line["moves"][0] == estimate["move"] and 1 < len(line["moves"]) <= 6
    assert line["movers"] == list(played(record.game.at(12), line["moves"]).movers[12:])
    assert "estimated_line" not in ask("position", **body | {"seconds": 0.05}).text


def test_a_position_has_a_best_line_and_a_structure(ask):
    lines = json_lines(ask("position", record=to_json(MISSED), ply=2, best_line=True).text)
    (best,) = (line for line in lines if line["type"] == "line")
    assert list(played(MISSED.game.at(2), best["moves"]).scores()) == best["scores"] == [7, 2]
    assert best["movers"] == [1, 2, 2, 1, 1, 1, 1, 1, 1]
    found = ask("structure", record=to_json(MISSED), ply=0).json()
    assert [len(chain["boxes"]) for chain in found["chains"]] == [3, 6]
    assert ask("structure", code="tomek_XX1TOO10_X").json()["sentences"] == [
        "Threats: X can complete a line at c1."
    ]


def test_a_wrong_move_is_played_out_without_naming_the_answer(limited):
    def attempt(move):
        body = {"record": to_json(MISSED), "ply": 2, "moves": [move]}
        return limited.http.post("/api/puzzles/attempt", json=body).json()

    wrong, right = attempt("e2"), attempt("g2")
    assert wrong["reason"] == wrong["comparison"]["sentence"] and "g2" not in wrong["reason"]
    assert "you take 2 boxes, then have to open a chain of 6 boxes, and lose 3-6" in wrong["reason"]
    assert wrong["refutation"] == wrong["comparison"]["line"][1:][: len(wrong["refutation"])]
    assert right["verdict"] == "solved" and "you win 7-2" in right["reason"]


def test_a_move_for_a_record_or_a_code(ask):
    game = random_game(3)
    position = game.at(16)
    chosen = ask("move", record=to_json(Record(game)), ply=16, seconds=20).json()
    values = exhaustive_move_values(position)
    assert values[tuple(chosen["move"])] == max(values.values())
    assert from_code(chosen["code"]) == position.after(chosen["name"])
    won = {"move": [0, 2], "name": "c1", "code": "tomek_XXXTOO10_over"}
    assert ask("move", code="tomek_XX1TOO10_X", level="casual").json() == won
    assert problem(ask("move", code=game.code())) == (409, "game_over")
    assert problem(ask("move", code="boxes_")) == (422, "invalid_record")
    for bad in ({"seconds": 31}, {"level": "hard"}):
        assert problem(ask("move", code=position.code(), **bad)) == (422, "invalid_request")


def test_a_replay_has_codes_names_and_the_resignation(ask):
    game = random_game(5, 3, 4, moves=6)
    said = {"players": ["B", "A"], "colours": ["red", "blue"]}
    record = to_json(Record(game)) | said | {"result": {"winner": 1, "reason": "resignation"}}
    replay = ask("replay", record=record).json()
    codes = [each["code"] for each in (replay["start"], *replay["moves"])]
    assert list(map(from_code, codes)) == [game.at(ply) for ply in range(7)]
    assert replay | said | {"resigned": 2} == replay
    assert ask("replay", code=codes[3]).json()["start"]["code"] == codes[3]
    summary = json_lines(ask("review", record=record).text)[-1]
    assert summary["summary"].startswith("Blue resigned after move 6, so Red won.")
    large = random_game(1, 17, 17, moves=2)
    moves = ask("replay", record=to_json(Record(large))).json()["moves"]
    assert [move["code"] for move in moves] == [None, large.code()]
    assert problem(ask("replay")) == (422, "invalid_request")
    assert problem(ask("replay", code="boxes")) == (422, "invalid_record")


def test_setting_up_a_position(ask):
    box = [[0, 0, 0, 1], [0, 0, 1, 0], [1, 0, 1, 1], [0, 1, 1, 1]]
    drawn = {"rows": 3, "cols": 3, "rules": "classic", "sticks": box, "player": 2}
    answer = ask("setup", **drawn, owners=[[0, 0, 1]]).json()
    assert answer["code"] == "boxes_2x2_classic_x1xx1x6_A3_B"
    assert ask("replay", record=answer["record"]).json()["start"]["code"] == answer["code"]
    assert ask("setup", **drawn).json()["detail"] == "box (0, 0) has four sides but no owner"
    tomek = {"game": "tomek", "board": ["X..T", "....", "....", "...."]}
    assert ask("setup", **tomek, player=1).json()["code"] == "tomek_X2T12_X"
    assert ask("setup", **tomek, rows=4).json()["field"] == "rows"


@pytest.mark.parametrize(
    ("text", "query", "assumed"),
    [
        ("[[0,0,0,1]]", {}, ["size", "rules"]),
        ("0 0 0 1", {"rows": 3, "cols": 3}, ["rules"]),
        ("b1 a2", {}, ["size"]),
        ('{"rules": "classic", "moves": []}', {}, ["size"]),
        ("+-+\n\n+ +", {}, ["rules", "turn"]),
        ("+-+\n\n+ +", {"player": 1, "rules": "classic"}, []),
        ("+-+\n\n+ +\nclassic, B to move", {}, []),
    ],
)
def test_reading_says_what_it_assumed(limited, text, query, assumed):
    found = limited.http.post("/api/analysis/read", content=text, params=query).json()
    assert (found["games"][0]["assumed"], found["text"]) == (assumed, None)


def test_a_broken_file_comes_back_decoded_with_its_line(limited):
    text = "# Zoë\n0 0 0 1\n0 0 1 1\n"
    saved = text.replace("\n", "\r\n").encode("utf-16")
    found = limited.http.post("/api/analysis/read", content=saved).json()
    assert (found["text"], found["faults"][0]["line"]) == (text, 3)
    assert limited.http.post("/api/analysis/read", content=b"PK\3\4").json()["text"] is None
