"""`doublecross dataset`."""

import re
from pathlib import Path
from typing import Annotated

import typer

from doublecross.cli import bulk, options
from doublecross.cli.extras import needing
from doublecross.cli.output import remark, report, with_progress
from doublecross.dataset.recipe import Play, Recipe
from doublecross.engine import DEFAULT_MEMORY_MB, thread_count, warn_without_kernel
from doublecross.files import Log, replacing
from doublecross.games.errors import brief
from doublecross.games.notation import count_of


def dataset(
    output: Annotated[
        Path,
        typer.Option("--output", "-o", metavar="FILE", help="The .npz to write, or to add to."),
    ],
    open_sticks: Annotated[
        str,
        typer.Option(
            "--open", metavar="N|N-M", help="How many sticks each position has left to draw."
        ),
    ],
    count: Annotated[
        int,
        typer.Option("--count", min=1, max=10**12, metavar="N", help="How many positions."),
    ] = 1000,
    rules: options.RulesOption = None,
    dots: options.Dots = None,
    boxes: options.Boxes = None,
    level: Annotated[
        Play, typer.Option("--level", case_sensitive=False, help="Who plays up to the positions.")
    ] = Play["casual"],
    seed: Annotated[
        int, typer.Option("--seed", metavar="N", help="The same seed gives the same positions.")
    ] = 0,
    threads: options.Threads = None,
    memory: options.Memory = DEFAULT_MEMORY_MB,
    scheduler: bulk.Scheduler = None,
) -> None:
    """Generate positions of Dots and Boxes, solve every move, and write arrays for NumPy."""
    board = options.board_options(rules, dots, boxes).setup.settled()
    assert board.rows and board.cols and board.rules
    fewest, most = _span(open_sticks)
    with options.blaming():
        recipe = Recipe(
            rows=board.rows,
            cols=board.cols,
            rules=board.rules,
            fewest_open=fewest,
            most_open=most,
            level=level,
            seed=seed,
        )
    warn_without_kernel()
    made = _make(recipe, count, output, scheduler, thread_count(threads), memory)
    if made < count:
        report("warning", f"no more were found: further draws only repeated these {made:,}")
    remark(f"Done, with {count_of(made, 'position')} in {output}.")


def _span(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,9})\s*(?:-\s*(\d{1,9})\s*)?", text)
    if not match:
        raise typer.BadParameter(
            f"expected a number or a range, such as 20-26, not {brief(text)}", param_hint="--open"
        )
    fewest, most = sorted((int(match[1]), int(match[2] or match[1])))
    return fewest, most


def _make(
    recipe: Recipe, count: int, output: Path, scheduler: str | None, cores: int, memory_mb: int
) -> int:
    """Returns the number of rows that `output` then has."""
    with needing("rl"):
        from doublecross.dataset.rows import RowGenerator
        from doublecross.dataset.store import Journal, journal_path, read_archive, write_archive

    if (made := len(read_archive(output, recipe))) >= count:
        return made
    with Log(path := journal_path(output)) as log:
        journal = Journal(log, recipe)
        try:
            # It is read again, since another run may have added to it before the lock was taken.
            for row in read_archive(output, recipe)[journal.count :]:
                journal.add(row)
            if (wanted := count - journal.count) > 0:
                workers = min(cores, wanted, memory_mb)
                with bulk.open_pool(scheduler, workers, cores, memory_mb) as pool:
                    rows = RowGenerator(recipe, journal.rows()).rows(wanted, pool)
                    for new in with_progress(rows, wanted, "positions"):
                        journal.add(new)
            with replacing(output) as archive:
                write_archive(archive, recipe, journal.rows())
        except KeyboardInterrupt:
            done = f"{count_of(journal.count, 'position')} in {path}"
            remark(f"Interrupted, with {done}. The same command resumes.")
            raise typer.Exit(130) from None
        log.remove()
    return journal.count
