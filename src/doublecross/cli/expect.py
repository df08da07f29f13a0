"""`doublecross judge --expect`: a Code Jam answer file against the true answers."""

import heapq
import json
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import Path

import typer

from doublecross.cli.inputs import Inputs
from doublecross.games import Game
from doublecross.games.notation import count_of
from doublecross.records.formats.codejam import read_answers
from doublecross.records.reader import located
from doublecross.records.text.lines import read_lines
from doublecross.render.sentences import printable
from doublecross.render.views import view_of


def compare_answers(inputs: Inputs, path: Path, as_json: bool) -> None:
    cases = differences = 0
    both: Iterator[tuple[int, Game | str]]
    both = heapq.merge(_boards(inputs), _answers(path), key=itemgetter(0))
    for case, group in groupby(both, key=itemgetter(0)):
        found = [item for _, item in group]
        board = None if isinstance(found[0], str) else found[0]
        answer = found[-1] if isinstance(found[-1], str) else None
        status = None if board is None else view_of(board).status()
        cases += 1
        if status is None or answer is None or answer.lower() != status.lower():
            differences += 1
            print(_difference(case, board, answer, as_json))
    if not as_json and differences:
        print(f"Answers differ in {differences:,} of {count_of(cases, 'case')}.")
    elif not as_json and not inputs.faults:
        print(f"All answers agree ({count_of(cases, 'case')}).")
    if differences:
        raise typer.Exit(1)


def _difference(case: int, board: Game | None, answer: str | None, as_json: bool) -> str:
    if as_json:
        truth = board and {
            "status": view_of(board).status(),
            "winner": board.winner(),
            "is_over": board.is_over,
            "board": str(board).splitlines(),
        }
        return json.dumps({"case": case, "answer": answer, **(truth or {})})
    said = "has no answer" if answer is None else f'says "{printable(answer)}"'
    if board is None:
        return f"Case #{case}: the answer file {said}, but the input has no such valid board\n"
    status = view_of(board).status()
    return f'Case #{case}: the answer file {said}, but it is "{status}"\n{board}\n'


def _boards(inputs: Inputs) -> Iterator[tuple[int, Game]]:
    for found in inputs:
        if found.record.case is None or view_of(found.record.game).status() is None:
            raise ValueError(f"{found.file}: --expect needs Code Jam input, which this is not")
        yield found.record.case, found.record.game


def _answers(path: Path) -> Iterator[tuple[int, str]]:
    with path.open("rb") as stream:
        try:
            yield from read_answers(read_lines(stream))
        except ValueError as error:
            raise located(error, str(path)) from None
