"""Who works on which piece of a question, and when a piece is split: here, or on a cluster."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import Any, Protocol

from doublecross.engine.limits import Limit
from doublecross.engine.proof.long import worker
from doublecross.engine.proof.long.searchers import KernelPieces, Outcome, PlainPieces, Spell
from doublecross.engine.proof.long.state import Findings
from doublecross.engine.proof.long.subproblem import Piece

# A piece is split at once if it is too large a share to show progress, and else after some spells.
_LARGEST_WEIGHT, _MOST_SPELLS = 0.05, 8
_LIKELY = 0.8
_PROBE, _SHORT = 1 / 256, 1 / 8
_ANOTHERS = 0.7
_AHEAD = 0.98  # Only a piece that is all but sure to be needed goes before the next question.
_WAIT_SECONDS = 0.02


class Crew(Protocol):
    """A cluster's worker processes."""

    def workers(self) -> dict[str, int]:
        """Those that there are just now, each with its threads."""

    def submit(self, name: str, task: Callable[..., Outcome], *args: Any) -> Future[Outcome]:
        """If that worker dies, another runs the task."""

    def tell_all(self, task: Callable[..., None], *args: Any) -> None: ...


class Foreman:
    """Does every piece in this process, in the order of an unbroken search."""

    def __init__(self, findings: Findings, pieces: KernelPieces | PlainPieces) -> None:
        self.nodes = 0
        self._findings, self._pieces = findings, pieces
        pieces.learn(bytes(findings.notes))

    def advance(self, question: Piece, ahead: Piece | None, limit: Limit) -> None:
        """Does a fraction of a second's work. `ahead` is a question for hands to spare."""
        _, piece = next(question.leaves())
        is_large = piece.weight > _LARGEST_WEIGHT
        outcome = self._pieces.search(_spell(piece, _SHORT if is_large else 1), limit)
        self._take(piece, outcome)
        if piece.is_needed and not limit.is_reached():
            self._after_spell(piece, is_large)

    def close(self) -> None:
        pass

    def _take(self, piece: Piece, outcome: Outcome, source: str | None = None) -> None:
        self.nodes += outcome.nodes
        piece.nodes += outcome.nodes
        self._spread(outcome.notes, source)
        if outcome.answer and piece.is_needed:
            self._settle(piece, outcome.answer)

    def _settle(self, piece: Piece, answer: tuple[int, int]) -> None:
        settled = list(piece.settle(answer))
        # A search's own note counts only its last spell.
        notes = b"".join(
            self._findings.whole.note(each.sticks, each.beta, each.answer[0], each.nodes)
            for each in (piece, *settled)
            if each.answer and each.spells
        )
        self._pieces.learn(notes)
        self._spread(notes, None)

    def _spread(self, notes: bytes, source: str | None) -> None:
        self._findings.add_notes(notes)

    def _after_spell(self, piece: Piece, must_split: bool) -> None:
        piece.spells += 1
        if must_split or piece.spells >= _MOST_SPELLS:
            moves, ceiling = self._pieces.moves(piece.sticks, piece.beta)
            piece.split(self._findings.whole, moves, ceiling)
            if not moves:
                self._settle(piece, (ceiling, 0))


def _spell(piece: Piece, length: float, thrift: int = 1) -> Spell:
    return Spell(piece.sticks, piece.beta, piece.parent is None, length, thrift)


class ClusterForeman(Foreman):
    """Gives each worker one spell at a time, so a piece that turns needless is dropped within one.
    Each worker's notes go to all the others."""

    def __init__(
        self, findings: Findings, pieces: KernelPieces | PlainPieces, crew: Crew, memory_mb: int
    ) -> None:
        super().__init__(findings, pieces)
        self._crew, self._desk = crew, worker.Desk(findings.whole, memory_mb, findings.is_suspect)
        self._running: dict[str, tuple[Piece, Future[Outcome]]] = {}
        self._news: dict[str, bytearray] = {}
        self._questions: dict[Piece, float] = {}

    def advance(self, question: Piece, ahead: Piece | None, limit: Limit) -> None:
        workers, self._questions = self._crew.workers(), {question: 1.0}
        if ahead:
            self._questions[ahead] = _AHEAD
        self._news = {name: news for name, news in self._news.items() if name in workers}
        for name in sorted(workers.keys() - self._running.keys()):
            if piece := self._piece_for(name, limit):
                self._start(name, piece, workers, self._is_short_of_work(len(workers)))
        if question.answer:
            return
        if not self._running:
            time.sleep(_WAIT_SECONDS)
        wait([future for _, future in self._running.values()], _WAIT_SECONDS, FIRST_COMPLETED)
        for name, (piece, future) in list(self._running.items()):
            if future.done():
                del self._running[name]
                outcome = future.result()
                self._pieces.learn(outcome.notes)
                self._take(piece, outcome, name)
                if piece.is_needed:
                    is_short = self._is_short_of_work(len(workers))
                    self._after_spell(piece, is_short or piece.weight > _LARGEST_WEIGHT)

    def close(self) -> None:
        for _, future in self._running.values():
            future.cancel()
        self._crew.tell_all(worker.clear, self._desk)

    def _piece_for(self, name: str, limit: Limit) -> Piece | None:
        """What is known already, or nearly so, is settled here rather than sent."""
        taken = {
            (piece.sticks, piece.beta) for piece, _ in self._running.values() if piece.is_needed
        }
        while not (any(q.answer for q in self._questions) or limit.is_reached()):
            appeal = {
                piece: chance * (1 if piece.worker == name else _ANOTHERS)
                for chance, piece in self._leaves()
                if (piece.sticks, piece.beta) not in taken
            }
            piece = max(appeal, key=appeal.__getitem__, default=None)
            if piece is None or piece.is_probed:
                return piece
            piece.is_probed = True
            self._take(piece, self._pieces.search(_spell(piece, _PROBE), Limit()))
        return None

    def _start(self, name: str, piece: Piece, workers: dict[str, int], is_short: bool) -> None:
        news = bytes(self._news.get(name, self._findings.notes))
        self._news[name], piece.worker = bytearray(), name
        # All notes pass through this process, so a larger cluster sends only costlier ones.
        spell = _spell(piece, _SHORT if is_short else 1, max(sum(workers.values()) // 2, 1))
        task = (worker.work, self._desk, news, spell, workers[name])
        self._running[name] = piece, self._crew.submit(name, *task)

    def _leaves(self) -> Iterator[tuple[float, Piece]]:
        for question, chance in self._questions.items():
            if question.answer is None:
                yield from question.leaves(chance)

    def _is_short_of_work(self, workers: int) -> bool:
        return sum(chance >= _LIKELY for chance, _ in self._leaves()) < workers

    def _spread(self, notes: bytes, source: str | None) -> None:
        super()._spread(notes, source)
        for name, news in self._news.items():
            if name != source:
                news.extend(notes)
