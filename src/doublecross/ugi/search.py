"""One `go`: its `info` lines and its `bestmove`."""

import math
import threading
import time
from collections.abc import Callable

from doublecross.engine.engine import Engine
from doublecross.engine.estimate.analysis import Analysis
from doublecross.engine.limits import MOVE_SECONDS
from doublecross.engine.play.levels import Level
from doublecross.engine.play.opponent import Choice, move_limits
from doublecross.games import Game
from doublecross.games.moves import Move
from doublecross.ugi.go import Limits
from doublecross.ugi.settings import Settings

# A proof looks at its limit once in 256 nodes, so it may pass it by this many.
_MOST_NODES_OVER = 255
# Of a move's time, for the estimate that goes with the move.
_REPORT_SHARE, _REPORT_SECONDS = 0.03, 0.005


class SearchEngine(Engine):
    """Unlike `Engine.stop`, `is_stopped` also reaches a search that has yet to begin."""

    is_stopped: Callable[[], bool] = staticmethod(lambda: False)

    def _stop_signal(self) -> Callable[[], bool]:
        return self.is_stopped

    def expert_choice(
        self, game: Game, seconds: float, nodes: int | None, settings: Settings
    ) -> Choice:
        budget = self._budget(settings.threads, *move_limits(seconds, nodes))
        budget.nodes_spent = _MOST_NODES_OVER
        return self._opponent(game, budget, settings.seed, Level.expert).expert_choice(game)


class Search:
    def __init__(
        self,
        engine: SearchEngine,
        game: Game,
        settings: Settings,
        limits: Limits,
        say: Callable[[str], None],
    ) -> None:
        self._engine, self._game, self._settings, self._say = engine, game, settings, say
        self.limits = limits
        self.stopped = threading.Event()
        self.is_answered = False

    def run(self) -> None:
        answer = "none"
        try:
            if self._game.is_over:
                self._say("info string the game is over")
            else:
                answer = self._game.name_of(self._choose())
        except Exception as error:  # Whatever went wrong, a runner is waiting for its answer.
            self._say(f"info string the search failed: {type(error).__name__}: {error}")
        if self.limits.is_infinite:
            self.stopped.wait()
        self.is_answered = True
        self._say(f"bestmove {answer}")

    def _choose(self) -> Move:
        engine, game, settings = self._engine, self._game, self._settings
        seconds, nodes = self.limits
        self._started, self._nodes_before = time.monotonic(), engine.nodes
        # Given nodes, the engine itself looks at no clock.
        deadline = self._started + seconds if nodes else math.inf
        engine.is_stopped = lambda: self.stopped.is_set() or time.monotonic() > deadline
        is_expert = settings.level is Level.expert
        if self.limits.is_infinite and is_expert:
            return self._analyse_until_stopped()
        seconds = MOVE_SECONDS if seconds == math.inf else seconds
        if is_expert:
            seconds -= min(_REPORT_SHARE * seconds, _REPORT_SECONDS)
            choice = engine.expert_choice(game, seconds, nodes, settings)
            self._report(choice.move, choice)
            return choice.move
        move = engine.best_move(
            game,
            time_limit=seconds,
            nodes=nodes,
            level=settings.level,
            threads=settings.threads,
            seed=settings.seed,
        )
        self._report(move, None)
        return move

    def _analyse_until_stopped(self) -> Move:
        told = None
        for found in self._engine.analysis(
            self._game, time_limit=None, threads=self._settings.threads, seed=self._settings.seed
        ):
            assert found.move
            if not found.exact or (found.move, found.value) != told:
                self._report(found.move, found)
            told = (found.move, found.value)
        assert told
        return told[0]

    def _report(self, move: Move, found: Analysis | Choice | None) -> None:
        milliseconds = round(1000 * (time.monotonic() - self._started))
        fields = [f"info time {milliseconds}"]
        if found:
            fields.append(f"nodes {self._engine.nodes - self._nodes_before}")
            fields.append(f"lower {found.lower} upper {found.upper}")
        if found and found.lower != found.upper:
            fields.append(f"score cp {round(100 * found.margin)} expected {found.expected:.3f}")
        self._say(" ".join([*fields, f"pv {self._game.name_of(move)}"]))
