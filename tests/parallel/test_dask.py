"""What a cluster refuses, says and stops, against a scheduler and a worker that are imitated."""

import sys
from types import SimpleNamespace

import pytest
from distributed import Reschedule

from doublecross import DotsAndBoxes, __version__
from doublecross.engine.proof.long import worker as long_worker
from doublecross.engine.proof.long.searchers import TimeSlice
from doublecross.engine.proof.long.state import ProofState
from doublecross.parallel import dask
from doublecross.parallel.processes import is_stopped, worker_engine

# The first two releases both call themselves this.
EARLIER = "0.1.0"
PYTHON = "{}.{}.99.final.0".format(*sys.version_info)


class Client:
    def __init__(self):
        self.workers, self.sent_code, self.python = {}, [], PYTHON
        self.scheduler = SimpleNamespace(identity=lambda **_: {"workers": self.workers})

    def add(self, name, **differences):
        usual = {"nthreads": 1, "memory_limit": 0, "status": "running", "python": PYTHON}
        self.workers[name] = usual | differences

    def sync(self, call, **arguments):
        return call(**arguments)

    def get_versions(self):
        workers = {name: {"host": each} for name, each in self.workers.items()}
        return {"scheduler": {"host": {"python": self.python}}, "workers": workers}

    def run(self, ask, workers, **_):
        self.sent_code += workers
        return {name: self.workers[name].get("version") or ask() for name in workers}


@pytest.fixture
def client(monkeypatch):
    monkeypatch.setattr(dask, "_RECOUNT_SECONDS", 0)
    client = Client()
    client.add("first")
    client.told = []
    client.cluster = dask.DaskCluster(client, 1024, client.told.append)
    assert client.cluster.workers() == {"first": 1} and not client.told
    return client


def test_a_worker_of_an_earlier_release_is_refused_even_if_it_joins_later(client):
    client.add("old", version=EARLIER)
    with pytest.raises(ValueError, match=f"old needs doublecross {__version__}, and has {EARLIER}"):
        client.cluster.workers()


def test_another_python_is_refused_before_it_is_sent_any_code(client):
    client.add("other", python="3.99.1.final.0")
    with pytest.raises(ValueError, match=r"the worker at other runs Python 3\.99, and this"):
        client.cluster.workers()
    client.python = "3.98.0.final.0"
    with pytest.raises(ValueError, match=r"the Dask scheduler runs Python 3\.98"):
        client.cluster.workers()
    assert "other" not in client.sent_code


def test_a_wait_for_workers_and_a_low_limit_are_each_told_once(client):
    def news():
        client.told.clear()
        assert client.cluster.workers() == client.cluster.workers()
        return "\n".join(client.told)

    client.workers.clear()
    assert news().count("no worker") == 1
    client.add("small", memory_limit=400 << 20)
    assert (
        news().count("limit is 400 MB will search in 136 MB") == 1 and "goes on" in client.told[1]
    )
    client.workers["small"]["status"] = "paused"
    assert news().count("paused the worker at small") == 1 and "no worker" in client.told[1]
    assert client.cluster.workers() == {}


@pytest.fixture
def task(monkeypatch):
    """The running task of a worker with two threads and a limit of 400 MB."""
    task = SimpleNamespace(state="executing")
    worker = SimpleNamespace(
        state=SimpleNamespace(tasks={"key": task}, nthreads=2),
        get_current_task=lambda: "key",
        memory_manager=SimpleNamespace(memory_limit=400 << 20),
    )
    monkeypatch.setattr(dask, "get_worker", lambda: worker)
    return task


def test_a_cancelled_task_stops_its_search_and_no_later_one(task):
    def solve():
        engine = worker_engine(1, 1024)
        task.state = "cancelled"
        assert not engine.solve(DotsAndBoxes(4, 5, True), time_limit=None).exact
        task.state = "executing"

    with pytest.raises(Reschedule):
        dask._run_until_cancelled(solve)
    assert not is_stopped() and not dask._run_until_cancelled(is_stopped)


def test_searches_keep_within_a_workers_memory_limit(task, monkeypatch):
    assert dask._run_until_cancelled(worker_engine, 1, 1024)._memory_mb == 68
    assert dask._run_until_cancelled(worker_engine, 1, 10)._memory_mb == 10
    given, searcher = [], long_worker.slice_searcher
    monkeypatch.setattr(
        long_worker, "slice_searcher", lambda root, mb: given.append(mb) or searcher(root, mb)
    )
    key = long_worker.WorkerKey(ProofState(DotsAndBoxes(2, 2, True)).root, 1024, False)
    dask._run_slice(long_worker.work, key, b"", TimeSlice(0b1111, 0, True), 1)
    long_worker.clear(key)
    assert given == [136]
