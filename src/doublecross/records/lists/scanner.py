"""The one reader of move lists: sticks in some spelling, among numbers, comments and prose."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice

from doublecross.games.errors import brief
from doublecross.games.setup import Setup
from doublecross.records.lists.listing import Listed, Listing, move_limit, too_many_moves
from doublecross.records.lists.replay import entries
from doublecross.records.lists.spellings import Spelling
from doublecross.records.model import Entry, Line, LineError, Options, Result

MAX_NESTING = 32
MAX_UNREAD = 1000

NUMBER_LABEL = r"(?:(?:move|turn)[ ]?)?\d{1,19}+[ ]?(?:\.[ ]?\.\.\.?|\.\u2026|\u2026|[.):])"
_RESULT = r"""
    (?:(?:final[ ])?(?:result|score)[ ]?:?[ ]*+)?
    (?: (?P<tie>1/2-1/2|\u00bd-\u00bd|draw|tie)
      | (?P<first>\d{1,9}+)[ ]?[-\u2013:][ ]?(?P<second>\d{1,9}+) )
    (?=[ \t.]*+(?:$|[\#{(])|[ \t]++resign)
"""
_RESIGNATION = r"(?:(?:player[ ])?(?P<loser>(?a:[ab])|(?<=r[ ])[12])[ ])?resign(?:s|ed)?\b\.?"
_OPEN = Setup()


def read_list(
    document: list[Line],
    spelling: Spelling,
    options: Options,
    stated: Setup = _OPEN,
    assumed: Setup = _OPEN,
) -> Iterator[Entry]:
    for listing in _Scanner(document, spelling, move_limit(stated, options.setup)).listings():
        yield from entries(listing, options, stated, assumed)


@cache
def _tokens(spelling: Spelling) -> re.Pattern[str]:
    stick = f"(?:{spelling.pattern})"
    brackets = r"| (?P<open>(?:np\.)?array\( | [(\[](?=\s*+[(\[])) | (?P<close>[)\]])"
    return re.compile(
        rf"""(?P<space>[\s,;|"]++ | (?<![^\s])[-*\u2022](?=[ ]))
           | (?P<comment>(?:\#|//).*+ | \{{[^{{}}]*+\}})
           | (?P<move>(?P<stick>{stick})(?:[ ]?[?!]++|[*+]++)*+(?:\.(?!\.))?)
           | (?P<result>{_RESULT})
           | (?P<resignation>{_RESIGNATION})
           | (?P<number>{NUMBER_LABEL} | \d{{1,19}}+(?=[ \t,;|"-]{{1,40}}+(?:{stick}|resign)))
           | (?P<elision>\.\.\.|\u2026)
           {brackets * spelling.bracketed}
           | (?P<aside>\([^()\n\d]{{0,200}}+\) | \(\d++[ ][a-z ]{{1,200}}+\))
           | (?P<unknown>)""",
        re.VERBOSE | re.IGNORECASE | re.MULTILINE,
    )


class _Scanner:
    def __init__(self, document: list[Line], spelling: Spelling, limit: int) -> None:
        self._limit = limit
        self._document = document
        self._text = "\n".join(text for _, text in document)
        self._spelling = spelling
        self._position = self._counted = self._row = self._depth = self._unread = 0
        self._listing = Listing(document[0][0])
        self._numbered = False
        self._number: tuple[int, str] | None = None
        """A number that awaits its move, with its spelling."""
        self._interruption: LineError | None = None
        """What may only follow the last move, unless numbers vouch for the order."""

    def listings(self) -> Iterator[Listing]:
        """One listing, or one for each pair of brackets around sticks."""
        tokens = _tokens(self._spelling)
        closed = None
        while self._position < len(self._text):
            token = tokens.match(self._text, self._position)
            assert token
            kind, self._position = token.lastgroup, token.end()
            if kind in ("space", "comment"):
                continue
            line = self._line_at(token.start())
            if closed and kind in ("move", "number"):
                yield closed
                closed, self._listing, self._numbered = None, Listing(line), False
                self._interruption = None
            if kind in ("open", "close"):
                self._depth += 1 if kind == "open" else -1
                if self._depth < 0:
                    raise LineError(line, f"{brief(token[0])} closes no bracket")
                if self._depth > MAX_NESTING:
                    raise LineError(line, f"brackets may nest at most {MAX_NESTING} deep")
                closed = self._listing if kind == "close" and self._listing.moves else closed
            else:
                self._take(token, line)
        self._drop_number()
        if self._depth:
            raise LineError(self._document[-1][0], "the list ends before its brackets are closed")
        if self._listing.warnings and not self._listing.moves:
            cause = f"no move like {self._spelling.example} was found"
            raise LineError(self._listing.line, f"{cause}; {self._listing.warnings[0]}")
        yield self._listing

    def _line_at(self, position: int) -> int:
        self._row += self._text.count("\n", self._counted, position)
        self._counted = position
        return self._document[self._row][0]

    def _take(self, token: re.Match[str], line: int) -> None:
        match token.lastgroup:
            case "move":
                self._add(
                    Listed(line, self._spelling.stick(token["stick"]), None, "", token["stick"])
                )
            case "resignation":
                loser = (token["loser"] or "").lower().replace("a", "1").replace("b", "2")
                self._add(Listed(line, None, mover=loser))
            case "number":
                self._drop_number()
                self._number = (int(re.sub(r"\D", "", token[0])), token[0])
            case "result":
                self._count_other_text(line)
                self._listing.results.append((len(self._listing.moves), _result_of(token)))
                if self._listing.moves:
                    self._interruption = LineError(line, f"moves follow the result {token[0]}")
            case "elision":
                raise LineError(line, "'...' stands for moves that were left out of the list")
            case "aside":
                self._warn(line, token[0])
            case _:
                self._pass_prose(token.start(), line)

    def _add(self, move: Listed) -> None:
        if self._number:
            move = move._replace(number=self._number[0])
            self._number, self._numbered = None, True
        elif self._interruption:
            raise self._interruption
        self._interruption = None
        self._listing.moves.append(move)
        if len(self._listing.moves) > self._limit:
            raise too_many_moves(move.line)

    def _drop_number(self) -> None:
        if self._number:
            self._warn(self._document[self._row][0], self._number[1])
            self._number = None

    def _pass_prose(self, start: int, line: int) -> None:
        """Name what cannot be read, as far as the line's end or its next numbered move."""
        moves = self._listing.moves
        end = _prose_ends(self._spelling, bool(moves)).search(self._text, start + 1)
        self._position = end.start() if end else len(self._text)
        prose = self._text[start : self._position].strip()
        words = [word[0] for word in islice(re.finditer(r"\S+", prose), 50)]
        fault = LineError(line, f"{brief(prose)} is not a move, such as {self._spelling.example}")
        stick = re.compile(self._spelling.pattern, re.I)
        mostly_moves = 2 * sum(bool(stick.match(word)) for word in words) > len(words)
        beside_a_move = bool(moves) and moves[-1].line == line and not self._numbered
        if mostly_moves or beside_a_move or self._depth or (self._number and moves):
            raise fault
        if self._number:
            prose, self._number = f"{self._number[1]} {prose}", None
        if moves:
            self._interruption = fault
        self._warn(line, prose)

    def _warn(self, line: int, text: str) -> None:
        self._count_other_text(line)
        self._listing.warnings.append(f"line {line}: {quoted(text)} was not read")

    def _count_other_text(self, line: int) -> None:
        self._unread += 1
        if self._unread > MAX_UNREAD:
            raise LineError(line, f"a list may have at most {MAX_UNREAD:,} pieces of other text")


def quoted(text: str) -> str:
    """A title or a remark in full, where `brief` would drop its middle."""
    return repr(text if len(text) <= 100 else text[:100] + "...")


@cache
def _prose_ends(spelling: Spelling, after_moves: bool) -> re.Pattern[str]:
    stick = f"(?:{spelling.pattern})"
    numbered = rf"(?<=\s){NUMBER_LABEL}[ \t]*+{stick}"
    introduced = rf"|(?<=[:=])[ \t]*+[(\[]?{stick}"
    return re.compile(rf"\n|{numbered}{introduced * (not after_moves)}", re.I)


def _result_of(token: re.Match[str]) -> Result:
    if token["tie"]:
        return Result(0)
    scores = (int(token["first"]), int(token["second"]))
    return {(1, 0): Result(1), (0, 1): Result(2)}.get(scores, Result(scores=scores))
