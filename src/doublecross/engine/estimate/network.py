"""The learned weights, a file for each rule. `training/` rebuilds them."""

import struct
from functools import cache
from importlib.resources import files
from types import ModuleType
from typing import Any

from doublecross.engine import kernel


def read_network(weights: bytes, module: ModuleType | None = None) -> Any:
    module = module or kernel.load_kernel()
    assert module
    return module.Network(struct.unpack(f"<{len(weights) // 2}e", weights))


@cache
def shipped_network(module: ModuleType, rules: str) -> Any:
    return read_network(files(__package__).joinpath(f"{rules}.weights").read_bytes(), module)
