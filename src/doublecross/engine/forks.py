"""Lets a forked child recover from the searches that other threads were running."""

import os
from typing import Protocol
from weakref import WeakSet


class _Searching(Protocol):
    def after_fork(self) -> None:
        """Replace held locks and half-written tables: their threads do not exist in the child."""


_watched: WeakSet[_Searching] = WeakSet()
watch_for_forks = _watched.add


def _tell_all() -> None:
    for searching in _watched:
        searching.after_fork()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_tell_all)
