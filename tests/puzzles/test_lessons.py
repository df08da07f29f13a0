"""Every lesson is played in every way that it accepts, and its texts are held to its boards.

The checks count sides and try moves, with nothing from the engine.
"""

import re
from functools import cache

import pytest
from brute_force import winning_sticks

from doublecross import Engine, Tomek
from doublecross.games.lattice import boxes_beside, sides_of
from doublecross.games.notation import move_name
from doublecross.puzzles.lessons.model import course_lessons, introductions
from doublecross.puzzles.lessons.referee import follow
from doublecross.puzzles.solver import PuzzleSolver

from support import exhaustive_move_values, played

LESSONS = course_lessons() | {f"theme {theme}": each for theme, each in introductions().items()}
ROWS = [[(r, c) for c in range(4)] for r in range(4)]
ROWS += [*zip(*ROWS, strict=True), [(i, i) for i in range(4)], [(i, 3 - i) for i in range(4)]]


@cache
def walk(name):
    """Each position that the pupil can reach, as (moves, progress). A step that repeats is left
    by its first right move alone."""
    lesson, solver = LESSONS[name], PuzzleSolver(Engine(threads=1, memory_mb=16))
    reached, waiting = [], [[]]
    while waiting:
        moves = waiting.pop()
        progress = follow(solver, lesson, moves)
        moves = [*moves, *progress.replies]
        reached.append((moves, progress))
        is_one_way = progress.step and progress.step.repeats
        waiting += [[*moves, move] for move in progress.right_moves[: 1 if is_one_way else None]]
    return reached


def steps_in(name):
    """The positions at which a step's text and marks first appear."""
    seen = set()
    for moves, progress in walk(name):
        if progress.step and not (progress.step.repeats and progress.step.text in seen):
            seen.add(progress.step.text)
            yield moves, progress.game, progress.step, progress.right_moves


def point(name):
    return int(name[1:]) - 1, "abcdefghij".index(name[0])


def boxes_of(mark):
    return [(y // 2, x // 2) for y, x in map(point, mark.at.split())]


def open_sides(game, box):
    return set(sides_of(box)) - set(game.sticks())


def boxes_with(game, sides):
    boxes = [(r, c) for r in range(game.rows - 1) for c in range(game.cols - 1)]
    return {box for box in boxes if len(open_sides(game, box)) == 4 - sides}


def safe_lines(game):
    return [s for s in game.legal_moves() if not (boxes_with(game.after(s), 3) or takes(game, s))]


def takes(game, stick):
    return game.copy().play(stick) > 0


def run_from(game, box):
    """The boxes of one or two open sides that are joined to this one, and its ways out."""
    run, thin = {box}, boxes_with(game, 2) | boxes_with(game, 3)
    for _ in thin:
        sides = {side for each in run for side in open_sides(game, each)}
        run |= {b for side in sides for b in boxes_beside(side, game.rows, game.cols)} & thin
    ways_out = [s for s in sides if len(run & set(boxes_beside(s, game.rows, game.cols))) == 1]
    return run, ways_out


def long_chains(game):
    runs = [run_from(game, box) for box in boxes_with(game, 2) | boxes_with(game, 3)]
    return {frozenset(run) for run, ways_out in runs if len(run) >= 3 and ways_out}


def is_true_of(game, mark):
    names = set(mark.at.split())
    match mark.shows:
        case "chain" | "loop":
            run, ways_out = run_from(game, boxes_of(mark)[0])
            return run == set(boxes_of(mark)) and bool(ways_out) == (mark.shows == "chain")
        case "two sides" | "three sides":
            return boxes_with(game, 2 if "two" in mark.shows else 3) == set(boxes_of(mark))
        case "safe lines":
            return names == set(map(move_name, safe_lines(game)))
        case "line":
            return names <= set(map(move_name, game.legal_moves()))
    cells, rows = set(map(point, names)), game.to_rows()
    (row,) = (row for row in ROWS if cells <= set(row))
    letters = {rows[r][c] for r, c in cells} - {"T"}
    is_free = all(rows[r][c] == "." for r, c in set(row) - cells)
    count = {"two in a row": 2, "three in a row": 3}[mark.shows]
    return len(cells) == count and letters in ({"X"}, {"O"}) and is_free


def threats(game, player):
    game = Tomek.from_rows(game.to_rows(), player=player)
    return [cell for cell in game.legal_moves() if game.after(cell).winner()]


@pytest.mark.parametrize("name", LESSONS)
def test_what_a_step_marks_and_says_is_on_its_board(name):
    for _, game, step, _ in steps_in(name):
        assert [mark for mark in step.marks if not is_true_of(game, mark)] == []
        marked = {f"{mark.shows} of {len(mark.at.split())}" for mark in step.marks}
        assert set(re.findall(r"(?:chain|loop) of \d+", step.text)) <= marked
        for kind, size in re.findall(r"(chain|loop) of (\d+)", step.wrong + step.wrong_to_take):
            runs = [run_from(game, box) for box in boxes_with(game, 2)]
            assert (int(size), kind == "chain") in [(len(run), bool(out)) for run, out in runs]
        if "marked" in step.text:
            assert step.marks or step.points
        if "No line is safe" in step.text:
            assert not safe_lines(game)
        if dots := re.search(r"(\d+) dots", step.text):
            assert int(dots[1]) == game.rows * game.cols


@pytest.mark.parametrize("name", LESSONS)
def test_a_step_accepts_the_moves_that_it_asks_for(name):
    for _, game, step, right in steps_in(name):
        legal = list(game.legal_moves())
        match step.goal:
            case "take":
                expected = [stick for stick in legal if takes(game, stick)]
            case "safe":
                expected = safe_lines(game)
            case "win":
                expected = winning_sticks(game)
            case "complete" | "block":
                expected = threats(game, 1 if step.goal == "complete" else 2)
            case "listed":
                expected = [move for move in legal if move_name(move) in step.answers.split()]
            case "any":
                expected = legal
        assert expected and sorted(right) == sorted(expected)
        assert step.wrong or right == legal


@pytest.mark.parametrize("name", LESSONS)
def test_a_wrong_move_is_played_out_as_its_text_says(name):
    lesson, solver = LESSONS[name], PuzzleSolver(Engine(threads=1, memory_mb=16))
    for moves, game, step, right in {each[2].text: each for each in steps_in(name)}.values():
        for move in set(game.legal_moves()) - set(right):
            failed = follow(solver, lesson, [*moves, move])
            assert (failed.verdict, failed.step) == ("fails", step)
            assert failed.game == played(game.after(move), failed.refutation)
            if step.goal == "win":
                assert failed.game.is_over and failed.game.winner() != lesson.player
            if re.search("computer (took|got|could draw)|gave boxes away", failed.text):
                assert failed.game.scores()[2 - lesson.player] > game.scores()[2 - lesson.player]
            if opened := re.search(r"That opened the (?:chain|loop) of (\d+)", failed.text):
                boxes = boxes_beside(move, game.rows, game.cols)
                assert {len(run_from(game, box)[0]) for box in boxes} == {int(opened[1])}


@pytest.mark.parametrize(
    ("name", "scores"),
    [
        ("box", (3, 1)),
        ("third-side", (0, 1)),
        ("chain", (4, 2)),
        ("shortest", (5, 1)),
        ("greed", (3, 6)),
        ("double-cross", (7, 2)),
        ("loop", (4, 2)),
        ("loop-control", (8, 4)),
        ("counting", (7, 2)),
        ("alternate", (2, 1)),
        ("alternate-even", (3, 2)),
        ("theme double-cross", (6, 3)),
        ("theme hard-hearted-handout", (6, 3)),
        ("theme early-sacrifice", (2, 0)),
        ("theme loops", (5, 4)),
    ],
)
def test_a_lesson_ends_with_the_boxes_that_its_last_words_count(name, scores):
    assert {end.game.scores() for _, end in walk(name) if not end.step} == {scores}


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [("counting", 1, 2), ("theme long-chains", 1, 2), ("theme early-sacrifice", 1, 1)],
)
def test_the_answer_does_to_the_long_chains_what_the_text_says(name, before, after):
    _, game, step, (answer,) = next(steps_in(name))
    assert (len(long_chains(game)), len(long_chains(game.after(answer)))) == (before, after)
    assert (game.rows * game.cols + after) % 2 == (game.player == 2)
    assert len(game.sticks()) % 2 == (game.player == 2)
    others = [stick for stick in safe_lines(game) if stick != answer]
    assert {len(long_chains(game.after(stick))) for stick in others} == {3 - after}
    if "joins" in step.text:
        joined = {*boxes_of(step.marks[1]), *boxes_of(step.marks[2])}
        assert any(joined < chain for chain in long_chains(game.after(answer)))


def test_the_listed_answers_do_what_is_claimed_of_them():
    _, game, _, right = next(steps_in("tomek-fork"))
    assert [cell for cell in game.legal_moves() if len(threats(game.after(cell), 1)) > 1] == right
    _, game, _, right = next(steps_in("alternate-even"))
    values = exhaustive_move_values(game)
    assert all(values[stick] > 0 for stick in right)
    assert all(value < 0 for stick, value in values.items() if stick[1] > 2)


def test_no_word_is_used_before_the_lesson_that_shows_it():
    lessons = list(course_lessons().values())
    for number, lesson in enumerate(lessons):
        texts = [f"{step.text} {step.wrong} {step.wrong_to_take}" for step in lesson.steps]
        text = " ".join([lesson.title, lesson.done, *texts]).replace("as long as", "")
        assert all(word in text for word in lesson.teaches)
        later = [word for other in lessons[number + 1 :] for word in other.teaches]
        assert [word for word in later if re.search(rf"\b{word}", text, re.IGNORECASE)] == []


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        (["g2", "b7"], "move 2: the lesson does not go on with b7"),
        (["e2", "g2"], "move 1: e2 is wrong"),
        (["b1"], "move 1"),
    ],
)
def test_moves_that_leave_the_lesson_are_refused(moves, cause):
    with pytest.raises(ValueError, match=cause):
        follow(PuzzleSolver(Engine(threads=1, memory_mb=16)), LESSONS["double-cross"], moves)
