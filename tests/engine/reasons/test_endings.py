"""Replays each reason's lines, and checks every number in it against the board."""

import pickle
import random
import re
from collections import Counter
from functools import cache
from typing import get_args

import pytest

from doublecross import DotsAndBoxes, Engine, Tomek, review
from doublecross.engine import ReasonKind, casual_moves, hint_for
from doublecross.engine.limits import Limit
from doublecross.engine.proof.boxes import BoxesProver
from doublecross.engine.review.coach import Coach
from doublecross.engine.review.verdicts import verdicts_backwards
from doublecross.games.lattice import sides_of
from doublecross.games.notation import move_name

from support import exhaustive_move_values, played, random_game


def sloppy_game(seed, game):
    rng = random.Random(seed)
    while not game.is_over:
        game.play(
            rng.choice(list(game.legal_moves() if rng.random() < 0.2 else casual_moves(game)))
        )
    return game


@cache
def mistakes():
    starts = [DotsAndBoxes(4, 4, seed % 5 > 0) for seed in range(15)] + [Tomek((1, 2)), Tomek()]
    games = [sloppy_game(seed, start) for seed, start in enumerate(starts)]
    engine = Engine(threads=1, memory_mb=16)
    return [
        (game.at(verdict.number - 1), verdict)
        for game in games
        for verdict in engine.review(game, time_limit=None).moves
        if verdict.is_mistake
    ]


def margin(end, player):
    return end.lead if end.player == player else -end.lead


def test_both_lines_replay_to_their_scores_and_values():
    for position, verdict in mistakes():
        reason = verdict.reason
        assert (reason.line[0], reason.best_line[0]) == (verdict.move, verdict.best_move)
        ends = [played(position.copy(), line) for line in (reason.line, reason.best_line)]
        assert all(end.is_over for end in ends)
        assert [end.scores() for end in ends] == [reason.scores, reason.best_scores]
        assert [margin(end, verdict.player) for end in ends] == [verdict.value, verdict.best_value]
    assert {verdict.reason.kind for _, verdict in mistakes()} == set(get_args(ReasonKind))
    assert pickle.loads(pickle.dumps(verdict)) == verdict


def test_every_move_of_a_line_is_best_by_minimax():
    late = [pair for pair in mistakes() if len(pair[0].legal_moves()) <= 9]
    assert len(late) > 10
    for position, verdict in late:
        known = {}
        for line in (verdict.reason.line, verdict.reason.best_line):
            game = position.after(line[0])
            for move in line[1:]:
                values = exhaustive_move_values(game, known)
                assert values[move] == max(values.values())
                game.play(move)


def endings():
    for position, verdict in mistakes():
        if (reason := verdict.reason).ending:
            first, second = re.split(r"(?<=\.) ", verdict.explanation)
            yield position, reason.line, reason.ending, reason.boxes, first
            yield position, reason.best_line, reason.best_ending, reason.best_boxes, second


def open_sides(game, box):
    return sum(side in game.legal_moves() for side in sides_of(box))


def test_an_ending_is_what_the_board_shows():
    for position, line, ending, boxes, _ in endings():
        end, mover = played(position.copy(), line), position.player
        won = {box: who for box, who in end.owners().items() if box not in position.owners()}
        assert sorted(ending.chain_boxes + ending.others) == sorted(won) and {*boxes} <= {*won}
        assert ending.from_chains == sum(won[box] == mover for box in ending.chain_boxes)
        assert ending.from_others == sum(won[box] == mover for box in ending.others)
        movers = [*end.movers[position.ply :], 3 - mover, mover]
        reply = movers.index(3 - mover)
        turns = [
            end.at(min(position.ply + n, end.ply)) for n in (reply, movers.index(mover, reply))
        ]
        assert {*ending.taken} == turns[0].owners().keys() - position.owners().keys()
        assert {*ending.given} == turns[1].owners().keys() - turns[0].owners().keys()
        if ending.chains:
            then = end.at(position.ply + ending.opened_after)
            assert (then.player, then.scores()) == (ending.opener, ending.scores_then)
            assert line[ending.opened_after] in ending.chains[0].sticks
            assert {open_sides(then, box) for box in ending.chains[0].boxes} == {2}
            assert all(len(chain.boxes) >= 3 for chain in ending.chains)


def test_every_number_in_a_sentence_is_the_endings():
    seen = Counter()
    for position, line, ending, _, sentence in endings():
        mover, rival = "AB"[position.player - 1], "BA"[position.player - 1]
        own, other = played(position.copy(), line).scores()[:: 1 if mover == "A" else -1]
        sizes = [len(chain.boxes) for chain in ending.chains]
        opener = "?AB"[ending.opener or 0]
        left = (ending.from_chains + ending.from_others, position.open_boxes)
        claims = {
            r"(wins|loses|tied) (\d+)-(\d+)": [
                "wins" if own > other else "loses" if own < other else "tied",
                own,
                other,
            ],
            r"takes (\d+) box": [len(ending.taken)],
            r"leaves (\d+) box\w* for (.)": [len(ending.given), rival],
            r"(?:which opens a \w+ of|gives away|offers) (\d+)": [
                ending.offered and len(ending.offered.boxes)
            ],
            r"([AB]) (?:has to open|ends up opening) \D+(\d+)": [opener, *sizes[:1]],
            r"then (?:has to open|ends up opening) \D+(\d+)": sizes[:1] if opener == mover else [],
            r"gets (\d+) of the (\d+) \w+ outside": [ending.from_others, len(ending.others)],
            r"gets (\d+) of the (\d+) \w+ that are left": left,
            r"of which (.) gets (\d+) box\w* and . gets (\d+)": [
                mover,
                ending.from_chains,
                sum(sizes) - ending.from_chains,
            ],
        }
        rest = sentence.replace(move_name(line[0]), "", 1).replace("none", "0")
        rest = re.sub(r"all of the (\d+)", r"\1 of the \1", rest)
        rest = rest.replace("gets nothing and", "gets 0 boxes and").replace(
            "s nothing", "s 0 boxes"
        )
        if listing := re.search(r"the ending has(.*?)(?=, of which)", rest):
            assert sorted(map(int, re.findall(r"\d+", listing[1]))) == sorted(sizes)
            rest = rest.replace(listing[0], "")
        for pattern, facts in claims.items():
            if claim := re.search(pattern, rest):
                assert list(claim.groups()) == list(map(str, facts)), sentence
                rest = rest.replace(claim[0], "")
                seen[pattern] += 1
        assert not re.search(r"\d", rest), f"a number was not checked: {sentence}"
    assert len(seen) == len(claims)


def test_tomek_is_told_in_results_and_moves():
    game = played(Tomek((0, 3)), ["a1", "a2", "b1", "b4", "c1"])
    summary = review(game).summary
    assert summary.startswith(
        "O lost the game at move 4. After O's b4, O loses with best play, for example by X's c1. "
        "After c1 instead, it is a draw"
    )


@pytest.mark.parametrize("extra_turn", [False, True])
def test_a_node_limit_repeats_its_reasons_and_solves_as_much_as_without(extra_turn, monkeypatch):
    def reviewed(game):
        return list(verdicts_backwards(BoxesProver(4), game.copy(), Limit(nodes=300)))

    games = [random_game(seed, 4, 5 + 2 * extra_turn, extra_turn) for seed in range(2)]
    first = list(map(reviewed, games))
    assert first == list(map(reviewed, games))
    for game, verdicts in zip(games, first, strict=True):
        for verdict in (v for v in verdicts if v.is_mistake):
            before, reason = game.at(verdict.number - 1), verdict.reason
            ends = [played(before.copy(), line) for line in (reason.line, reason.best_line)]
            assert [end.scores() for end in ends] == [reason.scores, reason.best_scores]
            assert margin(ends[0], verdict.player) <= verdict.upper
            assert margin(ends[1], verdict.player) >= verdict.best_lower
    monkeypatch.setattr(Coach, "reason", lambda *_: None)
    solved = [sum(v.best_value is not None for v in each) for each in first]
    assert sum(solved) >= sum(v.best_value is not None for g in games for v in reviewed(g))


def test_a_mistake_that_only_the_book_proves_is_played_out_through_the_book():
    game, prover = played(DotsAndBoxes(5, 5, True), ["e6", "d3", "b1"]), BoxesProver(16)
    found = [v for v in verdicts_backwards(prover, game.copy(), Limit(nodes=1)) if v.is_mistake]
    assert found and prover.nodes < 1_000_000
    for verdict in found:
        end = played(game.at(verdict.number - 1), verdict.reason.line)
        assert end.is_over and margin(end, verdict.player) == verdict.value


def test_a_hint_is_set_against_a_natural_move_that_is_worse():
    engine, compared = Engine(threads=1, memory_mb=16), 0
    for position, _ in (pair for pair in mistakes() if len(pair[0].legal_moves()) <= 9):
        hint, values = hint_for(engine, position, 600), exhaustive_move_values(position, {})
        assert hint.is_proven and values[hint.move] == hint.lower == max(values.values())
        worse = [move for move in casual_moves(position) if values[move] < hint.lower]
        assert (hint.reason.line[0] in worse) if worse else hint.reason is None
        compared += bool(worse)
    assert compared
