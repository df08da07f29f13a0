"""Ctrl-C, and the signals that mean the same."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from types import FrameType

import typer

from doublecross.engine import Engine


@contextmanager
def handling(
    *names: str, by: Callable[[int, FrameType | None], object] = signal.default_int_handler
) -> Iterator[None]:
    """In the block, handle the named signals `by` a function, or else as Ctrl-C, if they exist."""
    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            for number in (getattr(signal, name) for name in names if hasattr(signal, name)):
                stack.callback(signal.signal, number, signal.signal(number, by))
        yield


@contextmanager
def stopping_on_ctrl_c(engine: Engine) -> Iterator[None]:
    """Ctrl-C makes the engine return what it has, and the command exit once the block ends."""
    caught = []

    def stop(number: int, _frame: object) -> None:
        caught.append(number)
        engine.stop()

    with handling("SIGINT", "SIGTERM", by=stop):
        yield
    if caught:
        raise typer.Exit(130)
