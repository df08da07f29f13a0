"""What a forked child does about the searches that other threads were in."""

import os
from typing import Protocol
from weakref import WeakSet


class _Searching(Protocol):
    def after_fork(self) -> None:
        """Only the forking thread lives on, so a held lock stays held, over half-written tables."""


_watched: WeakSet[_Searching] = WeakSet()
watch_for_forks = _watched.add


def _tell_all() -> None:
    for searching in _watched:
        searching.after_fork()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_tell_all)
