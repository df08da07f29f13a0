"""The OpenAPI document and the manual's table of errors say what the service really does."""

import json
import re

import jsonschema_rs
import pytest

from doublecross.service.http.problems import STATUS_OF

from game_client import Hosted, problem
from support import ROOT, json_lines

BOX = ["b1", "a2", "b3", "c2"]
RECORD = {"rows": 2, "cols": 3, "moves": BOX, "players": ["Ann", "Bo"], "event": "Club night"}
RECORD |= {"date": "2026-12-25", "colours": ["red", "blue"]}
RECORD |= {"result": {"winner": 2, "reason": "resignation", "scores": [0, 1]}}


class Document:
    """Its schemas are closed here, so that a field which they do not list is an error."""

    def __init__(self, server):
        self.whole = server.http.get("/openapi.json").json()
        for schema in self.whole["components"]["schemas"].values():
            if "properties" in schema:
                schema["additionalProperties"] = False

    def validator(self, schema):
        return jsonschema_rs.Draft202012Validator(schema | {"components": self.whole["components"]})

    def check(self, response, items=None):
        """Return the body's lines, or the given events, once they have matched their schema."""
        path = re.sub("[0-9a-f]{20}", "{id}", response.url.path)
        answers = self.whole["paths"][path][response.request.method.lower()]["responses"]
        answer = (
            answers.get(str(response.status_code)) or answers[f"{response.status_code // 100}XX"]
        )
        [(media_type, content)] = answer["content"].items()
        assert response.headers["content-type"].partition(";")[0] == media_type
        if items is None:
            items = json_lines(response.text) if "json" in media_type else [response.text]
        for item in items:
            self.validator(content["schema"]).validate(item)
        return items


@pytest.fixture
def new_database(new_sqlite):
    """The answers' shapes do not depend on the database."""
    return new_sqlite


@pytest.fixture
def document(server):
    return Document(server)


def test_a_games_answers_and_every_kind_of_event(server, document):
    people = Hosted(server, rows=2, cols=3, name="Ann")
    practice = Hosted(server, wild="d1", game="tomek", opponent="beginner")
    timed = Hosted(server, clock={"seconds": 0.1})
    answers = [timed.move(1, "b1"), timed.move(2, "a2"), people.move(1, "b1"), people.move(1, "a2")]
    answers += [people.post("takeback", 1, {"takeback_id": "1", "step": "offer"})]
    answers += [people.post("resign", 2), people.post("transfer", 2)]
    answers += [people.post("rematch", 1), practice.post("hint", 1), practice.move(1, "a1")]
    answers += [practice.post("undo", 1, {"undo_id": "1"}), practice.post("resign", 1)]
    answers += [server.http.get(f"{game.path}/record") for game in (people, practice)]
    answers += [server.http.post("/api/games", json={}), server.http.get("/api/health")]
    assert [answer.is_success for answer in answers].count(False) == 1
    for answer in answers:
        document.check(answer)
    seen = set()
    for game in (people, practice, timed):
        response = server.http.get(f"{game.path}/events")
        sent = [
            dict(re.findall(r"^(\w+): (.*)", text, re.M)) for text in response.text.split("\n\n")
        ]
        events = [e | {"id": int(e["id"]), "data": json.loads(e["data"])} for e in sent if e]
        seen |= {event["event"] for event in document.check(response, events)}
    assert seen == {"join", "move", "undo", "resign", "rematch", "flag", "takeback", "transfer"}


def test_the_analysis_answers_and_their_lines(server, document):
    def ask(route, **body):
        return document.check(
            server.http.post(f"/api/analysis/{route}", json=body).raise_for_status()
        )

    lines = ask("position", record=RECORD) + ask("review", record=RECORD)
    lines += ask(
        "position", record={"rows": 6, "cols": 6, "rules": "classic", "moves": []}, seconds=0.1
    )
    kinds = {"chains", "estimate", "value", "move", "verdict", "graph", "summary"}
    assert {line["type"] for line in lines} == kinds
    for route in ("replay", "hint", "move", "svg"):
        ask(route, record=RECORD)
    [found] = ask("read", **RECORD)
    assert found["games"][0]["record"].keys() >= RECORD.keys()
    ask("setup", rows=2, cols=3, sticks=[[0, 0, 0, 1]], player=2)
    ask("setup", game="tomek", board=["X..T", "....", "....", "...."])
    document.check(server.http.get("/api/puzzles/themes").raise_for_status())


@pytest.mark.parametrize("record", [{}, {"record": None}, {"record": RECORD}])
@pytest.mark.parametrize("code", [{}, {"code": None}, {"code": "tomek_16_X"}])
def test_the_document_and_the_service_want_one_of_record_and_code(server, document, record, code):
    is_accepted = server.http.post("/api/analysis/replay", json=record | code).is_success
    assert is_accepted == (bool(record.get("record")) != bool(code.get("code")))
    for name in (
        "AboutGame",
        "AboutPosition",
        "PositionQuestion",
        "MoveQuestion",
        "ReviewQuestion",
    ):
        schema = document.validator({"$ref": f"#/components/schemas/{name}"})
        assert schema.is_valid(record | code) == is_accepted


def test_the_frameworks_own_refusals_have_listed_codes(server):
    as_json = {"Content-Type": "application/json"}
    refusals = [server.http.get("/api/nothing"), server.http.delete("/api/games")]
    refusals += [server.http.post("/api/games", content=b'"\xff"', headers=as_json)]
    codes = ["not_found", "method_not_allowed", "bad_request"]
    assert list(map(problem, refusals)) == [(STATUS_OF[code], code) for code in codes]


def test_the_manuals_table_lists_every_error_code_with_its_status():
    manual = (ROOT / "docs" / "reference" / "service.md").read_text("utf-8")
    rows = re.findall(r"^\|.*\b[45]\d\d\b.*", manual, re.M)
    unlisted = [
        code
        for code, status in STATUS_OF.items()
        if not any(f"`{code}`" in row and str(status) in row for row in rows)
    ]
    assert unlisted == []
