"""`doublecross judge --expect`: a file of someone's answers against the true ones."""

import json
from collections.abc import Callable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

import typer

from doublecross.cli.inputs import Input, Inputs
from doublecross.games import Game
from doublecross.games.notation import count_of
from doublecross.records.formats.codejam import is_answer, read_answers
from doublecross.records.model import Entry
from doublecross.records.reader import located
from doublecross.records.text.lines import read_lines, without_blanks
from doublecross.render import can_draw
from doublecross.render.escaping import printable
from doublecross.render.views import view_of

_ANSWERS = ("0", "1", "2", "x won", "o won", "draw", "game has not completed")


class _Truth(NamedTuple):
    case: int
    answer: str
    """Code Jam's words for a Tomek board, and the winner's number for Dots and Boxes."""
    game: Callable[[], Game]
    """Most Tomek boards are judged without being built, which is far quicker."""


def compare_answers(inputs: Inputs, path: Path, as_json: bool) -> None:
    cases = differences = 0
    for case, truth, answer in _by_case(_truths(inputs), _answers(path)):
        cases += 1
        if truth and answer and answer.lower() == truth.answer.lower():
            continue
        # A line that names no winner is the right answer to a game that has an invalid move.
        if not truth and inputs.faults and answer and answer.lower() not in _ANSWERS:
            continue
        differences += 1
        print((_as_json if as_json else _in_words)(case, truth, answer))
    if not as_json and differences:
        print(f"Answers differ in {differences:,} of {count_of(cases, 'case')}.")
    elif not as_json and not inputs.faults:
        print(f"All answers agree ({count_of(cases, 'case')}).")
    if differences:
        raise typer.Exit(1)


def _as_json(case: int, truth: _Truth | None, answer: str | None) -> str:
    about: dict[str, object] = {}
    if truth:
        game = truth.game()
        about = {
            "status": view_of(game).status(),
            "winner": game.winner(),
            "is_over": game.is_over,
            "board": str(game).splitlines() if can_draw(game) else None,
        }
    return json.dumps({"case": case, "answer": answer, **about})


def _in_words(case: int, truth: _Truth | None, answer: str | None) -> str:
    said = "has no answer" if answer is None else f'says "{printable(answer)}"'
    if truth is None:
        return f"Case #{case}: the answer file {said}, but the input has no such valid board\n"
    board = f"{game}\n" if can_draw(game := truth.game()) else ""
    return f'Case #{case}: the answer file {said}, but it is "{truth.answer}"\n{board}'


def _by_case(
    truths: Iterator[_Truth], answers: Iterator[tuple[int, str]]
) -> Iterator[tuple[int, _Truth | None, str | None]]:
    """Pair two streams in rising order, either of which may lack a case."""
    truth, answer = next(truths, None), next(answers, None)
    while truth or answer:
        if truth and answer and truth.case == answer[0]:
            yield truth.case, truth, answer[1]
            truth, answer = next(truths, None), next(answers, None)
        elif truth and (not answer or truth.case < answer[0]):
            yield truth.case, truth, None
            truth = next(truths, None)
        elif answer:
            yield answer[0], None, answer[1]
            answer = next(answers, None)


def _truths(inputs: Inputs) -> Iterator[_Truth]:
    for good, found in enumerate(inputs.skim(), 1):
        yield _truth_of(found, good + inputs.faults)


def _truth_of(found: Input | Entry, number: int) -> _Truth:
    if isinstance(found, Entry):
        assert found.case and found.status
        return _Truth(found.case, found.status, lambda: found.build().game)
    game = found.record.game
    answer = view_of(game).status() or str(game.winner())
    return _Truth(found.record.case or number, answer, lambda: game)


def _answers(path: Path) -> Iterator[tuple[int, str]]:
    """Read lines of `Case #x: answer` or, if the first is not one, a bare answer for each case."""
    with path.open("rb") as stream:
        try:
            lines = without_blanks(read_lines(stream))
            first = list(islice(lines, 1))
            if first and is_answer(first[0][1]):
                yield from read_answers(chain(first, lines))
            else:
                yield from enumerate((" ".join(text.split()) for _, text in chain(first, lines)), 1)
        except ValueError as error:
            raise located(error, str(path)) from None
