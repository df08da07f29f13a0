"""The one reader of move lists: sticks in some spelling, among numbers, comments and prose."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice, takewhile

from doublecross.games.errors import brief
from doublecross.games.setup import Setup
from doublecross.records.lists.listing import AFTER_HEADING, Listed, Listing, Note, move_limit
from doublecross.records.lists.replay import entries
from doublecross.records.lists.spellings import Spelling
from doublecross.records.model import Entry, Line, LineError, Options, Result
from doublecross.records.phrases import HEADING
from doublecross.records.text.lines import whole_document

MAX_REMARKS = 1000
_SNIFFED_CHARS = 2000

NUMBER_LABEL = r"(?:(?:move|turn)[ ]?)?\d{1,19}+[ ]?(?:\.[ ]?\.\.\.?|\.\u2026|\u2026|[.):])"
# Who makes the next move. `p1` alone is a stick, so it needs its colon.
SEAT = r"(?:(?a:[ab]|player[ ]?[ab12])(?:[ ]plays)?\b[ \t:,;|-]++|p[12]:[ \t]*+)"
_NAMED_MOVER = r"[^\W\d]\w{0,30}+(?:[ ][^\W\d]{1,30}+)?:[ \t]*+"
MOVER = f"(?:{SEAT}|{_NAMED_MOVER})"
# The championship's pieces, such as `r(a2,h)`, open with their player.
_COLOURS = {"r(": "1", "b(": "2"}
_ASIDE = r"\((?:[^()]++|\((?:[^()]++|\([^()]*+\))*+\))*+\)"
_RESULT = r"""
    (?:(?:final[ ])?(?:result|score)[ ]?:?[ ]*+)?
    (?: (?P<tie>1/2-1/2|\u00bd-\u00bd|draw|tie)
      | (?P<first>\d{1,9}+)[ ]?[-\u2013:][ ]?(?P<second>\d{1,9}+) )
    (?=[ \t.]*+(?:$|[\#{(])|[ \t]++resign)
"""
_RESIGNATION = r"(?:(?:player[ ])?(?P<loser>(?a:[ab])|(?<=r[ ])[12])[ ])?resign(?:s|ed)?\b\.?"
_OPEN = Setup()


def read_list(
    lines: Iterable[Line],
    spelling: Spelling,
    options: Options,
    stated: Setup = _OPEN,
    assumed: Setup = _OPEN,
) -> Iterator[Entry]:
    scanner = _Scanner(whole_document(lines), spelling, move_limit(stated, options.setup))
    for listing in scanner.listings():
        yield from entries(listing, options, stated, assumed)


@cache
def _tokens(spelling: Spelling, has_names: bool) -> re.Pattern[str]:
    stick = f"(?:{spelling.pattern})"
    mover = MOVER if has_names else SEAT
    brackets = r"| (?P<open>(?:np\.)?array\( | [(\[](?=\s*+[(\[])) | (?P<close>[)\]])"
    # Where sticks are in brackets, numbers alone in brackets are a mistyped stick.
    mistyped = r"\([\d\s,+-]*+\) | \(-?\d++,"
    aside = f"(?!{mistyped}){_ASIDE}" if spelling.bracketed else rf"{_ASIDE} | \[[^\[\]]*+\]"
    return re.compile(
        rf"""(?P<space>[\s,;|"]++ | (?<![^\s])[-*\u2022](?=[ ]))
           | (?P<comment>(?:\#|//).*+ | \{{[^{{}}]*+\}})
           | (?P<ruled>(?<![^\s|])[-=_*~:]{{3,}}+(?=[\s|]|$))
           | (?P<move>(?P<mover>{mover})?(?P<stick>{stick})(?:[ ]?[?!]++|[*+]++)*+(?:\.(?!\.))?)
           | (?P<result>{_RESULT})
           | (?P<resignation>{_RESIGNATION})
           | (?P<number>{NUMBER_LABEL} | \d{{1,19}}+(?=[ \t,;|"-]++(?:{mover}?{stick}|resign)))
           | (?P<elision>\.\.\.|\u2026)
           {brackets * spelling.bracketed}
           | (?P<aside>{aside} | (?-x:{HEADING})\b[:.]?)
           | (?P<unknown>)""",
        re.VERBOSE | re.IGNORECASE | re.MULTILINE,
    )


class _Scanner:
    def __init__(self, document: list[Line], spelling: Spelling, limit: int) -> None:
        self._document = document
        self._text = "\n".join(text for _, text in document)
        self._spelling = spelling
        self._position = self._counted = self._row = self._depth = 0
        self._listing = Listing(document[0][0], limit)
        self._last_number: int | None = None
        self._number: tuple[int, str] | None = None
        """A number that awaits its move, with its spelling."""
        self._interruption: LineError | None = None
        """What may only follow the last move, unless numbers vouch for the order."""

    def listings(self) -> Iterator[Listing]:
        """One listing, or one for each pair of brackets around sticks."""
        # A word before a move names its player only if the first two moves both have one.
        named = rf"{_NAMED_MOVER}(?:{self._spelling.pattern})"
        pair = rf"(?<!\S){named}[\s,;]++(?:{NUMBER_LABEL})?\s*+{named}"
        head = self._text[:_SNIFFED_CHARS]
        tokens = _tokens(self._spelling, ":" in head and bool(re.search(pair, head, re.I)))
        closed = None
        while self._position < len(self._text):
            token = tokens.match(self._text, self._position)
            assert token
            kind, self._position = token.lastgroup, token.end()
            if kind in ("space", "ruled"):
                breaks = 3 if kind == "ruled" else token[0].count("\n")
                # Inside brackets, or after a tuple's comma, a list goes on in the next line.
                if not (self._depth or (self._spelling.bracketed and token[0] == ",\n")):
                    self._listing.gap = max(self._listing.gap, breaks)
                continue
            line = self._line_at(token.start())
            if closed and kind in ("move", "number"):
                yield closed
                self._listing = Listing(line, closed.limit)
                closed = self._last_number = self._interruption = None
            if kind in ("open", "close"):
                self._depth += 1 if kind == "open" else -1
                if self._depth < 0:
                    raise LineError(line, f"{brief(token[0])} closes no bracket")
                closed = self._listing if kind == "close" and self._listing.moves else closed
            else:
                self._take(token, line)
        self._drop_number()
        if self._depth:
            raise LineError(self._document[-1][0], "the list ends before its brackets are closed")
        if not self._listing.moves and (words := self._listing.statements().unread):
            cause = f"no move like {self._spelling.example} was found"
            raise LineError(words[0][0], f"{cause}, only {brief(words[0][1])}")
        yield self._listing

    def _line_at(self, position: int) -> int:
        self._row += self._text.count("\n", self._counted, position)
        self._counted = position
        return self._document[self._row][0]

    def _take(self, token: re.Match[str], line: int) -> None:
        listing = self._listing
        match token.lastgroup:
            case "move":
                spelt = token["stick"]
                mover = re.sub(r"(?i)( plays)?\W*+$", "", token["mover"]) if token["mover"] else ""
                mover = mover or _COLOURS.get(spelt[:2].lower(), "")
                self._add(Listed(line, self._spelling.stick(spelt), None, mover, spelt))
            case "resignation":
                loser = (token["loser"] or "").lower().replace("a", "1").replace("b", "2")
                self._add(Listed(line, None, mover=loser))
            case "number":
                self._drop_number()
                self._number = (int(re.sub(r"\D", "", token[0])), token[0])
            case "result":
                place = len(listing.moves) - (listing.gap != AFTER_HEADING)
                listing.notes.append(Note(place, line, _result_of(token)))
                if listing.moves:
                    self._interruption = LineError(line, f"moves follow the result {token[0]}")
            case "elision":
                raise LineError(line, "'...' stands for moves that were left out of the list")
            case "aside" | "comment":
                listing.note(line, token[0])
            case _:
                self._pass_prose(token.start(), line)
        if len(listing.notes) > MAX_REMARKS + len(listing.moves):
            raise LineError(line, f"a list may have at most {MAX_REMARKS:,} pieces of other text")

    def _add(self, move: Listed) -> None:
        moves = self._listing.moves
        if self._number:
            move = move._replace(number=self._number[0])
            is_first = self._number[0] <= 1 and self._last_number is None
            # Above move 1, a line that is spelt like a move is a title.
            if is_first and moves and moves[0].line == moves[-1].line != move.line:
                self._listing.note(moves[0].line, " ".join(title.spelling for title in moves))
                moves.clear()
            self._number, self._last_number = None, move.number
        elif self._interruption and self._listing.gap < 2:
            raise self._interruption
        self._interruption = None
        self._listing.add(move)

    def _drop_number(self) -> None:
        if self._number:
            self._listing.note(self._document[self._row][0], self._number[1])
            self._number = None

    def _pass_prose(self, start: int, line: int) -> None:
        """Words make a remark of their line, unless it has numbered moves or they label moves."""
        listing, moves, opening = self._listing, self._listing.moves, start
        beside = list(takewhile(lambda move: move.line == line, reversed(moves)))
        is_numbered = any(move.number is not None for move in beside)
        # A remark may open with the name of a move, as in "k2 was better".
        if beside and not is_numbered and (len(beside) == 1 or self._last_number is not None):
            del moves[-len(beside) :]
            listing.gap, beside = beside[-1].gap, []
            opening = self._text.rfind("\n", 0, start) + 1
        self._position = self._end_of_prose(start, is_numbered)
        prose = self._text[opening : self._position].strip()
        words = [word[0] for word in islice(re.finditer(r"\S+", prose.split(":")[0]), 50)]
        fault = LineError(line, f"{brief(prose)} is not a move, such as {self._spelling.example}")
        stick = re.compile(self._spelling.pattern, re.I)
        mostly_moves = 2 * sum(bool(stick.match(word)) for word in words) > len(words)
        if mostly_moves or (beside and not is_numbered) or self._depth or (self._number and moves):
            raise fault
        if self._number:
            prose, self._number = f"{self._number[1]} {prose}", None
        self._interruption = fault if moves else None
        listing.note(line, prose)

    def _end_of_prose(self, start: int, is_among_numbers: bool) -> int:
        """Its line's end, or else the next numbered move, or the first of the moves it labels."""
        is_title = not self._listing.moves or self._listing.gap > 1
        for end in _prose_ends(self._spelling).finditer(self._text, start + 1):
            number = int(re.sub(r"\D", "", end["number"])) if end["number"] else None
            is_next = is_among_numbers and (number or 0) > (self._last_number or 0)
            is_first = number in (0, 1) or (number is None and self._last_number is None)
            if end[0] == "\n" or is_next or (is_title and is_first):
                return end.start()
        return len(self._text)


@cache
def _prose_ends(spelling: Spelling) -> re.Pattern[str]:
    stick = f"(?:{spelling.pattern})"
    numbered = rf"(?<=\s)(?P<number>{NUMBER_LABEL})[ \t]*+{SEAT}?{stick}"
    return re.compile(rf"\n|{numbered}|(?<=[:=])[ \t]*+[(\[]?{stick}[ ,;]*+{stick}", re.I)


def _result_of(token: re.Match[str]) -> Result:
    if token["tie"]:
        return Result(0)
    scores = (int(token["first"]), int(token["second"]))
    return {(1, 0): Result(1), (0, 1): Result(2)}.get(scores, Result(scores=scores))
