"""A data set on disk: an .npz archive, and the journal that it is packed from.

The journal is a line with the recipe, and then rows of one size, each followed by its CRC-32.
"""

import json
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path
from typing import IO

import numpy as np
from numpy.typing import NDArray

from doublecross.dataset.recipe import Recipe
from doublecross.dataset.rows import Row, row_type
from doublecross.files import Log, cannot_resume, is_stream

_HEADING = b"doublecross dataset 1 "
_CHECK_BYTES = 4
_FOREIGN = "it is not a data set of this command"


def journal_path(archive: Path) -> Path:
    """A symbolic link shares its target's journal, and so its lock, unless it has its own."""
    own = Path(f"{archive}.partial")
    return own if own.exists() or not archive.is_symlink() else Path(f"{archive.resolve()}.partial")


def _difference(stored: str, recipe: Recipe) -> str | None:
    """How a stored recipe differs from this one, as the cause of a refusal."""
    theirs, ours = json.loads(stored), json.loads(str(recipe))
    others = [f"{name} {theirs[name]}" for name in ours if theirs[name] != ours[name]]
    return f"it was made with {', '.join(others)}" if others else None


def read_archive(path: Path, recipe: Recipe) -> NDArray[np.void]:
    """Its rows, which must come from this recipe. There are none if it is absent or empty."""
    if is_stream(path):
        raise ValueError(f"{path}: a data set must be an ordinary file")
    if not (path.exists() and path.stat().st_size):
        return np.empty(0, row_type(recipe))
    if not zipfile.is_zipfile(path):
        raise cannot_resume(path, _FOREIGN)
    try:
        with np.load(path) as arrays:
            cause = _difference(str(arrays["recipe"]), recipe)
            if not cause and sorted(arrays) == sorted(["recipe", *Row._fields]):
                rows = np.empty(len(arrays["draw"]), row_type(recipe))
                for name in Row._fields:
                    rows[name] = arrays[name]
                return rows
    except (KeyError, TypeError, ValueError, EOFError, zipfile.BadZipFile, zlib.error):
        cause = "it is damaged, or not a data set of this command"
    raise cannot_resume(path, cause or "its arrays are not those that this command writes")


def write_archive(stream: IO[bytes], recipe: Recipe, rows: NDArray[np.void]) -> None:
    arrays = {name: rows[name] for name in Row._fields}
    np.savez_compressed(stream, recipe=np.array(str(recipe)), **arrays)  # type: ignore[arg-type]


class Journal:
    def __init__(self, log: Log, recipe: Recipe) -> None:
        self._log, self._type, self.count = log, row_type(recipe), 0
        heading = _HEADING + f"{recipe}\n".encode()
        self._start, size = len(heading), self._type.itemsize + _CHECK_BYTES
        if (found := log.heading(_HEADING)) and found != heading:
            cause = None
            with suppress(ValueError, KeyError, TypeError):
                cause = _difference(found.removeprefix(_HEADING).decode(), recipe)
            raise cannot_resume(log.path, cause or _FOREIGN)
        with log.reader(self._start) as stream:
            while _is_whole(stream.read(size), size):
                self.count += 1
        log.keep(heading, self.count * size)

    def add(self, row: Row | np.void) -> None:
        packed = np.array(tuple(row), self._type).tobytes()  # type: ignore[arg-type]
        self._log.append(packed + _check_of(packed))
        self.count += 1

    def rows(self) -> NDArray[np.void]:
        """The rows are memory-mapped, so they need not fit in memory."""
        if not self.count:
            return np.empty(0, self._type)
        padded = np.dtype([("row", self._type), ("check", f"V{_CHECK_BYTES}")])
        with self._log.reader() as stream:
            return np.asarray(np.memmap(stream, padded, "r", self._start, self.count))["row"]


def _check_of(packed: bytes) -> bytes:
    return zlib.crc32(packed).to_bytes(_CHECK_BYTES, "little")


def _is_whole(stored: bytes, size: int) -> bool:
    return len(stored) == size and stored[-_CHECK_BYTES:] == _check_of(stored[:-_CHECK_BYTES])
