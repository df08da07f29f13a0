"""The text of one value, in JSON or pasted Python, to the value or to the place of its fault.

In both languages no key may have two values, and 3.0 is 3.
"""

import ast
import json
import re
import warnings
from typing import Any

from doublecross.games.errors import brief
from doublecross.records.model import Line, LineError
from doublecross.records.text.brackets import MAX_NESTING, STRING_OR_COMMENT, depths

# Python's parser takes some 500 bytes for each character.
MAX_PYTHON_CHARS = 250_000
UNCLOSED = "it ends before its brackets and quotes are closed"

_TOO_DEEP = f"brackets may nest at most {MAX_NESTING} deep"
_TUPLES_AS_LISTS = str.maketrans("()", "[]")
_STRAIGHTENED = str.maketrans("\u201c\u201d\u2018\u2019\u2212", "\"\"''-")
_NUMPY_CALL = re.compile(r"array|n(?:um)?py?\.(?:array|asarray|u?int\d*|float\d*|str_|bool_)")


class _SyntaxFaultError(Exception):
    def __init__(self, language: str, row: int, column: int, cause: str) -> None:
        self.language, self.position, self.cause = language, (row, column), cause


def _without_repeats(pairs: list[tuple[Any, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if (known := fields.setdefault(key, value)) is not value and known != value:
            raise ValueError(f"the key {brief(key)} is given twice, with different values")
    return fields


def _whole_if_possible(literal: str) -> float:
    """Spreadsheets and data frames write 3 as 3.0. Read from the digits, which cannot round."""
    whole = re.fullmatch(r"(-?\d+)\.0*", literal)
    return int(whole[1]) if whole else float(literal)


_DECODER = json.JSONDecoder(
    object_pairs_hook=_without_repeats, parse_float=_whole_if_possible, strict=False
)


def clean_value(text: str) -> Any:
    """The value of text that is faultless JSON, at the cost of decoding it. Otherwise None."""
    try:
        value = _DECODER.decode(text)
    except (ValueError, RecursionError):
        return None
    # A list that follows a list is no deeper, which bounds a game's depth without a scan.
    followers = text.count("],[") or text.count("], [")
    deepest = text.count("[") - followers + ("{" in text and text.count("{"))
    return None if deepest > MAX_NESTING and MAX_NESTING + 1 in depths(text) else value


def read_value(lines: list[Line], column: int) -> Any:
    """`column` is where the value starts in its first line."""
    text = "\n".join(text for _, text in lines)
    # Tuples of numbers, however many, need no more than JSON's decoder.
    value = clean_value(text if '"' in text else text.translate(_TUPLES_AS_LISTS))
    if value is not None:
        return value
    if MAX_NESTING + 1 in depths(text):
        raise LineError(lines[0][0], _TOO_DEEP)
    try:
        return _json_or_python(text)
    except _SyntaxFaultError as fault:
        row, at = min(max(fault.position[0], 0), len(lines) - 1), fault.position[1]
        near = brief(lines[row][1][at : at + 20])
        cause = f"column {at + 1 + (0 if row else column)}, at {near}: {fault.cause}"
        cause = UNCLOSED if [*depths(text)][-1] > 0 else cause
        raise LineError(lines[row][0], f"not valid {fault.language}: {cause}") from None
    except RecursionError:  # Brackets that the scan took for part of a string.
        raise LineError(lines[0][0], _TOO_DEEP) from None
    except ValueError as error:
        cause = "a number has too many digits" if "digits" in str(error) else str(error)
        raise LineError(lines[0][0], cause) from None


def _json_or_python(text: str) -> Any:
    """Of two faults, the one further on is in the language that was meant."""
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        cause = error.msg.lower().removesuffix(" at")
        faults = [_SyntaxFaultError("JSON", error.lineno - 1, error.colno - 1, cause)]
    if len(text) > MAX_PYTHON_CHARS:
        faults[0].cause += f" (as Python, a game has at most {MAX_PYTHON_CHARS:,} characters)"
        raise faults[0]
    # Curly quotes are straightened only on a second try, since a name may hold some of its own.
    for source in dict.fromkeys((text, text.translate(_STRAIGHTENED))):
        try:
            tree = _parsed(source)
        except _SyntaxFaultError as fault:
            faults.append(fault)
        else:
            return _literal(tree)
    raise max(faults, key=lambda fault: fault.position)


def _parsed(text: str) -> ast.expr:
    # In brackets, indentation and line breaks mean nothing.
    source = f"[\n{STRING_OR_COMMENT.sub(_for_the_parser, text)}\n]".encode(errors="replace")
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source.decode(), mode="eval").body
    except SyntaxError as error:
        if "digits" in error.msg:
            raise ValueError(error.msg) from None
        cause = error.msg.partition(" (detected")[0].partition(" on line")[0].lower()
        row, column = (error.lineno or 2) - 2, (error.offset or 1) - 1
        raise _SyntaxFaultError("Python", row, column, cause) from None
    except (RecursionError, MemoryError):  # How the parser refuses a long run of operators.
        raise ValueError("expected a value, not a formula") from None
    if not isinstance(tree, ast.List) or len(tree.elts) != 1 or type(tree.elts[0]) is ast.BoolOp:
        raise _SyntaxFaultError("Python", 0, 0, "expected one value")
    return tree.elts[0]


def _literal(node: ast.expr) -> Any:
    """`ast.literal_eval` alone would drop a repeated key, and refuse NumPy's and JSON's words."""
    cause = "expected a number, text or a list"
    match node:
        case ast.List(items) | ast.Tuple(items):
            return [_literal(item) for item in items]
        case ast.BinOp(ast.Tuple() as dot, ast.Sub(), ast.Tuple() as other):
            return [_literal(dot), _literal(other)]
        case ast.Dict(keys, values):
            pairs = [(k and _literal(k), _literal(v)) for k, v in zip(keys, values, strict=True)]
            if all(isinstance(key, str) for key, _ in pairs):
                return _without_repeats(pairs)
            cause = "a key must be text"
        case ast.Call(called, [argument], [] | [ast.keyword("dtype")]):
            if _NUMPY_CALL.fullmatch(ast.unparse(called)):
                return _literal(argument)
        case ast.Name("true" | "false" | "null" | "NaN" | "Infinity" as word):
            return _DECODER.decode(word)
        case ast.Set():
            cause = "a set has no order, so use a list"
        case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, ast.Constant(int() | float()) as number):
            return -_literal(number) if isinstance(sign, ast.USub) else _literal(number)
        case ast.Constant(float() as fraction):
            return _whole_if_possible(repr(fraction))
        case ast.Constant(str() as words):  # JSON's escapes differ: \/, and surrogate pairs.
            joined = words.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            return joined.replace("\\/", "/")
        case ast.Constant(int() | None as value):
            return value
    raise _SyntaxFaultError("Python", node.lineno - 2, node.col_offset, cause)


def _for_the_parser(string_or_comment: re.Match[str]) -> str:
    """Python knows no `//` comment, and takes quadratic time over an f-string's fields."""
    text, start = string_or_comment[0], string_or_comment.start()
    if text[0] in "#/":
        return ""
    prefix = string_or_comment.string[max(start - 2, 0) : start].lower()
    return re.sub("[{}]", " ", text) if prefix.endswith(("f", "fr")) else text
