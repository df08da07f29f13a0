"""Summarises a review with what the record adds: the players' names, and any forfeit."""

from doublecross.engine import Review, Verdict
from doublecross.records.model import Record
from doublecross.render.explain.speaker import Person
from doublecross.render.review.summary import Forfeit, summarise
from doublecross.render.sentences import because_of, forfeited_by, recorded_reason, resigned_by
from doublecross.render.sides import sides_of


def review_of(record: Record, backwards: list[Verdict]) -> Review:
    """Build the review of a record's game from its verdicts, which run from the last move back."""
    return summarise(record.game, backwards, sides_of(record).names, _forfeit(record))


def _forfeit(record: Record) -> Forfeit | None:
    if not (loser := forfeited_by(record)):
        return None
    names, ply = sides_of(record).names, record.game.ply
    when, winner = f"after move {ply}" if ply else "at the start", Person(names[2 - loser])
    if resigned_by(record):
        return Forfeit(loser, f"{names[loser - 1]} resigned {when}, so {winner} won.")
    return Forfeit(loser, f"{winner} won {because_of(recorded_reason(record))} {when}.")
