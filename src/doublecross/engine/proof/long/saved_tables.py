"""The kernel's transposition tables, kept in a file beside a checkpoint.

The file is only a cache, so one that cannot be trusted is ignored, and one that cannot be written
is done without. It begins with a *fingerprint* of the checkpoint's position and of the kernel's
machine code, which together fix what an entry means. Blocks of entries follow. Each has its length
and a checksum that covers the fingerprint too, and is checked before the kernel sees it. An empty
block ends the file.
"""

import hashlib
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import IO

from doublecross.engine.kernel import load_kernel
from doublecross.engine.limits import Limit
from doublecross.engine.proof.long.checkpoint import Checkpoint
from doublecross.engine.proof.long.searchers import KernelSliceSearcher
from doublecross.files import is_stream, replacing

SAVE_SECONDS = 900
# A run that searched fewer nodes has added too little to be worth a file.
LEAST_NODES = 200_000
_START = b"doublecross tables\n"
_LENGTH_BYTES, _CHECKSUM_BYTES, _LONGEST_BLOCK = 4, 32, 2**25

BeforeSaving = Callable[[Path, int], None]
"""Is told the file and its size in bytes."""


class SavedTables:
    def __init__(
        self,
        checkpoint: Checkpoint,
        searcher: KernelSliceSearcher,
        before_saving: BeforeSaving | None,
    ) -> None:
        self._path = Path(f"{checkpoint.path}.tables")
        self._searcher, self._before_saving = searcher, before_saving
        kernel = load_kernel()
        code = Path(kernel.__file__).read_bytes() if kernel and kernel.__file__ else b""
        self._fingerprint = hashlib.sha256(checkpoint.identity + code).digest()
        self._saved_at, self._saved_nodes, self._may_save = time.monotonic(), 0, True
        if checkpoint.is_new:  # Whoever deletes a checkpoint wants the proof done again.
            self.remove()

    def load(self, limit: Limit) -> None:
        """Spend at most half of the time left, so that even a short run makes progress."""
        if not self._is_ours():
            return
        try:
            with self._path.open("rb") as file, limit.at_most(limit.seconds_left / 2):
                for block in self._blocks_in(file):
                    if limit.is_reached():
                        self._may_save = False  # The file holds more than this run will.
                        return
                    self._searcher.restore(block)
        except FileNotFoundError:
            pass
        except (OSError, ValueError) as error:
            self._warn(f"these saved tables are ignored, as {_cause_of(error)}")

    def save_if_due(self, nodes: int) -> None:
        if time.monotonic() >= self._saved_at + SAVE_SECONDS:
            self.save(nodes)

    def save(self, nodes: int) -> None:
        """`nodes` is how many this run has searched."""
        if not self._may_save or nodes < self._saved_nodes + LEAST_NODES:
            return
        if not self._is_ours():
            self._may_save = False
            self._warn("the solver's tables are not saved, as something else has this name")
            return
        if self._before_saving:
            self._before_saving(self._path, self._searcher.saved_size())
        try:
            with replacing(self._path) as draft:
                draft.write(_START + self._fingerprint)
                for block in map(self._searcher.saved_block, count()):
                    draft.write(len(block).to_bytes(_LENGTH_BYTES) + self._checksum(block))
                    if not draft.write(block):
                        break
        except OSError as error:
            self._warn(f"the solver's tables are not saved, as {_cause_of(error)}")
        self._saved_at, self._saved_nodes = time.monotonic(), nodes

    def remove(self) -> None:
        with suppress(OSError):
            if self._is_ours():
                self._path.unlink()

    def _is_ours(self) -> bool:
        """Whether the name is free, or has saved tables under it. A power cut can leave zeros."""
        try:
            if is_stream(self._path):
                return False
            with self._path.open("rb") as file:
                return _START.startswith(file.read(len(_START)).rstrip(b"\0"))
        except OSError as error:
            return isinstance(error, FileNotFoundError)

    def _blocks_in(self, file: IO[bytes]) -> Iterator[bytes]:
        start = _START + self._fingerprint
        if file.read(len(start)) != start:
            raise ValueError("they are from another proof, or another build of the solver")
        while True:
            length = int.from_bytes(file.read(_LENGTH_BYTES))
            checksum, block = file.read(_CHECKSUM_BYTES), file.read(min(length, _LONGEST_BLOCK))
            if checksum != self._checksum(block):
                raise ValueError("the file is damaged or cut short")
            if not block:
                return
            yield block

    def _checksum(self, block: bytes) -> bytes:
        return hashlib.sha256(self._fingerprint + block).digest()

    def _warn(self, text: str) -> None:
        advice = "Nothing that the checkpoint holds is lost, but resuming takes longer"
        warnings.warn(f"{self._path}: {text}. {advice}", RuntimeWarning, stacklevel=1)


def _cause_of(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"the system says: {error.strerror.lower()}"
    return str(error)
