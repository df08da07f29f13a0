"""One `go`: its `info` lines and its `bestmove`."""

import math
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from doublecross.engine import (
    Analysis,
    Choice,
    Engine,
    Limit,
    expert_choice,
    move_limit,
    move_on_the_clock,
    stop_when,
)
from doublecross.games import Game
from doublecross.games.moves import Move
from doublecross.games.notation import move_name
from doublecross.ugi.settings import Settings

# A proof checks its limit once in 256 nodes, so it is stopped this much early.
_MOST_NODES_OVER = 255
# This much of a move's time is kept for the estimate that is reported with it.
_REPORT_SHARE, _REPORT_SECONDS = 0.03, 0.005


@dataclass
class Search:
    engine: Engine
    game: Game | None
    """None if the position was refused."""
    settings: Settings
    limit: Limit
    """As the `go` line gave it. Its time is counted from when the search gets its turn."""
    say: Callable[[str], None]
    stopped: threading.Event = field(default_factory=threading.Event)
    is_answered: bool = False

    def run(self) -> None:
        answer = "none"
        try:
            if self.game is None:
                self.say("info string there is no position, since the last one was refused")
            elif self.game.is_over:
                self.say("info string the game is over")
            else:
                answer = move_name(self._choose(self.game))
        except Exception as error:  # Whatever went wrong, a runner is waiting for its answer.
            self.say(f"info string the search failed: {type(error).__name__}: {error}")
        if self.limit.is_infinite:
            self.stopped.wait()
        self.is_answered = True
        self.say(f"bestmove {answer}")

    def _choose(self, game: Game) -> Move:
        engine, level, seconds, nodes = (
            self.engine,
            self.settings.level,
            self.limit.time,
            self.limit.nodes,
        )
        threads, seed = self.settings.threads, self.settings.seed
        self._started, self._nodes_before = time.monotonic(), engine.nodes
        stop_when(engine, self.stopped.is_set)
        if level.is_expert and self.limit.is_infinite:
            return self._analyse_until_stopped(game)
        if level.is_expert and seconds > 0:
            limit = Limit(nodes=nodes, nodes_spent=_MOST_NODES_OVER)
            if seconds < math.inf:
                seconds -= min(_REPORT_SHARE * seconds, _REPORT_SECONDS)
                limit.time = move_limit(seconds, None).time
            choice = expert_choice(engine, game, limit, threads, seed)
            self._report(choice.move, choice)
            return choice.move
        if seconds < math.inf:
            move = move_on_the_clock(engine, game, level, seconds, threads, seed, nodes)
        else:
            move = engine.best_move(game, level=level, threads=threads, seed=seed, nodes=nodes)
        self._report(move, None)
        return move

    def _analyse_until_stopped(self, game: Game) -> Move:
        told = None
        for found in self.engine.analysis(
            game, time_limit=None, threads=self.settings.threads, seed=self.settings.seed
        ):
            assert found.move
            if not found.exact or (found.move, found.value) != told:
                self._report(found.move, found)
            told = (found.move, found.value)
        assert told
        return told[0]

    def _report(self, move: Move, found: Analysis | Choice | None) -> None:
        seconds, nodes = time.monotonic() - self._started, self.engine.nodes - self._nodes_before
        rate = round(nodes / max(seconds, 0.001))
        fields = [f"info time {round(1000 * seconds)} nodes {nodes} nps {rate}"]
        if found:
            fields.append(f"lower {found.lower} upper {found.upper}")
        if found and found.lower != found.upper:
            fields.append(f"score cp {round(100 * found.margin)} expected {found.expected:.3f}")
        self.say(" ".join([*fields, f"pv {move_name(move)}"]))
