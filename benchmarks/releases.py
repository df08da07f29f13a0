"""Another release of doublecross that has an `Engine`, run as a child process.

    python -m venv build/other && build/other/bin/pip install "git+file://localhost$PWD@COMMIT"

`Release(python)` then solves and chooses moves beside this one, for a comparison in one run.
This file is also the child, so it uses only what every release has.
"""

import json
import math
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

from doublecross import DotsAndBoxes, Engine, solve
from doublecross.engine.estimate.network import shipped_network
from doublecross.engine.kernel import load_kernel
from doublecross.engine.proof.strings import strings_of

OTHER_RELEASE = str(Path(__file__).parent.parent / "build" / "other" / "bin" / "python")


def visits_a_second(game: DotsAndBoxes, seconds: float, threads: int) -> float:
    """The speed of the kernel's tree search, from an empty tree."""
    kernel, (sticks, ends) = load_kernel(), strings_of(DotsAndBoxes(game.rows, game.cols))
    tree = kernel.Estimator(shipped_network(kernel, game.rules), ends, game.extra_turn, 2**28)
    drawn, start = [sticks.index(stick) for stick in game.sticks()], time.perf_counter()
    moves = tree.search(drawn, game.lead, 0, seconds, math.inf, threads, None)[1]
    return sum(visits for _, visits, _ in moves) / (time.perf_counter() - start)


class Release:
    def __init__(self, python: str) -> None:
        pipe = subprocess.PIPE
        self._child = subprocess.Popen([python, __file__], stdin=pipe, stdout=pipe, text=True)

    def solve(self, game: DotsAndBoxes, **options: Any) -> tuple[int | None, float]:
        """The value, and the seconds that it took."""
        value, seconds = self._ask("solve", game, options)
        return value, seconds

    def best_move(self, game: DotsAndBoxes, **options: Any) -> tuple[int, ...]:
        """Its engine keeps what it has found, until `new_game`."""
        return tuple(self._ask("best_move", game, options))

    def new_game(self) -> None:
        self._ask("new_game", DotsAndBoxes(), {})

    def visits_a_second(self, game: DotsAndBoxes, **options: Any) -> float:
        return self._ask("visits_a_second", game, options)

    def _ask(self, function: str, game: DotsAndBoxes, options: dict[str, Any]) -> Any:
        assert self._child.stdin and self._child.stdout
        question = [function, [game.rows, game.cols, game.extra_turn], game.history, options]
        print(json.dumps(question), file=self._child.stdin, flush=True)
        return json.loads(self._child.stdout.readline())


if __name__ == "__main__":
    engine = Engine(memory_mb=256)
    for function, board, moves, options in map(json.loads, sys.stdin):
        game = DotsAndBoxes(*board)
        for move in moves:
            game.play(move)
        if function == "solve":
            solution = solve(game, **options)
            print(json.dumps([solution.value, solution.seconds]), flush=True)
        elif function == "new_game":
            engine = Engine(memory_mb=256)
            print("null", flush=True)
        else:
            ask = engine.best_move if function == "best_move" else visits_a_second
            print(json.dumps(ask(game, **options)), flush=True)
