"""`doublecross review`."""

import json
import sys
from contextlib import nullcontext
from dataclasses import fields
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from doublecross.cli import bulk, options
from doublecross.cli.inputs import Input, Inputs
from doublecross.cli.interrupts import stopping_on_ctrl_c
from doublecross.cli.output import with_progress
from doublecross.engine import (
    DEFAULT_MEMORY_MB,
    REVIEW_SECONDS,
    Engine,
    Review,
    Totals,
    Verdict,
    summarise,
)
from doublecross.files import is_stream, replacing
from doublecross.games.notation import letters_of
from doublecross.games.setup import describe_board
from doublecross.render.escaping import printable
from doublecross.render.record_review import review_of
from doublecross.render.review_page import (
    COLUMNS,
    ESTIMATE_COLUMNS,
    ESTIMATES_TITLE,
    estimate_rows,
    review_page,
    table_row,
    title_of,
)
from doublecross.render.totals import totals_json, totals_text


def review(
    files: options.Files = None,
    game_number: options.GameNumber = None,
    rules: options.RulesOption = None,
    dots: options.Dots = None,
    boxes: options.Boxes = None,
    format: options.FormatOption = None,
    encoding: options.Encoding = None,
    as_json: options.Json = False,
    html: Annotated[
        Path | None,
        typer.Option("--html", metavar="FILE", help="Also write one game's review as a page."),
    ] = None,
    time: Annotated[float, options.time("For each game; inf for no limit.")] = REVIEW_SECONDS,
    threads: options.Threads = None,
    memory: options.Memory = DEFAULT_MEMORY_MB,
    output: bulk.Output = None,
    retry: bulk.Retry = False,
    scheduler: bulk.Scheduler = None,
    totals_file: Annotated[
        Path | None,
        typer.Option("--totals", metavar="FILE", help="Also write the players' totals as JSON."),
    ] = None,
) -> None:
    """Value each move of a game, from the last backwards, and find where it was lost."""
    bulk.check_retry(retry, output)
    if html and (output or scheduler or totals_file):
        raise typer.BadParameter("it is for one game, reviewed here", param_hint="--html")
    inputs = Inputs(files, format, options.board_options(rules, dots, boxes, encoding=encoding))
    if html or game_number:
        alone, games = True, iter([inputs.one(game_number)])
    else:
        alone, games = inputs.peek(iter(inputs))
    source = None if game_number else inputs
    if alone and not (output or scheduler or totals_file):
        for found in games:
            _review_here(found, Engine(threads, memory), time, html, as_json)
    else:
        show = partial(_print_result, alone=alone, as_json=as_json)
        totals, task = Totals(), partial(Engine.review, time_limit=time)
        job = bulk.Job("review", task, _review_json, show, _unproven, partial(_add_to, totals))
        with replacing(totals_file) if totals_file else nullcontext() as stream:
            bulk.run_job(job, games, source, output, retry, scheduler, threads, memory)
            if stream:
                stream.writelines(f"{json.dumps(row)}\n".encode() for row in totals_json(totals))
        # A program that reads the results from standard output finds nothing else there.
        is_taken = as_json or (output is not None and is_stream(output))
        for line in totals_text(totals):
            print(line, file=sys.stderr if is_taken else sys.stdout)
    if source:
        source.finish()


def _review_here(
    found: Input, engine: Engine, time: float, html: Path | None, as_json: bool
) -> None:
    game = found.record.game
    verdicts = engine.verdicts(game, time_limit=time)
    with stopping_on_ctrl_c(engine):
        result = summarise(game, list(with_progress(verdicts, game.ply, "moves")))
        if html:
            with replacing(html) as stream:
                stream.write(review_page(found.record, _with_names(found, result)).encode())
        _print_result(found, result, alone=True, as_json=as_json)


def _with_names(found: Input, result: Review) -> Review:
    """Word the review again with the record's names and resignation, which the engine lacks."""
    return review_of(found.record, result.moves[::-1])


def _print_result(found: Input, result: Review, alone: bool, as_json: bool) -> None:
    if as_json:
        print(json.dumps(_review_json(found, result)), flush=True)
    elif alone:
        _print_table(found, _with_names(found, result))
    else:
        board, told = describe_board(found.record.game), _with_names(found, result)
        said = " ".join(filter(None, [told.summary, told.estimate_summary]))
        print(f"{printable(found.place)}: {said} [{board}]", flush=True)


def _review_json(found: Input, result: Review) -> dict[str, object]:
    told = _with_names(found, result)
    moves = [vars(verdict) | {"mark": verdict.mark} for verdict in told.moves]
    return bulk.position_json(found) | vars(told) | {"moves": moves}


def _unproven(_found: Input, row: dict[str, Any]) -> int:
    return sum(move["boxes_lost"] is None for move in row["moves"])


def _add_to(totals: Totals, found: Input, row: dict[str, Any]) -> None:
    record, letters = found.record, letters_of(found.record.game)
    names = zip(record.players or letters, letters, strict=True)
    first, second = (name.strip() or letter for name, letter in names)
    known = {field.name for field in fields(Verdict)}
    verdicts = [Verdict(**{key: move[key] for key in known & move.keys()}) for move in row["moves"]]
    totals.add(record.game, (first, second), verdicts)


def _print_table(found: Input, result: Review) -> None:
    record = found.record
    print(title_of(record))
    if estimates := estimate_rows(record, result):
        print(f"\n{ESTIMATES_TITLE}:")
        styled = [(row, "bold magenta" if row[-1] else "magenta") for row in estimates]
        _print_rows(ESTIMATE_COLUMNS, styled)
        print(*filter(None, [result.estimate_summary]), "\nProven:", sep="\n")
    styles = {"??": "bold red", "?": "yellow", "": "", "unknown": "dim"}
    known = (v.number - 1 for v in result.moves if v.lower is not None)
    unknown = next(known, len(result.moves))
    rows = [(table_row(record, v), styles[v.mark]) for v in result.moves[unknown:]]
    if unknown:
        span = f"1-{unknown}" if unknown > 1 else "1"
        rows.insert(0, ([span, *[""] * (len(COLUMNS) - 3), "unknown", ""], "dim"))
    # The last column's sentences would leave the others no room.
    _print_rows(COLUMNS[:-1], [(cells[:-1], style) for cells, style in rows])
    if reasons := [f"Move {cells[0]}: {cells[-1]}" for cells, _ in rows if cells[-1]]:
        print(*reasons, "", sep="\n")
    print(result.summary)


def _print_rows(columns: tuple[str, ...], rows: list[tuple[list[str], str]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(*columns, box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    table.columns[columns.index("Move")].no_wrap = True
    for cells, style in rows:
        table.add_row(*map(Text, cells), style=style)  # A file's spelling is not markup.
    console = Console()
    with console.capture() as styled:
        console.print(table)
    print(*(line.rstrip() for line in styled.get().splitlines()), sep="\n")
