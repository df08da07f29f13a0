"""The players of a match, and the settings that each may have for itself."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from doublecross.cli.options import blaming
from doublecross.games.errors import brief
from doublecross.games.notation import count_of
from doublecross.tournament.clock import Clock

T = TypeVar("T")
Given = TypeVar("Given")

MARGIN, MARGIN_WITHOUT_CLOCK = 0.1, 1.0


class Lineup(NamedTuple):
    """Each field has an item for every player."""

    players: list[str]
    """As the command line has them, such as `cmd=./bot`."""
    names: list[str]
    clocks: list[Clock | None]
    margins: list[float]
    nodes: list[int | None]
    options: list[dict[str, str]]

    def terms(self) -> dict[str, object]:
        """What may not change when the match is resumed. A setting that no player has for itself
        is stored as the releases without such settings stored it."""
        return {
            "players": self.players,
            "names": None if self.names == self.players else self.names,
            "clocks": [clock and str(clock) for clock in self.clocks],
            "nodes": self.nodes[0] if len(set(self.nodes)) == 1 else self.nodes,
            "options": self.options if any(self.options) else None,
        }


def lineup_of(
    players: list[str],
    names: Sequence[str],
    clocks: Sequence[str],
    margins: Sequence[float],
    nodes: Sequence[str],
    options: Sequence[str],
) -> Lineup:
    count = len(players)
    with blaming("--name"):
        shown = _names(names, players)
    with blaming("--margin"):
        usual = MARGIN if clocks else MARGIN_WITHOUT_CLOCK
        own_margins = _for_each(margins, count, _margin) or [usual] * count
    with blaming("--clock"):
        texts = _for_each(clocks, count, str)
        own_clocks: list[Clock | None] = list(map(Clock.parse, texts, own_margins))
    with blaming("--nodes"):
        own_nodes = _for_each(nodes, count, _nodes) or [None] * count
    with blaming("--option"):
        own_options = _options(options, players, shown[: len(names)])
    return Lineup(players, shown, own_clocks or [None] * count, own_margins, own_nodes, own_options)


def _for_each(given: Sequence[Given], players: int, read: Callable[[Given], T]) -> list[T]:
    if len(given) not in (0, 1, players):
        raise ValueError(f"give one, or one for each of the {count_of(players, 'player')}")
    return list(map(read, given)) * (players if len(given) == 1 else 1)


def _names(given: Sequence[str], players: list[str]) -> list[str]:
    if len(given) > len(players):
        raise ValueError(f"there are only {count_of(len(players), 'player')} to name")
    names = [name.strip() for name in given] + players[len(given) :]
    for name in names[: len(given)]:
        if not name:
            raise ValueError("a name cannot be blank")
        if names.count(name) > 1:
            raise ValueError(f"two players would be called {brief(name)}")
    return names


def _margin(seconds: float) -> float:
    if not 0 <= seconds < math.inf:
        raise ValueError(f"expected a number of seconds, not {seconds}")
    return seconds


def _nodes(text: str) -> int | None:
    if text.strip().lower() == "none":
        return None
    try:
        nodes = int(text)
    except ValueError:
        nodes = 0
    if nodes < 1:
        raise ValueError(f"expected a whole number from 1, or none; not {brief(text)}")
    return nodes


def _options(given: Sequence[str], players: list[str], names: list[str]) -> list[dict[str, str]]:
    """A player's own value for an option wins over the one for every program."""
    programs = [place for place, player in enumerate(players) if player.startswith("cmd=")]
    places = {str(place + 1): place for place in range(len(players))}
    places |= {name: place for place, name in enumerate(names)}
    shared: dict[str, str] = {}
    own: list[dict[str, str]] = [{} for _ in players]
    for text in given:
        target, _, value = (part.strip() for part in text.partition("="))
        who, has_player, option = (part.strip() for part in target.rpartition(":"))
        if not (option and value and text.isprintable()):
            raise ValueError(f"expected OPTION=VALUE or PLAYER:OPTION=VALUE, not {brief(text)}")
        if has_player and who not in places:
            raise ValueError(
                f"{brief(who)} is neither a --name nor a place from 1 to {len(players)}"
            )
        if not (places[who] in programs if has_player else programs):
            raise ValueError(f"{brief(text)} is for no cmd=COMMAND, and only those take options")
        (own[places[who]] if has_player else shared)[option] = value
    return [shared | own[place] if place in programs else {} for place in range(len(players))]
