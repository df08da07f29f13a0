"""The engine in a process that exits, forks or has little memory."""

import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from doublecross.engine import kernel

PRELUDE = """
import os, sys, threading, time
from doublecross import *
game = DotsAndBoxes(6, 6, True)
def in_background(work, **options):
    threading.Thread(target=work, args=[game], kwargs=options, daemon=True).start()
"""


def run(program):
    command = [sys.executable, "-W", "ignore", "-c", PRELUDE + program]
    done = subprocess.run(command, capture_output=True, text=True, timeout=100)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.split()


def test_python_exits_while_daemon_threads_search():
    run("""
from doublecross.engine import kernel, limits
from doublecross.engine.proof.strings import strings_of
from doublecross.engine.estimate.estimator import BoxesEstimator
def by_estimates(game, limit):
    BoxesEstimator(16).evaluate(game, limit)
def by_playouts(game, limit):
    kernel.stick_by_playouts(strings_of(game).ends, True, 0, 0, limit)
def by_proof(game, limit):
    kernel.new_searcher(16).test(strings_of(game).ends, True, 1, limit)
class Slow:
    def __del__(self, sleep=time.sleep):
        sleep(0.2)  # Shutting down outlasts a heartbeat.
kernel.slow = Slow()
for work in (by_proof, by_estimates, by_playouts):
    heartbeat = threading.Event()
    in_background(work, limit=limits.Limit(threads=2, is_stopped=heartbeat.set))
    heartbeat.wait()
""")


def test_an_engine_forked_while_busy_works_in_the_child():
    printed = run("""
from doublecross.engine.limits import Limit
engine = Engine(threads=2)
in_background(engine.solve, time_limit=None)
while not engine.nodes:
    time.sleep(0.01)
in_background(engine._estimators[game.kind].evaluate, limit=Limit())
while not engine._estimators[game.kind]._lock.locked():
    time.sleep(0.01)
if not os.fork():
    print(engine.solve(DotsAndBoxes(4, 4, True), time_limit=None).value, flush=True)
    print(len(engine.analyse(game, nodes=2000).candidates) > 1, flush=True)
    os._exit(0)
os.wait()
""")
    assert printed == ["-3", "True"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces this limit")
def test_every_search_fits_the_address_space_that_is_left():
    printed = run("""
import resource
analyse(game, nodes=1)
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
for spare_mb in (30, 110, 230, 800):
    resource.setrlimit(resource.RLIMIT_AS, (used + spare_mb * 2**20, resource.RLIM_INFINITY))
    engine = Engine(threads=1)
    engine.analyse(game, nodes=1000)
    engine.best_move(game, level="strong")
    print(engine.solve(DotsAndBoxes(3, 4, True)).value)
    del engine
""")
    assert printed == ["-2"] * 4


@pytest.mark.parametrize(
    "error, words",
    [
        (ModuleNotFoundError("no module"), "its build failed or found no compiler"),
        (ImportError("libstdc++.so.6 is old"), r"installed, but cannot be loaded \(libstdc"),
    ],
)
def test_the_warning_says_why_there_is_no_kernel(monkeypatch, error, words):
    def failing(name):
        raise error

    monkeypatch.setattr(kernel, "import_module", failing)
    monkeypatch.setattr(kernel, "_kernel_or_error", kernel._kernel_or_error.__wrapped__)
    with pytest.warns(RuntimeWarning, match=words):
        kernel.warn_without_kernel.__wrapped__()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lists them")
def test_the_kernel_finds_the_instructions_that_the_system_lists():
    flags = Path("/proc/cpuinfo").read_text().split()
    has_all = {"avx2", "fma", "bmi1", "bmi2", "popcnt"} <= set(flags)
    assert import_module("doublecross._kernel").prefers_avx2() == has_all
