"""A clock for the engine that is moved by work, so that a time limit means the same everywhere."""

import math
import threading
from importlib import import_module

from doublecross.engine import kernel, limits

# The solver's rates are about a real core's. The other two are far lower, since no test of a time
# limit needs a good estimate.
NODES_A_SECOND = {True: 2_000_000, False: 50_000}  # By `extra_turn`.
VISITS_A_SECOND, PLAYOUTS_A_SECOND = 500, 2_000


class WorkClock:
    """Each look at it takes a moment, and so does each node, visit and playout in the kernel.

    The kernel reads a real clock of its own. So it is given no time limit, but the amount of work
    that the seconds left would pay for.
    """

    def __init__(self, patch):
        self.now, self.seconds_a_look = 0.0, 1e-4
        self._in_kernel = set()
        patch.setattr(limits, "time", self)
        best = kernel.load_kernel()
        for build in {best, import_module("doublecross._kernel")} if best else ():
            for owner, name, metered in [
                (build.Solver, "test", self._solving),
                (build.Solver, "move_values", self._solving),
                (build.SubproblemSolver, "test", self._proving_a_subproblem),
                (build.Estimator, "search", self._estimating),
                (build, "playout_search", self._playing_out),
            ]:
                patch.setattr(owner, name, self._wrapped(getattr(owner, name), metered))

    def monotonic(self):
        # The kernel's heartbeat looks at the clock at real intervals, which must not move it.
        if threading.get_ident() not in self._in_kernel:
            self.now += self.seconds_a_look
        return self.now

    def _wrapped(self, search, metered):
        def call(*arguments):
            *question, seconds, most, threads, heartbeat = arguments
            if seconds <= 0:
                return search(*arguments)

            def within(work):
                self._in_kernel.add(threading.get_ident())
                try:
                    return search(*question, math.inf, min(most, work), threads, heartbeat)
                finally:
                    self._in_kernel.remove(threading.get_ident())

            return metered(within, seconds, most, question)

        return call

    def _solving(self, within, seconds, _, question):
        solver, extra_turn = question[0], any(argument is True for argument in question)
        before, rate = solver.nodes, NODES_A_SECOND[extra_turn]
        answer = within(before + seconds * rate + 1)
        self.now += (solver.nodes - before) / rate
        return answer

    def _proving_a_subproblem(self, within, *_):
        return within(math.inf)  # A time slice has a node limit of its own.

    def _estimating(self, within, seconds, most, _):
        (_, _, lower, upper), *_ = found = within(seconds * VISITS_A_SECOND + 1)
        if lower < upper:  # Or it ended early, with nothing left to find.
            self._spend(min(seconds, most / VISITS_A_SECOND))
        return found

    def _playing_out(self, within, seconds, most, _):
        stick = within(seconds * PLAYOUTS_A_SECOND + 1)
        self._spend(min(seconds, most / PLAYOUTS_A_SECOND))
        return stick

    def _spend(self, seconds):
        if seconds < math.inf:  # An endless search was stopped.
            self.now += seconds
