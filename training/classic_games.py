"""Games of the `classic` network against itself, labelled from the end backwards.

The solver labels the later part of each game, with the proven result of every move. The earlier
part is labelled by the tree search, and corrected by that proven ending. As in KataGo, short
searches are mixed with long ones there, and only the long ones label moves.
"""

import random
from collections.abc import Iterator
from typing import Any, NamedTuple

from doublecross import DotsAndBoxes
from doublecross.engine import Shape, strings_of
from doublecross.games.moves import Stick
from training.endings import Ending
from training.examples import Example, Position
from training.player import Player, SearchedMove, random_opening

# Boxes down and across, and how often each board is played.
BOARDS = {
    (5, 5): 58, (6, 6): 20, (7, 7): 3, (8, 8): 5, (5, 6): 4, (4, 4): 2,
    (4, 5): 3, (3, 5): 1, (4, 7): 2, (3, 8): 1, (2, 7): 1,
}  # fmt: skip
_SHORT_VISITS, _LONG_VISITS = 4, 120
# With more safe sticks than this, only a share of the searches are long.
_FEW_SAFE_STICKS, _EARLY_LONG_SHARE = 32, 0.08
# How often a game is played from the empty board. The others start after a random opening.
_FROM_EMPTY = 0.15
_SACRIFICE_RATES = (0, 0, 0.04, 0.15)
# The solver takes over at a random number of links in this range, and labels down to the last.
_LINKS_TO_PROVE, _FEWEST_LINKS = (24, 27), 15
_LIKELIEST, _EXPLORATION_AFTER_LONG, _EXPLORATION_AFTER_SHORT = 6, 0.1, 0.5
# The lambda of TD(lambda): how much of what a later search found is carried back one turn.
_LAMBDA = 0.6


class _Turn(NamedTuple):
    player: int
    position: Position
    sticks: list[Stick]
    """In the position's order."""
    moves: list[SearchedMove]
    played: SearchedMove
    is_long: bool


def _result_of(margin: float) -> float:
    return float(margin > 0)


def _start(rng: random.Random) -> tuple[DotsAndBoxes, int]:
    """Returns a game, and player 1's handicap. That rules out a tie, as the search itself does."""
    ((down, across),) = rng.choices(list(BOARDS), list(BOARDS.values()))
    game = DotsAndBoxes(down + 1, across + 1, extra_turn=True)
    handicap = rng.choice((-1, 1)) if down * across % 2 == 0 else 0
    if rng.random() >= _FROM_EMPTY:
        random_opening(game, rng.randint(10, 40), rng, rng.choice(_SACRIFICE_RATES))
        handicap += rng.choice((0, 0, 0, 0, 0, 0, -2, 2, -4, 4))
    return game, handicap


def game_examples(network: Any, rng: random.Random) -> Iterator[Example]:
    game, handicap = _start(rng)
    player, links_to_prove = Player(network, game), rng.randint(*_LINKS_TO_PROVE)
    turns: list[_Turn] = []
    ending: Ending | None = None
    while True:
        shape, lead = Shape(game), game.lead + (handicap if game.player == 1 else -handicap)
        if shape.captures():
            game.play(player.search(game, lead, _SHORT_VISITS, rng)[0].stick)
            continue
        if ending is None and shape.link_count() <= links_to_prove:
            ending = Ending(game)
            margin = (lead + ending.margin(game)) * (1 if game.player == 1 else -1)
            yield from _labelled(turns, margin, rng)
        if ending and shape.link_count() < _FEWEST_LINKS:
            return
        is_long = not ending and (
            len(shape.safe_sticks()) <= _FEW_SAFE_STICKS or rng.random() < _EARLY_LONG_SHARE
        )
        moves = player.search(game, lead, _LONG_VISITS if is_long else _SHORT_VISITS, rng)
        explores = rng.random() < (_EXPLORATION_AFTER_LONG if is_long else _EXPLORATION_AFTER_SHORT)
        played = rng.choice(moves[:_LIKELIEST]) if explores else moves[0]
        if ending:
            yield ending.example(game, lead, [move.stick for move in moves])
        else:
            sticks, ends = strings_of(game)
            position = Position(ends, True, lead)
            turns.append(_Turn(game.player, position, sticks, moves, played, is_long))
        game.play(played.stick)


def _labelled(
    turns: list[_Turn], first_players_margin: int, rng: random.Random
) -> Iterator[Example]:
    """A position's label is its best move's value, corrected by how far the rest of the game
    showed the played move's value to be wrong. This is a lambda-return."""
    result, margin, player = _result_of(first_players_margin), float(first_players_margin), 1
    for turn in reversed(turns):
        if turn.player != player:
            result, margin, player = 1 - result, -margin, turn.player
        best, played = turn.moves[0].value, turn.played.value
        # A short search knows next to nothing, so it passes on almost all that came after it.
        carried = _LAMBDA if turn.is_long else 0.97
        policy = {
            move.stick: move.value.result for move in turn.moves if move.visits and turn.is_long
        }
        policy[turn.played.stick] = played.result + carried * (result - played.result)
        lower, upper = best.lower, max(move.value.upper for move in turn.moves)
        result = best.result + carried * (result - played.result)
        result = min(max(result, _result_of(lower)), _result_of(upper))
        margin = min(max(best.margin + carried * (margin - played.margin), lower), upper)
        # A long opening's positions are all alike, and would crowd out the others.
        if turn.is_long or rng.random() < 0.3:
            numbers = {stick: number for number, stick in enumerate(turn.sticks)}
            labels = [(numbers[stick], value) for stick, value in policy.items()]
            yield Example(turn.position, result, margin, labels)
