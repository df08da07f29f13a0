"""The process that a Python function, or a level, plays in. `HostedPlayer` is the other end."""

import json
import os
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from queue import SimpleQueue
from typing import IO

from doublecross.engine import Limit
from doublecross.games import Game
from doublecross.games.codes import from_code
from doublecross.games.moves import MOVE_ERRORS, MoveLike
from doublecross.tournament.clock import NO_CLOCK, Clock, Turn
from doublecross.tournament.players.level import BUILT_IN, built_in_player

_LONGEST_CAUSE = 1000


def main() -> None:
    # The pipes carry the protocol, so the function's output goes to stderr, and its input is empty.
    requests, answers = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    inbox: SimpleQueue[str | None] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests, inbox), daemon=True).start()

    def answer(word: str, text: str = "") -> None:
        print(word, json.dumps(text[:_LONGEST_CAUSE]), file=answers, flush=True)

    try:
        if not (request := inbox.get()):
            return
        name, limit = json.loads(request)
        choose = _chooser(name, Limit(*limit))
        answer("loaded")
        while request := inbox.get():
            code, moves = json.loads(request)
            game = from_code(code)
            for played in moves:
                game.play(played)
            answer("ready")  # The player's time starts with the next request.
            if not (request := inbox.get()):
                return
            clock, seed = json.loads(request)
            move = choose(game.copy(), Turn(Clock(*clock), NO_CLOCK, seed))
            try:
                game.play(move)
                answer("bestmove", game.name_of(game.history[-1]))
            except MOVE_ERRORS as error:
                answer("illegal", str(error))
    except BaseException as error:  # A user's code may raise anything.
        _print_frames("Traceback", traceback.extract_tb(error.__traceback__))
        if isinstance(error, SystemExit):
            answer("crash", f"it exited, by sys.exit({error.code!r})")
        else:
            answer("crash", f"{type(error).__name__}: {error}")
        while inbox.get():  # Stay alive until the match says to quit.
            pass


def _chooser(name: str, limit: Limit) -> Callable[[Game, Turn], MoveLike]:
    if name in BUILT_IN:
        return built_in_player(name, limit).move
    module, _, attribute = name.partition(":")
    sys.path.insert(0, os.getcwd())  # As `python -m` would.
    function = getattr(import_module(module.removesuffix(".py")), attribute)
    if not callable(function):
        raise TypeError(f"{attribute} is not a function")
    return lambda game, _: function(game)


def _listen(requests: IO[str], inbox: SimpleQueue[str | None]) -> None:
    """Queue requests until the match ends. Then show where a hung function is."""
    for line in requests:
        if line == "quit\n":
            break
        inbox.put(line)
    if frame := sys._current_frames().get(threading.main_thread().ident or 0):
        _print_frames("Stopped at", traceback.extract_stack(frame))
    inbox.put(None)


def _print_frames(heading: str, frames: traceback.StackSummary) -> None:
    theirs = [f for f in frames if f.filename != __file__ and not f.filename.startswith("<frozen")]
    if theirs:
        lines = "".join(traceback.format_list(theirs))
        with suppress(OSError):  # The match may be gone.
            print(f"{heading} (most recent call last):\n{lines}", end="", file=sys.stderr)


if __name__ == "__main__":
    main()
