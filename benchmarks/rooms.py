"""A class of 30 and two bots play a timed event, while the service is killed ten times.

On PostgreSQL there are two processes, and both are killed. Everybody shares one address, and the
rate limits are on. Each outage is longer than the most that any clock can show, so a flag would
fall in every game if an outage were charged. It fails at the first check that does not hold.
"""

import argparse
import random
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from classroom import Classroom
from servers import Postgres, Server, eventually

PUPILS, BOTS, KILLS = 30, ["3", "examples.first_bot:move"], 10
THINKING_SECONDS, OUTAGE_SECONDS = 0.4, 16
# A player has at most 13 turns on this board, so a clock never shows more than 15.9 seconds.
CLOCK = {"seconds": 12, "increment": 0.3}
SETTINGS = {"name": "Class", "rows": 4, "cols": 4, "rules": "classic", "clock": CLOCK}


def run(database: str, processes: int, seconds: int) -> None:
    pauses = random.Random(1)
    with ExitStack() as stack:
        servers = [stack.enter_context(Server(database)) for _ in range(processes)]
        room = stack.enter_context(Classroom(servers, SETTINGS, PUPILS, BOTS, THINKING_SECONDS))
        eventually(lambda: len(room.state()["members"]) == PUPILS + len(BOTS))
        room.host.ask(f"{room.path}/start", {"event": 1, "seconds": seconds})
        interrupted = []
        for _ in range(KILLS):
            time.sleep(pauses.uniform(6, 14))
            state = room.state()
            assert state["event"]["is_running"], "the event ended too soon: raise --seconds"
            interrupted.append(sum(not game["is_over"] for game in state["games"]))
            room.kill_servers()
            time.sleep(OUTAGE_SECONDS)
            for server in servers:
                server.start()
            for server in servers:
                eventually(server.is_up)
        eventually(lambda: room.state()["event"]["is_over"], seconds)
        print(f"  games in progress at each kill: {interrupted}")
        for name, count in room.check().items():
            print(f"  {name}: {count}")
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
