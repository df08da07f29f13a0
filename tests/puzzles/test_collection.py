import random

import pytest
from brute_force import open_boxes, winning_sticks

from doublecross import DotsAndBoxes, from_code
from doublecross.engine.kernel import load_kernel
from doublecross.puzzles.collection import SHIPPED, Puzzle, course, puzzles_in, shipped
from doublecross.puzzles.themes import Theme
from doublecross.tools.puzzles.command import main
from doublecross.tools.puzzles.generate import likeness, puzzles_in_game

needs_kernel = pytest.mark.skipif(load_kernel() is None, reason="the generator needs the kernel")


def takes(game, stick):
    return game.copy().play(stick) > 0


def on_offer(game):
    """How many boxes the mover can take in a row."""
    game, taken = game.copy(), 0
    while capture := next((s for s in game.legal_moves() if game.copy().play(s)), None):
        taken += game.play(capture)
    return taken


@pytest.mark.parametrize("theme", Theme)
def test_brute_force_bears_out_a_sample(theme):
    games = [from_code(puzzle.code) for puzzle in shipped() if puzzle.theme == theme]
    for game in random.Random(1).sample([g for g in games if g.open_sticks <= 14], 3):
        wins = winning_sticks(game)
        if theme == Theme.double_cross and takes(game, wins[0]):
            continue  # The next test is for these.
        assert 0 < 3 * len(wins) <= game.open_sticks
        assert not any(takes(game, stick) for stick in wins)
        given = {on_offer(game.after(stick)) for stick in wins}
        safe = [s for s in game.legal_moves() if not on_offer(game) + on_offer(game.after(s))]
        match theme:
            case Theme.double_cross:
                assert on_offer(game) == 2 and given == {2}
            case Theme.handout:
                assert not safe and not on_offer(game) and given == {2}
                for stick in wins:  # Each of the two boxes is left with one side to draw.
                    assert [box.bit_count() for box in open_boxes(game.after(stick))].count(1) == 2
            case Theme.long_chains:
                assert given == {0} and 3 * len(wins) <= len(safe)
            case Theme.sacrifice:
                assert len(safe) > 1 and given <= {1, 2}
            case Theme.loops:
                assert not safe and min(given) >= 4


def test_some_double_cross_puzzles_are_won_only_by_taking():
    games = [from_code(puzzle.code) for puzzle in course(Theme.double_cross)]
    answers = [(game, winning_sticks(game)) for game in games if game.open_sticks <= 12]
    taking = [(game, wins) for game, wins in answers if takes(game, wins[0])]
    assert len(answers) / 5 < len(taking) < len(answers) / 2
    for game, wins in taking:
        assert len(wins) == 1 and on_offer(game) == 2


def test_the_set_is_small_varied_and_has_no_repeats():
    puzzles = shipped()
    assert SHIPPED.stat().st_size < 50_000
    assert len({p.id for p in puzzles}) == len({likeness(p.code) for p in puzzles}) == len(puzzles)
    for theme in Theme:
        difficulties = [p.difficulty for p in puzzles if p.theme == theme]
        assert len(difficulties) > 50 and len(set(difficulties)) >= 5
    for game in (from_code(puzzle.code) for puzzle in puzzles):
        assert game.extra_turn and 4 <= game.rows <= game.cols <= 6


def test_an_id_never_changes():
    assert Puzzle(Theme.loops, 1, "boxes_2x2_classic_x1xx1x6_A3_B").id == "6f744d6b8d"


def test_boards_are_alike_only_when_turned_or_mirrored():
    def like(rows, cols, *sticks):
        return likeness(DotsAndBoxes.from_position(rows, cols, True, sticks=sticks).code())

    assert like(4, 5, "b1", "c2") == like(4, 5, "h7", "g6") == like(5, 4, "a2", "b3")
    assert like(4, 5, "b1", "c2") not in (like(4, 5, "b1", "a2"), like(4, 5, "a2", "b3"))


@needs_kernel
def test_the_generator_finds_shipped_puzzles_again():
    assert set(puzzles_in_game(1, 1)) & set(shipped())


@needs_kernel
def test_a_run_cut_short_resumes_to_the_same_set(tmp_path):
    journal, output = tmp_path / "journal", tmp_path / "puzzles"
    arguments = [str(journal), "--games", "3", "--output", str(output)]
    main(arguments)
    whole, puzzles = journal.read_bytes(), output.read_text()
    journal.write_bytes(whole[:-9])
    main(arguments)
    assert puzzles and (journal.read_bytes(), output.read_text()) == (whole, puzzles)


@needs_kernel
def test_adding_to_a_set_keeps_what_it_has(tmp_path):
    output = tmp_path / "puzzles"
    output.write_text("".join(puzzle.line() for puzzle in shipped()[:3]))
    main([str(tmp_path / "journal"), "--games", "3", "--output", str(output), "--add"])
    assert set(puzzles_in(output)) > set(shipped()[:3])


@needs_kernel
@pytest.mark.parametrize("text", ["my notes", "my notes\n", "{}\n"])
def test_another_file_is_not_taken_for_a_journal(tmp_path, capsys, text):
    notes = tmp_path / "notes"
    notes.write_text(text)
    with pytest.raises(SystemExit):
        main([str(notes), "--games", "1", "--output", str(tmp_path / "puzzles")])
    assert "notes:1: this is not a line" in capsys.readouterr().err
    assert notes.read_text() == text
