"""One `go`: its `info` lines and its `bestmove`."""

import math
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from doublecross.engine import (
    MOVE_SECONDS,
    Analysis,
    Choice,
    Engine,
    Limit,
    expert_choice,
    move_limit,
    stop_when,
)
from doublecross.games import Game
from doublecross.games.moves import Move
from doublecross.ugi.settings import Settings

# A proof checks its limit once in 256 nodes, so it is stopped this much early.
_MOST_NODES_OVER = 255
# This much of a move's time is kept for the estimate that is reported with it.
_REPORT_SHARE, _REPORT_SECONDS = 0.03, 0.005


@dataclass
class Search:
    engine: Engine
    game: Game
    settings: Settings
    limit: Limit
    """As the `go` line gave it. Its time is counted from when the search gets its turn."""
    say: Callable[[str], None]
    stopped: threading.Event = field(default_factory=threading.Event)
    is_answered: bool = False

    def run(self) -> None:
        answer = "none"
        try:
            if self.game.is_over:
                self.say("info string the game is over")
            else:
                answer = self.game.name_of(self._choose())
        except Exception as error:  # Whatever went wrong, a runner is waiting for its answer.
            self.say(f"info string the search failed: {type(error).__name__}: {error}")
        if self.limit.is_infinite:
            self.stopped.wait()
        self.is_answered = True
        self.say(f"bestmove {answer}")

    def _choose(self) -> Move:
        engine, game, settings = self.engine, self.game, self.settings
        seconds, nodes = self.limit.time, self.limit.nodes
        self._started, self._nodes_before = time.monotonic(), engine.nodes
        # Given nodes, the engine itself looks at no clock.
        deadline = self._started + seconds if nodes else math.inf
        stop_when(engine, lambda: self.stopped.is_set() or time.monotonic() > deadline)
        is_expert = settings.level.is_expert
        if self.limit.is_infinite and is_expert:
            return self._analyse_until_stopped()
        seconds = MOVE_SECONDS if seconds == math.inf else seconds
        if is_expert:
            seconds -= min(_REPORT_SHARE * seconds, _REPORT_SECONDS)
            limit = move_limit(seconds, nodes)
            limit.nodes_spent = _MOST_NODES_OVER
            choice = expert_choice(engine, game, limit, settings.threads, settings.seed)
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
        for found in self.engine.analysis(
            self.game, time_limit=None, threads=self.settings.threads, seed=self.settings.seed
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
            fields.append(f"nodes {self.engine.nodes - self._nodes_before}")
            fields.append(f"lower {found.lower} upper {found.upper}")
        if found and found.lower != found.upper:
            fields.append(f"score cp {round(100 * found.margin)} expected {found.expected:.3f}")
        self.say(" ".join([*fields, f"pv {self.game.name_of(move)}"]))
