"""Answers a runner's lines. Searches run beside it, one at a time, so it never stops listening."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import IO

from doublecross import __version__
from doublecross.engine import Engine, check_playable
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


class Session:
    def __init__(self, settings: Settings) -> None:
        self._settings, self._game = settings, settings.new_game()
        self._engine = Engine(1, settings.hash)
        self._searches: list[Search] = []
        self._searcher = ThreadPoolExecutor(1)
        self._speaking = threading.Lock()
        self._is_warm = False
        self._commands: dict[str, Callable[[list[str]], None]] = {
            "ugi": self._identify,
            "isready": self._get_ready,
            "setoption": self._set_option,
            "uginewgame": lambda _: self._set_position(["startpos"]),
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
                    while line and not line.endswith(b"\n"):
                        line = stream.readline(_LONGEST_LINE)
                    self._say(f"info string a line has at most {_LONGEST_LINE:,} bytes")
                elif (words := line.decode("utf-8-sig", "replace").split()) == ["quit"]:
                    return
                elif words:
                    self._obey(words[0], words[1:])
            for search in self._searches:
                if search.limit.is_infinite:
                    search.stopped.set()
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
            self._say(f"info string {error}")

    def _say(self, line: str) -> None:
        with self._speaking:
            print(printable(line), flush=True)

    def _identify(self, _: list[str]) -> None:
        self._say(f"id name doublecross {__version__}")
        self._say("id author the doublecross project")
        for line in (*self._settings.declarations(), "ugiok"):
            self._say(line)

    def _get_ready(self, _: list[str]) -> None:
        if not (self._is_warm or self._searches):  # Load the network before a clock runs.
            Engine(1, 1).analyse(self._game, time_limit=0)
            self._is_warm = True
        self._say("readyok")

    def _set_option(self, words: list[str]) -> None:
        if len(words) < 4 or (words[0], words[2]) != ("name", "value"):
            raise ValueError("expected setoption name NAME value VALUE")
        before = self._settings
        self._settings = before.changed(words[1], "".join(words[3:]))
        if self._settings.hash != before.hash:
            self._engine = Engine(1, self._settings.hash)
        if (start := self._settings.new_game()) != before.new_game():
            self._game, self._is_warm = start, False

    def _set_position(self, words: list[str]) -> None:
        cut = words.index("moves") if "moves" in words else len(words)
        match words[:cut]:
            case ["startpos"] | ["fen", "startpos"]:
                game = self._settings.new_game()
            case ["fen", code]:
                game = from_code(code)
                check_playable(game)
            case _:
                raise ValueError("expected position startpos|fen CODE [moves MOVE...]")
        for name in words[cut + 1 :]:
            game.play(name)
        self._game = game

    def _query(self, words: list[str]) -> None:
        if (question := " ".join(words)) not in _QUERIES:
            raise ValueError(f"a query is one of {', '.join(_QUERIES)}, not {brief(question)}")
        self._say(f"response {_QUERIES[question](self._game)}".lower())

    def _go(self, words: list[str]) -> None:
        limit = limit_in(words, self._game)
        self._searches = [search for search in self._searches if not search.is_answered]
        if any(each.limit.is_infinite and not each.stopped.is_set() for each in self._searches):
            raise ValueError("go infinite is still running: send stop first")
        search = Search(self._engine, self._game.copy(), self._settings, limit, self._say)
        self._searches.append(search)
        self._searcher.submit(search.run)

    def _stop(self, _: list[str]) -> None:
        for search in self._searches:
            search.stopped.set()
