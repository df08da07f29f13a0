"""Games of the `classic` network against itself, labelled from the end backwards.

As in KataGo, short searches are mixed with long ones, and only the long ones label moves. The long
ones are spent where a search can see something, which is once few safe sticks are left. A game
stops when the solver can finish it, so every label rests on a proven ending.
"""

import random
from collections.abc import Iterator
from typing import Any, NamedTuple

from doublecross import DotsAndBoxes
from doublecross.engine import Shape, strings_of
from doublecross.games.moves import Stick
from training.examples import Example, Position
from training.player import Player, SearchedMove, exact_margin, random_opening

# Boxes down and across, and how often each board is played.
BOARDS = {
    (5, 5): 62, (6, 6): 17, (7, 7): 3, (8, 8): 5, (5, 6): 3, (4, 4): 3,
    (4, 5): 3, (3, 5): 1, (4, 7): 1, (3, 8): 1, (2, 7): 1,
}  # fmt: skip
_SHORT_VISITS, _LONG_VISITS = 8, 140
# With more safe sticks than this, only a share of the searches are long.
_FEW_SAFE_STICKS, _EARLY_LONG_SHARE = 36, 0.12
# How often a game is played from the empty board. The others start after a random opening.
_FROM_EMPTY = 0.35
_SACRIFICE_RATES = (0, 0, 0.04, 0.15)
_LINKS_AT_THE_END = (12, 20)
_EXPLORATION, _LIKELIEST = 0.07, 6
# The lambda of TD(lambda): how much of what a later search found is carried back one turn.
_LAMBDA = 0.8


class _Turn(NamedTuple):
    player: int
    position: Position
    sticks: list[Stick]
    """In the position's order."""
    moves: list[SearchedMove]
    played: SearchedMove
    is_long: bool


def _result_of(margin: int) -> float:
    return float(margin > 0)


def _start(rng: random.Random) -> tuple[DotsAndBoxes, int]:
    """Returns a game, and player 1's handicap. That rules out a tie, as the search itself does."""
    ((down, across),) = rng.choices(list(BOARDS), list(BOARDS.values()))
    game = DotsAndBoxes(down + 1, across + 1, extra_turn=True)
    handicap = rng.choice((-1, 1)) if down * across % 2 == 0 else 0
    if rng.random() >= _FROM_EMPTY:
        random_opening(game, rng.randint(14, 46), rng, rng.choice(_SACRIFICE_RATES))
        handicap += rng.choice((0, 0, 0, 0, 0, 0, -2, 2, -4, 4))
    return game, handicap


def game_examples(network: Any, rng: random.Random) -> Iterator[Example]:
    game, handicap = _start(rng)
    player, turns, last_links = Player(network, game), [], rng.randint(*_LINKS_AT_THE_END)
    while (shape := Shape(game)).link_count() > last_links:
        lead = game.lead + (handicap if game.player == 1 else -handicap)
        if shape.captures():
            game.play(player.search(game, lead, _SHORT_VISITS, rng)[0].stick)
            continue
        is_long = len(shape.safe_sticks()) <= _FEW_SAFE_STICKS or rng.random() < _EARLY_LONG_SHARE
        moves = player.search(game, lead, _LONG_VISITS if is_long else _SHORT_VISITS, rng)
        explores = rng.random() < (_EXPLORATION if is_long else 0.5)
        played = rng.choice(moves[:_LIKELIEST]) if explores else moves[0]
        sticks, ends = strings_of(game)
        turns.append(_Turn(game.player, Position(ends, True, lead), sticks, moves, played, is_long))
        game.play(played.stick)
    margin = game.lead + exact_margin(game)
    return _labelled(turns, handicap + (margin if game.player == 1 else -margin), rng)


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
