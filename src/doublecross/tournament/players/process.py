"""Exchanges lines with a process that may hang, flood its output, never read, or die."""

import os
import re
import signal
import subprocess
import threading
import time
from collections import deque
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, NamedTuple

from doublecross.tournament.players.base import ForfeitError, StoppedError
from doublecross.tournament.players.process_tree import Command, start_process_tree

Log = Callable[[str], None]

_BLOCK_BYTES, _KEPT_LINES, _KEPT_CHARS = 2**16, 20, 300
_POLL_SECONDS, _DRAIN_SECONDS, _REST_SECONDS = 0.05, 1.0, 0.02
_STACK_BYTES = 2**18  # The usual 8 MB for each pipe soon fills a limited address space.
_BOM = "\ufeff".encode()
_OPTION = re.compile(rb"^option name (.+?) type ", re.MULTILINE)
_starting_a_thread = threading.Lock()


class Answer(NamedTuple):
    line: str
    seconds: float
    """From when the question was written until the answer was read."""


class Process:
    def __init__(self, command: Command, stopped: threading.Event, log: Log | None) -> None:
        self._process, self._end_tree = start_process_tree(command)
        self._stopped, self._log = stopped, log
        self._outbox: SimpleQueue[str | None] = SimpleQueue()
        self._awaited: re.Pattern[bytes] | None = None
        self._is_asked, self._answered = threading.Event(), threading.Event()
        self._answer, self._written_at = Answer("", 0), 0.0
        self._last_lines: deque[str] = deque(maxlen=_KEPT_LINES)
        self.options: set[str] = set()
        """The UGI options that it has declared, in lower case."""
        self._readers: list[threading.Thread] = []
        try:
            # Windows cannot wait on several pipes at once, so each has a thread.
            in_thread(self._write, self._process.stdin)
            self._readers.append(in_thread(self._read, self._process.stdout, True))
            self._readers.append(in_thread(self._read, self._process.stderr, False))
        except BaseException:
            self.close(0)
            raise

    def send(self, line: str) -> None:
        if self._log:
            self._log(f"< {line}")
        self._outbox.put(line)

    def ask(self, line: str, answers: Collection[str], seconds: float, if_late: str) -> Answer:
        """Send `line`, and return the next line that starts with one of the words in `answers`."""
        self._answered.clear()
        self._written_at = time.monotonic()
        self._awaited = re.compile(rf"(?m)^[ \t]*(?:{'|'.join(answers)})(?!\S).*\n?".encode())
        self._is_asked.set()
        self.send(line)
        deadline = time.monotonic() + seconds
        while not self._answered.wait(min(deadline - time.monotonic(), _POLL_SECONDS)):
            if self._stopped.is_set():
                raise StoppedError
            # A process can die without its output ending, if its child holds the pipe open.
            if (status := self._process.poll()) is not None:
                self._readers[0].join(_POLL_SECONDS)
                if not self._answered.is_set():
                    raise ForfeitError("crash", describe_exit(status))
            elif time.monotonic() >= deadline and not self._answered.is_set():
                raise ForfeitError("time", if_late)
        return self._answer

    def close(self, grace: float) -> tuple[str, ...]:
        """Tell it to quit, kill it after `grace` seconds, and return its last lines of output."""

        def ask_to_quit() -> None:
            self._is_asked.set()
            self.send("quit")
            self._outbox.put(None)
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(grace)

        self._end_tree(ask_to_quit)
        self._process.wait()
        for reader in self._readers:
            reader.join(_DRAIN_SECONDS)
        return tuple(self._last_lines.copy())

    def _read(self, pipe: IO[bytes], may_answer: bool) -> None:
        """Python runs one thread at a time, so work here delays every player. A flood is therefore
        handled a block at a time, and hardly read at all while it is another player's turn."""
        with pipe:
            for block in _blocks_of_lines(pipe):
                self._take(block.replace(_BOM, b""), may_answer, time.monotonic())
                self._is_asked.wait(_REST_SECONDS)

    def _take(self, block: bytes, may_answer: bool, read_at: float) -> None:
        if self._log:
            for line in _lines_in(block):
                self._log(f"> {line}")
        if may_answer and len(self.options) < _BLOCK_BYTES and b"option name " in block:
            self.options.update(_text_of(name).lower() for name in _OPTION.findall(block))
        found = awaited.search(block) if may_answer and (awaited := self._awaited) else None
        if found:
            block = block[: found.start()] + block[found.end() :]
        for line in _lines_in(b"\n".join(block.rstrip().rsplit(b"\n", _KEPT_LINES)[-_KEPT_LINES:])):
            if not (may_answer and line.startswith(("id ", "option "))):
                self._last_lines.append(line[:_KEPT_CHARS])
        if found:
            self._answer = Answer(_text_of(found[0]).strip(), max(read_at - self._written_at, 0))
            self._awaited = None
            self._is_asked.clear()
            self._answered.set()

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:  # `ask` reports a process that has gone.
            while (line := self._outbox.get()) is not None:
                self._written_at = time.monotonic()
                pipe.write(f"{line}\n".encode())
                pipe.flush()


def _blocks_of_lines(pipe: IO[bytes]) -> Iterator[bytes]:
    """Yield all the whole lines that have arrived. A line that fills a block is cut."""
    rest = b""
    while arrived := os.read(pipe.fileno(), _BLOCK_BYTES):
        block = rest + arrived
        end = block.rfind(b"\n") + 1 or (len(block) if len(block) >= _BLOCK_BYTES else 0)
        rest = block[end:]
        if end:
            yield block[:end]
    yield rest


def _text_of(raw: bytes) -> str:
    return raw.decode("utf-8", "replace")


def _lines_in(block: bytes) -> Iterator[str]:
    return filter(None, map(str.rstrip, _text_of(block).split("\n")))


def in_thread(work: Callable[..., object], *arguments: object) -> threading.Thread:
    """Start a thread with a small stack, for work that mostly waits."""
    thread = threading.Thread(target=work, args=arguments, daemon=True)
    with _starting_a_thread:
        usual = threading.stack_size(_STACK_BYTES)
        try:
            thread.start()
        except RuntimeError:
            raise NoThreadError from None
        finally:
            threading.stack_size(usual)
    return thread


class NoThreadError(OSError):
    """The system's limit on memory or on threads allows no more of them."""

    def __init__(self) -> None:
        super().__init__("the system allows no more threads: raise its limits (see ulimit)")


def describe_exit(status: int) -> str:
    if status < 0:
        return f"it was killed by signal {-status} ({signal.strsignal(-status)})"
    return f"it exited with code {status}"
