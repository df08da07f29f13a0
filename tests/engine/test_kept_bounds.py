"""Wherever a move and a lower bound are given together, the move is worth at least the bound."""

import json
import re
from itertools import islice

import pytest

from doublecross import Engine, Record, Tomek, from_code
from doublecross.engine.kernel import free_capture
from doublecross.engine.limits import Limit
from doublecross.engine.proof.strings import strings_of
from doublecross.records.formats import record
from doublecross.service.analysis import proofs

from support import data_rows, exhaustive_move_values, game_of

NODE_LIMITS = (1, 50, 300, 700, 2000, 9000)
TOMEKS = (["XO..", "OX..", "XO..", "...T"], ["XXO.", "OT..", "X.O.", "..OX"])


def positions(first, step):
    """Each with the value of every move, by exhaustive search."""
    for row in data_rows("exhaustive.jsonl")[first::step]:
        yield game_of(row), {tuple(move): value for *move, value in row["move_values"]}
    game = Tomek.from_rows(TOMEKS[first % 2])
    yield game, exhaustive_move_values(game)


def check(found, values):
    assert found.lower <= values[found.move] <= max(values.values()) <= found.upper


def infos(cli, games, nodes):
    lines = [f"position fen {game.code()}\ngo nodes {nodes}\n" for game in games]
    answers = cli("ugi", "--seed", 1, stdin="".join(lines).encode()).stdout
    form = r"nodes (\d+) nps \d+ lower (\S+) upper (\S+) (score .* )?pv (\S+)\nbestmove \5\n"
    return re.findall(form, answers)


@pytest.mark.parametrize(("first", "nodes"), list(enumerate(NODE_LIMITS)))
def test_ugi_keeps_its_bound_and_its_node_limit(cli, first, nodes):
    games, values = zip(*positions(first, 6), strict=True)
    for game, worth, info in zip(games, values, infos(cli, games, nodes), strict=True):
        (searched, lower, upper), (score, name) = map(int, info[:3]), info[3:]
        by_name = {game.name_of(move): value for move, value in worth.items()}
        assert lower <= by_name[name] <= max(worth.values()) <= upper
        assert bool(score) == (lower < upper)
        assert searched <= nodes or isinstance(game, Tomek)


def test_ugi_proves_the_value_of_a_forced_move_too(cli):
    endings = [(game, values) for game, values in positions(0, 1) if len(values) <= 10]
    forced = [
        (game, values)
        for game, values in endings[:-1]
        if game.extra_turn and free_capture(strings_of(game).ends) is not None
    ]
    games, values = zip(*forced, strict=True)
    bounds = [(int(info[1]), int(info[2])) for info in infos(cli, games, 9000)]
    assert bounds == [(max(worth.values()),) * 2 for worth in values]


@pytest.mark.usefixtures("every_searcher")
def test_ugi_proves_a_tie_only_with_a_move_that_ties(cli):
    game = from_code("boxes_2x5_classic_2x1xx5x1x1xx2x1x1x1x1_10_A")
    ((searched, lower, upper, _, name),) = infos(cli, [game], 50)
    assert int(searched) <= 50 and int(lower) < 0 <= int(upper)
    assert name != "b1" or int(lower) <= -4


@pytest.mark.parametrize(("first", "nodes"), list(enumerate(NODE_LIMITS)))
def test_the_best_candidate_is_proven_to_keep_the_bound(first, nodes):
    engine = Engine(memory_mb=16)
    for game, values in positions(first, 12):
        for analysis in engine.analysis(game, nodes=nodes, seed=first):
            check(analysis, values)
            assert analysis.candidates[0].lower >= analysis.lower
            assert all(c.lower <= values[c.move] <= c.upper for c in analysis.candidates)
            assert analysis.exact == (analysis.lower == analysis.upper)


@pytest.mark.parametrize(("first", "nodes"), list(enumerate(NODE_LIMITS)))
def test_a_solution_cut_short_keeps_its_bound(first, nodes):
    engine = Engine(memory_mb=16)
    for game, values in positions(first, 12):
        solutions = list(engine._solve_run(game, Limit(nodes=nodes), True).solutions())
        assert solutions[-1].move
        for solution in filter(lambda each: each.move, solutions):
            check(solution, values)
            assert solution.move_values.items() <= values.items()


def won_by_search_alone():
    """An engine that has proven a win, but not its margin, and the position with its values."""
    for game, values in positions(0, 5):
        engine = Engine(1, 16)
        first, second = islice(engine.solutions(game, time_limit=None), 2)
        if first.lower <= 0 < second.lower and not second.exact:
            yield engine, game, values, second.lower


def test_an_analysis_without_time_keeps_a_win_that_the_engine_has_proven():
    found = list(won_by_search_alone())
    assert len(found) > 5
    for engine, game, values, lower in found:
        analysis = next(engine.analysis(game, time_limit=0))
        assert values[analysis.move] >= analysis.lower >= lower


@pytest.mark.parametrize("nodes", [1, 700])
def test_the_services_lines_keep_their_bounds(monkeypatch, nodes):
    engine = Engine(1, 16)
    monkeypatch.setattr(engine, "_own", lambda *_, **__: Limit(nodes=nodes))
    monkeypatch.setattr(proofs, "engine", lambda: engine)
    for game, values in positions(nodes % 7, 15):
        source, best = record.write(Record(game)), max(values.values())
        hint = json.loads(next(proofs.hint(source, None, 60)))
        assert not hint["proven"] or values[tuple(hint["move"])] == best
        for line in map(json.loads, proofs.position(source, None, 60)):
            worth = values.get(tuple(line.get("move") or ()))
            if line["type"] == "move":
                assert worth == line["value"]
            elif line["type"] == "value":
                assert line["lower"] <= best <= line["upper"]
                assert worth == (best if line["exact"] else None)
            elif line["type"] == "estimate":
                assert worth >= line["candidates"][0]["lower"]
