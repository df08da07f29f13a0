"""Says how to install what a command lacks."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needing(extra: str) -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        raise ValueError(
            f"this needs the {extra} extra ({error}): "
            f'in the doublecross checkout, run pip install ".[{extra}]"'
        ) from None
