"""A cluster refuses a worker from another release."""

from types import SimpleNamespace

import pytest

from doublecross import __version__
from doublecross.parallel import dask

# The first two releases both call themselves this.
EARLIER = "0.1.0"


def client_of(versions):
    return SimpleNamespace(
        wait_for_workers=lambda *_, **__: None,
        nthreads=lambda: dict.fromkeys(versions, 1),
        run=lambda ask, **_: {name: version or ask() for name, version in versions.items()},
    )


def test_a_worker_of_an_earlier_release_is_refused():
    with pytest.raises(ValueError, match=f"old needs doublecross {__version__}, and has {EARLIER}"):
        dask._check_workers(client_of({"new": None, "old": EARLIER}), "here")


def test_a_worker_that_joins_later_is_checked_too(monkeypatch):
    monkeypatch.setattr(dask, "_RECOUNT_SECONDS", 0)
    versions = {"new": None}
    cluster = dask.DaskCluster(client_of(versions))
    assert cluster.workers() == {"new": 1}
    versions["old"] = EARLIER
    with pytest.raises(ValueError, match="old needs"):
        cluster.workers()
