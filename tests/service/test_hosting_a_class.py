"""A class behind one address, and what the log and the metrics show of it."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from prometheus_client.parser import text_string_to_metric_families

from doublecross.records.formats.record import to_json
from doublecross.records.model import Record

from game_client import Hosted, problem
from server_clocks import UNTIL_STOPPED
from servers import eventually, steady_server
from support import json_lines, random_game

PUPILS, WORKERS = 30, 2
ENDLESS = {"record": {"rows": 6, "cols": 6, "moves": []}, "seconds": UNTIL_STOPPED}


@pytest.fixture(scope="module")
def server(new_sqlite):
    """Its limits are half the usual ones."""
    options = f"--workers {WORKERS} --limit-scale 0.5 --access-log --metrics"
    with steady_server(new_sqlite(), *options.split(), "--trusted-proxy", "127.0.0.1") as server:
        yield server


def metric(server, name, **labels):
    families = text_string_to_metric_families(server.http.get("/metrics").text)
    samples = [sample for family in families for sample in family.samples]
    return sum(s.value for s in samples if (s.name, s.labels) == (f"doublecross_{name}", labels))


def test_thirty_reviews_at_once_are_queued_shortened_and_kept(server):
    records = [to_json(Record(random_game(seed, 3, 3))) for seed in range(PUPILS)]

    def review(record):
        return server.http.post("/api/analysis/review", json={"record": record})

    def jobs(state):
        return metric(server, "jobs", pool="analysis", state=state)

    with ThreadPoolExecutor(PUPILS + 1) as pupils, ExitStack() as busy:
        for _ in range(WORKERS):
            busy.enter_context(server.http.stream("POST", "/api/analysis/position", json=ENDLESS))
        eventually(lambda: jobs("running") == WORKERS)
        # Both players of the first game ask for its review.
        answers = pupils.map(review, [*records, records[0]])
        eventually(lambda: (jobs("waiting"), metric(server, "reviews_reused_total")) == (PUPILS, 1))
    *answers, opponents = answers
    assert [json_lines(answer.text)[-1]["proven_from"] for answer in answers] == [1] * PUPILS
    assert opponents.text == answers[0].text
    assert metric(server, "searches_shortened_total") == PUPILS

    assert [review(record).text for record in records] == [answer.text for answer in answers]
    assert metric(server, "reviews_reused_total") == PUPILS + 1


def test_a_limit_is_scaled_and_its_refusals_are_logged_once_and_all_counted(server):
    sent_by = {"X-Forwarded-For": "192.0.2.9"}
    answers = [server.http.post("/api/games", json={}, headers=sent_by) for _ in range(33)]
    assert [answer.status_code for answer in answers] == [201] * 30 + [429] * 3
    line = "WARNING Refused work from 192.0.2.9: too many new games from this address"
    assert server.output().count(line) == 1
    labels = {"method": "POST", "route": "/api/games", "status": "429"}
    assert metric(server, "http_requests_total", **labels) == 3


def test_every_line_has_a_time_and_neither_it_nor_a_metric_has_a_secret(server):
    game = Hosted(server)
    room = server.http.post("/api/rooms", json={}).raise_for_status().json()
    member = server.http.post(f"/api/rooms/{room['id']}/join", json={"name": "Ann"}).json()
    secrets = [game.created["id"], game.created["invite"], *game.tokens.values()]
    secrets += [
        room["id"],
        room["token"],
        member["token"],
        game.post("transfer", 2).json()["token"],
    ]
    game.move(1, "b1")
    server.http.head(game.path)
    server.http.get("/page/main.js")
    websocket = {"Connection": "Upgrade", "Upgrade": "websocket"}
    for secret in secrets:
        for url in (f"/%23invite={secret}", f"/?invite={secret}", f"/page/{secret}"):
            server.http.get(url, headers={"Referer": url})
        server.http.get(f"/api/games/{secret}/events?token={secret}&after=x", headers=websocket)
    log, metrics = server.output(), server.http.get("/metrics").text
    assert [secret for secret in secrets if secret in log + metrics] == []
    assert re.fullmatch(r"(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d[+-]\d{4} [A-Z]+ .*\n)+", log)
    for request in (
        "POST /api/games/{id}/moves 200",
        "HEAD /api/games/{id} 200",
        "GET /page/{path} 200",
        "GET - 404",
    ):
        assert f" INFO 127.0.0.1 {request} " in log


def test_metrics_and_the_access_log_are_off_unless_asked_for(pairs, new_sqlite):
    plain, _ = pairs(new_sqlite)
    assert problem(plain.http.get("/metrics")) == (404, "not_found")
    assert "GET" not in plain.output()
