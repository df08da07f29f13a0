"""One run of a process that is given all its input at once, and may hang, flood its output or die.

A player in a match is asked one question at a time. A solution cannot be, since it may read all of
its input before it answers, or never flush its output.
"""

import subprocess
import time
from collections import deque
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO

from doublecross.tournament.players.process import in_thread
from doublecross.tournament.players.process_tree import Command, start_process_tree

_LONGEST_LINE, _KEPT_LINES, _KEPT_CHARS = 2**12, 12, 300
_POLL_SECONDS, _GRACE_SECONDS, _DRAIN_SECONDS = 0.02, 0.1, 1.0


class Run:
    def __init__(self, command: Command, text: str, most_lines: int, ends_input: bool) -> None:
        """Start it, and send it `text`. Unless `ends_input`, its input stays open until `close`."""
        self._process, self._end_tree = start_process_tree(command)
        self._lines: SimpleQueue[str | None] = SimpleQueue()
        self._errors = b""
        self._is_closed = False
        self.last_lines: deque[str] = deque(maxlen=_KEPT_LINES // 2)
        self._readers = [
            in_thread(self._read_lines, self._process.stdout, most_lines),
            in_thread(self._read_errors, self._process.stderr),
        ]
        self._writer = in_thread(self._write, self._process.stdin, text, ends_input)

    def next_line(self, seconds: float) -> str | None:
        """Return its next line that is not blank, or None once it has exited.

        :raises TimeoutError: if neither happens in time.
        """
        deadline = time.monotonic() + seconds
        with suppress(subprocess.TimeoutExpired):
            while (left := deadline - time.monotonic()) > 0:
                try:
                    line = self._lines.get(timeout=min(left, _POLL_SECONDS))
                except Empty:
                    if self._is_closed:
                        return None
                    if self._process.poll() is not None:
                        self.close()  # A child may be holding the pipe open.
                        deadline += _DRAIN_SECONDS
                    continue
                if line is None:
                    self._process.wait(left)
                else:
                    self.last_lines.append(line[:_KEPT_CHARS])
                return line
        raise TimeoutError

    @property
    def status(self) -> int:
        """Its exit status, once `next_line` has returned None."""
        return self._process.wait()

    @property
    def last_errors(self) -> list[str]:
        """The last lines on its standard error."""
        lines = self._errors.decode(errors="replace").splitlines()
        return [line[:_KEPT_CHARS] for line in lines if line.strip()][-_KEPT_LINES:]

    def close(self) -> None:
        """Kill it and every process that it started."""

        def end_input() -> None:
            if self._process.stdin and not self._writer.is_alive():
                with suppress(OSError):
                    self._process.stdin.close()
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(_GRACE_SECONDS)

        if not self._is_closed:
            try:
                self._end_tree(end_input)
            except KeyboardInterrupt:
                self._end_tree(lambda: None)
                raise
            self._is_closed = True
            self._process.wait()
            for reader in self._readers:
                reader.join(_DRAIN_SECONDS)

    def _read_lines(self, pipe: IO[bytes], most: int) -> None:
        with pipe:
            while raw := pipe.readline(_LONGEST_LINE):
                if most and (line := raw.decode("utf-8-sig", "replace").strip()):
                    self._lines.put(line)
                    most -= 1
        self._lines.put(None)

    def _read_errors(self, pipe: IO[bytes]) -> None:
        with pipe:
            while block := pipe.read1(2**16):  # type: ignore[attr-defined]
                self._errors = (self._errors + block)[-_LONGEST_LINE:]

    def _write(self, pipe: IO[bytes], text: str, ends_input: bool) -> None:
        # A process that does not read its input is judged by what it prints.
        with suppress(OSError):
            pipe.write(text.encode())
            pipe.flush()
        if ends_input:
            with suppress(OSError):
                pipe.close()
