"""What `solve` and `review` do with many games: every core or a cluster, and `--output`."""

import logging
import sys
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Generic, NamedTuple

import typer

from doublecross.cli.extras import needing
from doublecross.cli.inputs import Input, Inputs
from doublecross.cli.output import remark, report, status_line
from doublecross.cli.results import Earlier, ResultFile, Row
from doublecross.engine import is_within_reach, thread_count, warn_without_kernel
from doublecross.games import Game, Kind
from doublecross.games.notation import count_of
from doublecross.parallel.bulk import BulkRun, Pool, Result, Task, each_alone

if TYPE_CHECKING:
    from doublecross.parallel.dask import DaskCluster

Output = Annotated[
    Path | None,
    typer.Option(
        "--output",
        "-o",
        metavar="FILE",
        help="Add JSON Lines to this file, resuming where it ends.",
    ),
]
Scheduler = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
]
Retry = Annotated[
    bool, typer.Option("--retry", help="Do again the results in --output that are unproven.")
]


@dataclass(frozen=True)
class Job(Generic[Result]):
    question: str
    """What is asked of each game. A run resumes only one that asked the same."""
    task: Task[Result]
    as_json: Callable[[Input, Result], Row]
    show: Callable[[Input, Result], None]
    unproven: Callable[[Input, Row], int]
    """How much a row leaves to prove, which is 0 if it leaves nothing."""
    tally: Callable[[Input, Row], None] = lambda *_: None
    """Gets each game's last row, whether this run made it or an earlier one."""
    hardest: Callable[[Input, Row], Game] = lambda found, _: found.record.game
    """The position that must be solved before an unproven row is complete."""


class _Asked(NamedTuple):
    found: Input
    earlier: Earlier | None = None


def position_json(found: Input) -> Row:
    """Which game a row is about. One with too many sticks has no code."""
    code = None
    with suppress(ValueError):
        code = found.record.game.code()
    return found.as_json() | {"code": code}


def check_retry(retry: bool, output: Path | None) -> None:
    if retry and not output:
        raise typer.BadParameter("it needs the --output of an earlier run", param_hint="--retry")


def run_job(
    job: Job[Result],
    games: Iterator[Input],
    source: Inputs | None,
    output: Path | None,
    retry: bool,
    scheduler: str | None,
    threads: int | None,
    memory_mb: int,
) -> None:
    run, cores = None, thread_count(threads)
    with ExitStack() as stack:
        results = ResultFile(output, job.question, stack) if output else None
        rows = _Rows(job, results)
        asked = stack.enter_context(closing(rows.to_do(games, retry)))
        try:
            if first := list(islice(asked, min(cores, memory_mb))):
                with open_pool(scheduler, len(first), cores, memory_mb) as pool:
                    run = BulkRun(pool, each_alone(job.task, pool), chain(first, asked), _game_of)
                    rows.take(run)
        except KeyboardInterrupt:
            if results:
                results.finish()
                remark(f"Interrupted, with {results}. The same command resumes.")
            elif run and (unfinished := run.stopped_at()):
                job.show(unfinished[0].found, unfinished[1])
            raise typer.Exit(130) from None
        if results:
            results.finish()
        if ending := rows.ending(source.faults if source else 0):
            remark(ending)


def _game_of(asked: _Asked) -> Game:
    game = asked.found.record.game
    if game.kind == Kind.boxes:
        warn_without_kernel()
    return game


class _Rows(Generic[Result]):
    """One run's rows of results: which are still to do, where they go, and their totals."""

    def __init__(self, job: Job[Result], results: ResultFile | None) -> None:
        self._job, self._results = job, results
        self._count = self._unproven = self._provable = 0

    def to_do(self, games: Iterator[Input], retry: bool) -> Generator[_Asked, None, None]:
        if self._results:
            for earlier in self._results.earlier(games):
                try:
                    is_redone = retry and self._job.unproven(earlier.found, earlier.row)
                    if not is_redone:
                        self._tally(earlier.found, earlier.row)
                except (LookupError, TypeError):
                    raise self._results.refusal(earlier.number) from None
                if is_redone:
                    yield _Asked(earlier.found, earlier)
        yield from map(_Asked, games)

    def take(self, run: BulkRun[_Asked, Result]) -> None:
        started, count = time.monotonic(), 0

        def progress() -> str:
            rate = count / max(time.monotonic() - started, 1e-3)
            return f"{count_of(count, 'result')}, {rate:,.1f} a second"

        # Results on the terminal are their own progress.
        with status_line(progress, bool(self._results) or not sys.stdout.isatty()):
            for asked, result in run:
                self._tally(asked.found, self._put(asked, result))
                count += 1

    def _put(self, asked: _Asked, result: Result) -> Row:
        """Returns the row that stands. A retry that proves less leaves the earlier one."""
        job, (found, earlier) = self._job, asked
        row = job.as_json(found, result)
        if not self._results:
            job.show(found, result)
        elif not earlier:
            self._results.add(found, row)
        elif job.unproven(found, row) <= job.unproven(found, earlier.row):
            self._results.replace(earlier, row)
        else:
            return earlier.row
        return row

    def _tally(self, found: Input, row: Row) -> None:
        self._count += 1
        if self._job.unproven(found, row):
            self._unproven += 1
            self._provable += is_within_reach(self._job.hardest(found, row))
        self._job.tally(found, row)

    def ending(self, faults: int) -> str:
        if faults and not self._count:
            raise typer.Exit(1)
        unproven = f"{self._unproven:,} unproven"
        if not self._results:
            return f"{count_of(self._count, 'result')}, {unproven}." if self._unproven else ""
        advice = " Add --retry, with more --time, to redo just those." if self._provable else ""
        state = f"Ended after {count_of(faults, 'error')} in the input" if faults else "Done"
        return f"{state}, with {self._results}, {unproven}.{advice}"


def cluster_at(scheduler: str, memory_mb: int) -> "AbstractContextManager[DaskCluster]":
    with needing("cluster"):
        from doublecross.parallel.dask import open_cluster
    logging.disable()  # Dask logs a traceback for what it also raises.
    return open_cluster(scheduler, memory_mb, partial(report, "note"))


@contextmanager
def open_pool(scheduler: str | None, workers: int, cores: int, memory_mb: int) -> Iterator[Pool]:
    if scheduler:
        with cluster_at(scheduler, memory_mb) as cluster:
            yield cluster.pool()
        return
    # Imported here, since every command would otherwise wait for multiprocessing to load.
    from concurrent.futures.process import BrokenProcessPool

    from doublecross.parallel.processes import MAX_PROCESSES, SearchProcesses

    workers = min(workers, MAX_PROCESSES)
    try:
        with closing(SearchProcesses(workers, linger=True)) as processes:
            yield Pool(processes, lambda: workers, memory_mb // workers, cores // workers)
    except BrokenProcessPool:
        raise ValueError("a worker process was killed; if memory ran out, lower --memory") from None
