"""Position codes: a position on one line, such as `boxes_2x2_classic_x1xx1x6_A3_B`.

The sticks, the boxes and Tomek's cells are each run-length encoded, as a rank is in chess's FEN: a
letter fills one place, and a number skips that many empty ones. So a code grows with what is drawn,
and not with the board. docs/reference/library.md has the whole format.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from doublecross.games import DotsAndBoxes, Game, Kind, Tomek
from doublecross.games.boxes import RULES
from doublecross.games.errors import brief
from doublecross.games.lattice import MAX_DOTS, stick_at
from doublecross.games.notation import LETTERS, player_letter
from doublecross.games.tomek import SIZE

MAX_CODE_CHARS = 500_000
_TOO_LONG = f"a code has at most {MAX_CODE_CHARS:,} characters"
_OVER = "over"
_OWNERS = "N" + LETTERS[Kind.boxes]  # Indexed by player, with nobody first.


def code_of(game: Game) -> str:
    """Return a game's position code. See `Game.code`."""
    turn = _OVER if game.is_over else player_letter(game, game.player)
    code = "_".join([game.kind, *_SPELLINGS[game.kind].write(game), turn])
    if len(code) > MAX_CODE_CHARS:
        raise ValueError(f"this position has too many sticks for a code: {_TOO_LONG}")
    return code


def from_code(text: str) -> Game:
    """Make a game that starts from the position in a code, as written by `game.code()`.

    A code holds no moves, so the game's history is empty.

    >>> from_code("boxes_1x1_alternate_x3_1_B")
    <DotsAndBoxes 2x2 dots, alternate, 0 moves, 0-0, player 2 to move>
    >>> from_code("tomek_X2T12_O")
    <Tomek X..T/..../..../...., Game has not completed>

    :raises ValueError: if the text is not a position code. The message says which part is wrong.
    """
    if not isinstance(text, str):
        raise ValueError(f"a code is a string, not {brief(text)}")
    if len(text) > MAX_CODE_CHARS:
        raise ValueError(f"{_TOO_LONG}, and this one has {len(text):,}")
    try:
        return _read(*text.strip().split("_"))
    except ValueError as error:
        raise ValueError(f"{brief(text)} is not a position's code: {error}") from None


def _read(name: str, *fields: str) -> Game:
    if name not in _SPELLINGS:
        raise ValueError(f"one starts with {' or '.join(f'{kind}_' for kind in Kind)}")
    kind = Kind(name)
    spelling, turns = _SPELLINGS[kind], [*LETTERS[kind], _OVER]
    if len(fields) != spelling.pattern.count("_"):
        raise ValueError(f"expected the parts {spelling.pattern}")
    *board, turn = fields
    if turn not in turns:
        raise ValueError(f"the turn must be {turns[0]}, {turns[1]} or {_OVER}, not {brief(turn)}")
    game = spelling.read(*board, None if turn == _OVER else turns.index(turn) + 1)
    if game.is_over != (turn == _OVER):
        state = "over" if game.is_over else "not over"
        raise ValueError(f"its turn is {turn}, but the game is {state}")
    return game


def _pack(letters: Mapping[int, str], places: int) -> str:
    parts, following = [], 0
    for place in sorted(letters):
        parts.append(f"{place - following or ''}{letters[place]}")
        following = place + 1
    return "".join(parts) + f"{places - following or ''}"


def _unpack(row: str, letters: str, places: int, what: str) -> Iterator[tuple[int, str]]:
    place = 0
    for run, letter in re.findall(r"([1-9][0-9]{0,39})|(.)", row, re.DOTALL):
        if letter and letter not in letters:
            allowed = ", ".join(letters)
            raise ValueError(f"its {what} are {allowed} and numbers from 1, not {brief(letter)}")
        if letter and place < places:
            yield place, letter
        place += int(run or 1)
    if place != places:
        raise ValueError(f"it lists {place:,} {what}, but the board has {places:,}")


# In reading order, every second point of the lattice is a stick: the nth is point 2n + 1.
def _boxes_fields(game: DotsAndBoxes) -> list[str]:
    down, across = game.rows - 1, game.cols - 1
    width = 2 * across + 1
    drawn = {((r1 + r2) * width + c1 + c2) // 2: "x" for r1, c1, r2, c2 in game.sticks()}
    owners = {r * across + c: _OWNERS[who] for (r, c), who in game.owners(unowned=True).items()}
    return [
        f"{down}x{across}",
        game.rules,
        _pack(drawn, len(drawn) + game.open_sticks),
        _pack(owners, down * across),
    ]


def _boxes_game(size: str, rule: str, sticks: str, owners: str, player: int | None) -> Game:
    match = re.fullmatch(r"([1-9][0-9]{0,18})x([1-9][0-9]{0,18})", size)
    if not match or max(map(int, match.groups())) >= MAX_DOTS:
        raise ValueError(f"its size counts boxes, 1 to under 10**18 a side, not {brief(size)}")
    if rule not in RULES:
        raise ValueError(f"the rule must be {' or '.join(RULES)}, not {brief(rule)}")
    down, across = map(int, match.groups())
    drawn = list(_unpack(sticks, "x", 2 * down * across + down + across, "sticks"))
    owned = _unpack(owners, _OWNERS, down * across, "boxes")
    return DotsAndBoxes.from_position(
        down + 1,
        across + 1,
        rule == "classic",
        sticks=(stick_at(*divmod(2 * place + 1, 2 * across + 1)) for place, _ in drawn),
        owners={divmod(place, across): _OWNERS.index(letter) for place, letter in owned},
        player=player or 1,
    )


def _tomek_fields(game: Tomek) -> list[str]:
    cells = "".join(game.to_rows())
    return [_pack({at: mark for at, mark in enumerate(cells) if mark != "."}, len(cells))]


def _tomek_game(cells: str, player: int | None) -> Game:
    marks = dict(_unpack(cells, "XOT", SIZE * SIZE, "cells"))
    rows = ["".join(marks.get(SIZE * r + c, ".") for c in range(SIZE)) for r in range(SIZE)]
    return Tomek.from_rows(rows, player=player)


class _Spelling(NamedTuple):
    pattern: str
    write: Callable[[Any], list[str]]
    read: Callable[..., Game]


_SPELLINGS = {
    Kind.boxes: _Spelling("boxes_SIZE_RULE_STICKS_OWNERS_TURN", _boxes_fields, _boxes_game),
    Kind.tomek: _Spelling("tomek_CELLS_TURN", _tomek_fields, _tomek_game),
}
