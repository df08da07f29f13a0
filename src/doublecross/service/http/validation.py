"""Pydantic's validation errors in plain words. No value is quoted, since one may be a secret."""

from collections.abc import Mapping, Sequence
from typing import Any

from doublecross.service.problems import ProblemError

_MOST_FAULTS = 5
_WORDS = {
    "missing": "is missing",
    "extra_forbidden": "is not a field of this request",
    "json_invalid": "is not valid JSON",
    "model_attributes_type": "must be a JSON object, sent as application/json",
    "dict_type": "must be a JSON object",
    "list_type": "must be a list",
    "string_type": "must be text",
    "string_unicode": "must be valid Unicode",
    "string_too_short": "may not be empty",
    "string_too_long": "may have at most {max_length} characters",
    "string_pattern_mismatch": "may not hold line breaks, tabs or other control characters",
    "too_short": "needs at least {min_length} items",
    "too_long": "may have at most {max_length} items",
    "int_type": "must be a whole number",
    "int_parsing": "must be a whole number",
    "float_type": "must be a number",
    "greater_than": "must be more than {gt:g}",
    "greater_than_equal": "must be at least {ge:g}",
    "less_than_equal": "must be at most {le:g}",
    "enum": "must be {expected}",
    "literal_error": "must be {expected}",
}
_KEY_WORDS = "must be 16 to 100 ASCII characters, with no spaces"


def invalid_request(errors: Sequence[Mapping[str, Any]]) -> ProblemError:
    """Describe the first few errors in one problem, whose `field` is the first field at fault."""
    by_field: dict[str | None, list[Mapping[str, Any]]] = {}
    for error in errors:
        name = next((part[:80] for part in error["loc"][1:2] if isinstance(part, str)), None)
        by_field.setdefault(name, []).append(error)
    faults = [_sentence(*item) for item in list(by_field.items())[:_MOST_FAULTS]]
    return ProblemError("invalid_request", "; ".join(faults), field=next(iter(by_field), None))


def _sentence(field: str | None, errors: list[Mapping[str, Any]]) -> str:
    if field == "Idempotency-Key":
        return f"{field} {_KEY_WORDS}"
    # A field that is a list or a string fails as both. Report the error for the type that was sent.
    error = min(errors, key=lambda error: error["type"] in ("list_type", "string_type"))
    words = _WORDS.get(error["type"], "").format_map(error.get("ctx", {}))
    subject = field or "the body"
    if field and isinstance(error["loc"][-1], int):
        subject = f"each item of {field}"
    return f"{subject} {words}" if words else f"{subject} is not valid: {error['msg']}"
