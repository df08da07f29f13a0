"""Reads a pasted Python literal as the JSON value that it stands for."""

import ast
import re
import warnings
from contextlib import suppress
from typing import Any

from doublecross.games.errors import brief
from doublecross.records.text.brackets import STRING_OR_COMMENT
from doublecross.records.text.strict_json import DECODER, whole_if_possible, without_repeats

# Python's parser takes some 500 bytes for each character.
MAX_PYTHON_CHARS = 250_000

_JSON_WORDS = ("true", "false", "null", "NaN", "Infinity")
_NUMPY_CALLS = ("array", "asarray", "int", "uint", "float", "str_", "bool_")
_STRAIGHTENED = str.maketrans("\u201c\u201d\u2018\u2019\u2212", "\"\"''-")


class NotLiteralError(ValueError):
    def __init__(self, row: int, column: int, cause: str) -> None:
        super().__init__(cause)
        self.position = (row, column)
        """In the text that was given, from 0."""


def read_literal(text: str) -> Any:
    try:
        return _Literal(text).value()
    except NotLiteralError:
        # Only now, since a name may hold curly quotes of its own.
        straightened = text.translate(_STRAIGHTENED)
        if straightened == text:
            raise
        return _Literal(straightened).value()


class _Literal:
    """`ast.literal_eval` alone would drop a repeated key, and refuse NumPy's and JSON's words."""

    def __init__(self, text: str) -> None:
        text = STRING_OR_COMMENT.sub(_for_the_parser, text)
        # In brackets, indentation and line breaks mean nothing.
        self._rows = f"[\n{text}\n]".encode(errors="replace").split(b"\n")

    def value(self) -> Any:
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(b"\n".join(self._rows).decode(), mode="eval").body
        except SyntaxError as error:
            cause = error.msg.partition(" (detected")[0].partition(" on line")[0].lower()
            raise NotLiteralError((error.lineno or 2) - 2, (error.offset or 1) - 1, cause) from None
        except (RecursionError, MemoryError):  # How the parser refuses a long run of operators.
            raise NotLiteralError(0, 0, "expected a value, not a formula") from None
        if not isinstance(tree, ast.List) or not tree.elts:
            raise NotLiteralError(0, 0, "expected one value")
        if len(tree.elts) > 1:
            raise self._refusal(tree.elts[1], "several values need brackets around them")
        return self._convert(tree.elts[0])

    def _convert(self, node: ast.expr) -> Any:
        match node:
            case ast.List(items) | ast.Tuple(items):
                return [self._convert(item) for item in items]
            case ast.BinOp(ast.Tuple() as dot, ast.Sub(), ast.Tuple() as other):
                return [self._convert(dot), self._convert(other)]
            case ast.Dict(keys, values):
                pairs = zip(keys, values, strict=True)
                return without_repeats(
                    [(self._key(key or node), self._convert(value)) for key, value in pairs]
                )
            case ast.Call(called, [argument], [] | [ast.keyword("dtype")]) if _is_numpy(called):
                return self._convert(argument)
            case ast.Name(word) if word in _JSON_WORDS:
                return DECODER.decode(word)
            case ast.Set():
                raise self._refusal(node, "a set has no order, so use a list")
        return self._scalar(node)

    def _key(self, node: ast.expr) -> str:
        if not isinstance(node, ast.Constant) or not isinstance(key := self._scalar(node), str):
            raise self._refusal(node, "a key must be text")
        return key

    def _scalar(self, node: ast.expr) -> Any:
        try:
            value = ast.literal_eval(node)
        except (ValueError, TypeError, OverflowError):
            raise self._refusal(node, "expected a number, text or a list") from None
        if value is None or isinstance(value, int):
            return value
        spelled = self._rows[node.lineno - 1][node.col_offset : node.end_col_offset].decode(
            errors="replace"
        )
        if isinstance(value, float):
            with suppress(ValueError):
                return whole_if_possible(spelled)
        elif isinstance(value, str):
            with suppress(ValueError):  # JSON's escapes differ: \/, and surrogate pairs.
                return DECODER.decode(spelled)
        else:
            raise self._refusal(node, f"expected a number, text or a list, not {brief(value)}")
        return value

    def _refusal(self, node: ast.expr, cause: str) -> NotLiteralError:
        column = len(self._rows[node.lineno - 1][: node.col_offset].decode(errors="replace"))
        return NotLiteralError(node.lineno - 2, column, cause)


def _for_the_parser(string_or_comment: re.Match[str]) -> str:
    """Python knows no `//` comment, and takes quadratic time over an f-string's fields."""
    text, start = string_or_comment[0], string_or_comment.start()
    if text[0] in "#/":
        return ""
    prefix = string_or_comment.string[max(start - 2, 0) : start].lower()
    return re.sub("[{}]", " ", text) if prefix.endswith(("f", "fr")) else text


def _is_numpy(called: ast.expr) -> bool:
    match called:
        case ast.Attribute(ast.Name("np" | "numpy"), name):
            return name.rstrip("123468") in _NUMPY_CALLS
        case ast.Name("array"):
            return True
    return False
