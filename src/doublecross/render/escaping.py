"""Users' text, made safe to print."""

import re

# Control characters, line separators, and the marks that reorder text.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Escape control characters, so that a user's text cannot move the cursor or forge a line."""
    return _UNSAFE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)
