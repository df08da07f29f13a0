"""Finds where a JSON or Python value ends, from its brackets alone."""

import re
from collections import deque
from collections.abc import Iterator
from itertools import accumulate, islice

from doublecross.records.model import Line
from doublecross.records.text.lines import OVERSIZED

MAX_NESTING = 32
# Up to here a value that is too deep is followed to its end, so that it fails alone.
_FOLLOWED_NESTING = 1000

_STRING = r"""
    "(?:[^"\\\n]++|\\.)*+"?
  | '(?:[^'\\\n]++|\\.)*+'?
  | [\u201c\u201d][^\u201c\u201d"\n]*+[\u201c\u201d"]?
  | [\u2018\u2019][^\u2018\u2019'\n]*+[\u2018\u2019']?
"""
_COMMENT = r"\#.* | //.*"
_SPECIAL = r"""\[\](){}"'\u201c\u201d\u2018\u2019\#/"""
_PROSE = rf"{_STRING} | {_COMMENT} | /"
_INNERMOST = rf"\[ [^{_SPECIAL}]*+ \] | \( [^{_SPECIAL}]*+ \)"

STRING_OR_COMMENT = re.compile(f"{_STRING} | {_COMMENT}", re.VERBOSE)
_TO_BRACKET = re.compile(rf"(?: [^{_SPECIAL}]++ | {_INNERMOST} | {_PROSE} )*+ (.?)", re.VERBOSE)
_TO_BRACKET_OR_COMMA = re.compile(rf"(?: [^{_SPECIAL},]++ | {_PROSE} )*+ (.?)", re.VERBOSE)
_BLANK = re.compile(rf"\s*+ (?:{_COMMENT})?", re.VERBOSE)
_NOT_BRACKETS = bytes(byte for byte in range(256) if byte not in b"[](){}")
_DEPTH_CHANGE = {**dict.fromkeys(b"[({", 1), **dict.fromkeys(b"])}", -1)}


def depths(text: str) -> Iterator[int]:
    """How deep the text is nested after each of its brackets."""
    bare = STRING_OR_COMMENT.sub("", text).encode(errors="replace").translate(None, _NOT_BRACKETS)
    return accumulate(map(_DEPTH_CHANGE.__getitem__, bare), initial=0)


def _stands_alone(text: str) -> bool:
    return text == OVERSIZED or (text[0] in "[{" and text[-1] in "]}" and not [*depths(text)][-1])


class Cursor:
    """A place in a file's lines, which reads no line before it is needed."""

    def __init__(self, lines: Iterator[Line]) -> None:
        self.line, self.text, self.column = 0, "", 0
        self.spans_lines: bool | None = None
        """Whether open brackets go on in the next line. None leaves it to the lines that follow."""
        self._lines = lines
        self._ahead: deque[Line] = deque()
        self._passed: list[Line] | None = None
        self._marked_column = 0

    def next_line(self) -> bool:
        following = self._ahead.popleft() if self._ahead else next(self._lines, None)
        if following is None:
            return False
        if self._passed is not None:
            self._passed.append(following)
        (self.line, self.text), self.column = following, 0
        return True

    def _continues(self) -> bool:
        """In JSON Lines a torn line must not swallow the games after it."""
        if self.spans_lines is None:
            self._ahead.extend(islice(self._lines, max(2 - len(self._ahead), 0)))
            self.spans_lines = not all(_stands_alone(text) for _, text in islice(self._ahead, 2))
        return self.spans_lines and self.next_line()

    def mark(self) -> None:
        self._passed, self._marked_column = [(self.line, self.text)], self.column

    def back_to_mark(self) -> None:
        assert self._passed
        self._ahead.extendleft(reversed(self._passed[1:]))
        (self.line, self.text), self.column = self._passed[0], self._marked_column
        self._passed = None

    def next_in_line(self) -> str:
        """Skip spaces and a comment. Return the character after them, if the line has one."""
        blank = _BLANK.match(self.text, self.column)
        assert blank
        self.column = blank.end()
        return self.text[self.column : self.column + 1]

    def next_character(self) -> str:
        while not (character := self.next_in_line()) and self._continues():
            pass
        return character

    def through_value(self) -> Iterator[Line]:
        """Yield the value's part of each line: up to its last bracket, or else to a comma."""
        opened: list[str] = []
        start = self.column
        while True:
            found = (_TO_BRACKET if opened else _TO_BRACKET_OR_COMMA).match(self.text, self.column)
            assert found
            character, self.column = found[1], found.end()
            if not character:
                yield (self.line, self.text[start:])
                if not (opened and self._continues()):
                    return
                start = 0
            elif character in "[({":
                opened.append(character)
                if len(opened) > _FOLLOWED_NESTING:
                    self.column = len(self.text)
                    break
            elif not opened:
                self.column -= 1
                break
            elif _closes_all(opened, character):
                break
        yield (self.line, self.text[start : self.column])


def _closes_all(opened: list[str], closer: str) -> bool:
    """Braces outrank the rest, so that an object with a `]` too many or too few still ends."""
    if closer == "}" and "{" in opened:
        while opened.pop() != "{":
            pass
    elif opened[-1] != "{":
        opened.pop()
    return not opened
