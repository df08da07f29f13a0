"""`doublecross judge --expect`: a Code Jam answer file against the true answers."""

import json
from collections.abc import Iterator
from pathlib import Path

import typer

from doublecross.cli.inputs import Input, Inputs
from doublecross.games import Game
from doublecross.games.notation import count_of
from doublecross.records.formats.codejam import read_answers
from doublecross.records.model import Entry
from doublecross.records.reader import located
from doublecross.records.text.lines import read_lines
from doublecross.render.escaping import printable
from doublecross.render.views import view_of


def compare_answers(inputs: Inputs, path: Path, as_json: bool) -> None:
    cases = differences = 0
    for case, entry, answer in _by_case(_boards(inputs), _answers(path)):
        cases += 1
        if not (entry and entry.status and answer and answer.lower() == entry.status.lower()):
            differences += 1
            print(_difference(case, entry.build().game if entry else None, answer, as_json))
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


def _by_case(
    boards: Iterator[tuple[int, Entry]], answers: Iterator[tuple[int, str]]
) -> Iterator[tuple[int, Entry | None, str | None]]:
    """Pair two streams in rising order, either of which may lack a case."""
    board, answer = next(boards, None), next(answers, None)
    while board or answer:
        if board and answer and board[0] == answer[0]:
            yield board[0], board[1], answer[1]
            board, answer = next(boards, None), next(answers, None)
        elif board and (not answer or board[0] < answer[0]):
            yield board[0], board[1], None
            board = next(boards, None)
        elif answer:
            yield answer[0], None, answer[1]
            answer = next(answers, None)


def _boards(inputs: Inputs) -> Iterator[tuple[int, Entry]]:
    for found in inputs.skim():
        entry = found if isinstance(found, Entry) else _entry_of(found)
        assert entry.case
        yield entry.case, entry


def _entry_of(found: Input) -> Entry:
    record, status = found.record, view_of(found.record.game).status()
    if record.case is None or status is None:
        raise ValueError(f"{found.file}: --expect needs Code Jam input, which this is not")
    return Entry(record.line or 1, lambda: record, record.case, status)


def _answers(path: Path) -> Iterator[tuple[int, str]]:
    with path.open("rb") as stream:
        try:
            yield from read_answers(read_lines(stream))
        except ValueError as error:
            raise located(error, str(path)) from None
