"""A hosted game as its clients see it."""

import json
from contextlib import contextmanager


class Hosted:
    def __init__(self, server, join=True, **settings):
        self.server = server
        response = server.http.post("/api/games", json=settings)
        assert response.status_code == 201, response.text
        self.created = response.json()
        self.path = f"/api/games/{self.created['id']}"
        self.tokens = {self.created["seat"]: self.created["token"]}
        if join and self.created["invite"]:
            seat = self.join().json()
            self.tokens[seat["seat"]] = seat["token"]

    def join(self, server=None, **request):
        body = {"invite": self.created["invite"]}
        return (server or self.server).http.post(f"{self.path}/join", json=body, **request)

    def post(self, action, seat, body=None, server=None):
        headers = {"Authorization": f"Bearer {self.tokens[seat]}"}
        return (server or self.server).http.post(
            f"{self.path}/{action}", json=body, headers=headers
        )

    def move(self, seat, move, move_id=None, server=None, **more):
        return self.post(
            "moves", seat, {"move_id": move_id or str(move), "move": move, **more}, server
        )

    def state(self, server=None):
        return (server or self.server).http.get(self.path).json()

    @contextmanager
    def events(self, server=None, **request):
        with (server or self.server).http.stream(
            "GET", f"{self.path}/events", **request
        ) as response:
            assert response.status_code == 200
            yield _parse_events(response.iter_lines())


def _parse_events(lines):
    fields = {}
    for line in lines:
        name, _, value = line.partition(": ")
        fields[name] = value
        if not line and "data" in fields:
            yield int(fields.get("id", 0)), fields["event"], json.loads(fields["data"])
            fields = {}


def problem(response):
    assert response.headers["content-type"] == "application/problem+json"
    return response.status_code, response.json()["code"]
