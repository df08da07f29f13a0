"""Puts the players' names into a reason, which the engine words knowing only their letters."""

import re

from doublecross.games import Game
from doublecross.games.notation import Names, letters_of

# Every way in which a reason speaks of a player. A bare "A" may be the article.
_PLAYER = re.compile(r"\b[ABXO](?= needs | has control| could complete)")


def with_names(reason: str | None, game: Game, names: Names) -> str | None:
    return reason and _PLAYER.sub(lambda match: names[letters_of(game).index(match[0])], reason)
