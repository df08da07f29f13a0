"""The learned weights, a file for each rule. `training/` rebuilds them."""

import struct
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from doublecross.engine import kernel


def read_network(weights: bytes, module: ModuleType | None = None) -> Any:
    module = module or kernel.load_kernel()
    assert module
    return module.Network(struct.unpack(f"<{len(weights) // 2}e", weights))


@cache
def shipped_network(module: ModuleType, rules: str) -> Any:
    # importlib.resources would import more on first use, and a fork just then inherits its lock.
    return read_network(Path(__file__).with_name(f"{rules}.weights").read_bytes(), module)
