"""JSON in which no key has two values, and 3.0 is 3."""

import json
import re
from typing import Any

from doublecross.games.errors import brief
from doublecross.records.text.brackets import MAX_NESTING, nests_too_deep


def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if (known := fields.setdefault(key, value)) is not value and known != value:
            raise ValueError(f"the key {brief(key)} is given twice, with different values")
    return fields


def whole_if_possible(literal: str) -> float:
    """Spreadsheets and data frames write 3 as 3.0. Read from the digits, which cannot round."""
    whole = re.fullmatch(r"(-?\d+)\.0*", literal)
    return int(whole[1]) if whole else float(literal)


DECODER = json.JSONDecoder(
    object_pairs_hook=without_repeats, parse_float=whole_if_possible, strict=False
)


def clean_value(text: str) -> Any:
    """The value of text that is faultless JSON, at the cost of decoding it. Otherwise None."""
    try:
        value, end = DECODER.raw_decode(text)
    except (ValueError, RecursionError):
        return None
    if end < len(text):
        return None
    # A list that follows a list is no deeper, which bounds a game's depth without a scan.
    followers = text.count("],[") or text.count("], [")
    deepest = text.count("[") - followers + ("{" in text and text.count("{"))
    return None if deepest > MAX_NESTING and nests_too_deep(text) else value
