"""The results so far: of each player against each other, and against them all."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from doublecross.tournament.players.base import Fault
from doublecross.tournament.ratings import Tally
from doublecross.tournament.referee import Outcome


@dataclass
class Results:
    overall: Tally = field(default_factory=Tally)
    by_seat: tuple[Tally, Tally] = field(default_factory=lambda: (Tally(), Tally()))
    pairs: list[int] = field(default_factory=lambda: [0] * 5)
    """How many pairs of games brought 0, 0.5, 1, 1.5 and 2 points."""
    forfeits: Counter[Fault] = field(default_factory=Counter)


class Standings:
    def __init__(self) -> None:
        self.games = 0
        self._results: dict[tuple[int, int | None], Results] = defaultdict(Results)
        self._first_of_pair: dict[tuple[int, int], int] = {}

    def of(self, player: int, against: int | None = None) -> Results:
        return self._results[player, against]

    def add(self, outcome: Outcome) -> None:
        self.games += 1
        for seat, player in enumerate(outcome.seats):
            half_points = 1 if outcome.winner == 0 else 2 * (outcome.winner == seat + 1)
            pair = (outcome.number // 2, player)
            if (earlier := self._first_of_pair.pop(pair, None)) is None:
                self._first_of_pair[pair] = half_points
            for results in (self.of(player), self.of(player, outcome.seats[1 - seat])):
                for tally in (results.overall, results.by_seat[seat]):
                    tally.wins += half_points == 2
                    tally.ties += half_points == 1
                    tally.losses += half_points == 0
                if earlier is not None:
                    results.pairs[earlier + half_points] += 1
                if outcome.forfeit and half_points == 0:
                    results.forfeits[outcome.forfeit.fault] += 1
