"""A prover for one position and those that follow from it, which works piece by piece."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from doublecross.engine.kernel import MAX_STICKS, bytes_in
from doublecross.engine.limits import Limit
from doublecross.engine.proof.boxes import BoxesProver
from doublecross.engine.proof.long.checkpoint import open_checkpoint, whole_of
from doublecross.engine.proof.long.scheduler import ClusterForeman, Crew, Foreman
from doublecross.engine.proof.long.searchers import pieces_for
from doublecross.engine.proof.long.state import Findings
from doublecross.engine.proof.long.subproblem import Piece
from doublecross.engine.proof.prover import NullWindowSearch, Prover
from doublecross.games import DotsAndBoxes, Game
from doublecross.games.errors import brief
from doublecross.games.moves import Move, Stick

# Below this share, the time to go would be wild.
_TELLING_SHARE = 0.01


class Progress(NamedTuple):
    """On one question: is a position's value at least `beta`?"""

    beta: int
    is_of_the_whole: bool
    """Otherwise the value is proven, and this is about later play."""
    share: float
    """An estimate."""
    seconds_to_go: float | None
    """An estimate."""


def has_pieces(game: Game) -> bool:
    return isinstance(game, DotsAndBoxes) and game.open_sticks <= MAX_STICKS


@contextmanager
def long_prover(
    lender: Prover[Any], game: Game, path: str | os.PathLike[str] | None, crew: Crew | None = None
) -> Iterator["LongProver"]:
    """It searches in the tables of `lender`."""
    if not (
        isinstance(game, DotsAndBoxes) and isinstance(lender, BoxesProver) and has_pieces(game)
    ):
        raise ValueError(f"a checkpoint is for Dots and Boxes with up to {MAX_STICKS} open sticks")
    if not isinstance(path, str | os.PathLike | None):
        raise ValueError(f"checkpoint must be a path or None, not {brief(path)}")
    with ExitStack() as stack:
        findings: Findings
        if path is None:
            sticks, whole = whole_of(game)
            findings = Findings(whole)
        else:
            findings = checkpoint = stack.enter_context(open_checkpoint(Path(path), game))
            sticks = checkpoint.sticks
        prover = LongProver(lender, sticks, findings, crew)
        stack.callback(prover.close)
        yield prover


class LongProver(BoxesProver):
    def __init__(
        self, lender: BoxesProver, sticks: list[Stick], findings: Findings, crew: Crew | None
    ) -> None:
        super().__init__(lender.memory_mb)
        # Suspect bounds must not stay behind in tables that will answer for other positions.
        if not findings.is_suspect:
            self._searcher, self.lock = lender.searcher(), lender.lock
        self._sticks, self._findings, self._crew = sticks, findings, crew
        self._foreman: Foreman | None = None
        self._in_hand: tuple[Piece, int] | None = None
        self._ahead: Piece | None = None

    @property
    def nodes(self) -> int:
        return self._foreman.nodes if self._foreman else 0

    def progress(self) -> Progress | None:
        """From any thread."""
        if (in_hand := self._in_hand) is None:
            return None
        question, lead = in_hand
        share = max(1 - question.weight_left(), 0)
        to_go = self._findings.seconds * (1 - share) / share if share >= _TELLING_SHARE else None
        is_whole = question.sticks.bit_count() == len(self._sticks)
        return Progress(lead + question.beta, is_whole, share, to_go)

    def close(self) -> None:
        if self._foreman:
            self._foreman.close()

    def move_value_steps(
        self, game: DotsAndBoxes, values: dict[Move, int], limit: Limit
    ) -> Iterator[None]:
        """NullWindowSearch by question, so that each answer is kept."""
        return Prover.move_value_steps(self, game, values, limit)

    def _search_of(self, game: DotsAndBoxes) -> NullWindowSearch:
        still_open, lead = set(game.legal_moves()), game.lead
        sticks = sum(1 << index for index, stick in enumerate(self._sticks) if stick in still_open)

        def test(beta: int, limit: Limit) -> tuple[int, Move]:
            known = self._findings.answer_to(sticks, beta - lead)
            bound, index = known or self._prove(sticks, beta - lead, lead, limit)
            return lead + bound, self._sticks[index]

        return NullWindowSearch((sticks, lead), test)

    def _searches_after(self, start: DotsAndBoxes) -> Callable[[DotsAndBoxes], NullWindowSearch]:
        return self._search_of

    def _prove(self, sticks: int, beta: int, lead: int, limit: Limit) -> tuple[int, int]:
        question = self._piece(sticks, beta)
        self._in_hand, self._ahead = (question, lead), self._likely_next(question)
        while question.answer is None:
            limit.check()
            self._foreman = self._foreman or self._new_foreman()
            started = time.monotonic()
            self._foreman.advance(question, self._ahead, limit)
            self._findings.seconds += time.monotonic() - started
            if (ahead := self._ahead) and ahead.answer:
                self._findings.add_answer(sticks, ahead.beta, ahead.answer)
                question.answer = question.answer or self._findings.answer_to(sticks, beta)
                self._ahead = self._likely_next(question)
        self._findings.seconds = 0
        self._findings.add_answer(sticks, beta, question.answer)
        return question.answer

    def _piece(self, sticks: int, beta: int) -> Piece:
        ahead = self._ahead
        return (
            ahead if ahead and (ahead.sticks, ahead.beta) == (sticks, beta) else Piece(sticks, beta)
        )

    def _likely_next(self, question: Piece) -> Piece | None:
        """A value takes two questions, a step apart. They have less work in common than two moves
        have, so a cluster does well to ask both at once."""
        sticks = question.sticks
        if not self._crew or sticks.bit_count() < len(self._sticks):
            return None
        for beta in (question.beta - self.step, question.beta + self.step):
            if not self._findings.answer_to(sticks, beta):
                return self._piece(sticks, beta)
        return None

    def _new_foreman(self) -> Foreman:
        findings, memory_mb = self._findings, self.memory_mb
        pieces = pieces_for(self.searcher(), findings.whole, bytes_in(memory_mb))
        if self._crew:
            return ClusterForeman(findings, pieces, self._crew, memory_mb)
        return Foreman(findings, pieces)
