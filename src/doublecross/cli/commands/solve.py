"""`doublecross solve`."""

import json
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import partial, reduce
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from doublecross.cli import bulk, options
from doublecross.cli.inputs import Input, chosen_positions
from doublecross.cli.interrupts import stopping_on_ctrl_c
from doublecross.cli.output import print_board, remark
from doublecross.cli.progress import last_solution
from doublecross.engine import (
    DEFAULT_MEMORY_MB,
    SOLVE_SECONDS,
    Engine,
    Solution,
    can_be_split,
    long_proof,
)
from doublecross.games import Game
from doublecross.games.moves import Move
from doublecross.games.notation import Names, count_of, move_name
from doublecross.games.setup import describe_board
from doublecross.render import can_draw
from doublecross.render.escaping import printable
from doublecross.render.sentences import by_turns, value_note, value_sentence
from doublecross.render.sides import sides_of
from doublecross.render.text import caption

if TYPE_CHECKING:
    from doublecross.parallel.dask import DaskCluster


def solve(
    files: options.Files = None,
    move: options.MoveNumber = None,
    game_number: options.GameNumber = None,
    rules: options.RulesOption = None,
    dots: options.Dots = None,
    boxes: options.Boxes = None,
    start: options.Start = None,
    format: options.FormatOption = None,
    encoding: options.Encoding = None,
    player: options.Player = None,
    all_moves: Annotated[bool, typer.Option("--all-moves", help="Value every move.")] = False,
    as_json: options.Json = False,
    time: Annotated[float, options.time("For each position; inf for no limit.")] = SOLVE_SECONDS,
    threads: options.Threads = None,
    memory: options.Memory = DEFAULT_MEMORY_MB,
    output: bulk.Output = None,
    retry: bulk.Retry = False,
    scheduler: bulk.Scheduler = None,
    checkpoint: Annotated[
        Path | None,
        typer.Option(
            "--checkpoint",
            metavar="FILE",
            help="Keep one position's proof in this file, resuming where it ends.",
        ),
    ] = None,
) -> None:
    """Find the value and best play of each position, or of an empty board of the given size."""
    bulk.check_retry(retry, output)
    reading = options.board_options(rules, dots, boxes, player, encoding=encoding)
    alone, positions, source = chosen_positions(files, format, reading, game_number, move, start)
    show = partial(_print_result, alone=alone, all_moves=all_moves, as_json=as_json)
    if checkpoint and (output or not alone):
        cause = "it takes no --output" if output else "it is for one position: add --game N"
        raise typer.BadParameter(cause, param_hint="--checkpoint")
    if alone and not output:
        engine = Engine(threads, memory)
        for found in positions:
            game = found.record.game
            if checkpoint or (scheduler and can_be_split(game)):
                cluster = bulk.cluster_at(scheduler, memory) if scheduler else nullcontext()
                _prove(engine, game, time, all_moves, checkpoint, cluster, partial(show, found))
            else:
                with stopping_on_ctrl_c(engine):
                    solutions = engine.solutions(game, time_limit=time, all_moves=all_moves)
                    show(found, last_solution(solutions, lambda: engine.nodes))
    else:
        question = "solve all moves" if all_moves else "solve"
        task = partial(Engine.solve, time_limit=time, all_moves=all_moves)
        job = bulk.Job(question, task, _solution_json, show, partial(_unproven, all_moves))
        bulk.run_job(job, positions, source, output, retry, scheduler, threads, memory)
    if source:
        source.finish()


def _prove(
    engine: Engine,
    game: Game,
    seconds: float,
    all_moves: bool,
    checkpoint: Path | None,
    opening: "AbstractContextManager[DaskCluster | None]",
    show: Callable[[Solution], None],
) -> None:
    with opening as cluster, stopping_on_ctrl_c(engine):
        with long_proof(engine, game, seconds, all_moves, checkpoint, cluster, _announce) as proof:
            prover, solutions = proof
            solution = last_solution(solutions, lambda: prover.nodes, prover.progress)
        show(solution)
        if checkpoint and not solution.exact:
            remark(f"What is proven is in {checkpoint}. The same command resumes.")


def _announce(path: Path, size: int) -> None:
    remark(f"Saving the solver's tables in {path}, which takes {size / 1e6:,.1f} MB of disk.")


def _print_result(
    found: Input, solution: Solution, alone: bool, all_moves: bool, as_json: bool
) -> None:
    game, names = found.record.game, sides_of(found.record).names
    if as_json:
        print(json.dumps(_solution_json(found, solution)), flush=True)
    elif alone or all_moves:
        if not alone:
            print(f"\n{printable(found.place)}")
        _print_report(game, names, solution, all_moves)
    else:
        advice = "best" if solution.exact else "try"
        best = f", {advice} {move_name(solution.move)}" if solution.move else ""
        words = f"{value_sentence(game, solution, names)}{best} [{describe_board(game)}]"
        print(f"{printable(found.place)}: {words}", flush=True)


def _solution_json(found: Input, solution: Solution) -> dict[str, Any]:
    spelt = {
        "move_values": [[*move, value] for move, value in solution.move_values.items()],
        "seconds": round(solution.seconds, 6),
    }
    return bulk.position_json(found) | {"player": found.record.game.player} | vars(solution) | spelt


def _unproven(all_moves: bool, found: Input, row: dict[str, Any]) -> int:
    moves = found.record.game.legal_moves().__len__()  # On a vast board, `len` would overflow.
    unvalued = moves - len(row["move_values"]) if all_moves else 0
    return int(row["upper"] - row["lower"] + (not row["exact"]) + unvalued)


def _print_report(game: Game, names: Names, solution: Solution, all_moves: bool) -> None:
    if can_draw(game):
        notes: dict[Move, str] | None = None
        if all_moves and solution.exact:
            notes = dict.fromkeys(game.legal_moves(), "?")
            notes |= {move: value_note(game, value) for move, value in solution.move_values.items()}
        best = [move for move, value in solution.move_values.items() if value == solution.value]
        print_board(game, notes=notes, marked=best)
    print(caption(game))
    print(f"Value: {value_sentence(game, solution, names)}")
    if solution.move:
        label = "Best move" if solution.exact else "Best move known"
        print(f"{label}: {move_name(solution.move)} {solution.move}")
    if solution.line:
        end = reduce(type(game).after, solution.line, game)
        rest = "" if end.is_over else ", ... (the rest is unproven)"
        print(f"Line: {by_turns(game, solution.line, names)}{rest}")
    print(f"Searched: {count_of(solution.nodes, 'node')} in {solution.seconds:.2f} s")
