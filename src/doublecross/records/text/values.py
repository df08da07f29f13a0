"""The text of one value, in JSON or Python, to the value or to the place of its fault."""

import json
from typing import Any

from doublecross.games.errors import brief
from doublecross.records.model import Line, LineError
from doublecross.records.text.brackets import MAX_NESTING, depth_change, nests_too_deep
from doublecross.records.text.python import MAX_PYTHON_CHARS, NotLiteralError, read_literal
from doublecross.records.text.strict_json import DECODER, clean_value

UNCLOSED = "it ends before its brackets and quotes are closed"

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
        raise LineError(lines[0][0], f"brackets may nest at most {MAX_NESTING} deep")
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
    except ValueError as error:
        cause = "a number has too many digits" if "digits" in str(error) else str(error)
        raise LineError(lines[0][0], cause) from None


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
        if unclosed or (error.position <= fault.position and not is_python):
            raise fault from None
        past_the_end = error.position[0] > text.count("\n") and depth_change(text) > 0
        cause = UNCLOSED if past_the_end else str(error)
        raise _SyntaxFaultError("Python", error.position, cause) from None
