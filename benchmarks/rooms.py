"""A class of 30 and two bots play a timed event, while the service is killed ten times.

`python benchmarks/rooms.py [sqlite|postgresql]` takes about seven minutes for each database. On
PostgreSQL there are two processes, and both are killed. Everybody shares one address, and the rate
limits are on. Each outage is longer than the most that any clock can show, so a flag would fall in
every game if an outage were charged. It fails at the first check that does not hold.
"""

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
THINKING_SECONDS, OUTAGE_SECONDS, EVENT_SECONDS = 0.4, 16, 400
# A player has at most 13 turns on this board, so a clock never shows more than 15.9 seconds.
CLOCK = {"seconds": 12, "increment": 0.3}
SETTINGS = {"name": "Class", "rows": 4, "cols": 4, "rules": "classic", "clock": CLOCK}


def run(database: str, processes: int) -> None:
    pauses = random.Random(1)
    with ExitStack() as stack:
        servers = [stack.enter_context(Server(database)) for _ in range(processes)]
        room = stack.enter_context(Classroom(servers, SETTINGS, PUPILS, BOTS, THINKING_SECONDS))
        eventually(lambda: len(room.state()["members"]) == PUPILS + len(BOTS))
        room.host.ask(f"{room.path}/start", {"event": 1, "seconds": EVENT_SECONDS})
        interrupted = []
        for _ in range(KILLS):
            time.sleep(pauses.uniform(6, 14))
            state = room.state()
            assert state["event"]["is_running"], "the machine is too slow for ten kills"
            interrupted.append(sum(not game["is_over"] for game in state["games"]))
            room.kill_servers()
            time.sleep(OUTAGE_SECONDS)
            for server in servers:
                server.start()
            for server in servers:
                eventually(server.is_up)
        eventually(lambda: room.state()["event"]["is_over"], EVENT_SECONDS)
        print(f"  games in progress at each kill: {interrupted}")
        for name, count in room.check().items():
            print(f"  {name}: {count}")
    print("  No move was lost or doubled, no flag fell, and the standings equal the recount.")


def main() -> None:
    kinds = sys.argv[1:] or ["sqlite", "postgresql"]
    if "sqlite" in kinds:
        print("SQLite, one process", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            run(f"sqlite:///{folder}/games.db", 1)
    if "postgresql" in kinds:
        print("PostgreSQL, two processes", flush=True)
        with Postgres() as postgres:
            run(postgres.new_database(), 2)


if __name__ == "__main__":
    main()
