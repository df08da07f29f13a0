"""Standings as text and as JSON."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import combinations
from typing import Any, NamedTuple

from doublecross.games.notation import count_of
from doublecross.tournament.ratings import Sprt, Tally, elo_of
from doublecross.tournament.standings import Results, Standings

_COLUMNS = ("Elo", "95% interval", "Games", "Score", "+", "=", "-", "Forfeits")


class Report(NamedTuple):
    names: Sequence[str]
    standings: Standings
    sprt: Sprt | None

    def lines(self, board: str) -> Iterator[str]:
        if len(self.names) > 2:
            yield f"Round robin of {count_of(self.standings.games, 'game')}, {board}"
            yield from self._table()
            return
        results = self.standings.of(0)
        yield f"{self.names[0]} against {self.names[1]}, {board}"
        yield f"Score in {count_of(results.overall.games, 'game')}: {results.overall}"
        for seat, tally in zip(("first", "second"), results.by_seat, strict=True):
            if tally.games:
                yield f"  moving {seat}: {tally}"
        if any(results.pairs):
            yield "Elo: {}, 95% interval {}".format(*_elo_words(results))
            yield f"  pairs with 0, 0.5, 1, 1.5 and 2 points: {', '.join(map(str, results.pairs))}"
        for player, name in enumerate(self.names):
            if self.standings.of(player).forfeits:
                yield f"Forfeits by {name}: {_forfeit_words(self.standings.of(player))}"
        if self.sprt:
            yield _sprt_words(self.sprt, results)

    def _table(self) -> Iterator[str]:
        rows: list[tuple[str, ...]] = [("Player", *_COLUMNS)]
        rows += [(self.names[each], *_cells(self.standings.of(each))) for each in self._ranked()]
        heading = len(rows)
        rows.append(("Pairing", *_COLUMNS))
        for one, other in combinations(self._ranked(), 2):
            pairing = f"{self.names[one]} against {self.names[other]}"
            rows.append((pairing, *_cells(self.standings.of(one, other))))
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)][1:]
        for number, (name, *cells) in enumerate(rows):
            if number in (0, heading):
                yield ""
            # Names come last, since a command may be of any length.
            yield "  ".join([*map(str.rjust, cells, widths), name])
        yield ""

    def _ranked(self) -> list[int]:
        tallies = [self.standings.of(player).overall for player in range(len(self.names))]
        scores = [tally.score if tally.games else -1 for tally in tallies]
        return sorted(range(len(scores)), key=lambda player: -scores[player])

    def as_json(self) -> dict[str, Any]:
        """The first player's results, with everyone's under `table` and `pairings`."""
        standings, players = self.standings, range(len(self.names))
        value = {"players": self.names, **_results_json(standings.of(0))}
        value["table"] = [
            {"player": self.names[player], **_results_json(standings.of(player))}
            for player in players
        ]
        value["pairings"] = [
            {"players": [self.names[one], self.names[other]]}
            | _results_json(standings.of(one, other))
            for one, other in combinations(players, 2)
        ]
        if test := self.sprt:
            pairs = standings.of(0).pairs
            found = {
                "llr": test.llr(pairs),
                "bounds": test.bounds,
                "accepted": test.accepted(pairs),
            }
            value["sprt"] = test._asdict() | found
        return value


def _cells(results: Results) -> tuple[str, ...]:
    tally = results.overall
    score = f"{tally.score:.1%}" if tally.games else ""
    counts = map(str, (tally.wins, tally.ties, tally.losses))
    return (*_elo_words(results), str(tally.games), score, *counts, _forfeit_words(results))


def _elo_words(results: Results) -> tuple[str, str]:
    if (elo := elo_of(results.pairs)) is None:
        return "", ""
    return f"{elo.difference:+z.1f}", f"{elo.low:+z.1f} to {elo.high:+z.1f}"


def _forfeit_words(results: Results) -> str:
    return ", ".join(f"{count} {fault}" for fault, count in sorted(results.forfeits.items())) or "0"


def _sprt_words(test: Sprt, results: Results) -> str:
    verdict = {
        "H0": f"H0 accepted: the difference is {test.elo0:+g} rather than {test.elo1:+g}",
        "H1": f"H1 accepted: the difference is {test.elo1:+g} rather than {test.elo0:+g}",
        None: f"undecided between {test.elo0:+g} and {test.elo1:+g}",
    }[test.accepted(results.pairs)]
    lower, upper = test.bounds
    return f"SPRT: {verdict} (LLR {test.llr(results.pairs):z.2f}, bounds {lower:.2f}, {upper:.2f})"


def _tally_json(tally: Tally) -> dict[str, Any]:
    figures = {"score": tally.score, "interval": tally.interval()} if tally.games else {}
    return {"games": tally.games, **asdict(tally), **figures}


def _results_json(results: Results) -> dict[str, Any]:
    # JSON has no infinity.
    elo = [
        each if math.isfinite(each) else None for each in elo_of(results.pairs) or [math.inf] * 3
    ]
    return _tally_json(results.overall) | {
        "by_seat": [_tally_json(tally) for tally in results.by_seat],
        "pairs": results.pairs,
        "elo": elo[0],
        "elo_interval": elo[1:],
        "forfeits": dict(results.forfeits),
    }
