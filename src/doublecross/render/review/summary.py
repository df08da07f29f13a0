"""Puts the engine's verdicts into words, and so makes a `Review` of them."""

from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from doublecross.engine import (
    Accuracy,
    ProvenWin,
    Review,
    Story,
    Turning,
    Verdict,
    probable_turning,
    story_of,
)
from doublecross.games import Game
from doublecross.games.notation import Names, count_of, letters_of, move_name
from doublecross.render.explain.reasons import reason_sentences
from doublecross.render.explain.speaker import Person, as_sentence, listed, people


class Forfeit(NamedTuple):
    """A loss off the board, such as a resignation, whatever the position was worth."""

    loser: int
    sentence: str


def explained(verdict: Verdict, game: Game, names: Names) -> Verdict:
    """Return the verdict with its reason in sentences."""
    if not verdict.reason:
        return verdict
    return replace(verdict, explanation=" ".join(reason_sentences(game, verdict.reason, names)))


def summarise(
    game: Game, backwards: list[Verdict], names: Names | None = None, forfeit: Forfeit | None = None
) -> Review:
    """Make a review from the engine's verdicts, last move first, with these players' names."""
    names = names or letters_of(game)
    story = story_of(game, [explained(verdict, game, names) for verdict in backwards])
    moves, loser, losing, proven, win = story

    sentences = []
    # Where the exact values reach as far back as the win does, they tell the story alone.
    valued = list(takewhile(lambda verdict: verdict.value is not None, reversed(moves)))
    exact_from = valued[-1].number if valued else game.ply + 2
    if win and win.first + 1 < exact_from and not (forfeit and forfeit.loser == win.winner):
        sentences.append(_how_long(moves, names, win))
    if forfeit and loser and forfeit.loser != loser:
        sentences.append("The position was not lost: best play would have won it.")
        losing = None
    elif losing or not sentences or (proven and not (win and win.last == game.ply)):
        sentences.append(_summary(game, names, story, bool(forfeit)))
    if forfeit:
        sentences.insert(0, forfeit.sentence)
        loser = forfeit.loser
    turning = probable_turning(moves)
    return Review(
        moves=moves,
        losing_move=losing.number if losing else None,
        loser=loser,
        proven_from=proven[-1].number if proven else None,
        summary=" ".join(map(as_sentence, sentences)),
        win_proven_until=win.last if win else None,
        turning_move=turning.slip.number if turning and turning.slip else None,
        estimate_summary=_turning(turning, names, bool(forfeit)) if turning else None,
    )


def accuracy_sentence(accuracy: Accuracy, names: Names) -> str:
    """Return "Ann: accuracy 75% (the best move in 3 of 4 moves), 1 mistake (move 3)." """
    name, mistakes = names[accuracy.player - 1], accuracy.mistakes
    is_whole = accuracy.solved == accuracy.moves
    moves = count_of(accuracy.solved, "move" if is_whole else "solved move")
    rate = f"accuracy {accuracy.percent}% (the best move in {accuracy.best} of {moves})"
    if accuracy.percent is None:
        rate = "no move solved" if accuracy.moves else "no move made"
    if not mistakes:
        return f"{name}: {rate}" + (", no mistake." if is_whole else ", no proven mistake.")
    where = f"move{'s' * (len(mistakes) > 1)} {listed(list(map(str, mistakes)))}"
    return f"{name}: {rate}, {count_of(len(mistakes), 'mistake')} ({where})."


def _how_long(moves: list[Verdict], names: Names, win: ProvenWin) -> str:
    """Say over which moves a win is proven. It may have lasted longer than the proofs show."""
    name, _ = people(names, win.winner)
    since = f"move {win.first}" if win.first else "the start"
    proven = f"{name.whose} win was proven from {since}"
    if win.last == len(moves):
        told = f"{proven}, and stayed so."
    elif moves[win.last].changed_result:
        told = f"{proven}, and {name} let it slip at move {win.last + 1}."
    else:
        reach = f"{proven} to move {win.last}"
        if win.first == win.last:
            reach = f"{name.whose} win was proven {'after' if win.first else 'at'} {since}"
        told = f"{reach}. The search did not settle whether it outlasted move {win.last + 1}."
    if win.first and not moves[win.first - 1].changed_result:
        told += f" Who was winning before move {win.first} is unproven."
    return told


def _summary(game: Game, names: Names, story: Story, is_cut_short: bool) -> str:
    moves, loser, losing, proven, _ = story
    if not game.ply:
        return "No move has been played."
    if losing and loser:
        person = Person(names[loser - 1])
        verb = "lost" if game.is_over or is_cut_short else f"{person.verb('be')} losing"
        return f"{person} {verb} the game {_where(losing)}"
    if not proven:
        is_any_solved = any(verdict.best_value is not None for verdict in moves)
        unsolved = "The last move was not" if is_any_solved else "No move was"
        return f"{unsolved} solved before the search ended."
    first = proven[-1].number
    if loser is None:
        level = "The game was a tie" if game.is_over else "With best play the game is a tie"
        if is_cut_short:
            level = "With best play it would have been a tie"
        slip = next((verdict for verdict in proven if verdict.changed_result), None)
        if slip:
            return f"{level}. {names[slip.player - 1]} let a win slip {_where(slip)}"
        if first > 1:
            return f"{level}, as it was by move {first}; earlier moves unproven."
        return f"{level}, and nobody missed a win."
    name = names[loser - 1]
    if slip := next((v for v in reversed(moves) if v.player == loser and v.changed_result), None):
        return (
            f"{name} had already lost by move {first}, but which move lost the game is unproven. "
            f"{name} made a mistake {_where(slip)}"
        )
    if first > 1:
        return f"{name} had already lost by move {first}; earlier moves unproven."
    was = Person(name).verb("were")
    return f"{name} {was} lost from the start, and {was} never given a chance."


def _where(mistake: Verdict) -> str:
    return f"at move {mistake.number}. {mistake.explanation or ''}".rstrip()


def _turning(turning: Turning, names: Names, is_cut_short: bool) -> str:
    first, last, behind, slip = turning
    span = f"moves {first} to {last}" if first != last else f"move {last}"
    opening = f"By the estimates for {span},"
    if behind is None:
        return f"{opening} neither player came out ahead."
    loser, leader = people(names, behind)
    if slip is None:
        # Whoever stood better may be the one who resigned.
        ahead = f"{leader} {'stood better' if is_cut_short else 'came out ahead'}"
        return f"{opening} {ahead}, and no one move stands out."
    assert slip.likely_best_move
    return (
        f"{opening} the game probably turned at move {slip.number}: "
        f"{loser.whose} chances were about {slip.expected:.0%} after "
        f"{move_name(slip.move)}, and {slip.best_expected:.0%} "
        f"with {move_name(slip.likely_best_move)}."
    )
