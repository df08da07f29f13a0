"""What one line of a drawing can look like."""

import re
from itertools import islice, pairwise
from typing import NamedTuple

MAX_DOTS = 250_000

HORIZONTALS = "-─=–—−━═"  # noqa: RUF001  Word processors turn hyphens into dashes.
VERTICALS = "|│┃║Ii/"
CORNERS = "┌┬┐├┼┤└┴┘"
# What `solve --all-moves` writes on an open stick.
VALUE = r"(?:[-+]\d++|0|\?)"

_OTHER_DOTS = ".oO*•·●○◯◦∙"
_DOT = {
    "+": re.compile(r"\+(?!\d)"),
    **dict.fromkeys(CORNERS, re.compile(f"[{CORNERS}]")),
    **{dot: re.compile(re.escape(dot)) for dot in _OTHER_DOTS},
}
# A row's label is a number, or a letter that is neither a dot nor one of Tomek's marks.
_FIRST_DOT = re.compile(rf"\s*+(\d{{1,9}}|[A-Na-n](?=\s))?\s*+([+{CORNERS}{_OTHER_DOTS}])(?!\d)")
_STICK = re.compile(f"[{HORIZONTALS}]")
_LETTERS = re.compile(r"[^\W\d_]{2}")
_NOT_PRSBOXES_LETTER = re.compile(r"[^\W\d_IHCihc]")
_BAR = re.compile("[|│┃║]")
_OPENS_WITH_BAR = re.compile(r"[\s\d]*+[|│┃║]")
_PRSBOXES_ROW = re.compile(r"[\sHC]*+[I/|][\sHCI/|]*+", re.IGNORECASE)
_LABELLED_ROW = re.compile(rf"\s*+(?:\d++(?:\s++{VALUE})*+|[A-Za-z])")
JOINED_DOTS = re.compile(
    rf"[+•{CORNERS}][{HORIZONTALS}]|[{HORIZONTALS}][+•{CORNERS}]|([.oO*xX@])[{HORIZONTALS}]++\1"
)
_RULED_LINE = re.compile(rf"\s*+([{HORIZONTALS}_*~])\1\1++|\s*+\* \* \*")


class DotRow(NamedTuple):
    line: int
    text: str
    """With spaces for its tabs, and without its comment."""
    label: int | None
    columns: list[int]
    typed: str

    @property
    def touches_comment(self) -> bool:
        """Whether `#` follows the last dot at once, as in a PRsBoxes file."""
        return self.typed.startswith("#", self.columns[-1] + 1)

    @property
    def first_dot(self) -> str:
        return self.text[self.columns[0]]

    @property
    def dot(self) -> str:
        """The same for all corners and crossings."""
        return "┼" if self.first_dot in CORNERS else self.first_dot

    @property
    def marks_open_sticks(self) -> bool:
        return self.dot != "." and "." in self.text


def dot_row(line: int, text: str, tab: int = 8) -> DotRow | None:
    """The line as a row of dots, if it starts like one."""
    first = _FIRST_DOT.match(text)
    if not first:
        return None
    drawn = without_comment(text).expandtabs(tab)
    columns = [dot.start() for dot in islice(_DOT[first[2]].finditer(drawn), MAX_DOTS + 1)]
    if len(columns) < 2 or columns[1] == columns[0] + 1:
        return None
    if _LETTERS.search(drawn, columns[0], columns[1] + 2):
        return None
    label = int(first[1], 10 if first[1].isdecimal() else 36) if first[1] else None
    return DotRow(line, drawn, label, columns, text)


def is_comment(text: str) -> bool:
    return text.lstrip().startswith("#")


def without_comment(text: str) -> str:
    return text.partition("#")[0].rstrip()


def is_ink(text: str) -> bool:
    """Whether a line holds sticks and no words, so that it cannot be a caption."""
    text = without_comment(text)
    if _OPENS_WITH_BAR.match(text) or _PRSBOXES_ROW.fullmatch(text) or text.strip() == "+":
        return True
    if has_words(text):
        return False
    return bool(_BAR.search(text) or JOINED_DOTS.search(text))


def is_box_row(text: str, above: DotRow) -> bool:
    if above.label is not None and _LABELLED_ROW.fullmatch(text):
        return True
    return is_ink(text) or is_dotted_box_row(text, above)


def is_dotted_box_row(text: str, above: DotRow) -> bool:
    """Kaggle's `. * . * |`, which out of context passes for a row of dots."""
    (left, right), text = above.columns[:2], text.expandtabs()
    if above.dot == "." or not text.startswith(".", left) or _STICK.search(text):
        return False
    return above.marks_open_sticks or bool(text[left + 1 : right].strip())


def has_words(text: str) -> bool:
    return bool(_LETTERS.search(text) and _NOT_PRSBOXES_LETTER.search(text))


def is_ruled_line(text: str) -> bool:
    return _RULED_LINE.fullmatch(text) is not None


def is_column_labels(text: str) -> bool:
    """`a b c`, `0 1 2`, or the `a a b b` above the names of two letters."""
    labels = text.lower().split()
    if labels[0] in ("0", "1"):
        first = int(labels[0])
        return len(labels) > 1 and all(label == str(n) for n, label in enumerate(labels, first))
    return (
        labels[0] == "a"
        and all(len(label) == 1 and "a" <= label <= "z" for label in labels)
        and all((ord(right) - ord(left)) % 26 < 2 for left, right in pairwise(labels))
    )
