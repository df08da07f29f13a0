"""Exchanges lines with a process that may hang, flood its output, never read, or die."""

import signal
import subprocess
import threading
import time
from collections import deque
from collections.abc import Callable, Collection
from contextlib import suppress
from queue import SimpleQueue
from typing import IO

from doublecross.tournament.players.base import ForfeitError, StoppedError
from doublecross.tournament.players.process_tree import Command, start_process_tree

Log = Callable[[str], None]

_LONGEST_LINE, _KEPT_LINES, _KEPT_CHARS = 2**16, 20, 300
_POLL_SECONDS, _DRAIN_SECONDS = 0.05, 1.0


class Process:
    def __init__(self, command: Command, stopped: threading.Event, log: Log | None) -> None:
        self._process, self._end_tree = start_process_tree(command)
        self._stopped, self._log = stopped, log
        self._outbox: SimpleQueue[str | None] = SimpleQueue()
        self._awaited: Collection[str] = ()
        self._answer, self._answered = "", threading.Event()
        self._last_lines: deque[str] = deque(maxlen=_KEPT_LINES)
        # Windows cannot wait on several pipes at once, so each has a thread.
        self._readers = [
            in_thread(self._read, self._process.stdout, True),
            in_thread(self._read, self._process.stderr, False),
        ]
        in_thread(self._write, self._process.stdin)

    def send(self, line: str) -> None:
        if self._log:
            self._log(f"< {line}")
        self._outbox.put(line)

    def ask(self, line: str, answers: Collection[str], seconds: float, if_late: str) -> str:
        """Send `line`, and return the next line that starts with one of the words in `answers`."""
        deadline = time.monotonic() + seconds
        self._answered.clear()
        self._awaited = answers
        self.send(line)
        while not self._answered.wait(min(deadline - time.monotonic(), _POLL_SECONDS)):
            if self._stopped.is_set():
                raise StoppedError
            # A process can die without its output ending, if its child holds the pipe open.
            if (status := self._process.poll()) is not None:
                self._readers[0].join(_POLL_SECONDS)
                if not self._answered.is_set():
                    raise ForfeitError("crash", describe_exit(status))
            elif time.monotonic() >= deadline:
                raise ForfeitError("time", if_late)
        return self._answer

    def close(self, grace: float) -> tuple[str, ...]:
        """Tell it to quit, kill it after `grace` seconds, and return its last lines of output."""

        def ask_to_quit() -> None:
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
        with pipe:
            while raw := pipe.readline(_LONGEST_LINE):
                if not (line := raw.decode("utf-8-sig", "replace").rstrip()):
                    continue
                if self._log:
                    self._log(f"> {line}")
                if may_answer and line.split(maxsplit=1)[0] in self._awaited:
                    self._answer, self._awaited = line.strip(), ()
                    self._answered.set()
                elif not (may_answer and line.startswith(("id ", "option "))):
                    self._last_lines.append(line[:_KEPT_CHARS])

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:  # `ask` reports a process that has gone.
            while (line := self._outbox.get()) is not None:
                pipe.write(f"{line}\n".encode())
                pipe.flush()


def in_thread(work: Callable[..., None], *arguments: object) -> threading.Thread:
    thread = threading.Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread


def describe_exit(status: int) -> str:
    if status < 0:
        return f"it was killed by signal {-status} ({signal.strsignal(-status)})"
    return f"it exited with code {status}"
