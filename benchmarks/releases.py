"""Any other release of doublecross, installed elsewhere, as a child process.

    python -m venv build/other && build/other/bin/pip install "git+file://localhost$PWD@COMMIT"

`Release(python)` then solves and chooses moves beside this one, for a comparison in one run.
This file is also the child, so it uses only what every release has.
"""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

from doublecross import DotsAndBoxes, best_move, solve

OTHER_RELEASE = str(Path(__file__).parent.parent / "build" / "other" / "bin" / "python")


class Release:
    def __init__(self, python: str) -> None:
        pipe = subprocess.PIPE
        self._child = subprocess.Popen([python, __file__], stdin=pipe, stdout=pipe, text=True)

    def solve(self, game: DotsAndBoxes, **options: Any) -> tuple[int | None, float]:
        """The value, and the seconds that it took."""
        value, seconds = self._ask("solve", game, options)
        return value, seconds

    def best_move(self, game: DotsAndBoxes, **options: Any) -> tuple[int, ...]:
        return tuple(self._ask("best_move", game, options))

    def _ask(self, function: str, game: DotsAndBoxes, options: dict[str, Any]) -> Any:
        assert self._child.stdin and self._child.stdout
        question = [function, [game.rows, game.cols, game.extra_turn], game.history, options]
        print(json.dumps(question), file=self._child.stdin, flush=True)
        return json.loads(self._child.stdout.readline())


if __name__ == "__main__":
    for function, board, moves, options in map(json.loads, sys.stdin):
        game = DotsAndBoxes(*board)
        for move in moves:
            game.play(move)
        if function == "solve":
            solution = solve(game, **options)
            print(json.dumps([solution.value, solution.seconds]), flush=True)
        else:
            print(json.dumps(best_move(game, **options)), flush=True)
