"""Says how to install what a command lacks."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needing(extra: str) -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        # A package that is there, but lacks a module or a name, is of another version.
        is_absent = isinstance(error, ModuleNotFoundError) and "." not in (error.name or "")
        lack = (
            f"the {extra} extra" if is_absent else f"other versions of the {extra} extra's packages"
        )
        raise ValueError(
            f"this needs {lack} ({error}): "
            f'in the doublecross checkout, run pip install ".[{extra}]"'
        ) from None
