"""Loads the build of the C++ kernel that suits this processor, if any, and wraps its calls."""

import warnings
from collections.abc import Sequence
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any

from doublecross.engine.limits import Limit, LimitReachedError
from doublecross.engine.proof.plain import PlainSearcher
from doublecross.engine.proof.strings import Ends

MAX_STICKS = 180
_NODES_PER_PLAYOUT = 20  # About the ratio of their costs.


@cache
def _kernel_or_error() -> ModuleType | ImportError:
    try:
        portable = import_module("doublecross._kernel")
        # Merely loading a build with instructions that the processor lacks could crash.
        return import_module("doublecross._kernel_avx2") if portable.prefers_avx2() else portable
    except ImportError as error:
        return error


def load_kernel() -> ModuleType | None:
    found = _kernel_or_error()
    return None if isinstance(found, ImportError) else found


def describe_searcher() -> str:
    kernel = load_kernel()
    return f"C++ kernel, {kernel.INSTRUCTIONS}" if kernel else "plain Python solver, no kernel"


@cache
def warn_without_kernel() -> None:
    """Warn, once in a process, if the kernel is missing."""
    if load_kernel():
        return
    if isinstance(error := _kernel_or_error(), ModuleNotFoundError):
        cause = (
            "its build failed or found no compiler. It needs GCC 11 or newer, or Clang, and "
            'Python\'s headers; installing again with "pip install -v" shows what went wrong'
        )
    else:
        cause = f"it is installed, but cannot be loaded ({error})"
    warnings.warn(
        f"doublecross is without its C++ kernel, so it solves only small positions: {cause}",
        RuntimeWarning,
        stacklevel=1,
    )


class KernelSearcher:
    """The kernel's solver, with the interface of `PlainSearcher`."""

    def __init__(self, kernel: ModuleType, memory_bytes: int) -> None:
        self._kernel, self._solver = kernel, kernel.Solver(memory_bytes)

    @property
    def nodes(self) -> int:
        return int(self._solver.nodes)

    def test(
        self,
        ends: list[Ends],
        extra_turn: bool,
        beta: int,
        limit: Limit,
        drawn: Sequence[int] = (),
    ) -> tuple[int, int]:
        """`drawn` lists sticks to play first. So a later position keeps the link masks of `ends`,
        and finds that position's entries in the transposition table."""
        limits = (limit.seconds_left, self.nodes + limit.nodes_left, limit.threads, limit.check)
        answer: tuple[int, int] | None = self._solver.test(ends, drawn, extra_turn, beta, *limits)
        if answer is None:
            raise LimitReachedError
        return answer

    def subproblem_solver(self, ends: list[Ends], extra_turn: bool) -> Any:
        """Make the kernel's searcher of this position's subproblems, which shares these tables."""
        return self._kernel.SubproblemSolver(self._solver, ends, extra_turn)

    def move_values(
        self,
        ends: list[Ends],
        extra_turn: bool,
        known: list[int | None],
        best: int | None,
        limit: Limit,
    ) -> list[int | None]:
        """Return `known`, the margin of each stick or None, with more filled in. A call fills in at
        least one, unless the limit is reached. `best` is the position's margin, if known."""
        last_node = self.nodes + limit.nodes_left
        limits = (limit.seconds_left, last_node, limit.threads, limit.is_reached)
        return list(self._solver.move_values(ends, extra_turn, known, best, *limits))


Searcher = KernelSearcher | PlainSearcher


def bytes_in(memory_mb: int) -> int:
    return min(memory_mb, 2**24) * 2**20


def new_searcher(memory_mb: int) -> Searcher:
    memory_bytes = bytes_in(memory_mb)
    if kernel := load_kernel():
        return KernelSearcher(kernel, memory_bytes)
    warn_without_kernel()
    return PlainSearcher(memory_bytes)


def free_capture(ends: list[Ends]) -> int | None:
    """Under the classic rule, the index of a capture that is a best move whatever follows."""
    kernel = load_kernel()
    index = kernel.free_capture(ends) if kernel else -1
    return index if index >= 0 else None


def nimstring_values(ends: list[Ends], most_links: int) -> list[int] | None:
    """Return each region's value, given that no box can be taken, or None if out of reach."""
    kernel = load_kernel()
    if kernel is None:
        return None
    values = [value for value, _ in kernel.nimstring_regions(ends, most_links)]
    return None if -1 in values else values


def stick_by_playouts(
    ends: list[Ends], extra_turn: bool, lead: int, seed: int, limit: Limit
) -> int | None:
    """The index of the stick that does best in random playouts. None without a kernel."""
    kernel = load_kernel()
    if kernel is None:
        warn_without_kernel()
        return None
    playouts = limit.max_nodes / _NODES_PER_PLAYOUT
    limits = (limit.seconds_left, playouts, limit.threads, limit.is_stopped)
    return int(kernel.playout_search(ends, extra_turn, lead, seed, *limits))


def batch_class() -> Any:
    """The kernel's class that steps many games at once, or None without a kernel."""
    warn_without_kernel()
    return kernel.Batch if (kernel := load_kernel()) else None
