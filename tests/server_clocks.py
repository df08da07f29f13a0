"""Clocks for a server under test, so that its answers are the same however busy the machine is."""

import math
import time
from functools import partial
from types import SimpleNamespace

from doublecross.engine.kernel import load_kernel
from doublecross.service import workers

# A position that is asked about for this many seconds is searched until something stops it.
UNTIL_STOPPED = 29.75

# These describe a slow machine, so that a search which uses all its time is soon over.
NODES_A_SECOND = {True: 1_000_000, False: 50_000}  # By `extra_turn`.
VISITS_A_SECOND, PLAYOUTS_A_SECOND, READINGS_A_SECOND = 1000, 5000, 20_000

_prepare = workers._prepare


def steady_the_server():
    """No rate limit refills, no trouble is logged twice, and no idle connection is closed."""
    import uvicorn

    from doublecross.service import problems, rate_limits
    from doublecross.service.http import analysis_jobs

    rate_limits.time = analysis_jobs.time = problems.time = SimpleNamespace(monotonic=lambda: 0.0)
    uvicorn.Config = partial(uvicorn.Config, timeout_keep_alive=3600)
    workers._prepare = prepare_a_worker


def prepare_a_worker(module, niceness):
    time.monotonic = clock = WorkClock()
    if kernel := load_kernel():
        limit_by_work(kernel, clock)
    if module.endswith(".proofs"):
        from doublecross.service.analysis import proofs

        proofs.position = partial(position_or_endless, proofs.position)
    _prepare(module, niceness)


def position_or_endless(position, source, ply, seconds):
    return position(source, ply, 100_000 if seconds == UNTIL_STOPPED else seconds)


class WorkClock:
    """Only work moves it. Being read counts as a little, which ends the searches in Python."""

    now = 0.0

    def __call__(self):
        self.now += 1 / READINGS_A_SECOND
        return self.now


def limit_by_work(kernel, clock):
    """The kernel reads the real clock, so each limit in seconds becomes a limit on its work."""

    class Solver(kernel.Solver):
        def test(self, ends, drawn, extra_turn, *rest):
            return self.counted(partial(super().test, ends, drawn, extra_turn), extra_turn, *rest)

        def move_values(self, ends, extra_turn, known, *rest):
            search = partial(super().move_values, ends, extra_turn, known)
            return self.counted(search, extra_turn, *rest)

        def counted(self, search, extra_turn, goal, seconds, last_node, *rest):
            rate, before, began_at = NODES_A_SECOND[extra_turn], self.nodes, clock.now
            try:
                return search(goal, math.inf, min(last_node, before + seconds * rate), *rest)
            finally:
                # The heartbeat read the clock at real intervals, which must not count.
                clock.now = began_at + (self.nodes - before) / rate

    def spend(seconds, most, rate):
        count = math.ceil(min(most, max(seconds, 0) * rate))
        clock.now += count / rate
        return math.inf, count

    class Estimator(kernel.Estimator):
        def search(self, drawn, lead, seed, seconds, visits, *rest):
            limits = spend(seconds, visits, VISITS_A_SECOND)
            return super().search(drawn, lead, seed, *limits, *rest)

    def playout_search(real_search, ends, extra_turn, lead, seed, seconds, playouts, *rest):
        limits = spend(seconds, playouts, PLAYOUTS_A_SECOND)
        return real_search(ends, extra_turn, lead, seed, *limits, *rest)

    kernel.Solver, kernel.Estimator = Solver, Estimator
    kernel.playout_search = partial(playout_search, kernel.playout_search)
