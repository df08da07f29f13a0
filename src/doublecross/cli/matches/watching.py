"""`match --watch`: the board after each move, on standard error."""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from doublecross.cli.output import styled_board
from doublecross.games import Game
from doublecross.games.notation import move_name, player_letter
from doublecross.render.escaping import printable
from doublecross.tournament.clock import Clock
from doublecross.tournament.referee import Watcher
from doublecross.tournament.schedule import Fixture

# Quick players would otherwise finish before anyone had seen a move.
_SECONDS_A_MOVE, _SECONDS_AT_THE_END = 0.15, 1.0


@contextmanager
def watching(names: Sequence[str]) -> Iterator[Watcher]:
    """A terminal gets one board that changes in place, and a file gets each board in turn."""
    from rich.console import Console
    from rich.live import Live
    from rich.text import Text

    def show(
        put: Callable[[Text], None], fixture: Fixture, game: Game, clocks: Sequence[Clock]
    ) -> None:
        caption = Text(printable(_caption(names, fixture, game, clocks)))
        put(Text("\n").join([caption, *styled_board(game, marked=game.history[-1:])]))
        if sys.stderr.isatty():
            time.sleep(_SECONDS_AT_THE_END if game.is_over else _SECONDS_A_MOVE)

    console = Console(stderr=True)
    if not sys.stderr.isatty():
        yield partial(show, partial(console.print, end="\n\n", soft_wrap=True))
        return
    with Live(console=console, auto_refresh=False, redirect_stdout=False) as live:
        yield partial(show, partial(live.update, refresh=True))


def _caption(names: Sequence[str], fixture: Fixture, game: Game, clocks: Sequence[Clock]) -> str:
    sides = []
    for seat, (entrant, clock) in enumerate(zip(fixture.seats, clocks, strict=True), 1):
        left = f", {max(clock.seconds, 0):.1f} s" if clock.is_total else ""
        sides.append(f"{names[entrant]} ({player_letter(game, seat)}{left})")
    move = move_name(game.history[-1])
    return f"Game {fixture.number + 1}: {sides[0]} against {sides[1]}, move {game.ply}: {move}"
