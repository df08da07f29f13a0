"""What a position holds, in words and drawn. This is what `explain` shows."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from textwrap import wrap
from typing import Any

from doublecross.engine import Chain, Region, Structure, structure, winning_cells
from doublecross.games import DotsAndBoxes, Game, Tomek
from doublecross.games.moves import Move
from doublecross.games.notation import Names, count_of, letters_of, move_name
from doublecross.render.explain.hints import box_name
from doublecross.render.explain.reasons import chains_words
from doublecross.render.explain.speaker import listed, people
from doublecross.render.sides import Sides
from doublecross.render.svg import board_svg
from doublecross.render.text import board_spans
from doublecross.render.views.base import Span
from doublecross.render.views.shapes import INK, STEP, label

_MOST_LISTED = 12
_LONG, _SHORT, _LOOP, _SAFE, _CAPTURE = "#f7d774", "#e4e4df", "#a8e0d4", "#2f9e44", "#c2255c"
_TEXT_KEY = "Key: 3 is a box in a chain of 3, o4 one in a loop of 4, . a safe line, ! takes a box."
_PICTURE_KEY = (
    "Key: yellow is a long chain, grey a short one and turquoise a loop. Green dots are safe "
    "lines, and red dots take a box. A region's value is in its top left corner."
)
_PICTURE_LETTERS = 72


def explain_text(game: Game, names: Names | None = None) -> str:
    """Return the board with its chains and safe sticks marked, and what it holds in words."""
    board = ["".join(span.text for span in line).rstrip() for line in structure_spans(game)]
    key = [_TEXT_KEY] if isinstance(game, DotsAndBoxes) and not game.is_over else []
    lines = [part for line in structure_lines(game, names) for part in _wrapped(line, 100)]
    return "\n".join([*board, *key, "", *lines])


def structure_spans(game: Game) -> list[list[Span]]:
    if not isinstance(game, DotsAndBoxes):
        return board_spans(game, labels=True)
    found = structure(game)
    notes: dict[Move, str] = dict.fromkeys(found.safe_sticks, ".")
    notes.update(dict.fromkeys(found.captures, "!"))
    inside = {box: _tag(chain) for chain in found.chains for box in chain.boxes}
    return board_spans(game, labels=True, notes=notes, inside=inside)


def _tag(chain: Chain) -> str:
    size = len(chain.boxes)
    return "o" * chain.is_loop + (str(size) if size < 100 else "++")


def chain_json(chain: Chain) -> dict[str, Any]:
    return chain._asdict() | {"is_long": chain.is_long}


def structure_json(game: Game, names: Names | None = None) -> dict[str, Any]:
    """Return the fields of `Structure`, and `sentences`. Tomek has only the sentences."""
    if not isinstance(game, DotsAndBoxes):
        return {"sentences": structure_lines(game, names)}
    found = structure(game)
    chains = list(map(chain_json, found.chains))
    return asdict(found) | {"chains": chains, "sentences": _lines(game, found, names)}


def structure_svg(game: Game, sides: Sides) -> str:
    if not isinstance(game, DotsAndBoxes):
        return board_svg(game, sides=sides, footnotes=structure_lines(game, sides.names))
    found = structure(game)
    highlights: dict[Move, str] = dict.fromkeys(found.safe_sticks, _SAFE)
    highlights.update(dict.fromkeys(found.captures, _CAPTURE))
    lines = [*_lines(game, found, sides.names), _PICTURE_KEY]
    return board_svg(
        game,
        highlights=highlights,
        sides=sides,
        underlay=[
            *(shape for chain in found.chains for shape in _band(chain)),
            *_region_labels(found.regions),
        ],
        footnotes=[part for line in lines for part in _wrapped(line, _PICTURE_LETTERS)],
    )


def _wrapped(line: str, width: int) -> list[str]:
    return wrap(line, width, subsequent_indent="  ", break_on_hyphens=False)


def _band(chain: Chain) -> Iterator[str]:
    """Draw a band through a chain's boxes, with its length in the first of them."""
    centres = [((c + 0.5) * STEP, (r + 0.5) * STEP) for r, c in chain.boxes]
    # The first point is repeated, so that a single box still gets a dot.
    points = " ".join(f"{x:g},{y:g}" for x, y in [centres[0], *centres])
    colour = _LOOP if chain.is_loop else _LONG if chain.is_long else _SHORT
    yield (
        f'<{"polygon" if chain.is_loop else "polyline"} points="{points}" fill="none" '
        f'stroke="{colour}" stroke-width="26" stroke-linejoin="round"/>'
    )
    yield label(*centres[0], str(len(chain.boxes)), INK, 14)


def _region_labels(regions: list[Region]) -> Iterator[str]:
    """Write each known nimstring value in the top left corner of its region."""
    for region in regions:
        if region.nimstring is not None:
            r, c = region.boxes[0]
            yield label(c * STEP + 12, r * STEP + 9, _value(region), INK, 9)


def structure_lines(game: Game, names: Names | None = None) -> list[str]:
    """Say what a position holds, a line for each subject."""
    if isinstance(game, Tomek):
        return _of_tomek(game, names or letters_of(game))
    assert isinstance(game, DotsAndBoxes)
    return _lines(game, structure(game), names)


def _of_tomek(game: Tomek, names: Names) -> list[str]:
    if game.is_over:
        return ["The game is over."]
    lines = []
    for player in (game.player, 3 - game.player):
        person, _ = people(names, player)
        cells = winning_cells(Tomek.from_rows(game.to_rows(), player=player))
        places = listed([f"at {move_name(cell)}" for cell in cells])
        if cells:
            lines.append(f"Threats: {person} can complete a line {places}.")
    return lines or ["Threats: neither player can complete a line with one more mark."]


def _lines(game: DotsAndBoxes, found: Structure, names: Names | None) -> list[str]:
    if game.is_over:
        return ["The game is over."]
    names, captures = names or letters_of(game), set(found.captures)
    whole = [chain for chain in found.chains if captures.isdisjoint(chain.sticks)]
    long, short = [c for c in whole if c.is_long], [c for c in whole if not c.is_long]
    mover, _ = people(names, game.player)
    lines = [f"On offer: {mover} can take a box at {_some(found.captures, 'or')}."] * bool(captures)
    lines += [
        f"Long chains and loops: {chains_words(long) or 'none'}.",
        f"Short chains: {_short_words(short)}.",
        f"Safe lines: {_safe_words(found)}.",
    ]
    if not game.extra_turn:
        return [*lines, "Control and the long chain rule do not apply under the alternate rule."]
    if found.wants_even:
        lines.append(_long_chain_rule(game, found.wants_even, long, names))
    return [*lines, _control(found, long, names), _regions(found.regions)]


def _some(moves: list[Any], conjunction: str) -> str:
    names = [move_name(move) for move in moves[:_MOST_LISTED]]
    if len(moves) > _MOST_LISTED:
        names.append(f"{len(moves) - _MOST_LISTED:,} more")
    return listed(names).replace(" and ", f" {conjunction} ")


def _short_words(chains: list[Chain]) -> str:
    sizes = Counter(len(chain.boxes) for chain in chains)
    kinds = [f"{count_of(n, 'chain')} of {count_of(size, 'box')}" for size, n in sizes.items()]
    return listed(kinds) or "none"


def _safe_words(found: Structure) -> str:
    sticks = found.safe_sticks
    return f"{len(sticks):,} ({_some(sticks, 'and')})" if sticks else "none"


def _long_chain_rule(game: DotsAndBoxes, wants_even: int, long: list[Chain], names: Names) -> str:
    even, odd = people(names, wants_even)
    dots, count = game.rows * game.cols, sum(not chain.is_loop for chain in long)
    words = (
        f"Long chain rule: {even.does('want')} an even number of long chains from here on, and "
        f"{odd} an odd number"
    )
    # Double-crosses so far, or a start with sticks drawn, can swap the rule's usual form.
    if (dots % 2 == 0) == (wants_even == 1):
        words += f", since the first player wants the {dots:,} dots plus the long chains to be even"
    now = f"There {'is' if count == 1 else 'are'} {count or 'none'} now"
    return f"{words}. {now}, and loops do not count."


def _control(found: Structure, long: list[Chain], names: Names) -> str:
    if found.control is None:
        return "Control: not known yet, since a region is too large to work out."
    holder, other = people(names, found.control)
    if not long:
        return f"Control: {holder} can avoid opening the first long chain or loop, if one forms."
    words = f"Control: {holder} can make {other} open the next long chain or loop."
    if not found.control_cost:
        return f"{words} As the board stands there is only one, so it can be taken whole."
    boxes = sum(len(chain.boxes) for chain in long)
    return (
        f"{words} Keeping control means giving back 2 boxes of each long chain and 4 of each loop, "
        f"except the last. As the board stands, that costs {found.control_cost} of their {boxes} "
        "boxes."
    )


def _regions(regions: list[Region]) -> str:
    parts = [
        f"{count_of(len(region.boxes), 'box')} from {box_name(region.boxes[0])}: {_value(region)}"
        for region in regions[:_MOST_LISTED]
    ]
    more = [f"{len(regions) - _MOST_LISTED:,} more"] * (len(regions) > _MOST_LISTED)
    return f"Regions and their nimstring values: {'; '.join(parts + more)}."


def _value(region: Region) -> str:
    if region.is_loony:
        return "loony (its boxes can be taken or handed back)"
    if region.nimstring is None:
        return "unknown"
    return f"*{region.nimstring}" if region.nimstring else "0"
