"""Turns a player's name on the command line into something that plays, with its clock."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from doublecross.engine import Level, Limit, warn_without_kernel
from doublecross.games.errors import brief
from doublecross.tournament.clock import NO_CLOCK, Clock
from doublecross.tournament.players.base import LoadError, Player
from doublecross.tournament.players.level import BUILT_IN, built_in_player
from doublecross.tournament.players.process import Log
from doublecross.tournament.players.programs import HostedPlayer, UgiPlayer

KINDS = (
    "a level from 1 to 12, random, beginner, casual, strong, expert, "
    "your own function as module:name, or a program as cmd=COMMAND"
)
_HANG_TIMEOUT = Clock(60.0, is_told=False)


class Entrant(NamedTuple):
    new_player: Callable[[], Player]
    """Games that run at the same time each need an instance of their own."""
    clock: Clock = NO_CLOCK


def entrant(
    name: str,
    clock: Clock | None,
    limit: Limit,
    margin: float,
    is_alone: bool,
    log: Log | None,
    options: Mapping[str, str] | None = None,
) -> Entrant:
    """A level plays in this process only if `is_alone`, that is, if games run one at a time.
    `options` are UGI options, for a program."""
    hosted = partial(HostedPlayer, name, limit, log)
    if name in BUILT_IN:
        if name not in ("random", Level.beginner, Level.casual, Level.one):
            warn_without_kernel()  # A warning from the level's own process would not be shown.
        here = partial(built_in_player, name, limit)
        return Entrant(here if is_alone else hosted, clock or NO_CLOCK)
    if name.startswith("cmd="):
        usual = _HANG_TIMEOUT if limit.nodes else Clock(limit.time, margin=margin)
        clock = clock or usual
        return Entrant(partial(UgiPlayer, name, limit, clock, log, options or {}), clock)
    module, _, function = name.partition(":")
    if not (module and function):
        raise LoadError(f"{brief(name)} is not a player. A player is {KINDS}")
    return Entrant(hosted, clock or _HANG_TIMEOUT)
