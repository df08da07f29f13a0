"""Finding puzzles in seeded games, and choosing a set from them."""

import random
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, product, zip_longest
from typing import NamedTuple

from doublecross.engine import Engine, Shape, casual_sticks, handed_over
from doublecross.games import DotsAndBoxes, Game
from doublecross.games.codes import from_code
from doublecross.games.lattice import mirrored
from doublecross.puzzles.collection import Puzzle
from doublecross.puzzles.themes import Theme
from doublecross.tools.puzzles.classify import Study

_SIZES = ((3, 3), (3, 4), (4, 4), (4, 4), (4, 5), (5, 5), (5, 5))  # In boxes.
# Past these, a person cannot be expected to work the position out.
_MOST_SAFE_STICKS, _MOST_LINKS = 9, 26
_BEST_PLAY_SHARE = 0.7
_MEMORY_MB = 64
# For each double-cross puzzle that is won by giving two boxes back, so many are won by taking them.
_TAKING_SHARE = 0.5


class Group(NamedTuple):
    """Puzzles that are chosen together: those of a theme whose answer takes a box, or does not."""

    theme: Theme
    takes: bool


def puzzles_in_game(seed: int, number: int) -> list[Puzzle]:
    """At most one of each group. Nothing here depends on the clock, or on the games before."""
    rng, engine = random.Random(f"{seed} {number}"), Engine(threads=1, memory_mb=_MEMORY_MB)
    found: dict[Group, Puzzle] = {}
    for game in _positions(engine, rng):
        study = Study(engine, game)
        if (theme := study.theme()) and (group := _group(engine, theme, game)) not in found:
            found[group] = Puzzle(theme, study.points(), game.code())
    return list(found.values())


def _group(engine: Engine, theme: Theme, game: Game) -> Group:
    if theme != Theme.double_cross:
        return Group(theme, takes=False)
    best = engine.solve(game, time_limit=None).move
    assert best
    return Group(theme, takes=game.after(best).scores() != game.scores())


def _positions(engine: Engine, rng: random.Random) -> Iterator[DotsAndBoxes]:
    """Those worth a look, in a game between players who draw any safe stick while there are any,
    and then mostly find the best move."""
    down, across = rng.choice(_SIZES)
    game = DotsAndBoxes(down + 1, across + 1, extra_turn=True)
    while game.decided_at is None:
        shape = Shape(game)
        safe = shape.safe_sticks()
        is_readable = len(safe) <= _MOST_SAFE_STICKS and shape.link_count() <= _MOST_LINKS
        is_choice = is_readable and (not shape.captures() or _can_decline(game, shape))
        if is_choice:
            yield game.copy()
        is_careful = is_choice and not safe and rng.random() < _BEST_PLAY_SHARE
        best = engine.solve(game, time_limit=None).move if is_careful else None
        game.play(best or rng.choice(casual_sticks(game)))


def _can_decline(game: DotsAndBoxes, shape: Shape) -> bool:
    """Whether all that is on offer is the last two boxes of a chain, or four of a loop."""
    captures = shape.captures()
    chain = shape.chain_at(captures[0])
    if chain is None or len(chain.boxes) != len(captures) or set(captures) - set(chain.sticks):
        return False
    return any(handed_over(game, stick) > 0 for stick in chain.sticks)


def likeness(code: str) -> tuple[object, ...]:
    """Equal for boards whose sticks are the same but for turning and mirroring."""
    game = from_code(code)
    assert isinstance(game, DotsAndBoxes)
    size, sticks = (game.rows, game.cols), game.sticks()
    return min(
        (size[::-1] if way[2] else size, *sorted(mirrored(stick, *size, *way) for stick in sticks))
        for way in product((False, True), repeat=3)
    )


def choose(found: Iterable[Puzzle], per_theme: int, kept: Sequence[Puzzle] = ()) -> list[Puzzle]:
    """Fill each group, after those that are `kept`, with one puzzle of every number of points,
    then a second of each, and so on."""
    engine = Engine(threads=1, memory_mb=_MEMORY_MB)
    distinct = {likeness(puzzle.code): puzzle for puzzle in [*found, *kept]}.values()
    groups: dict[Group, list[Puzzle]] = {}
    for puzzle in sorted(distinct, key=lambda puzzle: puzzle.rank):
        groups.setdefault(_group(engine, puzzle.theme, from_code(puzzle.code)), []).append(puzzle)
    chosen = list(kept)
    for group, ranked in groups.items():
        new = [puzzle for puzzle in ranked if puzzle not in kept]
        wanted = int(per_theme * _TAKING_SHARE) if group.takes else per_theme
        room = max(wanted - (len(ranked) - len(new)), 0)
        levels = [list(level) for _, level in groupby(new, lambda puzzle: puzzle.points)]
        chosen += [puzzle for turn in zip_longest(*levels) for puzzle in turn if puzzle][:room]
    return sorted(chosen, key=lambda puzzle: (list(Theme).index(puzzle.theme), puzzle.rank))
