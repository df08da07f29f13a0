"""What a client of an event stream relies on, beyond the order of its events."""

import socket

from doublecross import DotsAndBoxes

from game_client import Hosted, problem
from servers import PATIENCE, Server, steady_server


def test_an_idle_stream_sends_comments_and_is_not_buffered(tmp_path):
    restless = "from doublecross.service import live; live._SILENCE_SECONDS = 0.2"
    with steady_server(f"sqlite:///{tmp_path}/games.db", after=restless) as server:
        game = Hosted(server, join=False)
        with server.http.stream("GET", f"{game.path}/events") as response:
            assert response.headers["X-Accel-Buffering"] == "no"
            lines = filter(None, response.iter_lines())
            assert [next(lines)[0] for _ in range(2)] == [":", ":"]
            server.process.terminate()
            assert all(line.startswith(":") for line in lines)


def test_a_stream_is_refused_before_it_starts(server):
    game = Hosted(server)
    assert problem(server.http.get(f"{game.path}/events?after=2")) == (422, "invalid_request")
    assert problem(server.http.get(f"/api/games/{'0' * 20}/events")) == (404, "game_not_found")


def test_clients_that_hang_up_halfway_log_nothing(tmp_path):
    with Server(f"sqlite:///{tmp_path}/games.db", "--database-timeout", str(PATIENCE)) as server:
        game = Hosted(server, rows=11, cols=11)
        for ply, stick in enumerate(list(DotsAndBoxes(11, 11).legal_moves())[:200]):
            game.move(1 + ply % 2, stick)
        for _ in range(20):
            with game.events() as events:
                assert next(events)[1] == "join"
        with socket.create_connection(("127.0.0.1", server.port)) as upload:
            upload.sendall(b"POST /api/analysis/read HTTP/1.1\r\nHost: x\r\n")
            upload.sendall(b"Content-Length: 9\r\n\r\n1")
        assert game.state()["ply"] == 200
        assert "ERROR" not in server.output()
