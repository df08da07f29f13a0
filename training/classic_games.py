"""Games of the `classic` network against itself, labelled from the end backwards.

A turn is either searched, or quick: played from the network's policy alone. This is KataGo's
playout cap randomisation. A searched turn labels every move that it tried, and a quick one only the
move that was played. Most searches come once few safe sticks are left. The solver finishes each
game, so every label rests on a proven ending.
"""

import random
from collections.abc import Iterator
from typing import Any, NamedTuple

from training.examples import Example, Position, rated_sticks
from training.player import EndgameSolver, Player, ScoredGame, SearchedMove

# Boxes down and across, and how often each board is played.
BOARDS = {
    (5, 5): 58, (6, 6): 22, (7, 7): 3, (8, 8): 5, (5, 6): 3, (4, 4): 2,
    (4, 5): 2, (3, 3): 1, (3, 5): 1, (4, 7): 1, (3, 8): 1, (2, 7): 1,
}  # fmt: skip
_VISITS, _CAPTURE_VISITS = 72, 12
# With more safe sticks than this, the share of the moves that are searched falls quickly.
_FEW_SAFE_STICKS = 48
# How often a game is played from the empty board. The others start after a random opening.
_FROM_EMPTY = 0.4
_SAFE_STICKS_AFTER_OPENING = (12, 44)
_SACRIFICE_RATES = (0, 0, 0, 0.04, 0.15)
_HANDICAPS = (0, 0, 0, 0, 0, 0, 0, 0, -2, 2, -2, 2, -4, 4)
_LINKS_AT_THE_END = (17, 25)
# The lambda of TD(lambda): how much of what a later search found is carried back one turn. A quick
# move knows little, so it passes on almost all that came after it.
_LAMBDA, _QUICK_LAMBDA = 0.6, 0.9
# The positions of quick turns are much alike, so only this share of them is labelled.
_QUICK_SHARE = 0.25
# An ending has little more to teach once only this many links are left, or once the network's error
# is this small.
_EASY_LINKS, _SMALL_ERROR = 12, 0.01
# This share of the endings is labelled to the last move even so.
_PLAYED_OUT_SHARE = 0.05


class _Turn(NamedTuple):
    player: int
    position: Position
    sticks: list[int]
    """In the position's order."""
    moves: list[SearchedMove]
    played: SearchedMove
    is_searched: bool


def _result_of(margin: int) -> float:
    return float(margin > 0)


def _start(rng: random.Random) -> ScoredGame:
    """A handicap rules out a tie, as the search itself does."""
    ((down, across),) = rng.choices(list(BOARDS), list(BOARDS.values()))
    game = ScoredGame(down, across, True, rng)
    game.lead = rng.choice((-1, 1)) if down * across % 2 == 0 else 0
    if rng.random() >= _FROM_EMPTY:
        game.open_at_random(
            rng.randint(*_SAFE_STICKS_AFTER_OPENING), rng, rng.choice(_SACRIFICE_RATES)
        )
        game.lead += rng.choice(_HANDICAPS)
    return game


def _choose(moves: list[SearchedMove], rng: random.Random) -> SearchedMove:
    """A search meets positions that good play would avoid, so the games must reach them too."""
    best, chance = moves[0], rng.random()
    # A game that is as good as won would teach little more, so it explores more often.
    exploration = 0.4 if best.result > 0.95 else 0.08
    if chance < exploration:
        # The nearer to even a move leaves the game, the likelier it is.
        return rng.choices(moves, [0.01 + move.result * (1 - move.result) for move in moves])[0]
    if chance < 0.55:
        return rng.choice([move for move in moves if move.result > best.result - 0.03])
    return best


def game_examples(network: Any, rng: random.Random) -> Iterator[Example]:
    game = _start(rng)
    player, turns, last_links = Player(network, game), [], rng.randint(*_LINKS_AT_THE_END)
    while game.link_count() > last_links:
        if game.capture() is not None:
            game.play(player.search(_CAPTURE_VISITS, rng)[0].stick)
            continue
        is_searched = rng.random() * game.safe_count() ** 4 < _FEW_SAFE_STICKS**4
        moves = player.search(_VISITS if is_searched else 0, rng)
        position, played = Position(game.open_ends(), True, game.lead), _choose(moves, rng)
        turns.append(_Turn(game.player, position, game.open_sticks(), moves, played, is_searched))
        game.play(played.stick)
    endgame = EndgameSolver(game)
    yield from _labelled(turns, game.player, endgame.final_margin(), rng)
    yield from _ending(game, player, endgame, rng)


def _ending(
    game: ScoredGame, player: Player, endgame: EndgameSolver, rng: random.Random
) -> Iterator[Example]:
    """Plays on, and gives every move of each position a proven label."""
    is_played_out = rng.random() < _PLAYED_OUT_SHARE
    while game.open and (is_played_out or game.link_count() > _EASY_LINKS):
        moves = player.search(0, rng)
        if game.capture() is not None:
            game.play(moves[0].stick)
            continue
        margin, sticks = endgame.final_margin(), game.open_sticks()
        position = Position(game.open_ends(), True, game.lead)
        wins = {at: margin > 0 and endgame.wins(sticks[at]) for at in rated_sticks(position)}
        yield Example(position, _result_of(margin), margin, [*wins.items()])
        if not is_played_out and abs(moves[0].result - _result_of(margin)) < _SMALL_ERROR:
            return
        # A search meets the positions after winning moves, and after those that only look good.
        winning = [sticks[at] for at in wins if wins[at]]
        likely = rng.choices(moves, [0.003 + move.result for move in moves])[0].stick
        game.play(rng.choice(winning) if winning and rng.random() < 0.5 else likely)


def _labelled(
    turns: list[_Turn], player: int, final_margin: int, rng: random.Random
) -> Iterator[Example]:
    """A position's label is its best move's value, corrected by how far the rest of the game
    showed the played move's value to be wrong. This is a lambda-return."""
    result, margin = _result_of(final_margin), float(final_margin)
    for turn in reversed(turns):
        if turn.player != player:
            result, margin, player = 1 - result, -margin, turn.player
        best, played = turn.moves[0], turn.played
        carried = _LAMBDA if turn.is_searched else _QUICK_LAMBDA
        policy = {
            move.stick: move.result
            for move in turn.moves
            if turn.is_searched and (move.visits or move.lower > 0 or move.upper < 0)
        }
        policy[played.stick] = played.result + carried * (result - played.result)
        # What follows a much worse move says little about the best one.
        carried *= max(0, 1 - 3 * abs(best.result - played.result))
        lower, upper = best.lower, max(move.upper for move in turn.moves)
        result = best.result + carried * (result - played.result)
        result = min(max(result, _result_of(lower)), _result_of(upper))
        margin = min(max(best.margin + carried * (margin - played.margin), lower), upper)
        if turn.is_searched or rng.random() < _QUICK_SHARE:
            labels = [
                (at, policy[stick]) for at, stick in enumerate(turn.sticks) if stick in policy
            ]
            yield Example(turn.position, result, margin, labels)
