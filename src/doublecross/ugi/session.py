"""Answers a runner's lines. Searches run beside it, one at a time, so it never stops listening."""

import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import IO

from doublecross import __version__
from doublecross.engine import Engine, Limit, check_playable, load_networks
from doublecross.games import Game
from doublecross.games.codes import from_code
from doublecross.games.errors import brief
from doublecross.render.escaping import printable
from doublecross.ugi.go import limit_in
from doublecross.ugi.search import Search
from doublecross.ugi.settings import Settings

_LONGEST_LINE = 2**16
_QUERIES: dict[str, Callable[[Game], object]] = {
    "p1turn": lambda game: game.player == 1,
    "gameover": lambda game: game.is_over,
    "result": lambda game: ("draw", "p1win", "p2win")[game.winner()] if game.is_over else "none",
}
# cutegames takes any `bestmove` for a move, and goes on until it hears that the game is over.
_WITHOUT_POSITION = {"p1turn": True, "gameover": True, "result": "none"}


class Session:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._game: Game | None = settings.new_game()
        """None after a refused position, since a move for the one before would be no answer."""
        self._position_words: list[str] = []
        self._engine = Engine(1, settings.hash)
        self._searches: list[Search] = []
        self._searcher = ThreadPoolExecutor(1)
        self._speaking = threading.Lock()
        self._commands: dict[str, Callable[[list[str]], None]] = {
            "ugi": self._identify,
            "isready": self._get_ready,
            "setoption": self._set_option,
            "uginewgame": self._new_game,
            "position": self._set_position,
            "query": self._query,
            "go": self._go,
            "stop": self._stop,
        }

    def run(self, stream: IO[bytes]) -> None:
        """Obey lines until `quit`. If the input ends, finish the searches that have a limit."""
        try:
            while line := stream.readline(_LONGEST_LINE):
                if len(line) == _LONGEST_LINE and not line.endswith(b"\n"):
                    command = line.decode("utf-8-sig", "replace").lstrip().partition(" ")[0]
                    while line and not line.endswith(b"\n"):
                        line = stream.readline(_LONGEST_LINE)
                    self._refuse(command, f"a line has at most {_LONGEST_LINE:,} bytes")
                    if command == "go":
                        self._go([])
                elif (words := line.decode("utf-8-sig", "replace").split()) == ["quit"]:
                    return
                elif words:
                    self._obey(words[0], words[1:])
            self._stop_endless_searches()
            self._searcher.submit(lambda: None).result()
        finally:
            self._stop([])
            self._searcher.shutdown()

    def _obey(self, command: str, words: list[str]) -> None:
        try:
            if command not in self._commands:
                known = ", ".join(self._commands)
                raise ValueError(f"{brief(command)} is not one of {known}, quit")
            self._commands[command](words)
        except ValueError as error:
            self._refuse(command, str(error))

    def _refuse(self, command: str, cause: str) -> None:
        self._complain(cause)
        if command == "position":
            self._game, self._position_words = None, []
        # These two spoil the games that follow, and runners show no `info string`.
        if command in ("position", "setoption"):
            print(printable(f"error: {command} was refused: {cause}"), file=sys.stderr, flush=True)

    def _complain(self, cause: str) -> None:
        self._say(f"info string {cause}")

    def _say(self, line: str) -> None:
        with self._speaking:
            print(printable(line), flush=True)

    def _identify(self, _: list[str]) -> None:
        self._say(f"id name doublecross {__version__}")
        self._say("id author the doublecross project")
        for line in (*self._settings.declarations(), "ugiok"):
            self._say(line)

    def _get_ready(self, _: list[str]) -> None:
        load_networks()
        self._say("readyok")

    def _new_game(self, _: list[str]) -> None:
        self._engine = Engine(1, self._settings.hash)
        self._game, self._position_words = self._settings.new_game(), []

    def _set_option(self, words: list[str]) -> None:
        if len(words) < 4 or (words[0], words[2]) != ("name", "value"):
            raise ValueError("expected setoption name NAME value VALUE")
        before = self._settings
        self._settings = before.changed(words[1], "".join(words[3:]))
        if self._settings.hash != before.hash:
            self._engine = Engine(1, self._settings.hash)
        if (start := self._settings.new_game()) != before.new_game():
            self._game, self._position_words = start, []

    def _set_position(self, words: list[str]) -> None:
        words = words if "moves" in words else [*words, "moves"]
        known = len(self._position_words)
        # A runner sends the whole game each time, and replaying a long one would cost milliseconds.
        if not (self._game and known and words[:known] == self._position_words):
            known = words.index("moves") + 1
            self._game = self._start_in(words[: known - 1])
        for name in words[known:]:
            self._game.play(name)
        self._position_words = words

    def _start_in(self, words: list[str]) -> Game:
        match words:
            case ["startpos"] | ["fen", "startpos"]:
                return self._settings.new_game()
            case ["fen", code]:
                check_playable(game := from_code(code))
                return game
        raise ValueError("expected position startpos|fen CODE [moves MOVE...]")

    def _query(self, words: list[str]) -> None:
        if (question := " ".join(words)) not in _QUERIES:
            raise ValueError(f"a query is one of {', '.join(_QUERIES)}, not {brief(question)}")
        answer = _QUERIES[question](self._game) if self._game else _WITHOUT_POSITION[question]
        self._say(f"response {answer}".lower())

    def _go(self, words: list[str]) -> None:
        game = self._game and self._game.copy()
        limit = limit_in(words, game, self._complain) if game else Limit(0)
        self._searches = [search for search in self._searches if not search.is_answered]
        self._stop_endless_searches()  # This one would wait behind them for ever.
        search = Search(self._engine, game, self._settings, limit, self._say)
        self._searches.append(search)
        self._searcher.submit(search.run)

    def _stop_endless_searches(self) -> None:
        for search in self._searches:
            if search.limit.is_infinite:
                search.stopped.set()

    def _stop(self, _: list[str]) -> None:
        for search in self._searches:
            search.stopped.set()
