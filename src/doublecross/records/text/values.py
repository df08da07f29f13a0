"""The text of one value, in JSON or Python, to the value or to the place of its fault."""

import json
import re
from typing import Any

from doublecross.games.errors import brief
from doublecross.records.model import Line, LineError
from doublecross.records.text.brackets import MAX_NESTING, depth_change, nests_too_deep
from doublecross.records.text.python import MAX_PYTHON_CHARS, NotLiteralError, read_literal
from doublecross.records.text.strict_json import DECODER, clean_value

UNCLOSED = "it ends before its brackets and quotes are closed"

_TOO_DEEP = f"brackets may nest at most {MAX_NESTING} deep"
_VISIBLE = re.compile(r"\S")
_TUPLES_AS_LISTS = str.maketrans("()", "[]")


def read_value(lines: list[Line], column: int) -> Any:
    """`column` is where the value starts in its first line."""
    text = "\n".join(text for _, text in lines)
    # Tuples of numbers, however many, need no more than JSON's decoder.
    if (
        value := clean_value(text if '"' in text else text.translate(_TUPLES_AS_LISTS))
    ) is not None:
        return value
    if nests_too_deep(text):
        raise LineError(lines[0][0], _TOO_DEEP)
    try:
        return _json_or_python(text)
    except _SyntaxFaultError as fault:
        row, at = fault.position
        row = min(max(row, 0), len(lines) - 1)
        near = brief(lines[row][1][at : at + 20])
        place = f"column {at + 1 + (0 if row else column)}, at {near}: " * (fault.cause != UNCLOSED)
        raise LineError(
            lines[row][0], f"not valid {fault.language}: {place}{fault.cause}"
        ) from None
    except RecursionError:  # Brackets that the scan took for part of a string.
        raise LineError(lines[0][0], _TOO_DEEP) from None
    except ValueError as error:
        cause = "a number has too many digits" if "digits" in str(error) else str(error)
        raise LineError(lines[0][0], cause) from None


def run_of_values(lines: list[Line]) -> list[tuple[int, Any]]:
    """The lines and values of text that is several JSON values, or else none of them."""
    text = "\n".join(text for _, text in lines)
    found = []
    row = start = end = 0
    if nests_too_deep(text):
        return []
    while visible := _VISIBLE.search(text, end):
        row, start = row + text.count("\n", start, visible.start()), visible.start()
        try:
            value, end = DECODER.raw_decode(text, start)
        except (ValueError, RecursionError):
            return []
        found.append((lines[row][0], value))
    return found


class _SyntaxFaultError(Exception):
    def __init__(self, language: str, position: tuple[int, int], cause: str) -> None:
        self.language, self.position, self.cause = language, position, cause


def _json_or_python(text: str) -> Any:
    """Of two faults, the one further on is in the language that was meant."""
    try:
        return DECODER.decode(text)
    except json.JSONDecodeError as error:
        unclosed = 0 < len(text.rstrip()) <= error.pos or error.msg.startswith("Unterminated")
        cause = UNCLOSED if unclosed else error.msg.lower().removesuffix(" at")
        fault = _SyntaxFaultError("JSON", (error.lineno - 1, error.colno - 1), cause)
        is_python = text.startswith(("(", "'", "np.", "numpy.", "array("), error.pos)
    if len(text) > MAX_PYTHON_CHARS:
        if not unclosed:
            fault.cause += f" (as Python, a game has at most {MAX_PYTHON_CHARS:,} characters)"
        raise fault
    try:
        return read_literal(text)
    except NotLiteralError as error:
        if "integer string conversion" in str(error):
            raise
        last_row = text.count("\n")
        # Python blames the brackets that `read_literal` puts around the text.
        if not unclosed and not 0 <= error.position[0] <= last_row and depth_change(text) > 0:
            never_closed = _SyntaxFaultError("Python", (last_row, 0), UNCLOSED)
            raise (never_closed if is_python else fault) from None
        if unclosed or not (is_python or (0, 0) < fault.position < error.position):
            raise fault from None
        raise _SyntaxFaultError("Python", error.position, str(error)) from None
