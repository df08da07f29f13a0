import random

import pytest

from doublecross import DotsAndBoxes, Engine, analyse, best_move, review, solve
from doublecross.engine.book import look_up
from doublecross.engine.book.file import BOOK_BOARDS, BOOK_FOLDER, entries_in, shipped
from doublecross.engine.book.keys import keys_for
from doublecross.engine.chains import Shape
from doublecross.games.lattice import mirrored
from doublecross.tools.book.command import main
from doublecross.tools.book.compiler import FEWEST_LINKS

pytestmark = pytest.mark.usefixtures("work_clock")

SHAPES = [(4, 5), (5, 4), (4, 6), (6, 4), (5, 5)]


def played(rows, cols, sticks):
    game = DotsAndBoxes(rows, cols, True)
    for stick in sticks:
        game.play(stick)
    return game


def value_of(game, move):
    later = game.after(move)
    value = solve(later, time_limit=None).value
    return value if later.player == game.player else -value


def test_the_book_is_small_and_sorted():
    assert sum(path.stat().st_size for path in BOOK_FOLDER.glob("*.book")) < 5_000_000
    for board in BOOK_BOARDS.values():
        keys = [entry.key for entry in entries_in(shipped(board))]
        assert keys == sorted(set(keys))


@pytest.mark.parametrize(("dots", "value"), [((5, 5), 0), ((4, 6), -1), ((6, 4), -1)])
def test_empty_boards_have_wilsons_values(dots, value):
    found = analyse(DotsAndBoxes(*dots, True), time_limit=0.05)
    assert (found.exact, found.value) == (True, value)


@pytest.mark.parametrize(("dots", "board"), BOOK_BOARDS.items())
def test_a_sample_is_proven_again_in_any_mirror(dots, board):
    rng, keys = random.Random(board), keys_for(*dots)
    late = [e for e in entries_in(shipped(board)) if len(keys.sticks) - e.key.bit_count() <= 32]
    for entry in rng.sample(late, 5):
        way = [rng.random() < 0.5 for _ in range(3)]
        sticks = [mirrored(stick, *dots, *way) for stick in keys.drawn_in(entry.key)]
        game = played(*(dots[::-1] if way[2] else dots), sticks)
        known = look_up(game)
        assert known.lower == known.upper == solve(game, time_limit=None).value
        assert value_of(game, known.move) == known.lower


def test_a_corners_two_rim_sticks_are_alike():
    for first in ((0, 0, 0, 1), (0, 0, 1, 0)):
        game = played(4, 5, [first])
        known = look_up(game)
        assert value_of(game, known.move) == known.lower
        keys = keys_for(4, 5)
        key = keys.key_of([first])
        for index, stick in enumerate(keys.sticks):
            if stick not in keys.drawn_in(key):
                after = keys.key_of([*keys.drawn_in(key), stick])
                assert keys.key_of([first, keys.stick_for(index, [first])]) == after


@pytest.mark.parametrize("dots", SHAPES)
@pytest.mark.parametrize("expert", [1, 2])
def test_no_opponent_leads_the_expert_out_of_the_book_early(dots, expert):
    rng, engine = random.Random(f"{dots} {expert}"), Engine(1)
    for _ in range(40):
        game, sure = DotsAndBoxes(*dots, True), -99
        while Shape(game).link_count() >= FEWEST_LINKS:
            known = look_up(game)
            value = known.lower if game.player == expert else -known.lower
            assert value >= sure
            sure = value
            if game.player == expert:
                assert engine.best_move(game, time_limit=0) == known.move
                game.play(known.move)
            else:
                game.play(rng.choice(list(game.legal_moves())))


def test_only_the_expert_reads_the_book_and_only_under_its_rule():
    game = DotsAndBoxes(5, 5, True)
    assert not solve(game, time_limit=0.05).exact
    assert len({best_move(game, level="strong", seed=seed, nodes=200) for seed in range(8)}) > 1
    assert look_up(DotsAndBoxes(5, 5, False)) is None


def test_an_analysis_values_every_move_that_stays_in_the_book():
    game = DotsAndBoxes(4, 5, True)
    values = {c.move: (c.lower, c.upper) for c in analyse(game, nodes=1).candidates}
    solved = solve(game, all_moves=True).move_values
    assert values == {move: (value, value) for move, value in solved.items()}


def test_a_review_proves_an_opening_that_no_search_reaches():
    game, rng = DotsAndBoxes(5, 5, True), random.Random(1)
    while not game.is_over:
        game.play(rng.choice(Shape(game).safe_sticks() or list(game.legal_moves())))
    found = review(game, time_limit=0.3, threads=1)
    first, gap = found.moves[0], found.moves[found.proven_from - 2]
    assert (first.best_value, first.value) == (0, -look_up(game.at(1)).lower)
    assert first.expected is None
    assert gap.best_value is None
    assert all(verdict.best_value is not None for verdict in found.moves[found.proven_from - 1 :])


def test_the_command_resumes_from_a_torn_journal(tmp_path, capsys):
    arguments = [str(tmp_path), "--boxes", "3x4", "--opening", "0", "--output", str(tmp_path)]
    main([*arguments, "--threads", "1"])
    journal, built = tmp_path / "3x4.journal", tmp_path / "3x4.book"
    whole = entries_in(built.read_bytes())
    margins = {entry.key: entry.margin for entry in entries_in(shipped("3x4"))}
    assert len(whole) > 1 and all(margins[entry.key] == entry.margin for entry in whole)
    size = journal.stat().st_size
    journal.write_bytes(journal.read_bytes()[:-3])
    main(arguments)
    assert journal.stat().st_size == size
    assert [entry[:2] for entry in entries_in(built.read_bytes())] == [e[:2] for e in whole]

    journal.write_text("shopping list")
    with pytest.raises(SystemExit):
        main(arguments)
    assert "not the journal of a book" in capsys.readouterr().err
    assert journal.read_text() == "shopping list"
