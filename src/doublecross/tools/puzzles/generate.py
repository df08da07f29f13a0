"""Finding puzzles in seeded games, and choosing a set from them."""

import random
from collections.abc import Iterable, Iterator
from itertools import groupby, product, zip_longest

from doublecross.engine import Engine, Shape, casual_sticks, handed_over
from doublecross.games import DotsAndBoxes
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


def puzzles_in_game(seed: int, number: int) -> list[Puzzle]:
    """At most one of each theme. Nothing here depends on the clock, or on the games before."""
    rng, engine = random.Random(f"{seed} {number}"), Engine(threads=1, memory_mb=_MEMORY_MB)
    found: dict[Theme, Puzzle] = {}
    for game in _positions(engine, rng):
        study = Study(engine, game)
        if (theme := study.theme()) and theme not in found:
            found[theme] = Puzzle(theme, study.points(), game.code())
    return list(found.values())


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


def choose(found: Iterable[Puzzle], per_theme: int) -> list[Puzzle]:
    """For each theme, one of every number of points, then a second of each, and so on."""
    distinct = {likeness(puzzle.code): puzzle for puzzle in found}.values()
    chosen = []
    for theme in Theme:
        ranked = sorted((p for p in distinct if p.theme == theme), key=lambda p: p.rank)
        levels = [list(level) for _, level in groupby(ranked, lambda puzzle: puzzle.points)]
        in_turn = [puzzle for turn in zip_longest(*levels) for puzzle in turn if puzzle]
        chosen += sorted(in_turn[:per_theme], key=lambda puzzle: puzzle.rank)
    return chosen
