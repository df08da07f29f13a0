"""A room's standings. They are counted afresh from its games, so they cannot drift from them."""

import csv
import io
import re
from collections import Counter
from dataclasses import dataclass

from doublecross.service.games.standing import described
from doublecross.service.rooms.room import Room

_WIN_POINTS, _TIE_POINTS = 2, 1
_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
# A spreadsheet may read as a formula, number or date whatever does not start with a letter.
_NOT_TEXT = re.compile(rf"[\W\d_]|(true|false)$|({_MONTHS})[a-z]*\W*\d", re.IGNORECASE)


@dataclass(frozen=True, kw_only=True)
class Place:
    rank: int = described("Members with equal points have the same rank.")
    member: int
    name: str
    points: int = described("2 for a win, and 1 for a tie.")
    wins: int
    ties: int
    losses: int


def standings_of(room: Room, event: int | None) -> list[Place]:
    """Rank the members by the finished games of one event, or with None, by all of them."""
    wins, ties, losses = Counter[int](), Counter[int](), Counter[int]()
    for pairing in room.pairings:
        if pairing.ending and event in (None, pairing.event):
            winner = pairing.ending.winner
            for seat, id in enumerate(pairing.members, 1):
                (ties if not winner else wins if seat == winner else losses)[id] += 1
    games = wins + ties + losses
    points = {id: _WIN_POINTS * wins[id] + _TIE_POINTS * ties[id] for id in games}
    rank_of: dict[int, int] = {}
    return [
        Place(
            rank=rank_of.setdefault(points[id], index),
            member=id,
            name=room.member(id).name,
            points=points[id],
            wins=wins[id],
            ties=ties[id],
            losses=losses[id],
        )
        for index, id in enumerate(sorted(games, key=lambda id: (-points[id], games[id], id)), 1)
    ]


def as_csv(room: Room, event: int | None) -> str:
    """Write standings for a spreadsheet. Without the byte order mark, Excel garbles accents."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    # The name comes first, so that its quotes hold even where a semicolon separates the fields.
    writer.writerow(["name", "rank", "points", "games", "wins", "ties", "losses", "bot", "removed"])
    for place in standings_of(room, event):
        member, results = room.member(place.member), [place.wins, place.ties, place.losses]
        name = f"'{place.name}" if _NOT_TEXT.match(place.name) else place.name
        marks = ["yes" if is_so else "no" for is_so in (member.is_bot, member.is_removed)]
        writer.writerow([name, place.rank, place.points, sum(results), *results, *marks])
    return "\ufeff" + text.getvalue()
