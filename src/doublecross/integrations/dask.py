"""A Dask cluster as a pool for bulk work. Its scheduler reruns the tasks of a worker that dies."""

import asyncio
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import lru_cache

from distributed import Client, KilledWorker, Security, connect
from distributed.client import ClosedClientError

from doublecross import __version__
from doublecross.engine.batch.bulk import Pool

__all__: list[str] = []

_CONNECT_SECONDS = 10
_WORKERS_SECONDS = 120
_RECOUNT_SECONDS = 5


@contextmanager
def cluster_pool(address: str, memory_mb: int) -> Iterator[Pool]:
    """`memory_mb` is for each worker process, whose threads share it."""
    try:
        asyncio.run(_knock(address))
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, TypeError, ValueError) as error:
        raise ValueError(f"cannot reach a Dask scheduler at {address}: {error}") from None

    @lru_cache(1)
    def threads_at(_moment: int) -> list[int]:
        return list(client.nthreads().values()) or [1]

    def threads() -> list[int]:
        """Counted again now and then, as a cluster may grow."""
        try:
            return threads_at(int(time.monotonic() / _RECOUNT_SECONDS))
        except (OSError, AttributeError):  # A client without a scheduler raises either.
            raise CancelledError from None

    try:
        _check_workers(client, address)
        yield Pool(
            client.get_executor(pure=False),
            lambda: sum(threads()),
            max(memory_mb // max(threads()), 1),
        )
    except KilledWorker:
        raise ValueError(
            "several workers died on one task; if memory ran out, lower --memory"
        ) from None
    except (CancelledError, ClosedClientError):
        raise ValueError(f"lost the Dask scheduler at {address}") from None
    finally:
        with suppress(OSError):
            client.close(timeout=2)


async def _knock(address: str) -> None:
    """A client whose address turns out to be unusable hangs as it is closed."""
    security = Security().get_connection_args("client")
    await (await connect(address, timeout=_CONNECT_SECONDS, **security)).close()


def _check_workers(client: Client, address: str) -> None:
    # Nested, so that it is sent whole and runs where doublecross is missing.
    def installed_version() -> str:
        try:
            return str(__import__("doublecross").__version__)
        except ImportError:
            return "none"

    try:
        client.wait_for_workers(1, timeout=_WORKERS_SECONDS)
    except TimeoutError:
        raise ValueError(f"the Dask scheduler at {address} has no workers") from None
    for worker, version in client.run(installed_version, on_error="ignore").items():
        if version != __version__:
            raise ValueError(
                f"the worker at {worker} needs doublecross {__version__}, and has {version}"
            )
