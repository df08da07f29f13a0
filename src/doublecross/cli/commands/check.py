"""`doublecross cases` and `doublecross check`."""

import json
import sys
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, Annotated

import typer

from doublecross.cli import options
from doublecross.cli.interrupts import handling
from doublecross.cli.output import batch_output
from doublecross.games import DotsAndBoxes, Kind
from doublecross.games.boxes import Rule
from doublecross.games.lattice import DEFAULT_DOTS
from doublecross.games.notation import count_of
from doublecross.games.setup import Setup

# The rest of `checking` is imported when it is needed, so that other commands start no later.
if TYPE_CHECKING:
    from doublecross.checking.problem import Problem
    from doublecross.checking.solutions import Solution

Count = Annotated[
    int, typer.Option("--count", min=1, max=10**9, metavar="N", help="How many cases.")
]
Seed = Annotated[int, typer.Option("--seed", help="The same seed gives the same cases.")]


def cases(
    game: options.GameKind = Kind.boxes,
    count: Count = 1000,
    seed: Seed = 0,
    rules: options.RulesOption = None,
    dots: options.Dots = None,
    boxes: options.Boxes = None,
    invalid: Annotated[
        bool, typer.Option("--invalid", help="Include games that have an invalid move.")
    ] = False,
) -> None:
    """Print hard test cases: a JSON list of moves a line, or Code Jam's input for Tomek."""
    problem = _problem(_setup(game, rules, dots, boxes, invalid), invalid)
    batch_output()
    problem.write(islice(problem.cases(seed), count), count, sys.stdout)


def check(
    solution: Annotated[
        str,
        typer.Argument(
            metavar="SOLUTION",
            help="A Python function, as module:name or file.py:name, or a program, as cmd=COMMAND.",
        ),
    ],
    game: options.GameKind = Kind.boxes,
    count: Count = 2000,
    seed: Seed = 0,
    rules: options.RulesOption = None,
    dots: options.Dots = None,
    boxes: options.Boxes = None,
    invalid: Annotated[
        bool, typer.Option("--invalid", help="Also check that invalid moves are refused.")
    ] = False,
    seconds: Annotated[float, options.time("The longest that one case may take.")] = 2,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Run your solution on hard cases, and show a small one that it gets wrong.

    For Dots and Boxes, a function takes a list of moves and returns 1, 2, or 0 for a tie. A program
    reads a JSON list of moves a line, and prints a winner a line. For Tomek, a function takes a
    list of four rows and returns an answer such as "X won". A program reads and prints what Code
    Jam asks for.
    """
    from doublecross.checking.shrinking import find_failure
    from doublecross.cli.failures import describe_failure, failure_json
    from doublecross.tournament.players.base import LoadError

    if not 0 < seconds <= 86400:
        raise typer.BadParameter("give more than 0 seconds, and at most a day", param_hint="--time")
    setup = _setup(game, rules, dots, boxes, invalid)
    problem = _problem(setup, invalid)
    try:
        tested = _solution(solution, problem, setup)
        with handling("SIGHUP"):
            failure = find_failure(problem, tested, islice(problem.cases(seed), count), seconds)
    except LoadError as error:
        raise typer.BadParameter(str(error), param_hint="SOLUTION") from None
    if as_json:
        about = {"solution": solution, **setup.settled().as_json(), "seed": seed, "count": count}
        print(json.dumps(about | {"failure": failure and failure_json(problem, failure)}))
    elif failure:
        print(*describe_failure(solution, problem, tested, failure), sep="\n")
    else:
        print(f"All answers agree ({count_of(count, 'case')}) [{setup}].")
    if failure:
        raise typer.Exit(1)


def _setup(
    game: Kind, rules: Rule | None, dots: str | None, boxes: str | None, invalid: bool
) -> Setup:
    if invalid and game == Kind.tomek:
        cause = "it is for Dots and Boxes, since Code Jam promises valid boards"
        raise typer.BadParameter(cause, param_hint="--invalid")
    with options.blaming():
        return replace(options.board_options(rules, dots, boxes).setup, game=game)


def _problem(setup: Setup, invalid: bool) -> "Problem":
    from doublecross.checking.boxes import BoxesProblem
    from doublecross.checking.tomek import TomekProblem

    empty = setup.new_game()
    return BoxesProblem(empty, invalid) if isinstance(empty, DotsAndBoxes) else TomekProblem()


def _solution(name: str, problem: "Problem", setup: Setup) -> "Solution":
    from doublecross.checking.solutions import Function, Program

    if name.startswith("cmd="):
        return Program(problem, name)
    if setup.rows != setup.cols:
        raise typer.BadParameter("a function is given the size as n, so the board must be square")
    needed: dict[str, object] = {}
    # An option that only restates a default must not break a function that takes just the moves.
    optional: dict[str, object] = {}
    if setup.rows:
        (optional if setup.rows == DEFAULT_DOTS else needed)["n"] = setup.rows
    if setup.rules:
        is_classic = setup.rules == Rule.classic
        (needed if is_classic else optional)["extra_turn"] = is_classic
    return Function(problem, name, needed, optional)
