"""`doublecross review`."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from dataclasses import fields, is_dataclass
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
    Chain,
    Engine,
    Review,
    Totals,
    Verdict,
)
from doublecross.files import is_stream, replacing
from doublecross.games import Game
from doublecross.games.errors import brief
from doublecross.games.notation import Names, letters_of
from doublecross.games.setup import describe_board
from doublecross.records.model import Record
from doublecross.render.escaping import printable
from doublecross.render.explain.reasons import reason_lines
from doublecross.render.explain.structure import chain_json
from doublecross.render.review.page import review_page
from doublecross.render.review.record import review_of
from doublecross.render.review.summary import accuracy_sentence, summarise
from doublecross.render.review.tables import (
    COLUMNS,
    ESTIMATE_COLUMNS,
    ESTIMATES_TITLE,
    estimate_rows,
    table_row,
    title_of,
)
from doublecross.render.review.totals import totals_json, totals_text
from doublecross.render.sides import sides_of

_MOST_NAMES_OFFERED = 6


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
    only: Annotated[
        str | None,
        typer.Option("--only", metavar="NAME", help="Keep to this player's games and moves."),
    ] = None,
) -> None:
    """Value each move of a game, from the last backwards, and find where it was lost."""
    bulk.check_retry(retry, output)
    if html and (output or scheduler or totals_file):
        raise typer.BadParameter("it is for one game, reviewed here", param_hint="--html")
    inputs = Inputs(files, format, options.board_options(rules, dots, boxes, encoding=encoding))
    games = iter([inputs.one(game_number)] if html or game_number else inputs)
    games = games if only is None else _games_of(only, games)
    alone, games = (True, games) if html or game_number else inputs.peek(games)
    source = None if game_number else inputs
    show = partial(_print_result, only=only, alone=alone, as_json=as_json)
    if alone and not (output or scheduler or totals_file):
        for found in games:
            _review_here(found, Engine(threads, memory), time, html, only, show)
    else:
        totals, task = Totals(), partial(Engine.review, time_limit=time)
        question = "review" if only is None else f"review only {only.strip().casefold()}"
        as_row, tally = partial(_review_json, only=only), partial(_add_to, totals, only)
        job = bulk.Job(question, task, as_row, show, _unproven, tally, _hardest)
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


def _own_names(record: Record) -> Names:
    """Return the players' names as the record has them, or the letter of one who has none."""
    letters = letters_of(record.game)
    first, second = record.players or letters
    return first.strip() or letters[0], second.strip() or letters[1]


def _seats_of(only: str | None, record: Record) -> list[int]:
    """Return the players whom `--only` means: by their names, or else by their colours."""
    if only is None:
        return [1, 2]
    wanted = only.strip().casefold()
    for names in (_own_names(record), sides_of(record).names, record.colours or ()):
        if seats := [seat for seat, name in enumerate(names, 1) if name.casefold() == wanted]:
            return seats
    return []


def _games_of(only: str, games: Iterator[Input]) -> Iterator[Input]:
    others: dict[str, None] = {}
    is_found = False
    for found in games:
        if _seats_of(only, found.record):
            is_found = True
            yield found
        elif len(others) < _MOST_NAMES_OFFERED:
            others.update(dict.fromkeys(map(brief, _own_names(found.record))))
    if others and not is_found:
        raise ValueError(f"no game has a player called {brief(only)}: try {', '.join(others)}")


def _review_here(
    found: Input,
    engine: Engine,
    time: float,
    html: Path | None,
    only: str | None,
    show: Callable[[Input, Review], None],
) -> None:
    record, game = found.record, found.record.game
    verdicts = engine.verdicts(game, time_limit=time)
    with stopping_on_ctrl_c(engine):
        result = summarise(game, list(with_progress(verdicts, game.ply, "moves")))
        if html:
            page = review_page(record, _with_names(found, result), _seats_of(only, record))
            with replacing(html) as stream:
                stream.write(page.encode())
        show(found, result)


def _with_names(found: Input, result: Review) -> Review:
    """Word the review again with the record's names and resignation, which the engine lacks."""
    return review_of(found.record, result.moves[::-1])


def _print_result(
    found: Input, result: Review, only: str | None, alone: bool, as_json: bool
) -> None:
    if as_json:
        print(json.dumps(_review_json(found, result, only)), flush=True)
    elif alone:
        _print_report(found.record, _with_names(found, result), _seats_of(only, found.record))
    else:
        board, told = describe_board(found.record.game), _with_names(found, result)
        said = " ".join(filter(None, [told.summary, told.estimate_summary]))
        print(f"{printable(found.place)}: {said} [{board}]", flush=True)


def _review_json(found: Input, result: Review, only: str | None) -> dict[str, object]:
    told, seats = _with_names(found, result), _seats_of(only, found.record)
    moves = [_plain(v) | {"mark": v.mark} for v in told.moves if v.player in seats]
    accuracy = [vars(told.accuracy[seat - 1]) for seat in seats]
    return bulk.position_json(found) | vars(told) | {"moves": moves, "accuracy": accuracy}


def _plain(value: Any) -> Any:
    """Turn the engine's objects into dictionaries, however deeply they are nested."""
    if isinstance(value, Chain):
        return chain_json(value)
    if is_dataclass(value):
        return {name: _plain(field) for name, field in vars(value).items()}
    return list(map(_plain, value)) if isinstance(value, list) else value


def _unproven(_found: Input, row: dict[str, Any]) -> int:
    return sum(move["boxes_lost"] is None for move in row["moves"])


def _hardest(found: Input, row: dict[str, Any]) -> Game:
    first = next(move["number"] for move in row["moves"] if move["boxes_lost"] is None)
    return found.record.game.at(first - 1)


def _add_to(totals: Totals, only: str | None, found: Input, row: dict[str, Any]) -> None:
    names = _own_names(found.record)
    known = {field.name for field in fields(Verdict)} - {"reason"}
    verdicts = [Verdict(**{key: move[key] for key in known & move.keys()}) for move in row["moves"]]
    players = {seat: names[seat - 1] for seat in _seats_of(only, found.record)}
    totals.add(found.record.game, players, verdicts)


def _print_report(record: Record, result: Review, seats: list[int]) -> None:
    names = sides_of(record).names
    moves = [verdict for verdict in result.moves if verdict.player in seats]
    mistakes = [verdict for verdict in moves if verdict.reason]
    told = [v for v in mistakes if f"move {v.number}. {v.explanation}" in result.summary]
    print(title_of(record), "", result.summary, sep="\n")
    for verdict in told:
        _print_lines(record, verdict)
    if result.estimate_summary:
        print(result.estimate_summary)
    print("", *(accuracy_sentence(result.accuracy[seat - 1], names) for seat in seats), sep="\n")
    for verdict in mistakes:
        if verdict not in told:
            print(f"\nMove {verdict.number} ({verdict.mark}): {verdict.explanation}")
            _print_lines(record, verdict)
    _print_tables(record, moves)


def _print_lines(record: Record, mistake: Verdict) -> None:
    assert mistake.reason
    position = record.game.at(mistake.number - 1)
    for line in reason_lines(position, mistake.reason, sides_of(record).names):
        print(f"  {line}")


def _print_tables(record: Record, moves: list[Verdict]) -> None:
    if estimates := estimate_rows(record, moves):
        print(f"\n{ESTIMATES_TITLE}:")
        styled = [(row, "bold magenta" if row[-1] else "magenta") for row in estimates]
        _print_rows(ESTIMATE_COLUMNS, styled)
        print("Proven:")
    styles = {"??": "bold red", "?": "yellow", "": "", "unknown": "dim"}
    unknown = next((place for place, v in enumerate(moves) if v.lower is not None), len(moves))
    rows = [(table_row(record, v), styles[v.mark]) for v in moves[unknown:]]
    if unknown:
        span = "-".join(dict.fromkeys(str(moves[place].number) for place in (0, unknown - 1)))
        rows.insert(0, ([span, *[""] * (len(COLUMNS) - 2), "unknown"], "dim"))
    _print_rows(COLUMNS, rows)


def _print_rows(columns: tuple[str, ...], rows: list[tuple[list[str], str]]) -> None:
    """Rich's own tables take seconds to lay out the 1,860 moves of a large board."""
    from rich.cells import cell_len, set_cell_size
    from rich.console import Console
    from rich.segment import Segment, Segments

    console, table = Console(), [(list(columns), "bold"), *rows]
    widths = [max(map(cell_len, cells)) for cells in zip(*(c for c, _ in table), strict=True)]
    lines = [("  ".join(map(set_cell_size, cells, widths)), style) for cells, style in table]
    lines.insert(1, (("-" if console.options.ascii_only else "\u2500") * len(lines[0][0]), ""))
    spans = (Segment(f" {text}".rstrip() + "\n", console.get_style(style)) for text, style in lines)
    with console.capture() as styled:
        console.print(Segments(spans), crop=False)
    print(f"\n{styled.get()}")
