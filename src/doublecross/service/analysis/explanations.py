"""The parts of answers that explain: a mistake's reason, a hint, and a position's structure."""

from typing import Literal

from pydantic import Field

from doublecross import engine
from doublecross.games import Game
from doublecross.games.notation import Names
from doublecross.render.explain.hints import hint_steps
from doublecross.render.explain.reasons import advice_sentences, reason_sentences
from doublecross.render.explain.speaker import addressing
from doublecross.service.analysis.base import Answer

Box = tuple[int, int]
Stick = tuple[int, int, int, int]


class Chain(Answer):
    boxes: list[Box] = Field(description="In order along it, each as [row, column].")
    sticks: list[Stick]
    is_loop: bool
    is_long: bool = Field(description="Whether it has three boxes or more.")


class Ending(Answer):
    """How one line of a classic game goes. The mover is the player of its first move."""

    taken: list[Box] = Field(description="By the mover, in the turn that the line begins.")
    given: list[Box] = Field(description="To the opponent, in the turn after that.")
    offered: Chain | None = Field(description="What the first move opens.")
    chains: list[Chain] = Field(description="The long chains and loops, in the order opened.")
    opener: int | None = Field(description="Who opens the first of them.")
    opened_after: int | None = Field(description="How many of the line's moves come before that.")
    opening_turn: int | None = Field(description="How many whole turns come before it.")
    scores_then: tuple[int, int] | None
    is_forced: bool = Field(description="Whether only long chains and loops were left to open.")
    from_chains: int = Field(description="How many of the boxes in `chains` the mover gets.")
    others: list[Box] = Field(description="The other boxes that are taken in the line.")
    from_others: int = Field(description="How many of those the mover gets.")


class Reason(Answer):
    """As the library's `Reason`: why one move is worse than another. All of it is proven."""

    kind: engine.ReasonKind
    player: int = Field(description="Who has the choice between the two moves.")
    line: list[list[int]] = Field(description="The worse move, then best play to the end.")
    scores: tuple[int, int] | None = Field(description="Player 1's first. Null in Tomek.")
    best_line: list[list[int]] = Field(description="The same from the better move.")
    best_scores: tuple[int, int] | None
    upper: int = Field(description="The worse move is worth at most this.")
    best_lower: int = Field(description="The better move is worth at least this.")
    exact: bool = Field(description="If false, the lines only keep within those two bounds.")
    boxes: list[Box] = Field(description="The boxes that `sentence` speaks of.")
    best_boxes: list[Box] = Field(description="The boxes that `best_sentence` speaks of.")
    ending: Ending | None = Field(description="Null if the kind is `result`.")
    best_ending: Ending | None
    sentence: str = Field(description="What comes of the worse move.")
    best_sentence: str = Field(description="What comes of the better move.")


def _reason(reason: engine.Reason, worse: str, better: str) -> Reason:
    fields = vars(reason) | {"sentence": worse, "best_sentence": better}
    return Reason.model_validate(fields, from_attributes=True)


def mistake_of(game: Game, reason: engine.Reason | None, names: Names) -> Reason | None:
    """Word a reason so that the worse move's sentence is read first."""
    return _reason(reason, *reason_sentences(game, reason, names)) if reason else None


def advice_of(game: Game, reason: engine.Reason | None) -> Reason | None:
    """Word a reason for "you", so that the better move's sentence is read first."""
    if reason is None:
        return None
    better, worse = advice_sentences(game, reason, addressing(reason.player))
    return _reason(reason, worse, better)


class HintStep(Answer):
    step: Literal["idea", "place", "move"]
    text: str
    boxes: list[Box] = Field(description="The boxes, or Tomek's cells, to mark at this step.")


class Hint(Answer):
    move: list[int]
    reason: str | None = Field(description="What the move does, and what comes of it.")
    proven: bool = Field(description="Whether no move is better. If not, it is an estimate.")
    is_lost: bool = Field(description="Whether the position is proven lost against best play.")
    steps: list[HintStep] = Field(description="The idea, the place and the move, in that order.")
    comparison: Reason | None = Field(description="Why a natural move is worse, if one is.")


def hint_of(game: Game, hint: engine.Hint) -> Hint:
    words = hint_steps(game, hint)
    spoken_of = hint.reason.best_boxes if hint.reason else []
    return Hint(
        move=list(hint.move),
        reason=words.why or None,
        proven=hint.is_proven,
        is_lost=hint.upper < 0,
        steps=[
            HintStep(step="idea", text=words.idea, boxes=[]),
            HintStep(step="place", text=words.place, boxes=words.boxes),
            HintStep(step="move", text=f"{words.move} {words.why}".rstrip(), boxes=spoken_of),
        ],
        comparison=advice_of(game, hint.reason),
    )


class Region(Answer):
    boxes: list[Box]
    nimstring: int | None = Field(description="Null if it is loony or unknown.")
    is_loony: bool = Field(description="Whether its boxes on offer can be taken or handed back.")


class Structure(Answer):
    """As the library's `Structure`. Tomek has only `sentences`, and the rest is empty."""

    chains: list[Chain] = Field([], description="Short ones too, the shortest first.")
    safe_sticks: list[Stick] = Field([])
    captures: list[Stick] = Field([])
    regions: list[Region] = Field([])
    wants_even: int | None = Field(None, description="Who wants an even number of long chains.")
    control: int | None = Field(None, description="Who can avoid opening the first long chain.")
    control_cost: int | None = Field(None, description="The boxes that keeping it gives back.")
    sentences: list[str] = Field(description="The same in words, one subject in each.")
