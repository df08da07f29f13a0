"""The two ways in which doublecross writes a file, so that a crash loses no finished work.

`replacing` is an atomic replace: it writes a temporary file, and renames that over the old one.
`Log` is a locked, append-only file, which a later run reads in order to resume. A crash in the
middle of a write leaves a *torn tail*: the start of an entry or, after a power cut, zeros in its
place. A log drops that tail before it is added to.
"""

import io
import os
import re
import shutil
import stat
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import IO, Any, Self

_LONGEST_LINE = 2**28
_DESCRIPTOR = re.compile(r"/dev/std(?:(out)|err)|/(?:dev|proc/self)/fd/([0-9]{1,9})")


def is_stream(path: Path) -> bool:
    """Whether it is, like a pipe, a device or /dev/stdout, no file to replace or to read back."""
    try:
        return not stat.S_ISREG(path.stat().st_mode) or bool(_DESCRIPTOR.fullmatch(str(path)))
    except FileNotFoundError:
        return False


def begins_like(start: bytes, line: bytes) -> bool:
    """Whether `line` could be what a crash left of a line that began with `start`."""
    return start.startswith(line.rstrip(b"\0")[: len(start)])


def cannot_resume(place: object, cause: str) -> ValueError:
    return ValueError(f"{place}: cannot resume, as {cause}; the file was left as it is")


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Open a file that takes the place of `path` only if the block succeeds.

    A symbolic link stays, and its target is replaced. A stream is simply written to.
    """
    if is_stream(path):
        with io.BufferedWriter(_File(path, "w")) as stream:
            yield stream
        return
    target = path.resolve()
    draft = target.with_name(f".doublecross-{os.urandom(4).hex()}.tmp")
    stream = io.BufferedWriter(_File(path, "x", draft))
    try:
        with stream:
            yield stream
            stream.flush()
            with _naming(path):
                os.fsync(stream.fileno())
        with _naming(path):
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


class Log:
    """An append-only file, which other runs are locked out of until it is closed.

    Find the torn tail, with `lines` or `keep`, and then `append`. Reading changes nothing, so a
    file that turns out to be someone else's is left as it was. A file that was created here and
    never added to is removed again. If `may_stream`, a stream is taken too, as an empty log.
    """

    def __init__(self, path: Path, may_stream: bool = False) -> None:
        self.path, self._is_stream, self._is_new = path, is_stream(path), not path.exists()
        if self._is_stream and not may_stream:
            raise ValueError(f"{path}: it must be an ordinary file, for a later run to resume from")
        self._file = _File(path, "a") if self._is_stream else _open_locked(path)
        self._torn_at: int | None = None
        self._prefix = b""
        """What the file lacks before the next entry: its heading, or a line break."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        with closing(self._file), _naming(self.path):
            if self._is_stream or self._file.closed:
                return
            if not failure:
                self._drop_torn_tail()
            if self._is_new and not self.size:
                self.remove()
            else:
                self.sync()

    @property
    def size(self) -> int:
        return os.fstat(self._file.fileno()).st_size

    def reader(self, offset: int = 0) -> IO[bytes]:
        """Only one may be in use at a time, since they all share the log's file position."""
        if self._is_stream:
            return io.BytesIO()
        self._file.seek(offset)
        # Windows lets only the descriptor that holds the lock read the file.
        return open(self._file.fileno(), "rb", closefd=False)

    def lines(self, is_torn: Callable[[bytes], bool]) -> Iterator[bytes]:
        """Each line with its line break, except the last if `is_torn` is true of it."""
        with self.reader() as file:
            line = file.readline(_LONGEST_LINE)
            while line:
                following = file.readline(_LONGEST_LINE)
                if not following and is_torn(line):
                    self._torn_at = file.tell() - len(line)
                    return
                if not following and not line.endswith(b"\n"):
                    self._prefix = b"\n"
                yield line
                line = following

    def heading(self, start: bytes) -> bytes | None:
        """The first line. It is None if the file holds at most a heading that has this `start`."""
        return next(self.lines(lambda line: begins_like(start, line)), None)

    def keep(self, heading: bytes, size: int) -> None:
        """For entries that are not lines: what follows `heading` and `size` more bytes is torn."""
        self._torn_at, self._prefix = (len(heading) + size, b"") if size else (0, heading)

    def append(self, entry: bytes) -> None:
        """If the disk fills up, no part of the entry stays in the file."""
        self._drop_torn_tail()
        unwritten, end = self._prefix + entry, self.size
        try:
            while unwritten:
                unwritten = unwritten[self._file.write(unwritten) :]
        except OSError:
            if not self._is_stream:
                with suppress(OSError):
                    self._file.truncate(end)
            raise
        self._prefix = b""

    def _drop_torn_tail(self) -> None:
        if self._torn_at is not None:
            with _naming(self.path):
                self._file.truncate(self._torn_at)
            self._torn_at = None

    def sync(self) -> None:
        """Wait until the entries would survive a power cut."""
        with _naming(self.path):
            os.fsync(self._file.fileno())

    @contextmanager
    def rewriting(self) -> Iterator[IO[bytes]]:
        """Replace the whole file, atomically. The new one is then locked in its turn."""
        with replacing(self.path) as draft:
            yield draft
            self._close_on_windows()
        old, self._file = self._file, _open_locked(self.path)
        old.close()
        self._torn_at, self._prefix = None, b""

    def remove(self) -> None:
        """Delete the file, before the lock is released. Nothing may be added afterwards."""
        self._close_on_windows()
        self.path.resolve().unlink(missing_ok=True)
        self._file.close()

    def _close_on_windows(self) -> None:
        if sys.platform == "win32":  # It cannot replace or delete a file that is open.
            self._file.close()


class _File(io.FileIO):
    """An unbuffered file whose errors, such as a full disk, name the path that the user gave."""

    locked_by = 0
    """The id of the process that locked it, if one has."""

    def __init__(self, path: Path, mode: str, draft: Path | None = None) -> None:
        self._path = path
        # If the shell has sent /dev/stdout to a file, opening that afresh would write over it.
        named = _DESCRIPTOR.fullmatch(str(path))
        with _naming(path):
            descriptor = os.dup(int(named[2] or (1 if named[1] else 2))) if named else None
            super().__init__(draft or path if descriptor is None else descriptor, mode)

    def write(self, data: Any) -> int:
        with _naming(self._path):
            return os.write(self.fileno(), data)

    def close(self) -> None:
        if self.locked_by == os.getpid() and not self.closed:
            from filelock import unlock_descriptor

            with suppress(OSError):  # Closing alone would leave the lock with any forked child.
                unlock_descriptor(self.fileno())
        super().close()


def _open_locked(path: Path) -> _File:
    from filelock import lock_descriptor

    file = _File(path, "a+")
    try:
        file.locked_by = os.getpid() if lock_descriptor(file.fileno(), blocking=False) else 0
    except OSError as error:  # Many network and cluster file systems have no locks.
        cause = f"cannot be locked ({(error.strerror or str(error)).lower()})"
        warnings.warn(f"{path}: {cause}, so let no other run write to it", RuntimeWarning, 1)
        return file
    # The run that had the lock may have replaced or removed the file since it was opened here.
    if not (file.locked_by and path.exists() and os.path.samefile(path, file.fileno())):
        file.close()
        raise ValueError(f"{path}: another run is writing to it")
    return file


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        error.filename = str(path)
        raise
