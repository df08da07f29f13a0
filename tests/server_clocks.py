"""Clocks and a seed for a server under test, so that it answers alike on every run and machine."""

import math
from functools import partial, partialmethod
from types import SimpleNamespace

from doublecross import Engine
from doublecross.service import workers

from clocks import WorkClock

# A position that is asked about for this many seconds is searched until something stops it.
UNTIL_STOPPED = 29.75

_prepare = workers._prepare


def steady_the_server():
    """No rate limit refills, no trouble is logged twice, no idle connection is closed, and no
    player in a room forfeits for being slow to begin.
    """
    import uvicorn

    from doublecross.service import problems, rate_limits, worker_pool
    from doublecross.service.lobby import upkeep

    rate_limits.time = worker_pool.time = problems.time = SimpleNamespace(monotonic=lambda: 0.0)
    uvicorn.Config = partial(uvicorn.Config, timeout_keep_alive=3600)
    upkeep.FIRST_MOVE_SECONDS = math.inf
    workers._prepare = prepare_a_worker


def prepare_a_worker(module, niceness):
    clock = WorkClock(SimpleNamespace(setattr=setattr))
    Engine.best_move = partialmethod(Engine.best_move, seed=1)
    if module.endswith(".proofs"):
        from doublecross.service.analysis import proofs

        proofs.time = clock
        proofs.position = partial(position_or_endless, proofs.position)
    _prepare(module, niceness)


def position_or_endless(position, source, ply, seconds, **more):
    return position(source, ply, 100_000 if seconds == UNTIL_STOPPED else seconds, **more)
