"""What `solve` and `review` do with many games: every core or a cluster, and `--output`."""

import logging
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Annotated, Any, Generic

import typer

from doublecross.cli.extras import needing
from doublecross.cli.inputs import Input
from doublecross.cli.output import status_line
from doublecross.cli.results import ResultFile
from doublecross.engine.batch.bulk import BulkRun, Pool, Result, Task
from doublecross.engine.kernel import warn_without_kernel
from doublecross.engine.limits import thread_count
from doublecross.games import Game, Kind
from doublecross.games.notation import count_of
from doublecross.render.escaping import printable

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


@dataclass(frozen=True)
class Job(Generic[Result]):
    question: str
    """What is asked of each game. A run resumes only one that asked the same."""
    task: Task[Result]
    as_json: Callable[[Input, Result], dict[str, Any]]
    show: Callable[[Input, Result], None]


def run_job(
    job: Job[Result],
    games: Iterator[Input],
    output: Path | None,
    scheduler: str | None,
    threads: int | None,
    memory_mb: int,
) -> None:
    run = None
    with ExitStack() as stack:
        results = stack.enter_context(ResultFile(output, job.question)) if output else None
        try:
            if results:
                results.skip_done(games)
            first = list(islice(games, min(thread_count(threads), memory_mb)))
            if first:
                with _pool(scheduler, len(first), thread_count(threads), memory_mb) as pool:
                    run = BulkRun(pool, job.task, chain(first, games), _game_of)
                    _report(job, run, results)
        except KeyboardInterrupt:
            if results:
                print(f"Interrupted, with {results}. The same command resumes.", file=sys.stderr)
            elif run and (unfinished := run.stopped_at()):
                job.show(*unfinished)
            raise typer.Exit(130) from None
        if results:
            print(printable(f"Done, with {results}."), file=sys.stderr)


def _game_of(found: Input) -> Game:
    if found.record.game.kind == Kind.boxes:
        warn_without_kernel()
    return found.record.game


def _report(job: Job[Result], run: BulkRun[Input, Result], results: ResultFile | None) -> None:
    started, count = time.monotonic(), 0

    def progress() -> str:
        rate = count / max(time.monotonic() - started, 1e-3)
        return f"{count_of(count, 'result')}, {rate:,.1f} a second"

    # Results on the terminal are their own progress.
    with status_line(progress, bool(results) or not sys.stdout.isatty()):
        for found, result in run:
            if results:
                results.add(found, job.as_json(found, result))
            else:
                job.show(found, result)
            count += 1


@contextmanager
def _pool(scheduler: str | None, workers: int, cores: int, memory_mb: int) -> Iterator[Pool]:
    if scheduler:
        with needing("cluster"):
            from doublecross.integrations.dask import cluster_pool
        logging.disable()  # Dask logs a traceback for what it also raises.
        with cluster_pool(scheduler, memory_mb) as pool:
            yield pool
        return
    # Imported here, since every command would otherwise wait for multiprocessing to load.
    from concurrent.futures.process import BrokenProcessPool

    from doublecross.engine.batch.processes import MAX_PROCESSES, SearchProcesses

    workers = min(workers, MAX_PROCESSES)
    try:
        with closing(SearchProcesses(workers, linger=True)) as processes:
            yield Pool(processes, lambda: workers, memory_mb // workers, cores // workers)
    except BrokenProcessPool:
        raise ValueError("a worker process was killed; if memory ran out, lower --memory") from None
