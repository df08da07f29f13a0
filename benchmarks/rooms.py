"""A class of 30 and two bots play a timed event, while the service is killed ten times.

On PostgreSQL there are two processes, and both are killed. Everybody shares one address, and the
rate limits are on. No flag may fall. Since a clock could pay for an outage and still not run out,
no move may have cost as much as one outage either. It fails at the first check that does not hold.
"""

import argparse
import json
import random
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from classroom import Classroom
from servers import Postgres, Server, eventually

PUPILS, BOTS, KILLS = 30, ["3", "examples.first_bot:move"], 10
THINKING_SECONDS, OUTAGE_SECONDS = 0.4, 16
CLOCK = {"seconds": 40}
SETTINGS = {"name": "Class", "rows": 4, "cols": 4, "rules": "classic", "clock": CLOCK}


def moves_in(room: Classroom) -> int:
    return sum(len(moves) for pupil in room.pupils for moves in list(pupil.moves.values()))


def costs_in(room: Classroom, game_id: str) -> Iterator[float]:
    """Yield what each move of a finished game took from its player's clock."""
    left = [CLOCK["seconds"]] * 2
    for line in room.host.ask(f"games/{game_id}/events").text.splitlines():
        if line.startswith("data: "):
            before, left = left, json.loads(line.removeprefix("data: "))["clock"]["remaining"]
            yield sum(before) - sum(left)


def run(database: str, processes: int, seconds: int) -> None:
    pauses = random.Random(1)
    with ExitStack() as stack:
        servers = [stack.enter_context(Server(database)) for _ in range(processes)]
        room = stack.enter_context(Classroom(servers, SETTINGS, PUPILS, BOTS, THINKING_SECONDS))
        eventually(lambda: len(room.state()["members"]) == PUPILS + len(BOTS))
        room.host.ask(f"{room.path}/start", {"event": 1, "seconds": seconds})
        for kill in range(1, KILLS + 1):
            # However slow the machine, some play goes on between two kills.
            enough = moves_in(room) + pauses.randrange(30, 200)
            eventually(lambda enough=enough: moves_in(room) >= enough)
            state = room.state()
            assert state["event"]["is_running"], "the event ended too soon: raise --seconds"
            room.kill_servers()
            killed_at, playing = time.monotonic(), sum(not g["is_over"] for g in state["games"])
            time.sleep(OUTAGE_SECONDS)
            for server in servers:
                server.start()
            for server in servers:
                eventually(server.is_up)
            down = time.monotonic() - killed_at
            print(f"  kill {kill}: {playing} games in progress, down for {down:.0f} s", flush=True)
        eventually(lambda: room.state()["event"]["is_over"], seconds)
        for name, count in room.check().items():
            print(f"  {name}: {count}")
        costs = [cost for game in room.state()["games"] for cost in costs_in(room, game["id"])]
        print(f"  seconds charged for a move: median {median(costs):.2f}, most {max(costs):.2f}")
        assert max(costs) < OUTAGE_SECONDS, "an outage was charged to a player"
    print("  No move was lost or doubled, no flag fell, and the standings equal the recount.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["sqlite", "postgresql"])
    parser.add_argument("--seconds", type=int, default=420, help="how long each event lasts")
    given = parser.parse_args()
    if given.only != "postgresql":
        print("SQLite, one process", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            run(f"sqlite:///{folder}/games.db", 1, given.seconds)
    if given.only != "sqlite":
        print("PostgreSQL, two processes", flush=True)
        with Postgres() as postgres:
            run(postgres.new_database(), 2, given.seconds)


if __name__ == "__main__":
    main()
