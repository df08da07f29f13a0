"""A Dask cluster, for bulk work or one long proof. Its scheduler reruns a dead worker's tasks."""

import asyncio
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from distributed import Client, KilledWorker, Security, connect
from distributed.client import ClosedClientError

from doublecross import __version__
from doublecross.parallel.bulk import Pool

T = TypeVar("T")

_CONNECT_SECONDS = 10
_WORKERS_SECONDS = 120
_RECOUNT_SECONDS = 5


class DaskCluster:
    """Implements the long prover's `Cluster`, and makes pools for bulk work."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._workers: dict[str, int] = {}
        self._recount_at = 0.0

    def workers(self) -> dict[str, int]:
        """Return each worker's threads. They are recounted now and then, as a cluster may grow."""
        if time.monotonic() >= self._recount_at:
            try:
                workers = dict(self._client.nthreads())
                if workers.keys() - self._workers.keys():
                    _check_versions(self._client)
                self._workers = workers
            except (OSError, AttributeError):  # A client without a scheduler raises either.
                raise CancelledError from None
            self._recount_at = time.monotonic() + _RECOUNT_SECONDS
        return self._workers

    def submit(self, name: str, task: Callable[..., T], *args: Any) -> Future[T]:
        executor = self._client.get_executor(pure=False, workers=[name], allow_other_workers=True)
        future: Future[T] = executor.submit(task, *args)
        return future

    def tell_all(self, task: Callable[..., None], *args: Any) -> None:
        with suppress(OSError, AttributeError):
            self._client.run(task, *args, on_error="ignore")

    def pool(self, memory_mb: int) -> Pool:
        """`memory_mb` is for each worker process, whose threads share it."""
        return Pool(
            self._client.get_executor(pure=False),
            lambda: sum(self.workers().values()) or 1,
            max(memory_mb // max(self.workers().values(), default=1), 1),
        )


@contextmanager
def open_cluster(address: str) -> Iterator[DaskCluster]:
    try:
        asyncio.run(_knock(address))
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, TypeError, ValueError) as error:
        raise ValueError(f"cannot reach a Dask scheduler at {address}: {error}") from None

    try:
        _check_workers(client, address)
        yield DaskCluster(client)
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
    """Try the address first, since a `Client` with an unusable one hangs when it is closed."""
    security = Security().get_connection_args("client")
    await (await connect(address, timeout=_CONNECT_SECONDS, **security)).close()


def _check_workers(client: Client, address: str) -> None:
    try:
        client.wait_for_workers(1, timeout=_WORKERS_SECONDS)
    except TimeoutError:
        raise ValueError(f"the Dask scheduler at {address} has no workers") from None
    _check_versions(client)


def _check_versions(client: Client) -> None:
    # Nested, so that it is sent whole and runs where doublecross is missing.
    def installed_version() -> str:
        try:
            return str(__import__("doublecross").__version__)
        except ImportError:
            return "none"

    for worker, version in client.run(installed_version, on_error="ignore").items():
        if version != __version__:
            raise ValueError(
                f"the worker at {worker} needs doublecross {__version__}, and has {version}"
            )
