"""A Dask cluster, for bulk work or one long proof. Its scheduler reruns a dead worker's tasks."""

import asyncio
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager, suppress
from contextvars import copy_context
from typing import Any, TypeVar

from distributed import Client, KilledWorker, Reschedule, Security, connect, get_worker
from distributed.client import ClosedClientError
from distributed.versions import VersionMismatchWarning

from doublecross import __version__
from doublecross.parallel.bulk import Pool
from doublecross.parallel.processes import TaskLimits, task_limits

T = TypeVar("T")
Tell = Callable[[str], None]

_CONNECT_SECONDS = 10
_WORKERS_SECONDS = 120
_RECOUNT_SECONDS = 2
_NO_WORKER = "the cluster has no worker that can take work: waiting for one (Ctrl-C stops)"
# Dask pauses a worker at 80% of its limit. Python and Dask take about this much, and searches get
# half of the rest, which leaves room for their results and for what their tables do not count.
_WORKERS_OWN_MB, _SHARE_FOR_SEARCHES = 128, 0.5


class DaskCluster:
    """Implements the long prover's `Cluster`, and makes pools for bulk work."""

    def __init__(self, client: Client, memory_mb: int, tell: Tell) -> None:
        """`memory_mb` is for each worker process. `tell` is given what the user should know."""
        self._client, self._memory_mb, self._tell = client, memory_mb, tell
        self._workers: dict[str, int] = {}
        self._checked: set[str] = set()
        self._paused: set[str] = set()
        self._limits_told: set[int] = set()
        self._is_waiting = False
        self._recount_at = 0.0

    def workers(self) -> dict[str, int]:
        """Return each worker's threads. They are recounted now and then, as a cluster may grow."""
        if time.monotonic() >= self._recount_at:
            try:
                self._recount()
            except (OSError, AttributeError):  # A client without a scheduler raises either.
                raise CancelledError from None
            self._recount_at = time.monotonic() + _RECOUNT_SECONDS
        return self._workers

    def _recount(self) -> None:
        scheduler: Any = self._client.scheduler
        found = self._client.sync(scheduler.identity, n_workers=-1)["workers"]
        if found.keys() - self._checked:
            self._checked |= _check_versions(self._client)
        for limit in {worker["memory_limit"] for worker in found.values()} - self._limits_told:
            self._limits_told.add(limit)
            if (spare := _spare_mb(limit)) < self._memory_mb:
                self._tell(
                    f"a worker whose memory limit is {limit >> 20:,} MB will search in "
                    f"{spare:,} MB, not the {self._memory_mb:,} MB of --memory"
                )
        paused = {name for name, worker in found.items() if worker["status"] == "paused"}
        for name in sorted(paused - self._paused):
            self._tell(
                f"Dask has paused the worker at {name}, which is short of memory; "
                "restart it with a higher --memory-limit"
            )
        usable = (found.keys() & self._checked) - paused
        self._workers, self._paused = {name: found[name]["nthreads"] for name in usable}, paused
        if self._is_waiting == bool(usable):
            self._is_waiting = not usable
            self._tell("a worker is ready, so the work goes on" if usable else _NO_WORKER)

    def submit(self, name: str, task: Callable[..., T], *args: Any) -> Future[T]:
        executor = self._client.get_executor(pure=False, workers=[name], allow_other_workers=True)
        future: Future[T] = executor.submit(_run_slice, task, *args)
        return future

    def tell_all(self, task: Callable[..., None], *args: Any) -> None:
        with suppress(OSError, AttributeError):
            self._client.run(task, *args, on_error="ignore")

    def pool(self) -> Pool:
        """A worker's threads each run a task, so they share its memory."""
        return Pool(
            _StoppableExecutor(self._client),
            lambda: sum(self.workers().values()) or 1,
            max(self._memory_mb // max(self.workers().values(), default=1), 1),
        )


class _StoppableExecutor(Executor):
    def __init__(self, client: Client) -> None:
        self._executor: Executor = client.get_executor(pure=False)

    def submit(self, work: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        return self._executor.submit(_run_until_cancelled, work, *args, **kwargs)


def _spare_mb(memory_limit: int | None) -> int:
    """What all the searches on a worker may take. Its limit is in bytes, and 0 if it has none."""
    if not memory_limit:
        return sys.maxsize
    return max(int(((memory_limit >> 20) - _WORKERS_OWN_MB) * _SHARE_FOR_SEARCHES), 1)


def _run_slice(task: Callable[..., T], *args: Any) -> T:
    return task(*args, most_memory_mb=_spare_mb(get_worker().memory_manager.memory_limit))


def _run_until_cancelled(work: Callable[..., T], /, *args: Any, **kwargs: Any) -> T:
    """Dask cancels the tasks of a client that has gone, however it went, but cannot interrupt one
    that is running. So the search itself looks whether it is still wanted."""
    worker = get_worker()
    task = worker.state.tasks[worker.get_current_task()]
    is_cancelled = False

    def is_stopped() -> bool:
        nonlocal is_cancelled
        is_cancelled = is_cancelled or task.state == "cancelled"
        return is_cancelled

    spare = _spare_mb(worker.memory_manager.memory_limit) // worker.state.nthreads
    context = copy_context()
    context.run(task_limits.set, TaskLimits(is_stopped, max(spare, 1)))
    result = context.run(work, *args, **kwargs)
    if is_cancelled:  # Dask may take a cancelled task up again, and must not get half a result.
        raise Reschedule
    return result


@contextmanager
def open_cluster(address: str, memory_mb: int, tell: Tell) -> Iterator[DaskCluster]:
    # Dask's own warning is a table. What would matter here is refused in words.
    warnings.filterwarnings("ignore", category=VersionMismatchWarning)
    try:
        asyncio.run(_knock(address))
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, TypeError, ValueError) as error:
        raise ValueError(f"cannot reach a Dask scheduler at {address}: {error}") from None

    try:
        yield _with_a_worker(DaskCluster(client, memory_mb, tell), address)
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


def _with_a_worker(cluster: DaskCluster, address: str) -> DaskCluster:
    deadline = time.monotonic() + _WORKERS_SECONDS
    while not cluster.workers():
        if time.monotonic() >= deadline:
            raise ValueError(f"the Dask scheduler at {address} has no workers")
        time.sleep(_RECOUNT_SECONDS)
    return cluster


def _check_versions(client: Client) -> set[str]:
    """Return the workers that have answered, and refuse any that differs from this process."""
    # This comes first, and sends no code: bytecode from one Python crashes another.
    versions: Any = client.get_versions()
    ours = "{}.{}".format(*sys.version_info)
    machines = {f"the worker at {name}": each for name, each in versions["workers"].items()}
    for who, each in ({"the Dask scheduler": versions["scheduler"]} | machines).items():
        if (theirs := ".".join(each["host"]["python"].split(".")[:2])) != ours:
            raise ValueError(
                f"{who} runs Python {theirs}, and this command runs Python {ours}: "
                "a cluster needs the same version of Python everywhere"
            )

    # Nested, so that it is sent whole and runs where doublecross is missing.
    def installed_version() -> str:
        try:
            return str(__import__("doublecross").__version__)
        except ImportError:
            return "none"

    # The workers are named, so that this is not sent to one that has joined in the meantime.
    installed = client.run(installed_version, workers=list(versions["workers"]), on_error="ignore")
    for worker, version in installed.items():
        if version != __version__:
            raise ValueError(
                f"the worker at {worker} needs doublecross {__version__}, and has {version}"
            )
    return set(installed)
