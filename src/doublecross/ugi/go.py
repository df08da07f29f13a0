"""The limits that a `go` line sets."""

import math

from doublecross.engine import MOVE_SECONDS, Limit, seconds_for_move
from doublecross.games import Game
from doublecross.games.errors import brief
from doublecross.ugi.settings import whole_number

_COUNTS = ("depth", "nodes", "movestogo")
_TIMES = ("movetime", "p1time", "p2time", "p1inc", "p2inc")
# The search has no depth of its own, so each ply stands for twice the work.
_NODES_AT_DEPTH_0, _DEEPEST = 1000, 40


def limit_in(words: list[str], game: Game) -> Limit:
    """Of several limits, the first to be reached ends the search."""
    if words == ["infinite"]:
        return Limit()
    given = _numbers_in(words)
    seconds = {name: max(given[name], 0) / 1000 for name in _TIMES if name in given}
    times = [seconds["movetime"]] if "movetime" in given else []
    if (clock := f"p{game.player}time") in given:
        increment = seconds.get(f"p{game.player}inc", 0)
        times.append(seconds_for_move(game, seconds[clock], increment, given.get("movestogo")))
    nodes = [given["nodes"]] if "nodes" in given else []
    if "depth" in given:
        nodes.append(_NODES_AT_DEPTH_0 << min(given["depth"], _DEEPEST))
    if times or nodes:
        return Limit(min(times, default=math.inf), min(nodes, default=None))
    if given and not game.is_over:
        raise ValueError(f"player {game.player} is to move, but there is no {clock}")
    return Limit(MOVE_SECONDS)


def _numbers_in(words: list[str]) -> dict[str, int]:
    given, rest = {}, iter(words)
    for name in rest:
        if name not in _COUNTS + _TIMES:
            known = ", ".join(_TIMES + _COUNTS)
            raise ValueError(f"go takes infinite alone, or {known}; not {brief(name)}")
        given[name] = whole_number(next(rest, ""), name)
        if name in _COUNTS and given[name] < 1:
            raise ValueError(f"{name} must be at least 1, not {given[name]}")
    return given
