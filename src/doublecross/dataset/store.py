"""A data set on disk: an .npz archive, and the journal that it is packed from.

The journal is a line with the recipe, and then rows of one size, each followed by its CRC-32.
"""

import json
import os
import zipfile
import zlib
from pathlib import Path
from typing import IO

import numpy as np
from numpy.typing import NDArray

from doublecross.dataset.recipe import Recipe
from doublecross.dataset.rows import Row, row_type

_HEADING = b"doublecross dataset 1 "
_CHECK_BYTES = 4
_LONGEST_HEADING = 2**16


def journal_path(archive: Path) -> Path:
    return archive.with_name(f"{archive.name}.partial")


def _check_recipe(path: Path, stored: str, recipe: Recipe) -> None:
    theirs, ours = json.loads(stored), json.loads(str(recipe))
    if others := [name for name in ours if theirs[name] != ours[name]]:
        made = ", ".join(f"{name} {theirs[name]}" for name in others)
        raise _RefusalError(path, f"it was made with {made}")


class _RefusalError(ValueError):
    def __init__(self, path: Path, cause: str = "it is not a data set of this command") -> None:
        super().__init__(f"{path}: cannot resume, as {cause}; the file was left as it is")


def read_archive(path: Path, recipe: Recipe) -> NDArray[np.void]:
    """Its rows, which must come from this recipe. There are none if it is absent or empty."""
    if not path.exists() or (path.is_file() and not path.stat().st_size):
        return np.empty(0, row_type(recipe))
    if not (path.is_file() and zipfile.is_zipfile(path)):
        raise _RefusalError(path)
    try:
        with np.load(path) as arrays:
            _check_recipe(path, str(arrays["recipe"]), recipe)
            if sorted(arrays) != sorted(["recipe", *Row._fields]):
                raise _RefusalError(path, "its arrays are not those that this command writes")
            rows = np.empty(len(arrays["draw"]), row_type(recipe))
            for name in Row._fields:
                rows[name] = arrays[name]
            return rows
    except _RefusalError:
        raise
    except (KeyError, TypeError, ValueError, EOFError, zipfile.BadZipFile, zlib.error):
        raise _RefusalError(path, "it is damaged, or not a data set of this command") from None


def write_archive(stream: IO[bytes], recipe: Recipe, rows: NDArray[np.void]) -> None:
    arrays = {name: rows[name] for name in Row._fields}
    np.savez_compressed(stream, recipe=np.array(str(recipe)), **arrays)  # type: ignore[arg-type]


class Journal:
    def __init__(self, path: Path, stream: IO[bytes], recipe: Recipe) -> None:
        """`stream` is open to read and append. Whatever follows the last whole row is removed."""
        self._stream, self._type = stream, row_type(recipe)
        heading = _HEADING + f"{recipe}\n".encode()
        self._start, self._size = len(heading), self._type.itemsize + _CHECK_BYTES
        self.count = 0
        stream.seek(0)
        found = stream.readline(_LONGEST_HEADING)
        if found == heading:
            while _is_whole(stream.read(self._size), self._size):
                self.count += 1
            stream.truncate(self._start + self.count * self._size)
        elif _HEADING.startswith(found.rstrip(b"\0")[: len(_HEADING)]) and not stream.read(1):
            # It has no rows to lose, whatever its recipe.
            stream.truncate(0)
            stream.write(heading)
        else:
            try:
                _check_recipe(path, found.removeprefix(_HEADING).decode(), recipe)
            except (json.JSONDecodeError, UnicodeError, KeyError, TypeError):
                raise _RefusalError(path) from None
            raise _RefusalError(path)
        stream.seek(0, os.SEEK_END)

    def add(self, row: Row | np.void) -> None:
        packed = np.array(tuple(row), self._type).tobytes()  # type: ignore[arg-type]
        self._stream.write(packed + _check_of(packed))
        self._stream.flush()
        self.count += 1

    def rows(self) -> NDArray[np.void]:
        """Mapped, not read, so they need not fit in memory."""
        if not self.count:
            return np.empty(0, self._type)
        padded = np.dtype([("row", self._type), ("check", f"V{_CHECK_BYTES}")])
        return np.asarray(np.memmap(self._stream, padded, "r", self._start, self.count))["row"]


def _check_of(packed: bytes) -> bytes:
    return zlib.crc32(packed).to_bytes(_CHECK_BYTES, "little")


def _is_whole(stored: bytes, size: int) -> bool:
    return len(stored) == size and stored[-_CHECK_BYTES:] == _check_of(stored[:-_CHECK_BYTES])
