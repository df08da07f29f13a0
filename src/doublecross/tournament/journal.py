"""A tournament's file: ordinary records, each with a `tournament` key that lets it resume."""

import json
import os
import random
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, get_args

from doublecross.files import Log, begins_like, cannot_resume
from doublecross.games.errors import brief
from doublecross.records.formats.record import from_json, to_json
from doublecross.records.model import Options, Record, Result
from doublecross.tournament.players.base import Fault, Forfeit
from doublecross.tournament.referee import Outcome
from doublecross.tournament.schedule import Fixture

VERSION = 1
_LINE_START = b'{"version":'


class Journal:
    def __init__(self, log: Log, terms: dict[str, Any], seed: int | None) -> None:
        """`terms` are the settings, as JSON, that may not change when a tournament is resumed."""
        self._log, self._terms, self._given_seed = log, terms, seed
        self._id = os.urandom(6).hex()
        self.seed = random.getrandbits(48) if seed is None else seed
        self._stored: dict[int, tuple[int, bytes]] = {}
        """For each game's number in the resumed tournament, its line's number and text."""

    def read(self, resume: bool) -> None:
        """Look for a torn last line and, if `resume`, take up the file's last tournament."""
        last, by_id = None, dict[str, dict[int, tuple[int, bytes]]]()
        for line, text in enumerate(self._log.lines(_is_torn), 1):
            if not (resume and text.strip()):
                continue
            try:
                value = json.loads(text)
            except (ValueError, RecursionError):
                raise self._refusal(line, "it is not a record on one line") from None
            if isinstance(value, dict) and "tournament" in value:
                with self._reading(line):
                    mark = value["tournament"]
                    last = (line, mark)
                    by_id.setdefault(mark["id"], {}).setdefault(int(mark["number"]), (line, text))
            elif last is None:
                last = (line, None)
        if last is None:
            return
        line, mark = last
        with self._reading(line):
            self._check_terms(mark)
            self._id, self.seed, self._stored = mark["id"], int(mark["seed"]), by_id[mark["id"]]

    def _check_terms(self, mark: Any) -> None:
        if mark is None:
            raise ValueError("the file holds no tournament")
        if mark["version"] > VERSION:
            raise ValueError("it is from a newer doublecross")
        seed = {} if self._given_seed is None else {"seed": self._given_seed}
        for name, given in (self._terms | seed).items():
            if mark.get(name) != given:
                stored, now = (
                    json.dumps(each, ensure_ascii=False) for each in (mark.get(name), given)
                )
                raise ValueError(f"it was played with {name} {stored}, not {now}")

    def played(self, fixtures: Iterable[Fixture]) -> Iterator[Outcome]:
        """The stored games, refereed again."""
        waiting = set(self._stored)
        for fixture in fixtures:
            if not waiting:
                return
            if fixture.number in waiting:
                waiting.remove(fixture.number)
                line, text = self._stored[fixture.number]
                with self._reading(line):
                    outcome = _outcome_in(json.loads(text), fixture)
                yield outcome
        if waiting:
            raise self._refusal(self._stored[min(waiting)][0], "it is beyond the games asked for")

    def lacks(self, fixture: Fixture) -> bool:
        return fixture.number not in self._stored

    def add(self, outcome: Outcome) -> None:
        names = self._terms.get("names") or self._terms["players"]
        first, second = (names[entrant] for entrant in outcome.seats)
        result = Result(outcome.winner, "forfeit") if outcome.forfeit else None
        mark = {"version": VERSION, "id": self._id, "number": outcome.number, "seed": self.seed}
        mark |= self._terms | ({"forfeit": outcome.forfeit._asdict()} if outcome.forfeit else {})
        value = to_json(Record(outcome.game, (first, second), result)) | {"tournament": mark}
        self._log.append(json.dumps(value, separators=(",", ":")).encode() + b"\n")

    @contextmanager
    def _reading(self, line: int) -> Iterator[None]:
        try:
            yield
        except ValueError as error:
            raise self._refusal(line, str(error)) from None
        except (KeyError, TypeError, OverflowError) as error:
            raise self._refusal(line, f'its "tournament" is damaged ({error})') from None

    def _refusal(self, line: int, cause: str) -> ValueError:
        return cannot_resume(f"{self._log.path}, line {line}", cause)


def _is_torn(line: bytes) -> bool:
    """A whole record is kept even without its line break, which an editor may have removed."""
    with suppress(ValueError, RecursionError):
        json.loads(line)
        return False
    return (b"\0" in line or not line.endswith(b"\n")) and begins_like(_LINE_START, line)


def _outcome_in(value: dict[str, Any], fixture: Fixture) -> Outcome:
    game = from_json(value, Options()).game
    if game.at(0) != fixture.start:
        raise ValueError("it starts from another position than this tournament's game")
    if (stored := value["tournament"].get("forfeit")) is not None:
        forfeit = Forfeit(stored["fault"], stored["cause"])
        if forfeit.fault not in get_args(Fault):
            raise ValueError(f"there is no fault {brief(forfeit.fault)}")
        return Outcome(fixture.number, fixture.seats, game, 3 - game.player, forfeit)
    if not game.is_over:
        raise ValueError("its game is neither finished nor forfeited")
    return Outcome(fixture.number, fixture.seats, game, game.winner())
