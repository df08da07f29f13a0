"""The learned weights, a file for each rule. `training/` rebuilds them."""

import struct
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from doublecross.engine import kernel
from doublecross.engine.proof.strings import Ends
from doublecross.games.boxes import RULES, Rule


def read_network(weights: bytes, module: ModuleType | None = None) -> Any:
    module = module or kernel.load_kernel()
    assert module
    return module.Network(struct.unpack(f"<{len(weights) // 2}e", weights))


@cache
def shipped_network(module: ModuleType, rules: str) -> Any:
    # importlib.resources would import more on first use, and a fork just then inherits its lock.
    return read_network(Path(__file__).with_name(f"{rules}.weights").read_bytes(), module)


def load_networks() -> None:
    """Read the networks now, so that the first move on a clock need not."""
    if module := kernel.load_kernel():
        for rule in RULES:
            shipped_network(module, rule)


def batch_evaluator(ends: list[Ends], rules: str) -> Any:
    """The kernel's object that evaluates many positions of one board, or None without a kernel."""
    kernel.warn_without_kernel()
    module = kernel.load_kernel()
    extra_turn = rules == Rule.classic
    return module and module.Estimator(shipped_network(module, rules), ends, extra_turn, 2**22)
