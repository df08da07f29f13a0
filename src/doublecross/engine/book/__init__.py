"""The opening book: proven values and best moves for the openings of small classic boards."""

from doublecross.engine.book.file import look_up, look_up_each

__all__ = ["look_up", "look_up_each"]
