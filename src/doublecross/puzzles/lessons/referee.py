"""Follows a pupil's moves through a lesson, and plays the computer's side."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from doublecross.engine import casual_moves
from doublecross.games import Game
from doublecross.games.moves import Move, MoveLike
from doublecross.games.notation import move_name
from doublecross.puzzles.lessons.model import Lesson, Step
from doublecross.puzzles.solver import WIN, PuzzleSolver


@dataclass(frozen=True)
class Progress:
    """Where a pupil stands after some moves."""

    verdict: Literal["keeps", "solved", "fails"]
    game: Game
    """The position after the moves, and after the replies or the refutation."""
    step: Step | None = None
    """The step to do next, which after `fails` is the same one again."""
    right_moves: list[Move] = field(default_factory=list)
    """The moves that this step accepts."""
    text: str = ""
    """What the lesson says of a wrong move, or of its own end."""
    replies: list[Move] = field(default_factory=list)
    refutation: list[Move] = field(default_factory=list)


def follow(solver: PuzzleSolver, lesson: Lesson, moves: Sequence[MoveLike]) -> Progress:
    """Judge `moves`, which are those of both sides since the start. There may be none.

    :raises ValueError: if a move is illegal, or is not one that the lesson leads to.
    """
    game, steps = lesson.start(), list(lesson.steps)
    replies: list[Move] = []
    for number, move in enumerate(moves, 1):
        after = game.after(move)
        played = after.history[-1]
        if replies and played == replies[0]:
            game, replies = after, replies[1:]
            continue
        if replies or not steps:
            raise ValueError(f"move {number}: the lesson does not go on with {move_name(played)}")
        if played not in (right := _right_moves(solver, game, steps[0])):
            if number < len(moves):
                raise ValueError(f"move {number}: {move_name(played)} is wrong, so none may follow")
            return _refuted(solver, game, after, steps[0], right)
        game, replies = after, _computer_s_turn(after, lesson.player, steps[0].reply)
        if not (steps[0].repeats and _can_take(_after(game, replies))):
            del steps[0]
    game = _after(game, replies)
    if not steps:
        return Progress("solved", game, text=lesson.done, replies=replies)
    return Progress("keeps", game, steps[0], _right_moves(solver, game, steps[0]), replies=replies)


def _right_moves(solver: PuzzleSolver, game: Game, step: Step) -> list[Move]:
    legal = list(game.legal_moves())
    match step.goal:
        case "any":
            return legal
        case "listed":
            return [move for move in legal if move_name(move) in step.answers.split()]
        case "win":
            return [move for move in legal if solver.keeps(game, move, WIN)]
        case "take" | "safe" | "complete" | "block":
            # Each of these is asked only where it is what a casual player would do.
            return list(casual_moves(game))


def _refuted(
    solver: PuzzleSolver, before: Game, after: Game, step: Step, right: list[Move]
) -> Progress:
    """Play a move that throws the win away to the end, and any other for the computer's turn."""
    if step.goal == "win":
        line = list(solver.best_play(after).line)
    else:
        line = _computer_s_turn(after, before.player)
    took = after.scores() != before.scores()
    text = (took and step.wrong_to_take) or step.wrong
    return Progress("fails", _after(after, line), step, right, text, refutation=line)


def _computer_s_turn(position: Game, pupil: int, reply: str = "") -> list[Move]:
    """Play as a casual player, who uses no trick that the pupil has yet to meet."""
    game = position.copy()
    while not game.is_over and game.player != pupil:
        game.play(reply or casual_moves(game)[0])
    return list(game.history[position.ply :])


def _after(position: Game, moves: Sequence[Move]) -> Game:
    game = position.copy()
    for move in moves:
        game.play(move)
    return game


def _can_take(game: Game) -> bool:
    return any(game.after(move).scores() != game.scores() for move in game.legal_moves())
