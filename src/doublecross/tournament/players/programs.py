"""Players in their own processes: Python code, or a program that speaks UGI (see `ugi`)."""

import json
import shlex
import sys
import warnings
from collections.abc import Mapping
from dataclasses import astuple

from doublecross.engine import Limit
from doublecross.games import Game
from doublecross.games.errors import brief
from doublecross.games.notation import move_name
from doublecross.tournament.clock import Clock, Turn
from doublecross.tournament.players.base import ForfeitError, LoadError, Player
from doublecross.tournament.players.process import Log, NoThreadError, Process
from doublecross.tournament.players.process_tree import Command

_LEAST_READY_SECONDS, _MOST_READY_SECONDS, _IMPORT_SECONDS = 10.0, 60.0, 120.0
_GRACE_SECONDS, _URGENT_GRACE_SECONDS = 2.0, 0.3


class _SubprocessPlayer(Player):
    def __init__(self, name: str, command: Command, limit: Limit, log: Log | None) -> None:
        super().__init__()
        self._name, self._command, self._limit, self._log = name, command, limit, log
        self._process: Process | None = None
        self._handshake_done = False
        self._start_code = ""

    def _running(self) -> Process:
        if self._process is None:
            try:
                self._process = Process(self._command, self.stopped, self._log)
            except NoThreadError:  # This is no fault of the player's.
                raise
            except OSError as error:
                cause = (error.strerror or str(error)).lower()
                raise LoadError(f"cannot run {self._name}: {cause}") from None
            self._handshake_done = False
        return self._process

    def _ask_for_move(self, line: str, answers: tuple[str, ...], turn: Turn) -> str:
        answer = self._running().ask(line, answers, turn.allowed, turn.timeout_message)
        self.seconds_used = answer.seconds
        return answer.line

    def _start_and_moves(self, game: Game, is_new_game: bool) -> tuple[str, list[str]]:
        if is_new_game or not self._start_code:
            self._start_code = game.at(0).code()
        return self._start_code, list(map(move_name, game.history))

    def close(self, is_urgent: bool = False) -> tuple[str, ...]:
        process, self._process = self._process, None
        if process is None:
            return ()
        return process.close(_URGENT_GRACE_SECONDS if is_urgent else _GRACE_SECONDS)


class UgiPlayer(_SubprocessPlayer):
    def __init__(
        self, name: str, limit: Limit, clock: Clock, log: Log | None, options: Mapping[str, str]
    ) -> None:
        super().__init__(name, command_of(name), limit, log)
        self._options = options
        self._ready_seconds = min(max(clock.seconds, _LEAST_READY_SECONDS), _MOST_READY_SECONDS)

    def load(self) -> None:
        self._running()

    def get_ready(self, game: Game, is_new_game: bool) -> None:
        process = self._running()
        if not self._handshake_done:
            self._expect("ugi", "ugiok")
            for option, value in self._options.items():
                if option.lower() not in process.options:
                    warnings.warn(f"{self._name} declares no option {brief(option)}", stacklevel=1)
                process.send(f"setoption name {option} value {value}")
            self._expect("isready", "readyok")
            self._handshake_done = True
        if is_new_game:
            process.send("uginewgame")
            self._expect("isready", "readyok")
        code, moves = self._start_and_moves(game, is_new_game)
        process.send(" ".join(["position fen", code, *(moves and ["moves", *moves])]))
        self._expect("isready", "readyok")  # Waiting for this also skips any stray `bestmove`.

    def _expect(self, line: str, answer: str) -> None:
        if_late = f"it did not answer {line} with {answer} in {self._ready_seconds:g} s"
        self._running().ask(line, (answer,), self._ready_seconds, if_late)

    def move(self, game: Game, turn: Turn) -> str:
        answer = self._ask_for_move(f"go {self._limits(game, turn)}", ("bestmove",), turn)
        return "".join(answer.split()[1:2])

    def _limits(self, game: Game, turn: Turn) -> str:
        if turn.mine.is_total:
            theirs = turn.theirs if turn.theirs.is_total else turn.mine
            one, two = (turn.mine, theirs) if game.player == 1 else (theirs, turn.mine)
            return (
                f"p1time {_milliseconds(one.seconds)} p2time {_milliseconds(two.seconds)} "
                f"p1inc {round(1000 * one.increment)} p2inc {round(1000 * two.increment)}"
            )
        if turn.mine.is_told:
            return f"movetime {_milliseconds(turn.mine.seconds)}"
        if self._limit.nodes:
            return f"nodes {self._limit.nodes}"
        return f"movetime {_milliseconds(self._limit.time)}"


class HostedPlayer(_SubprocessPlayer):
    """A level or a Python function, in a process that runs `host.py`."""

    def __init__(self, name: str, limit: Limit, log: Log | None) -> None:
        # -P keeps the user's files from shadowing the modules that the host imports.
        python = [sys.executable, "-P", "-u", "-X", "faulthandler"]
        super().__init__(name, [*python, "-m", f"{__package__}.host"], limit, log)

    def load(self) -> None:
        try:
            self._import()
        except ForfeitError as error:
            raise LoadError(f"cannot load {self._name}: {error}") from None

    def _import(self) -> None:
        process = self._running()
        if not self._handshake_done:
            limit = self._limit
            request = json.dumps([self._name, [limit.time, limit.nodes, limit.threads]])
            if_late = f"it was not imported in {_IMPORT_SECONDS:g} s"
            _text_or_forfeit(
                process.ask(request, ("loaded", "crash"), _IMPORT_SECONDS, if_late).line
            )
            self._handshake_done = True

    def get_ready(self, game: Game, is_new_game: bool) -> None:
        self._import()
        request = json.dumps(self._start_and_moves(game, is_new_game))
        if_late = f"it did not take the position in {_MOST_READY_SECONDS:g} s"
        _text_or_forfeit(
            self._running().ask(request, ("ready", "crash"), _MOST_READY_SECONDS, if_late).line
        )

    def move(self, game: Game, turn: Turn) -> str:
        request = json.dumps([astuple(turn.mine), turn.seed])
        return _text_or_forfeit(self._ask_for_move(request, ("bestmove", "crash", "illegal"), turn))


def command_of(name: str) -> Command:
    """Return the command that `cmd=COMMAND` names."""
    line = name.removeprefix("cmd=")
    try:
        words = shlex.split(line, posix=sys.platform != "win32")
    except ValueError as error:
        raise LoadError(f"cannot read {brief(name)}: {str(error).lower()}") from None
    if not words:
        raise LoadError(f"{brief(name)} names no command")
    # On Windows, each program splits its own command line.
    return line if sys.platform == "win32" else words


def _text_or_forfeit(answer: str) -> str:
    word, _, rest = answer.partition(" ")
    text: str = json.loads(rest)
    if word == "crash":
        raise ForfeitError("crash", text)
    if word == "illegal":
        raise ForfeitError("illegal", text)
    return text


def _milliseconds(seconds: float) -> int:
    """At least 1, since engines tend to read 0 as no limit."""
    return max(round(1000 * seconds), 1)
