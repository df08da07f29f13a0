"""The limits that a `go` line sets."""

import math
from collections.abc import Callable

from doublecross.engine import MOVE_SECONDS, Limit, seconds_for_move, seconds_within
from doublecross.games import Game
from doublecross.games.errors import brief
from doublecross.ugi.settings import whole_number

_COUNTS = ("depth", "nodes", "movestogo")
_TIMES = ("movetime", "p1time", "p2time", "p1inc", "p2inc")
_WORDS = (*_TIMES, *_COUNTS, "infinite")
# The search has no depth of its own, so each ply stands for twice the work.
_NODES_AT_DEPTH_0, _DEEPEST = 1000, 40

Complain = Callable[[str], None]


def limit_in(words: list[str], game: Game, complain: Complain) -> Limit:
    """Of several limits, the first to be reached ends the search. A runner waits for a move
    whatever it has sent, so a word that makes no sense draws a complaint and is skipped."""
    given = _numbers_in(words, complain)
    times = [seconds_within(game, given["movetime"] / 1000)] if "movetime" in given else []
    own, other = f"p{game.player}", f"p{3 - game.player}"
    if f"{own}time" not in given and f"{other}time" in given:
        complain(f"there is no {own}time, so {other}time stands for it")
        own = other
    if f"{own}time" in given:
        left, increment = given[f"{own}time"] / 1000, given.get(f"{own}inc", 0) / 1000
        times.append(seconds_for_move(game, left, increment, given.get("movestogo")))
    nodes = [max(given["nodes"], 1)] if "nodes" in given else []
    if "depth" in given:
        nodes.append(_NODES_AT_DEPTH_0 << min(given["depth"], _DEEPEST))
    if times or nodes or "infinite" in words:
        return Limit(min(times, default=math.inf), min(nodes, default=None))
    return Limit(MOVE_SECONDS)


def _numbers_in(words: list[str], complain: Complain) -> dict[str, int]:
    """A number below 0 counts as 0."""
    given, unknown = {}, []
    for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
        if word in _TIMES + _COUNTS:
            try:
                given[word] = max(whole_number(after, word), 0)
            except ValueError as error:
                complain(f"{error}, so it is skipped")
        elif word != "infinite" and before not in _TIMES + _COUNTS:
            unknown.append(word)
    if unknown:
        complain(f"go takes {', '.join(_WORDS)}; so {brief(' '.join(unknown))} is skipped")
    return given
